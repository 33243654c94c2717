#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

site=https://site.example

write_site() {
    entry 0 $site/ 'Content-Type: text/html' 'Cache-Control: no-cache' 'ETag: "1"'
    entry 1 $site/app.3f9a1c2e.js 'Content-Type: text/javascript' 'Cache-Control: max-age=3600' \
        '.response.bodySize = 80000'
    entry 1 $site/logo.png 'Content-Type: image/png' 'Cache-Control: max-age=172800' 'ETag: "2"'
    entry 2 $site/api 'Cache-Control: no-store' '.response.bodySize = 7'
    entry 3 $site/app.3f9a1c2e.js 'Content-Type: text/javascript' 'Cache-Control: max-age=3600' \
        '.response.bodySize = 0' '._fromCache = "memory"'
    har >site.har
}

test_counts_for_each_absence() {
    write_site
    run splaycache revisit site.har --after 10m,1d,7d --json
    expect_json '.first_visit | [.requests, .network_requests, .network_bytes] == [5, 4, 82007]'
    expect_json '[.revisits[] | [.after_seconds, .hits, .revalidated, .misses, .network_bytes]] ==
                 [[600, 3, 1, 1, 7], [86400, 2, 1, 2, 80007], [604800, 1, 2, 2, 80007]]'
    expect_json '.revisits | all(.network_requests == ([.resources[].network_requests] | add))'
}

test_the_dearest_come_first_with_blame_and_advice() {
    write_site
    run splaycache revisit site.har --top 2 --versioned 'app.*'
    expect_status 0
    expect_equal "$(grep -oP '^  - \K.*' out | paste -sd' ')" "$site/app.3f9a1c2e.js $site/api"
    expect_in out '1 request, 80 KB, after 1d, 7d'
    expect_in out 'Cache-Control: max-age=3600; no ETag or Last-Modified'
    expect_in out 'set Cache-Control: max-age=31536000'
    expect_in out '1 more'
}

test_following_the_advice_helps() {
    write_site
    run splaycache revisit site.har --after 7d --json --versioned 'app.*'
    local header
    header=$(jq -r '.revisits[0].resources[0].advice | capture("Cache-Control: (?<value>[^.]*)").value' out)
    sed "s/max-age=3600/$header/" site.har >better.har
    run splaycache revisit better.har --after 7d --json
    expect_json '.revisits[0].network_bytes == 7'
}

test_each_cause_is_named() {
    local hour='Cache-Control: max-age=3600'
    entry 0 $site/1 "$hour" 'Vary: *'
    entry 0 $site/2 "$hour" '>Cache-Control: max-age=0'
    entry 0 $site/3 '.request.method = "POST"'
    entry 0 $site/4 'Expires: 0'
    entry 0 $site/5 'Cache-Control: max-age=1h'
    entry 0 $site/6 "$hour" 'Age: 3590' 'ETag: "1"'
    entry 0 $site/7 "$hour" 'Pragma: no-cache'
    har >a.har
    run splaycache revisit a.har --after 10m --json
    local blame
    for blame in 'Vary: *' "request's Cache-Control: max-age=0" POST 'Expires: 0' 'bare number' \
        'already 59.8 minutes old' 'Pragma: no-cache'; do
        expect_in out "$blame"
    done
}

# judged WORD...: the blame and the advice for $url after a day, in ./out.
judged() {
    entry 0 $site/ 'Content-Type: text/html' 'Cache-Control: max-age=999999' '.pageref = "p"'
    entry 1 "$url" '.pageref = "p"' "$@"
    har >a.har
    splaycache revisit a.har --after 1d --json | jq -r '.revisits[0].resources[] | .blame, .advice' >out
}

test_only_a_static_file_is_to_be_kept_for_a_year() {
    local url="$site/a?id=1" script='Content-Type: text/javascript'
    judged "$script" 'Cache-Control: max-age=5' 'ETag: "1"'
    expect_in out 'version its URL'
    expect_not_in out 'another site'
    judged "$script" 'Cache-Control: private, max-age=0'
    expect_not_in out immutable
    judged "$script" 'Cache-Control: no-store'
    expect_not_in out immutable
    judged 'Content-Type: image/gif' 'Cache-Control: no-store' '.response.bodySize = 35'
    expect_in out beacon
    url=https://cdn.example/index-Bx3kQ_9a.js
    judged "$script"
    expect_in out --versioned
    expect_in out 'another site'
}

