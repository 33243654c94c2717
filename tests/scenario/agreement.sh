#!/usr/bin/env bash
# replay, compare, curve and a converted copy find the same figures, on seeded traces with every
# kind of status, sizes that change, huge objects and TTLs.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

FIGURES='[.requests, .hits, .misses, .bytes_requested, .bytes_hit]'
CAPACITIES=(3 25 4KB 90KB)

# write_trace SEED: odd seeds have ranges, and seeds from 3 a column of TTLs.
write_trace() {
    awk -v seed="$1" 'function draw(n) { state = state * 16807 % 2147483647; return state % n }
    BEGIN {
        state = seed * 7919
        split("200 200 200 200 200 200 304 404 301 " (seed % 2 ? 206 : 203), statuses)
        print "time,url,status,size" (seed >= 3 ? ",ttl" : "")
        for (i = 0; i < 600; i++) {
            page = draw(1 + draw(60))
            size = (page % 13 ? 100 * page + 1 : 70000) - (draw(20) ? 0 : 100)
            print 1700000000 + (now += draw(5)) ",/" page "," statuses[1 + draw(10)] "," size \
                (seed >= 3 ? "," 40 * (page % 4) : "")
        }
    }' >trace.csv
    splaycache convert trace.csv -o copy.csv 2>/dev/null
}

# replays FILTER ARGUMENT...: a line for each capacity.
replays() {
    local capacity
    for capacity in "${CAPACITIES[@]}"; do
        splaycache replay "${@:2}" --capacity "$capacity" --json
    done | jq -c "$1"
}

# results FILTER ARGUMENT...: the same from one run of compare or curve.
results() {
    splaycache "${@:2}" --capacity "$(IFS=, && echo "${CAPACITIES[*]}")" --json | jq -c ".results[] | $1"
}

test_one_cache() {
    local seed words settings
    for seed in 1 2 3 4; do
        write_trace $seed
        for words in '' '--ttl 1m' '--inactive 30s --warm-up 100' '--cache-status all --ttl none'; do
            read -ra settings <<<"$words"
            replays "$FIGURES" trace.csv "${settings[@]}" >wanted
            [[ $(sort -u wanted | wc -l) -gt 2 ]] || fail "the capacities make no difference"
            results "$FIGURES" compare trace.csv --policy lru "${settings[@]}" | diff wanted -
            results "$FIGURES" curve trace.csv "${settings[@]}" | diff wanted -
            results "$FIGURES" curve - "${settings[@]}" <copy.csv | diff wanted -
        done
    done
}

test_tiers() {
    local seed origin='[.hits, .origin_requests, .origin_bytes]' tier=policy=s3fifo,ttl=5m
    for seed in 1 4; do
        write_trace $seed
        replays "$origin" trace.csv --then capacity=80KB,$tier >wanted
        replays "$origin" copy.csv --then capacity=80KB,$tier | diff wanted -
        results "$origin" compare trace.csv --policy lru --then capacity=80KB,$tier | diff wanted -
        results "$origin" compare copy.csv --then $tier --then-capacity 80KB | diff wanted -
    done
}

test_a_replay_confirms_a_target_and_one_less_falls_short() {
    local seed question option ratio unit capacity
    for seed in 1 2 3 4; do
        write_trace $seed
        for question in '--target .hit_ratio' '--target .hit_ratio B' '--byte-target .byte_hit_ratio B'; do
            read -r option ratio unit <<<"$question"
            capacity=$(splaycache curve trace.csv "$option" 30% ${unit:+--bytes} --json | jq -e .target.capacity)
            run splaycache replay trace.csv --capacity "$capacity$unit" --json
            expect_json "$ratio >= 0.3"
            run splaycache replay trace.csv --capacity "$((capacity - 1))$unit" --json
            expect_json "$ratio < 0.3"
        done
    done
}

test_a_replay_confirms_the_answer() {
    local seed figures='[.hit_ratio, .bytes_requested - .bytes_hit]'
    for seed in 1 4; do
        write_trace $seed
        splaycache compare trace.csv --policy lru --json >answered
        run splaycache replay trace.csv --capacity "$(jq .answer.capacity answered)B" --json
        expect_json "$figures == $(jq -c '.answer | [.hit_ratio, .origin_bytes]' answered)"
    done
}

run_tests
