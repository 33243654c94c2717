#!/usr/bin/env bash
# The eviction policies, from the command line.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

policies=(lru splay fifo random clock lfu slru 2q arc lirs sieve s3fifo wtinylfu gdsf lfuda lhd
    hyperbolic lecar opt opt-size chromium firefox)

# figure NAME TRACE POLICY CAPACITY [OPTION...]
figure() {
    splaycache replay "$2" --policy "$3" --capacity "$4" --index hash --filter none --json "${@:5}" |
        jq ".$1"
}

# evictions TRACE POLICY CAPACITY: the URLs evicted, in order.
evictions() {
    splaycache replay "$1" --policy "$2" --capacity "$3" --events - |
        awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "evicted") column = i; next }
            $column != "" { printf "%s%s", gap, $column; gap = " " }'
}

test_reference_misses() {
    need_shared
    local trace policy capacity misses tolerance got rows=0
    while read -r trace policy capacity misses tolerance; do
        [[ -f $trace.plain ]] || xz -dc "$SC_SHARED/traces/$trace" >"$trace.plain"
        got=$(figure misses "$trace.plain" "$policy" "$capacity")
        (((got > misses ? got - misses : misses - got) * 100 <= misses * ${tolerance%\%})) ||
            fail "$trace, $policy at $capacity: $got misses, wanted $misses within $tolerance"
        rows=$((rows + 1))
    done < <(tail -n +2 "$SC_SHARED/traces/expected.tsv")
    ((rows > 100))
}

# expect_near_peer TRACE POLICY CAPACITY MISSES POINTS [OPTION...]
expect_near_peer() {
    run splaycache replay "$1" --policy "$2" --capacity "$3" --index hash --filter none --json "${@:6}"
    expect_json "(.misses - $4 | fabs) * 100 <= $5 * .requests"
}

test_misses_are_those_of_libcachesim() {
    need_shared
    local trace row rows=0
    while read -r trace row; do
        [[ -f $trace.oracleGeneral ]] ||
            splaycache convert "$SC_SHARED/traces/$trace" -o "$trace.oracleGeneral"
        # shellcheck disable=SC2086
        expect_near_peer "$trace.oracleGeneral" $row
        rows=$((rows + 1))
    done < <(grep -v '^#' "$SC_SOURCE/tests/fixtures/policies/libcachesim.tsv")
    expect_equal $rows 75
}

# With its authors' settings it first learns after a million requests, and changes its step after six million. The peer's
# misses were counted as for the test above, on a hundred copies of the trace.
test_lhd_learns_as_libcachesims_does() {
    need_shared
    splaycache convert "$SC_SHARED/traces/bu-1995.csv.xz" -o once.oracleGeneral
    expect_near_peer <(for _ in {1..100}; do cat once.oracleGeneral; done) \
        lhd:interval=1000000:step=1024 1MiB 1660117 0.5 \
        --format oracle-general
}

# LRU and FIFO never hit on a loop that is longer than the cache; keeping any part of it would.
test_lhd_learns_to_keep_part_of_a_loop() {
    awk 'BEGIN { for (i = 0; i < 60000; i++) print i % 300 }' >trace
    expect_equal "$(figure hits trace lru 200)" 0
    (($(figure hits trace lhd:interval=1000000 200) < 20000))
    (($(figure hits trace lhd 200) > 30000))
}

test_lecar_turns_to_the_adviser_who_is_right() {
    # Pages that were popular once and never return clog LFU, while LRU follows the change.
    awk 'BEGIN { for (i = 0; i < 40000; i++) print int(i / 2000) "-" i % 90 }' >trace
    (($(figure misses trace lecar 100) < $(figure misses trace lecar:rate=0 100)))
    (($(figure misses trace lecar 100) < 2 * $(figure misses trace lru 100)))
}

test_opt_size_weighs_the_wait_by_the_size() {
    printf '%s\n' url,size large,8 a,1 b,1 c,1 large,8 a,1 b,1 c,1 >trace.csv
    expect_equal "$(evictions trace.csv opt 10B | cut -d' ' -f1)" b
    expect_equal "$(evictions trace.csv opt-size 10B | cut -d' ' -f1)" large
    splaycache generate zipf --requests 5000 >trace
    expect_equal "$(figure misses trace opt-size 300)" "$(figure misses trace opt 300)"
}

test_beladys_anomaly() {
    printf '%s\n' 1 2 3 4 1 2 5 1 2 3 4 5 >trace
    expect_equal "$(figure misses trace fifo 3) $(figure misses trace fifo 4)" '9 10'
    expect_equal "$(figure misses trace opt 3) $(figure misses trace opt 4)" '7 6'
}

test_what_fits_is_kept_at_classroom_sizes() {
    local policy capacity
    for capacity in 1 2 3; do
        for _ in 1 2 3 4; do seq "$capacity"; done >trace
        for policy in "${policies[@]}"; do
            expect_equal "$(figure misses trace "$policy" "$capacity")" "$capacity" "$policy"
        done
    done
}

