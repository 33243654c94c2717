#!/usr/bin/env bash
# --browser: HTTP's rules, partitions, and what recorders show of the real cache.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

url=https://site.example/a
minute='Cache-Control: max-age=60'
tag='ETag: "1"'
old='Last-Modified: Sun, 01 Jan 2023 00:00:00 GMT'
wire='>User-Agent: test'
cached=('._fromCache = "disk"' '.response.bodySize = 0')
unchanged=('>If-None-Match: "1"' "$wire" '.response.status = 304' '.response.bodySize = 0')

twice() {
    entry 0 $url "$@"
    entry 10 $url "$@"
}

# part SECONDS FIRST LAST [WORD...]
part() {
    entry "$1" $url ">Range: bytes=$2-$3" "Content-Range: bytes $2-$3/1000" "$minute" \
        '.response.status = 206' ".response.bodySize = $(($3 - $2 + 1))" "${@:4}"
}

test_cases_recorded_from_chromium() {
    need_shared
    local name wanted note count=0
    while IFS=$'\t' read -r name wanted note; do
        local file=$SC_SHARED/chromium/cases/$name.har
        expect_equal "$(outcomes "$file" --browser chromium)" "$wanted" "$name"
        if [[ -z $note ]]; then
            expect_equal "$(outcomes "$file" --browser rfc9111)" "$wanted" "$name by the standard"
        elif [[ $note == DEPARTS* ]]; then
            [[ $(outcomes "$file" --browser rfc9111) != "$wanted" ]] || fail "$name should differ"
        fi
        count=$((count + 1))
    done < <(tail -n +2 "$SC_SHARED/chromium/cases/expected.tsv")
    ((count >= 139))
}

test_cases_recorded_from_firefox() {
    need_shared
    local name wanted count=0 folder=$SC_SHARED/chromium/cases
    while IFS=$'\t' read -r name wanted; do
        expect_equal "$(outcomes "$folder/$name.har" --browser firefox)" "$wanted" "$name"
        count=$((count + 1))
    done < <(tail -n +2 "$folder/firefox.tsv")
    ((count >= 139))
}

# CACHE_TESTS names a checkout of github.com/http-tests/cache-tests, which may also lie beside
# the project.
test_the_cache_tests_suite() {
    local CACHE_TESTS=${CACHE_TESTS:-$SC_SOURCE/../cache-tests}
    [[ -d $CACHE_TESTS ]] || skip "CACHE_TESTS names no checkout of http-tests/cache-tests"
    local browser
    for browser in chromium firefox; do
        node "$SC_SOURCE/tests/browser/cache-tests.mjs" "$SC_BUILD/splaycache" "$CACHE_TESTS" $browser >out
        expect_equal "$(grep '^differs' out || true)" ''
        (($(tail -1 out | cut -d' ' -f1) >= 280))
    done
}

