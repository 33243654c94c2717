#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

test_counts_a_small_trace() {
    printf '%s\n' a b a c b a >trace
    run splaycache replay trace --capacity 2 --json
    expect_json '.schema == 1 and .format == "urls" and .policy == "lru" and .requests == 6 and
        .hits == 1 and .misses == 5 and .evictions == 3 and .distinct_urls == 3 and
        .filter.negatives + .filter.false_positives == 5 and .skipped.total == 0 and
        .top_urls[0] == {url: "a", visits: 3}'
    run splaycache replay - --capacity 2 <trace
    expect_in out '16.67%'
}

test_events_file() {
    printf '%s\n' a b a c >trace
    run splaycache replay trace --capacity 2 --filter-cells 100000 --events -
    expect_equal "$(cut -d, -f1-5 out)" 'n,url,outcome,gate,evicted
1,a,miss,negative,
2,b,miss,negative,
3,a,hit,positive,
4,c,miss,negative,b'
}

test_keys() {
    printf '%s\n' 'HTTP://A.example:80' 'http://a.example/#top' 'http://a.example/X' \
        'http://a.example/x' >trace
    run splaycache replay trace --json
    expect_json '.hits == 1 and .distinct_urls == 3'
    run splaycache replay trace --raw-urls --json
    expect_json '.hits == 0'
}

test_sizes() {
    # /big never fits; /a keeps its size through "-", then grows and pushes /b out.
    printf '%s\n' url,size /a,40 /b,40 /big,101 /a,- /b,40 /a,70 /b,40 >trace
    run splaycache replay trace --capacity 100B --json
    expect_json '.hits == 3 and .too_large == 1 and .evictions == 2 and
        .bytes_requested == 371 and .bytes_hit == 150'
    printf '%s\n' a b >list
    expect_refusal 1 'no sizes' splaycache replay list --capacity 1MB
}

test_capacity_as_a_share() {
    seq 200 >trace
    run splaycache replay trace --capacity 10% --json
    expect_json '.capacity == 20 and .evictions == 180'
    expect_refusal 2 pipe splaycache replay - --capacity 10% <trace
}

test_per_client() {
    printf '%s\n' client,url x,/a y,/a x,/b y,/a x,/a >trace
    run splaycache replay trace --per-client --capacity 1 --json
    expect_json '.hits == 1 and .clients == 2'
    # x keeps /a, which it wants again, although y wants /c sooner.
    printf '%s\n' client,url x,/a x,/c x,/b y,/c x,/a >trace
    run splaycache replay trace --per-client --capacity 2 --policy opt --json
    expect_json '.hits == 1'
    seq 3 >list
    expect_refusal 1 'no clients' splaycache replay list --per-client
}

test_threads_do_not_change_results() {
    splaycache generate zipf --requests 60000 --urls 9000 >trace
    splaycache replay trace --json --threads 1 >one
    splaycache replay trace --json --threads 2 | cmp - one
}

test_real_traces_under_every_filter_and_index() {
    need_shared
    local trace policy capacity misses filter index rows=0
    while read -r trace policy capacity misses _; do
        [[ $policy == lru || $policy == fifo ]] || continue
        [[ -f $trace.plain ]] || xz -dc "$SC_SHARED/traces/$trace" >"$trace.plain"
        for filter in counting bloom none; do
            for index in splay hash; do
                run splaycache replay "$trace.plain" --policy "$policy" --capacity "$capacity" \
                    --filter $filter --index $index --json
                expect_in out "\"misses\": $misses,"
            done
        done
        rows=$((rows + 1))
    done <"$SC_SHARED/traces/expected.tsv"
    expect_equal $rows 29 rows
}

test_real_trace_per_client() {
    need_shared
    run splaycache replay "$SC_SHARED/traces/bu-1995.csv.xz" --per-client --capacity 16 --json
    expect_json '.misses == 24942 and .clients == 49 and .requests == 88166'
    run splaycache replay "$SC_SHARED/traces/bu-1995.csv.xz" --per-client --capacity 100 --json
    expect_json '.misses == 16791'
}

test_hostile_urls_stay_text() {
    printf 'url\n"=cmd(1)"\nhttp://me:secret@a.example/\033[2J\n/\xff\n' >trace
    splaycache replay trace --capacity 1 --events events.csv >summary
    run splaycache replay trace --json
    expect_json '.top_urls[1].url == "http://***1@a.example/\\x1b[2J"'
    for file in summary events.csv; do
        expect_not_in $file secret
        expect_not_in $file $'\033'
    done
    expect_not_in events.csv ',='
}

run_tests
