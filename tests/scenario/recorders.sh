#!/usr/bin/env bash
# The habits of each program that writes HARs, and what a file cannot tell.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

fixtures=$SC_SOURCE/tests/fixtures/har
url=https://site.example/a
tag='ETag: "1"'

test_an_aborted_download_costs_what_was_read() {
    run splaycache replay "$fixtures/aborted-video.har" --browser chromium --json
    expect_json '.browser.network_bytes == 65536 + 100000'
    run splaycache revisit "$fixtures/aborted-video.har" --after 10m --json
    expect_json '.revisits[0] | [.hits, .network_bytes] == [2, 0]'
    entry 0 $url 'Cache-Control: max-age=60' 'Content-Length: 90000' '.response.bodySize = -1' \
        '.response._transferSize = 1200'
    entry 1 $url 'Cache-Control: max-age=60' '.response.bodySize = 90000'
    expect_outcomes miss,miss
}

test_firefox_counts_headers_into_the_body() {
    run splaycache replay "$fixtures/firefox-body-size.har" --json
    expect_json '.bytes_requested == 43'
    jq '.log.entries[0].response.headers[0].name = "Server"' "$fixtures/firefox-body-size.har" >chunked.har
    run splaycache replay chunked.har --json
    expect_json '.bytes_requested == 43'
    jq '.log.entries[0].response |= (.bodySize = 700 | .headers[0].value = "700")' \
        "$fixtures/firefox-body-size.har" >old.har
    run splaycache replay old.har --json
    expect_json '.bytes_requested == 700'
}

test_webkit_dates_redirects_from_1970() {
    run splaycache revisit "$fixtures/webkit-1970.har" --after 10m --json
    expect_json '.revisits[0].hits == 3'
}

test_safari_has_one_page_for_all_sites() {
    expect_equal "$(outcomes "$fixtures/safari-one-page.har" --browser chromium)" miss,miss,miss,miss
}

test_removed_cookies_are_owned_up_to() {
    local command
    for command in replay revisit; do
        run splaycache $command "$fixtures/cookies-removed.har" --browser chromium
        expect_in err 'Vary: Cookie, which cannot be judged'
    done
    jq '.log.entries[1].request.headers += [{name: "Cookie", value: "a=1"}]' \
        "$fixtures/cookies-removed.har" >whole.har
    expect_equal "$(outcomes whole.har --browser chromium)" miss,miss
    expect_not_in err Cookie
}

test_a_service_worker_is_owned_up_to() {
    entry 0 $url/sw.js '>Service-Worker: script'
    expect_outcomes miss
    expect_in err 'installs a service worker'
    entry 0 $url '.response._fetchedViaServiceWorker = true'
    expect_outcomes miss
    expect_in err 'a service worker answered 1 request'
}

# over_http2 SECONDS BYTES [WORD...]: as Playwright writes it.
over_http2() {
    entry "$1" $url "$tag" '>User-Agent: test' '.response.headersSize = 0' \
        ".response.bodySize = $2" ".response._transferSize = $2" "${@:3}"
}

test_playwright_writes_a_304_as_a_200() {
    local whole=('Content-Type: text/css' 'Content-Length: 1000')
    over_http2 0 1080 "${whole[@]}"
    over_http2 1 31 '>If-None-Match: "1"'
    over_http2 2 45 '>If-None-Match: "1"' "${whole[@]}"
    over_http2 3 1040 '>If-None-Match: "1"' "${whole[@]}"
    expect_outcomes miss,revalidated,revalidated,miss
    expect_in events 'the server ignores its ETag'
    run splaycache replay case.har --browser chromium --json
    expect_json '.browser | [.network_bytes, .recorded, .agreed] == [2000, 4, 4]'
    run splaycache replay case.har --json
    expect_json '.bytes_requested == 4000'
}

test_a_small_body_is_no_304() {
    local small=('Content-Type: text/css' '.response.content.size = 12')
    over_http2 0 90 "${small[@]}"
    over_http2 1 40 "${small[@]}" '>If-None-Match: "1"'
    expect_outcomes miss,miss
}

test_a_warm_cache_shows_only_uncompressed_sizes() {
    local cached=('._fromCache = "disk"' '.response.bodySize = 0' '.response.content.size = 8000')
    entry 0 $url/sent 'Content-Encoding: br' '.response.bodySize = 200000' '.response.content.size = 800000'
    entry 1 $url/packed 'Content-Encoding: br' "${cached[@]}"
    entry 2 $url/stated 'Content-Encoding: br' 'Content-Length: 1500' "${cached[@]}" \
        '.response.content.size = 6000'
    entry 3 $url/plain "${cached[@]}"
    har >warm.har
    run splaycache replay warm.har --browser chromium --json
    expect_json '.browser.network_bytes == 200000 + 2000 + 1500 + 8000'
    expect_in err '1 cached response has only an uncompressed size'
}

run_tests