test_splay_evicts_the_deepest_leaf_and_the_smallest_of_equals() {
    # a b c leave the path c-b-a, and b then lifts itself between two leaves.
    printf '%s\n' a b c d >trace
    expect_equal "$(evictions trace splay 3)" a
    printf '%s\n' c b a b d >trace
    expect_equal "$(evictions trace splay 3)" a
    expect_equal "$(evictions trace lru 3)" c
}

# Quadratic time would take this many minutes.
test_splay_copes_with_sorted_urls() {
    seq 1000000 1300000 >trace
    expect_equal "$(figure evictions trace splay 150000)" 150001
}

test_popular_pages_outlast_a_scan() {
    local policy
    awk 'BEGIN {
        for (round = 0; round < 30; round++)
            for (i = 0; i < 40; i++) print "hot" i "\nonce" round "-" i
        for (i = 0; i < 150; i++) print "scan" i
    }' >before
    seq -f 'hot%g' 0 39 | cat before - >after
    expect_equal "$(figure hits after lru 100)" "$(figure hits before lru 100)"
    for policy in lfu slru arc lirs s3fifo wtinylfu; do
        (($(figure hits after "$policy" 100) - $(figure hits before "$policy" 100) >= 38)) ||
            fail "$policy lost them"
    done
}

test_wtinylfu_admits_only_the_more_requested() {
    # When d arrives, c leaves the window of one and meets a, which was requested twice.
    printf '%s\n' a a b c d >trace
    expect_equal "$(evictions trace wtinylfu 3)" c
    printf '%s\n' a a b c c c d >trace
    expect_equal "$(evictions trace wtinylfu 3)" a
}

test_wtinylfu_forgets_old_popularity() {
    awk 'BEGIN { for (i = 0; i < 20000; i++) print int(i / 10000) "-" i % 90 }' >trace
    (($(figure misses trace wtinylfu 100) < 2500))
}

test_random_follows_the_seed_and_is_even() {
    awk 'BEGIN { for (i = 0; i < 30000; i++) print i % 3 }' >trace
    local first
    first=$(figure misses trace random 2 --seed 1)
    expect_equal "$(figure misses trace random 2 --seed 1)" "$first"
    [[ $(figure misses trace random 2 --seed 2) != "$first" ]]

    # The evicted key comes next or next but one, so two requests in three miss.
    ((first > 19700 && first < 20300))
}

test_parameters_change_the_policy() {
    splaycache generate zipf --requests 5000 >trace
    expect_equal "$(figure misses trace slru:protected=0 50)" "$(figure misses trace lru 50)"
    expect_equal "$(figure misses trace wtinylfu:window=1 50)" "$(figure misses trace lru 50)"
    expect_equal "$(figure misses trace 2q:out=0 50)" "$(figure misses trace fifo 50)"
    expect_equal "$(figure policy trace S3FIFO:small=20% 50)" '"s3fifo:small=0.2"'
    expect_refusal 2 'it takes small=0.1' splaycache replay trace --policy s3fifo:tiny=1
}

test_opt_is_called_a_heuristic_under_bytes() {
    printf 'url,size\na,1\nb,2\na,1\n' >trace.csv
    run splaycache replay trace.csv --policy opt --capacity 2B
    expect_in out heuristic
    run splaycache replay trace.csv --policy opt --capacity 2
    expect_not_in out heuristic
}

test_chromium_weighs_idle_time_by_size() {
    printf '%s\n' time,url,size 1700000000,small,1000 1700000090,large,80000 \
        1700000100,new,20000 >trace.csv
    expect_equal "$(evictions trace.csv chromium 100KB)" large
    expect_equal "$(evictions trace.csv lru 100KB)" small
}

test_chromium_evicts_from_95_percent_down_to_90() {
    seq 95 >trace
    expect_equal "$(figure evictions trace chromium 100)" 0
    seq 96 >trace
    expect_equal "$(figure evictions trace chromium 100)" 6
}

test_firefox_lets_uses_fade() {
    # Three uses outweigh one for 6 x log2(3) = 9.5 hours.
    local hours
    for hours in 9 10; do
        printf '%s\n' time,url 1700000000,often{,,} $((1700000000 + hours * 3600)),{once,new} \
            >"$hours.csv"
    done
    expect_equal "$(evictions 9.csv firefox 2) $(evictions 10.csv firefox 2)" 'once often'
    expect_equal "$(evictions 10.csv firefox:half-life=7 2)" once
}

test_browsers_refuse_their_largest_entries() {
    local policy capacity largest
    while read -r policy capacity largest; do
        printf '%s\n' url,size a,"$largest"{,} b,$((largest + 1)){,} >trace.csv
        expect_equal "$(figure hits trace.csv "$policy" "$capacity")" 1 "$policy at $capacity"
    done <<<'chromium 20MiB 5242880
chromium 80MB 10000000
firefox 8MB 1000000
firefox 1GB 50000000'
}

run_tests
