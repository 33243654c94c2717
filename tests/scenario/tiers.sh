#!/usr/bin/env bash
# Expiry, tiers, warm-up and admission, against a naive second implementation in awk.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
source "$(dirname "$0")/har-lib.sh"

# 4,000 requests by 5 clients for 120 URLs, about one a second. Each URL has a TTL of its own.
make_trace() {
    awk 'BEGIN {
        srand(7)
        print "time,client,url,size,life"
        for (i = 0; i < 4000; i++) {
            time += int(rand() * 3)
            url = int(rand() * rand() * 120)
            print 1700000000 + time ",c" int(rand() * 5) ",/" url "," 100 + url "," 20 + url % 7 * 30
        }
    }' >trace.csv
}

# naive PER_CLIENT WARM_UP POLICY:CAPACITY:TTL...: prints, as JSON, each tier's hits, misses,
# expired and first-time misses, and then the origin's requests and bytes. A TTL of 0 is none, and
# one of -1 is the row's own.
naive() {
    awk -F, -v per_client="$1" -v warm_up="$2" -v spec="${*:3}" '
        function evict(cache, key, oldest) {
            for (key in rank)
                if (index(key, cache) == 1 && (oldest == "" || rank[key] < rank[oldest])) oldest = key
            delete rank[oldest]
            held[cache]--
        }
        BEGIN { tiers = split(spec, tier, " ") }
        NR == 1 { next }
        {
            counted = NR - 1 > warm_up
            for (t = 1; t <= tiers; t++) {
                split(tier[t], own, ":")
                cache = t "|" (t == 1 && per_client ? $2 : "") "|"
                key = cache $3
                if (key in rank && (own[3] == 0 || $1 < deadline[key])) {
                    if (own[1] == "lru") rank[key] = NR
                    hits[t] += counted
                    next
                }
                misses[t] += counted
                if (own[3] != 0 && !(key in seen)) first[t] += counted
                seen[key] = 1
                if (key in rank) {
                    expired[t] += counted
                    delete rank[key]
                    held[cache]--
                }
                if (held[cache] == own[2]) evict(cache)
                held[cache]++
                rank[key] = NR
                deadline[key] = $1 + (own[3] < 0 ? $5 : own[3])
            }
            requests += counted
            bytes += counted * $4
        }
        END {
            printf "["
            for (t = 1; t <= tiers; t++) printf "[%d,%d,%d,%d],", hits[t], misses[t], expired[t], first[t]
            printf "%d,%d]\n", requests, bytes
        }' trace.csv
}

