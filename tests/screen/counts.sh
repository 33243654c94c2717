#!/usr/bin/env bash
# The screen counts what replay counts.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

shows_wanted() {
    capture
    awk -F '  +' '/^ (Hits|Misses|Evictions|Negatives|False positives|Collisions|Rotations) / {
        gsub(",", ""); print $2 }' screen | cmp -s wanted -
}

# expect_as_replay TRACE OPTION...: the screen shows all the statistics, at that trace's end.
expect_as_replay() {
    echo "replay $*"
    splaycache replay --capacity 16 "$@" --json | jq '.hits, .misses, .evictions,
        (.filter | .negatives, .false_positives, .collisions), .tree.rotations' >wanted
    wait_until shows_wanted
}

# run_through TRACE OPTION...
run_through() {
    size=79x30 start splaycache --capacity 16 "$@"
    wait_for 'URL ▸'
    press Escape 4 e
    wait_for ' end │' Rotations
    expect_as_replay "$@"
}

test_every_policy_at_classroom_sizes_and_in_bytes() {
    local policy policies capacity demo=$SC_SOURCE/data/demo.csv
    cc -shared -fPIC -I"$SC_SOURCE/cache/policy" -o mru.so "$SC_SOURCE/docs/examples/mru.c"
    run_through "$demo"
    press p
    wait_for Policies:
    policies=$(sed -n '/Policies:/,$p' screen | sed 's/Policies://' | tr -d ,)
    [[ $policies == *lru*opt* ]]
    press Escape
    for capacity in 1 2 3 300KB; do
        press c
        enter "$capacity"
        for policy in $policies ./mru.so; do
            press p "$policy" Enter
            wait_for " end │ $policy, ${capacity%KB} "
            expect_as_replay "$demo" --policy "$policy" --capacity "$capacity"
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

test_expiry_tiers_and_warm_up() {
    local demo=$SC_SOURCE/data/demo.csv
    local tiers=(--capacity 8 --ttl 1m --warm-up 10% --ignore-query all --per-client
        --then 'capacity=12,policy=fifo,ttl=5m' --then 'capacity=50%,policy=sieve')
    run_through "$demo" --ttl 30s --warm-up 2m
    run_through "$demo" "${tiers[@]}"
    run splaycache replay "$demo" "${tiers[@]}" --json
    expect_json '.expired > 0 and (.tiers | all(.hits > 0))'
    wait_until matches "expired +$(jq .expired out)$"
    press 4
    wait_for Tiers
    expect_equal "$(grep -oP '\d+ requests +\d+ hits' screen | xargs)" \
        "$(jq -r '.tiers[] | "\(.requests) requests \(.hits) hits"' out | xargs)"
    matches "Origin +[A-Z ]*$(jq .origin_requests out) requests"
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
    expect_equal "$(wc -l <visits.csv)" 127 "lines"
    quit
}

run_tests
