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

test_an_open_descriptor_is_written_after_what_it_holds() {
    seq 3 >trace
    splaycache convert trace >rows
    ln -s /dev/fd/3 link
    local name
    for name in /dev/fd/3 /proc/self/fd/3 /dev//fd/./3 link /dev/stderr /dev/stdout log; do
        echo earlier >log
        # shellcheck disable=SC2094
        splaycache convert trace --to csv -o $name >>log 2>&1 3>&1
        expect_equal "$(<log)" "$(echo earlier && cat rows)" $name
    done

    # Without >>, the writers before and after share one place in the file.
    { echo before >&3 && splaycache convert trace -o /dev/fd/3 && echo after >&3; } 3>log
    expect_equal "$(<log)" "$(echo before && cat rows && echo after)"
    echo earlier >log
    splaycache replay trace --events /dev/stderr 2>>log >out
    expect_equal "$(head -n 2 log | cut -d, -f1 | paste -sd ' ')" 'earlier n'
}

test_a_descriptor_that_is_not_open_for_writing_is_refused() {
    seq 3 >trace
    echo precious >log
    expect_refusal 1 'cannot write /dev/fd/3' splaycache convert trace -o /dev/fd/3 3<log
    expect_equal "$(<log)" precious
    expect_refusal 1 'cannot write /dev/fd/3' \
        splaycache compare trace --policy lru -o table --report /dev/fd/3 3>&-
    [[ ! -e table ]]
}

test_links_to_a_file_that_is_not_there_yet_are_followed() {
    prepare
    mkdir far
    local writer words
    for writer in "${writers[@]}" 'iblt create keep/file' 'filter add keep/file'; do
        read -ra words <<<"$writer"
        ln -s ../far/middle "${words[-1]}"
        ln -s end far/middle
        splaycache "${words[@]}" <<<item >out
        [[ -L ${words[-1]} && -L far/middle && -s far/end ]] || fail "$writer"
        rm keep/* far/*
    done
    ln -s loop loop
    expect_refusal 1 'symbolic links' splaycache generate -o loop
}

test_owner_group_and_mode_are_kept() {
    ((EUID == 0)) || skip "only root can make another's file"
    prepare
    umask 077
    local writer words
    for writer in "${writers[@]}"; do
        read -ra words <<<"$writer"
        install -o 4001 -g 4100 -m 2664 /dev/null "${words[-1]}"
        splaycache "${words[@]}" >out
        [[ -s ${words[-1]} ]]
        expect_equal "$(stat -c '%u %g %a' "${words[-1]}")" '4001 4100 2664' "$writer"
    done
}

test_an_access_control_list_is_kept() {
    echo old >file
    chmod 600 file
    setfacl -m "g:$(id -g):rw" file || skip "this file system has none"
    getfacl file >before
    splaycache generate --requests 5 -o file
    getfacl file | diff before -
}

test_a_colleagues_change_leaves_the_file_to_its_owner() {
    setpriv --reuid 4001 true || skip "only root can act as two users"
    chmod 755 "$scratch" && chmod 1777 . && cp "$SC_BUILD/splaycache" .
    local owner=(setpriv --reuid 4001 --regid 4001 --clear-groups ./splaycache)
    local colleague=(setpriv --reuid 4002 --regid 4002 --groups 4100 ./splaycache)
    "${owner[@]}" filter add f first >out
    "${owner[@]}" generate --requests 50 -o long.csv
    chgrp 4100 f long.csv && chmod 660 f long.csv
    seq 5000 | "${colleague[@]}" filter add f >out
    "${colleague[@]}" generate --requests 5 -o long.csv
    expect_equal "$(stat -c '%u %g %a' f long.csv | uniq)" '4001 4100 660'
    splaycache generate --requests 5 | cmp - long.csv
    expect_equal "$("${owner[@]}" filter add f first 5000 last | paste -sd ' ')" '0 0 1'

    cp f before
    seq 100000 >many
    expect_refusal 1 'cannot write f' with_no_room "${colleague[@]}" filter add f <many
    cmp f before
    expect_equal "$(find . -name '.?*')" ''
}

test_a_signal_leaves_no_copy_of_a_history() {
    mkdir temporary
    mkfifo feed
    sqlite3 history 'CREATE TABLE padding AS SELECT zeroblob(8000000)'
    local signal
    for signal in INT TERM KILL; do
        TMPDIR=$PWD/temporary env --default-signal splaycache replay feed &
        # This is more than a pipe holds, so by its end the copy is under way.
        { cat history; readlink /proc/$!/fd/* >open; kill -s $signal $!; } >feed
        wait $! || true
        expect_in open "$PWD/temporary/"
        expect_equal "$(ls -A temporary)" '' "after $signal"
    done
    expect_refusal 1 'set TMPDIR' with_no_room splaycache replay history
}

test_every_compressed_file_shows_damage() {
    splaycache generate --requests 2000 | cut -d, -f3 >trace
    local suffix
    for suffix in gz zst xz bz2; do
        splaycache convert trace -o "a.txt.$suffix"
        printf '\x55\xaa' | dd of="a.txt.$suffix" bs=1 seek=3000 conv=notrunc status=none
        expect_refusal 1 corrupt splaycache replay "a.txt.$suffix"
    done
    splaycache convert trace -o a.txt.zst
    zstd -lv a.txt.zst >out
    expect_in out 'Check: XXH64'
}

run_tests