test_the_blame_is_the_cause_that_matters() {
    local url=$site/a
    judged 'Last-Modified: Sun, 01 Jan 2023 00:00:00 GMT' 'Age: 3000000'
    expect_in out '31.8 days guessed from Last-Modified; already 34.7 days old on arrival'
    judged 'Cache-Control: max-age=5' '>Cache-Control: max-age=0'
    expect_in out 'Cache-Control: max-age=5'
    judged 'Cache-Control: max-age=999999' '>Cache-Control: max-age=0'
    expect_in out 'send an ETag'
    judged '.response.status = 404'
    expect_in out 'status 404'
    judged 'ETag: "1"' '.response.status = 203'
    expect_in out 'never revalidated'
}

test_what_changed_within_the_visit_does_not_change_back() {
    entry 0 $site/ 'ETag: "1"'
    entry 1 $site/ 'ETag: "2"'
    entry 1 $site/ 'ETag: "2"'
    entry 2 $site/varied 'ETag: "1"' 'Vary: Theme' '>Theme: dark'
    entry 3 $site/varied 'ETag: "2"' 'Vary: Theme'
    har >a.har
    run splaycache revisit a.har --after 1d --json
    expect_json '.revisits[0] | [.revalidated, .misses] == [3, 2]'
}

test_a_returning_visitor_sends_the_cookies_of_the_first_visit() {
    entry 0 $site/ 'Cache-Control: max-age=999999' 'Vary: Cookie' 'Set-Cookie: id=1'
    entry 1 $site/a 'Cache-Control: max-age=999999' 'Vary: Cookie' '>Cookie: id=1'
    har >a.har
    run splaycache revisit a.har --after 1d --json
    expect_json "[.revisits[0].resources[].url] == [\"$site/\"]"
}

test_a_warm_cache_does_not_swell_the_first_visit() {
    entry 0 $site/a.js 'Cache-Control: max-age=60' 'Content-Encoding: gzip' '._fromCache = "disk"' \
        '.response.bodySize = 0' '.response.content.size = 90000'
    har >a.har
    run splaycache revisit a.har --json
    expect_json '.first_visit.network_bytes | . > 15000 and . < 40000'
    expect_json '.warnings | any(test("uncompressed"))'
}

test_times() {
    write_site
    run splaycache revisit site.har --after '0, 90, 1.5h,2 weeks,1D' --after 1y --json
    expect_json '[.revisits[].after_seconds] == [0, 90, 5400, 1209600, 86400, 31536000]'
    local bad
    for bad in '' 1M 5ms -1d 1x d 1d,,2d 1000y; do
        expect_refusal 2 --after splaycache revisit site.har --after "$bad"
    done
}

test_hostile_text_stays_text() {
    entry 0 $'https://user:secret@site.example/\e[2J' $'Cache-Control: no-store, \e[2J'
    har >a.har
    splaycache revisit a.har >out
    splaycache revisit a.har --json >>out
    expect_in out no-store
    expect_not_in out $'\e'
    expect_not_in out secret
}

test_nothing_secret_is_passed_on() {
    local har=$PWD/deep/site.har
    mkdir deep
    jq -n '{log: {entries: (["https://SECRET1@a.example/a.js", "https://a.example/b?sig=SECRET2",
        "https://a.example/b?sig=SECRET3&next=%2Fc%3Ftoken%3DSECRET4"] |
        map({request: {url: .}, response: {status: 200, bodySize: 10}}) + [{}])}}' >"$har"
    run splaycache revisit "$har" --against "$har" --max-bytes 1 --report page.html
    expect_status 3
    splaycache revisit "$har" --against "$har" --json >json 2>>err
    cat out err page.html json >all
    expect_in all 'site.har:'
    expect_in json 'https://a.example/b?sig=***&next=***'
    expect_not_in all SECRET
    expect_not_in all "$PWD"
}

test_a_har_beside_another_trace_is_refused() {
    echo https://a.example/ >list.txt
    expect_refusal 1 'list.txt: a browser' splaycache revisit "$SC_SOURCE/data/demo.har" list.txt
    expect_refusal 1 HAR splaycache revisit list.txt "$SC_SOURCE/data/demo.har"
}

run_tests
