#!/usr/bin/env bash
# Traces that `compare` reads a part at a time, estimates from a sample, and --ignore-query.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# zipf FILE REQUESTS URLS
zipf() {
    splaycache generate zipf --requests "$2" --urls "$3" --alpha 0.7 -o "$1"
}

test_a_streamed_sweep_equals_one_that_holds_the_trace() {
    local figures='[.results[] | select(.policy != "opt") | [.policy, .capacity, .hits, .bytes_hit]]'
    zipf trace.csv 4400000 20000 # a part holds 4.2 million of these
    splaycache compare trace.csv --policy lru,opt --capacity 50,10% --json >held
    splaycache compare trace.csv --policy lru --capacity 50,10% --json >streamed
    splaycache compare - --policy lru --capacity 50,10% --json <trace.csv >piped
    expect_equal "$(jq -c "$figures" streamed)" "$(jq -c "$figures" held)"
    expect_equal "$(jq -c "$figures" piped)" "$(jq -c "$figures" held)"
    expect_equal "$(jq .results[0].hits streamed)" \
        "$(splaycache replay trace.csv --capacity 50 --index hash --json | jq .hits)"
    run splaycache curve trace.csv --capacity 50,1MB --json
    expect_json "[.results[].hits] == $(splaycache compare trace.csv --policy lru --capacity 50,1MB --json |
        jq -c '[.results[].hits]')"
}

test_a_sweep_keeps_no_requests() {
    ! sanitized || skip "the sanitizers' own memory hides it"
    seq 1000 >round.txt
    awk '{ line[NR] = $0 } END { for (i = 0; i < 16000000; i++) print line[i % NR + 1] }' round.txt |
        /usr/bin/time -f %M -o peak splaycache compare - --policy lru,fifo --capacity 1000 --json >out
    status=0
    expect_json 'all(.results[]; .misses == 1000)'
    (($(<peak) < 60000)) || fail "16 million requests took $(<peak) KiB; holding them takes 64 MB"
}

test_a_sample_is_near_the_truth_and_says_that_it_estimates() {
    local command
    zipf trace.csv 500000 200000
    for command in 'compare --policy lru,s3fifo' curve; do
        # shellcheck disable=SC2086 # the command has options
        splaycache $command trace.csv --capacity 20000,60000,500MB --json >exact
        # shellcheck disable=SC2086
        run splaycache $command trace.csv --capacity 20000,60000,500MB --sample 10% --json
        expect_json "$(jq -c '[.results[] | [.capacity, .hit_ratio]]' exact) as \$exact |
            .estimated and .requests == 500000 and ([\$exact, .results] | transpose |
            all(.[0][0] == .[1].capacity and (.[0][1] - .[1].hit_ratio | fabs) < 0.015))"
        expect_not_in err 'too small'
        # shellcheck disable=SC2086
        run splaycache $command trace.csv --capacity 500,60000 --sample 10%
        expect_in out 'estimates from a 10% sample'
        expect_in err 'at 500 entries or less'
    done
    run splaycache curve trace.csv --sample 10% --target 30% --json
    expect_json "(.target.capacity / $(splaycache curve trace.csv --target 30% --json |
        jq .target.capacity) - 1 | fabs) < 0.1 and (.target.exact | not)"
}

test_estimates_stay_within_their_totals() {
    zipf trace.csv 5000 3000
    awk '{ print $0 (NR == 1 ? ",cache_status" : NR % 3 ? ",HIT" : ",MISS") }' trace.csv >log.csv
    run splaycache compare log.csv --policy lru --capacity 400 --sample 10% --warm-up 20% \
        --filter bloom --filter-cells 8 --json
    expect_json '.results[0] | .observed_requests == 4000 and .observed_hits <= 4000 and
        .predicted_fp_rate <= 1'
}

test_a_sample_of_nothing_is_refused() {
    echo a >trace.txt
    expect_refusal 1 'larger --sample' splaycache compare trace.txt --sample 0.001%
    expect_refusal 2 'such as 1%' splaycache curve trace.txt --sample 5
}

keys_with() {
    printf '%s\n' "${@:2}" | splaycache replay - --format urls --ignore-query "$1" --events - |
        tail -n +2 | cut -d, -f2 | xargs
}

test_ignored_parameters_leave_the_key() {
    expect_equal "$(keys_with 'utm_*, fbclid' '/a?utm_source=x' '/a?id=1&utm_a=2&b' \
        '/a?fbclid&xutm_=1' 'HTTP://A.example?utm_=1#top' '/a?fbclid2=1' '/a?' '/utm_x')" \
        '/a /a?id=1&b /a?xutm_=1 http://a.example/ /a?fbclid2=1 /a? /utm_x'
    expect_equal "$(keys_with all '/a?b=1&c' '/a?' '/a#b?c')" '/a /a /a'
    expect_equal "$(keys_with '*id*x' '/a?idx=1&aidbx&idxy&id')" '/a?idxy&id'
    expect_refusal 2 'names of parameters' splaycache replay - --ignore-query 'a=1'
}

test_describe_ranks_the_parameters_that_split_requests() {
    printf '%s\n' /a '/a?t=1' '/a?t=2' '/a?t=2' '/b?id=1&t=3' '/b?id=1&t=4' '/b?id=2&t=4' '/c?x=1' >trace.txt
    run splaycache describe trace.txt --json
    expect_json '[.query_parameters[] | [.name, .extra_urls, .requests]] == [["t", 3, 6], ["id", 1, 3]]
        and .extra_urls_from_queries == 4'
    run splaycache describe trace.txt --ignore-query t --json
    expect_json '.distinct_urls == 4'
    splaycache describe trace.txt >out
    expect_in out '--ignore-query NAME'
}

run_tests