ours() {
    splaycache replay trace.csv --json "$@" | jq -c '
        [((.tiers // [.])[] | [.hits, .misses, .expired, .expiry.first_time_misses // 0]),
         .origin_requests // .misses, .origin_bytes // .bytes_requested - .bytes_hit]'
}

# With --events, tiers go through the plain pipeline.
expect_as_naive() {
    expect_equal "$(ours "${@:2}")" "$1" "${*:2}"
    expect_equal "$(ours "${@:2}" --events events.csv)" "$1" "${*:2} --events"
}

test_expiry_agrees_with_a_naive_cache() {
    make_trace
    expect_as_naive "$(naive 0 0 lru:40:60)" --capacity 40 --ttl 1m
    expect_as_naive "$(naive 0 0 fifo:25:7)" --capacity 25 --ttl 7s --policy fifo --filter bloom
    expect_as_naive "$(naive 1 0 lru:10:90)" --capacity 10 --ttl 1.5m --per-client --index hash
    expect_as_naive "$(naive 0 0 lru:60:-1)" --capacity 60 --ttl-column life
    expect_as_naive "$(naive 0 0 lru:60:30)" --capacity 60 --ttl-column life --ttl 30s
    expect_as_naive "$(naive 0 0 lru:60:0)" --capacity 60 --ttl-column life --ttl none
}

test_tiers_agree_with_naive_caches() {
    make_trace
    expect_as_naive "$(naive 0 0 lru:10:0 fifo:50:0)" --capacity 10 --then capacity=50,policy=fifo
    expect_as_naive "$(naive 1 0 lru:8:30 lru:40:120 fifo:90:600)" --capacity 8 --ttl 30s \
        --per-client --then 'capacity=40, TTL=2m' --then policy=fifo,capacity=90,ttl=10m
    expect_as_naive "$(naive 1 1000 lru:8:30 lru:40:120)" --capacity 8 --ttl 30s --per-client \
        --then capacity=40,ttl=2m --warm-up 25%
}

test_an_entry_serves_until_just_before_its_ttl_and_a_hit_does_not_extend_it() {
    printf '%s\n' time,url 100,a 109,a 110,a 119,a 120,a >trace.csv
    splaycache replay trace.csv --ttl 10s --events events.csv >out
    expect_equal "$(cut -d, -f3,10 events.csv | tail -n +2 | xargs)" \
        'miss, hit, miss,expired hit, miss,expired'
    expect_in out 'Attack the expired misses'
    run splaycache replay trace.csv --ttl 10s --json
    expect_json '.evictions == 0 and .misses == .filter.negatives + .filter.false_positives + .unusable'
}

test_the_summary_names_the_commonest_kind_of_miss() {
    make_trace
    splaycache replay trace.csv --ttl 1d --capacity 5 >out
    expect_in out 'Attack the capacity misses'
    splaycache replay trace.csv --ttl 1d --capacity 500 >out
    expect_in out 'Attack the first-time misses'
}

test_two_tiers_equal_a_replay_of_the_first_ones_misses() {
    local policy
    make_trace
    splaycache replay trace.csv --capacity 12 --policy sieve --ttl 40s --events events.csv >/dev/null
    paste -d, <(cut -d, -f3 events.csv) trace.csv | grep -v ^hit | cut -d, -f2- >misses.csv
    for policy in lru s3fifo arc splay gdsf lhd; do
        splaycache replay trace.csv --capacity 12 --policy sieve --ttl 40s --json \
            --then "capacity=7KB,policy=$policy,ttl=3m" | jq -S '.tiers[1]' >second
        splaycache replay misses.csv --capacity 7KB --policy $policy --ttl 3m --json |
            jq -S --slurpfile tier second 'with_entries(select(.key | in($tier[0])))' >alone
        diff second alone
    done
}

# expect_served_by TIER HEADER...: who answers the second of two requests, 100 s apart, for a URL
# that the first tier has had no room to keep.
expect_served_by() {
    local browser
    entry 0 https://a.example/x "${@:2}"
    entry 1 https://a.example/other 'Cache-Control: max-age=9999'
    entry 100 https://a.example/x "${@:2}"
    har >case.har
    for browser in '' chromium; do
        splaycache replay case.har --capacity 1 --policy lru ${browser:+--browser $browser} \
            --then "capacity=9,ttl=${ttl:-1h}" --events events.csv --json >out 2>err
        expect_equal "$(tail -n 1 events.csv | sed 's/.*,//')" "$1" "${*:2}, behind '$browser'"
        expect_equal "$(splaycache replay case.har --capacity 1 --policy lru ${browser:+--browser $browser} \
            --then "capacity=9,ttl=${ttl:-1h}" --json 2>err | jq .origin_requests)" \
            "$(grep -c ',origin$' events.csv)"
    done
}

test_a_shared_tier_obeys_the_headers() {
    expect_served_by 2 'Cache-Control: max-age=600'
    expect_served_by origin 'Cache-Control: max-age=60'
    expect_served_by 2 'Cache-Control: max-age=0, s-maxage=600'
    expect_served_by origin 'Cache-Control: max-age=600, s-maxage=60'
    expect_served_by origin 'Cache-Control: private, max-age=600'
    expect_served_by origin 'Cache-Control: no-store'
    expect_served_by origin 'Cache-Control: max-age=600' '>Authorization: Basic x'
    expect_served_by 2 'Cache-Control: public, max-age=600' '>Authorization: Basic x'
    expect_served_by 2 'Cache-Control: s-maxage=600' '>Authorization: Basic x'
    expect_served_by 2 'Content-Type: text/css'
    ttl=100s expect_served_by origin 'Content-Type: text/css'
    ttl=100s expect_served_by origin 'Cache-Control: max-age=600'
}

test_files_with_and_without_ttls_or_times() {
    printf '%s\n' time,url,ttl ,/a,5 1700000000,/b,5 1700000001,/a,5 >first.csv
    printf '%s\n' time,url 1700000100,/a 1700000100,/b >second.csv
    run splaycache replay first.csv second.csv --json
    expect_json '[.hits, .expired] == [1, 2]'
    run splaycache replay first.csv second.csv --ttl 1d --json
    expect_json '[.hits, .expired] == [3, 0]'
    run splaycache replay first.csv second.csv --capacity 1 --ttl none --then capacity=9 --json
    expect_json '.origin_requests == 2'
    entry 0 https://a.example/
    har >case.har
    expect_refusal 1 'only some of these files' splaycache replay first.csv case.har --then capacity=9
}

test_a_ttl_applies_to_what_a_hard_reload_stored() {
    entry 0 https://a.example/ 'Cache-Control: max-age=9999' '>Cache-Control: no-cache'
    entry 100 https://a.example/ 'Cache-Control: max-age=9999'
    har >case.har
    expect_equal "$(outcomes case.har --browser chromium)" miss,hit
    expect_equal "$(outcomes case.har --browser chromium --ttl 1m)" miss,miss
}

test_events_say_which_tier_served() {
    printf '%s\n' a b a a >trace.txt
    splaycache replay trace.txt --capacity 1 --then capacity=2 --events - >events.csv
    expect_equal "$(cut -d, -f11 events.csv | xargs)" 'served_by origin origin 2 1'
}

test_compare_sweeps_ttls_and_tiers_as_replay_counts_them() {
    make_trace
    run splaycache compare trace.csv --capacity 40 --ttl 1m,1h --then capacity=80,ttl=5m --json
    expect_json "[.results[] | [.ttl, .hits, .expired, .tier2_hits, .origin_requests]] ==
        [$(naive 0 0 lru:40:60 lru:80:300 | jq -c '[60, .[0][0], .[0][2], .[1][0], .[2]]'),
         $(naive 0 0 lru:40:3600 lru:80:300 | jq -c '[3600, .[0][0], .[0][2], .[1][0], .[2]]')]"
    splaycache compare trace.csv --capacity 40 --ttl 1m,1h --then capacity=80 >out
    expect_in out 'lru, ttl 1h'
    expect_in out 'Share that reaches the origin'
}

test_jobs_carry_every_setting() {
    local settings=(--policy 'lru,fifo' --capacity 20 --ttl '1m,5m' --then capacity=40
        --then 'capacity=60,ttl=1h' --warm-up 10% --sample 50% --ignore-query 'utm_*')
    make_trace
    head -n 3000 trace.csv >other.csv
    splaycache compare trace.csv other.csv "${settings[@]}" --jobs jobs >/dev/null
    bash jobs/jobs.txt
    splaycache merge jobs --csv >merged.csv
    splaycache compare trace.csv other.csv "${settings[@]}" --each --csv >direct.csv
    diff merged.csv direct.csv
    expect_in merged.csv ',tier3_hits,origin_requests,origin_bytes,sample'
}

test_warm_up_is_in_no_figure() {
    printf '%s\n' time,url,size 0,a,1 10,b,2 59,c,4 60,a,1 61,d,8 >trace.csv
    for length in 3 60% 1m; do
        run splaycache replay trace.csv --warm-up $length --json
        expect_json '[.requests, .hits, .misses, .warm_up, .bytes_requested, .distinct_urls,
            .filter.negatives, .tree.searches, [.top_urls[].visits]] == [2, 1, 1, 3, 9, 2, 1, 2, [1, 1]]'
        run splaycache compare trace.csv --warm-up $length --policy lru,opt --capacity 3 --json
        expect_json '.requests == 2 and all(.results[]; [.requests, .hits] == [2, 1])'
        run splaycache curve trace.csv --warm-up $length --capacity 2,3,7B --json
        expect_json '[.results[] | [.requests, .hits]] == [[2, 0], [2, 1], [2, 1]] and .best.hits == 1'
    done
    expect_equal "$(splaycache replay trace.csv --warm-up 3 --events - | cut -d, -f1 | xargs)" 'n 4 5'
}

test_admission_by_size_and_by_chance() {
    printf '%s\n' url,size a,999 b,1000 a,999 b,1000 >trace.csv
    run splaycache replay trace.csv --admit size:1KB --json
    expect_json '[.hits, .not_admitted, .admit] == [1, 2, "size:1KB"]'
    seq 20000 >trace.txt
    run splaycache replay trace.txt --admit chance:10% --json
    expect_json '(.not_admitted - 18000 | fabs) < 200'
    run splaycache compare trace.csv --admit all,size:1KB,chance:0 --policy lru --capacity 5 --json
    expect_json '[.results[].hits] == [2, 1, 0]'
}

test_mistakes_are_refused() {
    printf '%s\n' a b a >trace.txt
    expect_refusal 1 'no times' splaycache replay trace.txt --ttl 1m
    expect_refusal 1 'no times' splaycache replay trace.txt --then ttl=1m
    expect_refusal 1 'no times' splaycache compare trace.txt --ttl 1m,1h
    expect_refusal 1 'no times' splaycache replay trace.txt --warm-up 1h
    printf '%s\n' url,ttl a,1 a,1 | splaycache replay - >out 2>err
    expect_in err 'TTLs but no times'
    expect_refusal 1 'no sizes' splaycache replay trace.txt --then capacity=1GB
    expect_refusal 1 'takes all 3' splaycache replay trace.txt --warm-up 3
    expect_refusal 2 'a pipe' splaycache replay - --warm-up 10%
    expect_refusal 2 'write it like' splaycache replay trace.txt --ttl 10M
    expect_refusal 2 'write none' splaycache replay trace.txt --ttl 0
    expect_refusal 2 'capacity, policy, ttl, inactive, admit' splaycache replay trace.txt --then size=5
    expect_refusal 2 'given twice' splaycache replay trace.txt --then ttl=1m,ttl=2m
    expect_refusal 2 'first tier only' splaycache replay trace.txt --then policy=opt
    expect_refusal 2 'limit of 4' splaycache replay trace.txt --then=capacity={1,2,3,4}
}

run_tests