test_one_site_by_three_recorders() {
    need_shared
    local folder=$SC_SHARED/chromium file
    expect_equal "$(outcomes "$folder/site-playwright.har" --browser chromium)" \
        "$(<"$folder/site.expected.txt")"
    for file in playwright:48 devtools:48 cache-disabled:0; do
        run splaycache replay "$folder/site-${file%:*}.har" --browser chromium --json
        expect_json "[.hits, .revalidated, .misses, .browser.recorded, .browser.agreed] ==
                     [23, 7, 18, ${file#*:}, ${file#*:}]"
    done
}

test_the_demo_agrees_with_its_browser() {
    run splaycache replay "$SC_SOURCE/data/demo.har" --browser chromium --json
    expect_json '.browser.agreed == .requests and .hits > 0 and .revalidated > 0'
}

test_reasons_and_counters() {
    entry 0 $url "$minute"
    entry 5 $url "$minute"
    entry 212 $url "$minute" "$tag"
    entry 272 $url "$minute" "$tag"
    entry 273 $url '.request.method = "DELETE"' '.response.bodySize = 5'
    entry 274 $url 'Cache-Control: no-store'
    expect_outcomes miss,hit,miss,revalidated,miss,miss
    expect_in events 'fresh: max-age=60, age 5 s'
    expect_in events 'stale: max-age=60, age 212 s; no validator'
    expect_in events 'not stored: no-store'
    run splaycache replay case.har --browser chromium --json
    expect_json '[.browser.network_requests, .browser.network_bytes] == [5, 3005]'
    expect_json '[.filter.negatives, .filter.false_positives, .. .unusable?, .. .bypassed? | numbers]
                 == [2, 0, 1, 1]'
}

test_responses_on_which_the_profiles_differ() {
    twice 'Expires: -1' "$old"
    expect_outcomes miss,hit miss,revalidated
    twice 'Expires: 2099-01-01'
    expect_outcomes miss,hit miss,miss
    twice 'Cache-Control: max-age="60"'
    expect_outcomes miss,miss miss,hit
    twice "$minute" 'Pragma: no-cache'
    expect_outcomes miss,miss miss,hit
    twice "$minute, no-store, must-understand"
    expect_outcomes miss,miss miss,hit
    twice "$old" '.response.status = 404'
    expect_outcomes miss,miss miss,hit
    twice "$old" 'Cache-Control: public' '.response.status = 302'
    expect_outcomes miss,miss miss,hit
    twice "$old" 'Cache-Control: must-revalidate'
    expect_outcomes miss,revalidated miss,hit
    twice '.response.status = 301'
    expect_outcomes miss,hit miss,miss
    twice "$tag" '.response.status = 203'
    expect_outcomes miss,miss miss,revalidated
}

test_requests_on_which_the_profiles_differ() {
    local row at control chromium standard
    for row in '10 no-cache miss revalidated' '10 max-age=5 hit revalidated' \
        '10 min-fresh=55 hit revalidated' '70 max-stale=20 revalidated hit' \
        '90 max-stale=20 revalidated revalidated' '10 max-age=0 revalidated revalidated'; do
        read -r at control chromium standard <<<"$row"
        entry 0 $url "$minute" "$tag"
        entry "$at" $url "$minute" "$tag" ">Cache-Control: $control"
        expect_outcomes "miss,$chromium" "miss,$standard"
    done
    twice "$minute" '>Cache-Control: no-store'
    expect_outcomes miss,hit miss,miss
    twice "$minute"
    entry 5 $url '.request.method = "PURGE"'
    expect_outcomes miss,miss,hit miss,miss,miss
}

test_no_cache_with_names_forgets_those_headers() {
    twice "$minute, no-cache=\"Set-Cookie\"" "$tag"
    expect_outcomes miss,hit
    twice 'Cache-Control: no-cache="Set-Cookie, etag"' "$tag"
    expect_outcomes miss,miss
}

test_an_empty_body_is_no_recorded_304() {
    local empty=('.response.bodySize = 0' '.response.content.size = 0')
    entry 0 $url "$tag" '>If-None-Match: "1"' "${empty[@]}"
    entry 1 $url "$tag" "${empty[@]}"
    expect_outcomes miss,miss
}

test_a_range_past_the_end_of_an_entry_with_no_validator_is_not_stored() {
    entry 0 $url '.response.bodySize = 10'
    part 1 100 199 "$tag"
    part 2 100 199 "$tag"
    part 3 100 199 "$tag"
    expect_outcomes miss,miss,miss,hit
}

test_ranges_are_joined() {
    part 0 0 99 "$tag"
    part 1 50 199 "$tag"
    part 2 20 180 "$tag"
    entry 3 $url "$minute" "$tag"
    entry 4 $url "$minute" "$tag"
    expect_outcomes miss,miss,hit,miss,hit
    run splaycache replay case.har --browser chromium --json
    expect_json '.browser.network_bytes == 1000'
    part 0 0 99 'ETag: W/"1"'
    part 1 0 99 'ETag: W/"1"'
    expect_outcomes miss,miss
}

test_joined_ranges_that_have_changed_are_not_replaced() {
    part 0 0 999 "$tag"
    entry 100 $url "$minute" 'ETag: "2"'
    entry 101 $url "$minute" 'ETag: "2"'
    expect_outcomes miss,miss,miss
}

test_a_background_refresh_reaches_the_network() {
    twice 'Cache-Control: max-age=5, stale-while-revalidate=60' "$tag"
    expect_outcomes miss,hit
    run splaycache replay case.har --browser chromium --json
    expect_json '[.browser.network_requests, .browser.network_bytes] == [2, 1000]'
}

# visit SECONDS PAGE-URL PAGEREF: a page that loads one shared script.
visit() {
    entry "$1" "$2" 'Content-Type: text/html' ".pageref = $3"
    entry "$1" https://cdn.example/lib.js "$minute" ">Referer: $2" ".pageref = $3"
}

test_partitions() {
    local page at sites=(https://a.co.uk/ https://www.a.co.uk:8443/ https://b.co.uk/ http://a.co.uk/
        http://10.0.0.1/ http://10.1.0.1/)
    for page in '"p#"' null; do
        for at in "${!sites[@]}"; do
            visit "$at" "${sites[at]}" "${page/\#/$at}"
        done
        expect_outcomes miss,miss,miss,hit,miss,miss,miss,miss,miss,miss,miss,miss
    done
    run splaycache replay case.har --browser chromium --no-partition --json
    expect_json '.hits == 5'
}

test_redirects_and_frames_keep_the_top_level_site() {
    visit 0 https://a.example/ '"p1"'
    entry 1 https://short.example/ '.response.status = 302' '.pageref = "p2"'
    entry 2 https://a.example/next '.pageref = "p2"'
    entry 3 https://ads.example/ '>Sec-Fetch-Dest: iframe' '.pageref = "p2"'
    entry 4 https://cdn.example/lib.js "$minute" '.pageref = "p2"'
    entry 5 https://b.example/ '>Sec-Fetch-Dest: document' '.pageref = "p2"'
    entry 6 https://cdn.example/lib.js "$minute" '.pageref = "p2"'
    expect_outcomes miss,miss,miss,miss,miss,hit,miss,miss
}

test_a_disabled_cache_describes_the_recording() {
    twice "$minute" '>Cache-Control: no-cache' '>Pragma: no-cache' '.response._transferSize = 1100'
    expect_outcomes miss,hit
    expect_in err 'cache disabled'
    run splaycache replay case.har --browser chromium --json
    expect_json '.browser.recorded == 0'
}

test_a_recorded_hit_is_not_a_new_response() {
    local same=("$minute" 'Vary: Accept-Encoding' 'Date: Tue, 14 Nov 2023 22:13:20 GMT')
    entry 0 $url "${same[@]}" '>Accept-Encoding: gzip'
    entry 50 $url "${same[@]}" "${cached[@]}"
    entry 70 $url "${same[@]}" "${cached[@]}"
    entry 80 $url "${same[@]}" "${cached[@]}"
    expect_outcomes miss,hit,miss,hit
    run splaycache replay case.har --browser chromium --json
    expect_json '[.browser.recorded, .browser.agreed, .browser.network_bytes] == [4, 3, 2000]'
}

test_a_warm_cache_is_no_disagreement() {
    entry 0 $url "$minute" "${cached[@]}"
    entry 1 $url/b "${unchanged[@]}"
    entry 2 $url "$minute" "${cached[@]}"
    entry 3 $url/b "${unchanged[@]}"
    expect_outcomes miss,miss,hit,revalidated
    expect_in err 'warm cache'
    run splaycache replay case.har --browser chromium --json
    expect_json '[.browser.recorded, .browser.agreed] == [2, 2]'
}

test_a_recorded_304_stands_for_the_whole_response() {
    entry 0 $url "$minute" "$tag"
    entry 1 $url/b "$minute"
    entry 100 $url "${unchanged[@]}"
    entry 101 $url "${cached[@]}"
    har >a.har
    expect_equal "$(outcomes a.har --browser chromium)" miss,miss,revalidated,hit
    run splaycache replay a.har --browser chromium --policy lru --capacity 1 --json
    expect_json '[.hits, .misses, .browser.network_bytes] == [1, 3, 3000]'
}

test_other_traces_are_refused() {
    echo $url >urls.txt
    expect_refusal 1 'give a HAR' splaycache replay urls.txt --browser chromium
}

run_tests
