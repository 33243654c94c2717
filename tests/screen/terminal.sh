#!/usr/bin/env bash
# Living with the terminal: sizes, locales, signals, and having none.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

start_at_40() {
    start env "$@" splaycache demo --paused
    wait_for '0/400 paused'
    press Escape j 4 0 Enter
    wait_for '40/400 paused'
}

looks_like() {
    capture && cmp -s "$1" screen
}

has_ended() {
    [[ ! -e /proc/$1 ]] || grep -qs '^State:.Z' "/proc/$1/status"
}

test_with_no_terminal() {
    expect_refusal 2 'splaycache replay' splaycache
    run splaycache demo
    expect_status 0
    expect_in out synthetic
    env -C "$SC_SOURCE/data" splaycache replay demo.csv --capacity 16 --fp-rate 10% >wanted
    tail -n +3 out | diff wanted -
    run splaycache demo browser
    expect_in out revalidated
}

test_a_terminal_that_cannot_show_it() {
    start env TERM=no-such-terminal splaycache
    expect_end 1
    expect_in err no-such-terminal
    start env TERM=dumb splaycache
    expect_end 2
    expect_in err 'splaycache replay'
}

test_any_size_and_back() {
    local size
    start_at_40
    mv screen first
    for size in 1x1 2x60 200x2 20x5 47x13 500x150; do
        resize "$size"
        press n b
    done
    resize 160x50
    wait_for 'Recent requests' 'Mean tree depth'
    resize 80x24
    wait_until looks_like first
    quit
}

test_ascii_outside_utf8_locales() {
    start_at_40 LC_ALL=C
    press a
    enter café
    wait_for ' MISS  caf\xc3\xa9' '^ probe' '[caf'
    expect_equal "$(tr -d ' -~\n' <screen)" ''
    expect_equal "$(grep -v '? help' screen | tr -cd '?')" '' "stand-ins that are missing"
    quit
}

test_no_color_changes_only_the_colours() {
    start_at_40
    mv screen coloured
    capture -e
    grep -qP '\e\[3[1-6]m' screen
    start_at_40 NO_COLOR=1
    wait_until looks_like coloured
    capture -e
    expect_equal "$(grep -cP '\e\[[34][0-8]' screen)" 0 "lines with colour"
    quit
}

activity() {
    cat "/proc/$(<pid)"/task/*/status | grep ctxt && cut -d ' ' -f 14,15 "/proc/$(<pid)/stat"
}

is_still() {
    [[ $(activity) == "$(sleep 1.5 && activity)" ]]
}

test_it_sleeps_while_idle() {
    start_at_40
    wait_until is_still
    mkfifo pipe
    start bash -c 'exec splaycache - <pipe'
    exec 3>pipe
    echo /a >&3
    wait_for '▶ live'
    wait_until is_still
    quit
}

test_signals_restore_the_terminal() {
    local signal
    ulimit -c 0
    start_at_40
    press m C-c
    expect_end 130
    for signal in TERM HUP QUIT ABRT; do
        start_at_40
        kill -s "$signal" "$(<pid)"
        expect_end $((128 + $(kill -l "$signal")))
    done
}

test_ctrl_z_and_fg() {
    start bash -c 'exec 2>&1; set -m; splaycache; stty -g >stopped; echo shell; read -r; fg'
    wait_for 'URL ▸'
    press a Enter
    wait_for ' MISS  a'
    press C-z
    wait_for shell
    is_restored
    cmp stopped modes-before
    resize 160x50
    press Enter
    wait_for ' MISS  a' 'Rotations'
    press Up Enter
    wait_for ' HIT  a'
    press Escape
    printf q | paste_input
    wait_for 'URL ▸ q'
    quit
}

test_a_stopped_job_can_be_killed() {
    start bash -c 'exec 2>&1; set -m; splaycache; jobs -p >job; echo shell; read -r'
    wait_for 'URL ▸'
    press C-z
    wait_for shell
    kill -TERM "$(<job)"
    kill -CONT "$(<job)"
    wait_until has_ended "$(<job)"
    is_restored
}

test_a_closed_terminal_ends_it() {
    start splaycache demo
    wait_for '/400'
    close_terminal
    wait_until has_ended "$(<pid)"

    # The shell outlives the program: its end would send a SIGCONT, which hangs a leak check.
    outlived=HUP start bash -c 'trap "" HUP; exec splaycache'
    wait_for 'URL ▸'
    close_terminal
    wait_until test -e ended
    expect_equal "$(<ended)" 0 "exit status, with $(head -c 2000 err)"
}

test_escdelay_is_honoured() {
    ESCDELAY=600000 start splaycache
    wait_for 'URL ▸'
    type_text ac
    wait_for 'URL ▸ ac'
    press Escape
    sleep 0.2 # well past the usual delay, after which Esc alone would leave the bar
    type_text OD
    enter b
    wait_for ' MISS  abc'
    quit
}

test_sequences_that_the_terminal_does_not_describe() {
    start_at_40
    type_text $'\e[1;5q\e[99~\eOZj\eOq\eOr\eOM' # and between them j, then the keypad's 1 2 Enter
    wait_for ' 12/400 paused'
    quit
}

run_tests
