#!/usr/bin/env bash
# Moving through a trace, changing settings, and races.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

# Belady's sequence, on which FIFO misses 9 times with 3 entries and 10 times with 4.
start_belady() {
    printf '%s\n' 1 2 3 4 1 2 5 1 2 3 4 5 >belady
    start splaycache belady --capacity 3 "$@"
    wait_for '0/12 paused'
    press Escape
}

# ask KEY ANSWER
ask() {
    press "$1"
    enter "$2"
}

test_the_demo_plays_and_pauses_from_the_bar() {
    start splaycache demo
    wait_for synthetic '▶ 1/s' 'Space pause'
    wait_until matches ' ([2-9]|[0-9]{2,})/400'
    press Space
    wait_for '/400 paused' 'Space play'
    press Escape + + + + + + + Space
    wait_for '400/400 end'
    quit
}

test_steps_and_jumps() {
    start_belady
    press n n Right
    wait_for '3/12 paused' ' MISS  3'
    press b
    wait_for '2/12 paused' ' MISS  2' 'Cache 2/3'
    press v
    wait_for '4/12 paused' '1 was evicted'
    ask j 8
    wait_for '8/12 paused' ' HIT  1'
    press e
    wait_for '12/12 end' 'Hits 2  Misses 10'
    press n
    wait_for 'no more requests'
    press 0
    wait_for '0/12 paused' 'Cache 0/3'
    quit
}

test_f_stops_at_the_false_positives_that_replay_logs() {
    local n
    splaycache replay "$SC_SOURCE/data/demo.csv" --capacity 16 --fp-rate 10% --events - >events
    start splaycache demo --paused
    wait_for '0/400 paused'
    press Escape
    while IFS=, read -r n _; do
        press f
        wait_for " $n/400 paused" 'FALSE POSITIVE'
    done < <(grep ',false.positive,' events)
    wait_for 'FALSE POSITIVE'
    press f
    wait_for 'No more false positives'
    quit
}

test_a_change_reruns_the_same_requests() {
    start_belady
    press e
    ask p fifo
    wait_for 'fifo, 3 entries' 'Misses 9'
    ask c 4
    wait_for 'fifo, 4 entries' 'Misses 10'
    press F
    wait_for 'filter plain' 'Misses 10' 'False positives 5'
    ask : 'filter-cells 8'
    wait_for '8 cells' 'Misses 10'
    ask c 0
    wait_for 'Capacity ▸ 0' 'fifo, 4 entries' ' capacity'
    press Escape
    ask p lur
    wait_for 'lur' 'lru, splay'
    press Escape
    quit
}

test_a_race_stops_where_its_policies_disagree() {
    start_belady --policy lru,fifo,opt
    press d
    wait_for '5/12 paused'
    matches '^ ▸lru .* mmmmM$'
    matches '^  opt .* mmmmH$'
    press l l
    wait_for ' HIT  1' 'opt, 3 entries'
    press e
    wait_for 'lru  2 hits' 'fifo 3 hits' 'opt  5 hits'
    quit
}

test_a_typed_visit_joins_the_trace_and_opt_sees_it() {
    start_belady --policy opt
    press n n n n
    wait_for '3 was evicted'
    ask a 3
    wait_for '5/13 paused' ' HIT  3'
    quit
}

test_a_pipe_is_followed_while_the_keys_work() {
    local line='1.2.3.4 - - [10/Oct/2000:13:55:36 -0700] "GET /%s HTTP/1.0" 200 2326\n'
    mkfifo pipe
    start bash -c 'exec splaycache - <pipe'
    exec 3>pipe
    wait_for 'Waiting for requests'
    # shellcheck disable=SC2059
    log() { printf "$line" "$@" >&3; }
    log a
    wait_for ' MISS  /a' '▶ live'
    enter /a
    wait_for ' HIT  /a'
    press Escape
    log b c
    wait_for '2/4+ paused'
    press Space
    wait_for ' MISS  /c' '▶ live'
    quit
}

test_a_trace_that_breaks_off_says_so() {
    seq 400000 | gzip -1 >whole.gz
    head -c -1000 whole.gz >cut.gz
    start splaycache cut.gz
    wait_for 'CUT SHORT'
    press Escape q
    expect_end 1
    expect_in err cut.gz
}

test_what_cannot_be_shown_is_refused_before_the_screen() {
    seq 5 >list
    start splaycache missing.csv
    expect_end 1
    expect_in err 'No such file'
    start splaycache list --capacity 1MB
    expect_end 1
    expect_in err 'the trace has no sizes'
    start splaycache -
    expect_end 2
    expect_in err 'tail -f'
}

test_a_blocklist() {
    echo evil.example >blocked
    start splaycache --blocklist blocked
    wait_for 'Blocked 0'
    enter https://evil.example/x
    wait_for ' BLOCKED  https://evil.example/x' 'Blocked 1' 'Cache 0/16'
    quit
}

test_a_browser_gives_its_reasons() {
    start splaycache "$SC_SOURCE/data/demo.har"
    wait_for 'chromium, ' 'Revalidated 0'
    quit
    start splaycache demo browser --paused
    wait_for 'a real Chromium recording' '0/101 paused'
    press Escape
    ask j 58
    wait_for ' REVALIDATED ' 'Stale: max-age=20, age 31 s'
    quit
}

run_tests
