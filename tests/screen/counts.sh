#!/usr/bin/env bash
# The screen counts what replay counts.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

# Prints the figure that is named $1 in ./screen.
figure() {
    grep -oP "^ $1  +\\K[0-9,]+" screen | tr -d ,
}

# expect_as_replay TRACE OPTION...: the screen shows all the statistics, at that trace's end.
expect_as_replay() {
    local name
    splaycache replay --capacity 16 "$@" --json >json 2>/dev/null
    wait_until matches "^ Hits +$(jq .hits json | sed 's/./&,?/g')\\b"
    for name in Hits Misses Evictions Negatives 'False positives' Collisions Rotations; do
        figure "$name"
    done >shown
    jq '.hits, .misses, .evictions, (.filter | .negatives, .false_positives, .collisions),
        .tree.rotations' json | diff - shown || fail "differs from replay $*"
}

# run_through TRACE OPTION...
run_through() {
    size=79x30 start splaycache --capacity 16 "$@"
    wait_for 'URL ▸'
    press Escape 4 e
    wait_for ' end │' Rotations
    expect_as_replay "$@"
}

# change KEY ANSWER TOP: and waits until the rerun is done and the top line ends with TOP.
change() {
    press "$1"
    enter "$2"
    wait_for " end │ $3"
}

test_every_policy_at_classroom_sizes_and_in_bytes() {
    local policy capacity demo=$SC_SOURCE/data/demo.csv
    cc -shared -fPIC -I"$SC_SOURCE/cache/policy" -o mru.so "$SC_SOURCE/docs/examples/mru.c"
    run_through "$demo"
    press p
    wait_for Policies:
    policies=$(sed -n '/Policies:/,$p' screen | sed 's/Policies://' | tr -d ,)
    [[ $policies == *lru*opt* ]]
    press Escape
    for capacity in '1 entr' '2 entr' '3 entr' '300 KB'; do
        press c
        enter "$(tr -d ' a-z' <<<"$capacity")"
        for policy in $policies ./mru.so; do
            change p "$policy" "$policy, $capacity"
            expect_as_replay "$demo" --policy "$policy" --capacity "$(tr -d ' a-z' <<<"$capacity")"
        done
    done
    quit
}

test_other_settings() {
    local demo=$SC_SOURCE/data/demo.csv
    echo news.example >blocked
    run_through "$demo" --per-client --admit second-visit --filter bloom --hash fnv-murmur
    run_through "$demo" --capacity 20% --blocklist blocked --policy random --seed 7
    run_through "$SC_SOURCE/data/demo.har" --browser chromium --capacity 200KB
    quit
}

test_a_long_trace_forward_and_back() {
    splaycache generate --requests 150000 -o long.csv
    head -n 100001 long.csv >part.csv
    run_through long.csv --capacity 500 --policy s3fifo
    press j
    enter 100001
    press b
    wait_for '100,000/150,000 paused'
    expect_as_replay part.csv --capacity 500 --policy s3fifo
    quit
}

test_files_of_every_format() {
    local file
    need_shared
    for file in nasa-common.log.gz nasa.tsv.gz squid.log iis-fields-change.log firefox.har \
        chrome-History firefox-places.sqlite; do
        run_through "$SC_SHARED/formats/$file"
        quit
    done
}

test_saved_visits_replay_to_the_same_counts() {
    size=79x30 start splaycache demo --paused --capacity 8 --fp-rate 1%
    wait_for '0/400 paused'
    press Escape j
    enter 120
    press a
    printf '%s\n' '=SUM(1,"2")' https://shop.example/ '#x,y' '=SUM(1,"2")' | paste_input
    press Enter Escape n n 4 w Enter
    wait_for 'Saved visits.csv' '126/404 paused'
    expect_as_replay visits.csv --capacity 8
    expect_equal "$(jq .requests json)" 126
    quit
}

run_tests
