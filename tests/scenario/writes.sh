#!/usr/bin/env bash
# Whatever stops a write, the old file stays whole and the exit status says so.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# Each writes the file named last.
writers=(
    'replay trace --events keep/file.csv'
    'replay trace --digest keep/file.iblt'
    'convert trace -o keep/file.csv'
    'generate -o keep/file.csv'
    'compare trace --policy lru --plot keep/file.svg'
    'compare trace --policy lru --report keep/file.html'
    'curve trace --plot keep/file.png'
)

prepare() {
    splaycache generate --requests 3000 >trace
    mkdir keep
}

expect_untouched() {
    expect_equal "$(ls -A keep)" "${1##*/}" 'files left'
    expect_equal "$(cat "$1")" old "$1"
}

with_no_room() (
    ulimit -f 1
    exec "$@"
)

test_a_full_disk_leaves_the_old_file() {
    prepare
    local writer words
    for writer in "${writers[@]}"; do
        read -ra words <<<"$writer"
        echo old >"${words[-1]}"
        expect_refusal 1 "${words[-1]}" with_no_room splaycache "${words[@]}"
        expect_untouched "${words[-1]}"
        rm "${words[-1]}"
    done
}

test_an_input_is_not_written_over() {
    prepare
    local writer words
    for writer in "${writers[@]}"; do
        read -ra words <<<"$writer"
        [[ ${words[1]} == trace ]] || continue
        ln -s ../trace "${words[-1]}"
        expect_refusal 2 'also an input' splaycache "${words[@]}"
        rm "${words[-1]}"
    done
    splaycache generate --requests 3000 | cmp - trace
}

test_a_full_standard_output_is_an_error() {
    prepare
    local words
    for words in {replay,describe,convert,curve}' trace' 'compare trace --policy lru' generate --help; do
        status=0
        # shellcheck disable=SC2086
        splaycache $words >/dev/full 2>err || status=$?
        expect_status 1
        expect_in err 'No space left'
    done
}

test_a_closed_pipe_ends_it_quietly() {
    { env --default-signal=PIPE splaycache generate --requests 1e9 2>err || echo $? >status; } | head -n 1
    expect_equal "$(cat status err)" 141
}

test_a_signal_leaves_the_old_file() {
    mkdir keep
    mkfifo feed
    echo old >keep/file.csv
    local signal
    for signal in INT TERM KILL; do
        env --default-signal splaycache replay feed --events keep/file.csv &
        # This is more than a pipe holds, so by its end the events are being written.
        { seq 1000000; kill -s $signal $!; } >feed
        status=0
        wait $! || status=$?
        expect_equal $status $((128 + $(kill -l $signal))) "status after $signal"
        expect_untouched keep/file.csv
    done
}

test_bad_input_leaves_the_old_file() {
    mkdir keep
    echo old >keep/file.csv
    seq 100000 | gzip >whole.gz
    head -c 100000 whole.gz >cut.gz
    expect_refusal 1 cut.gz splaycache replay cut.gz --events keep/file.csv
    expect_untouched keep/file.csv
}

test_awkward_names_links_and_modes() {
    local name=$'it\'s a "file" $(x).csv'
    echo a >"in $name"
    echo old >"$name"
    chmod 600 "$name"
    ln -s "$name" link
    splaycache replay "in $name" --events link
    expect_in "$name" '1,a,miss'
    expect_equal "$(stat -c %a "$name") $(readlink link)" "600 $name"
    expect_refusal 1 '\x1b[2J' splaycache replay $'\033[2J'
}

run_tests
