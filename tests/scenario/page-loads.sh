#!/usr/bin/env bash
# --browser on whole page loads: Back and reloads, frames, memory, and headers about other URLs.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

site=https://site.example
hour='Cache-Control: max-age=3600'
stale=('Cache-Control: no-cache' 'ETag: "1"')

# page SECONDS URL [WORD...]
page() {
    entry "$@" '>Sec-Fetch-Dest: document'
}

# part SECONDS URL [WORD...]
part() {
    entry "$@" '>Sec-Fetch-Dest: script'
}

# agreement FILE BROWSER OUTCOMES: adds to $right and $total.
agreement() {
    local counts
    counts=$(paste <(outcomes "$1" --browser "$2" | tr , '\n') <(tr , '\n' <<<"$3") |
        awk '{ right += $1 == $2 } END { print right, NR }')
    right=$((right + ${counts% *})) total=$((total + ${counts#* }))
}

test_pages_browsed_in_chromium() {
    need_shared
    local name wanted right=0 total=0 folder=$SC_SHARED/chromium/pages
    while IFS=$'\t' read -r name wanted; do
        agreement "$folder/$name.har.xz" chromium "$wanted"
    done < <(tail -n +2 "$folder/expected.tsv")
    expect_equal "$right of $total" "260 of 260"
}

# Made by `KEEP=FOLDER make check-browser`. Beside each HAR is what the origin saw.
test_recordings_of_the_live_check() {
    local file name right total count=0
    for file in "$SC_SOURCE"/tests/fixtures/pages/*.har.xz; do
        name=${file##*/} right=0 total=0 count=$((count + 1))
        agreement "$file" "${name%%-*}" "$(<"${file%.har.xz}.txt")"
        ((total > 0 && right * 100 >= total * 99)) || fail "$name: $right of $total"
    done
    ((count >= 3))
}

# there_and_back REFERER: /a has a stale script. It is reached from /, left for /b, and reached again.
there_and_back() {
    page 0 $site/
    page 10 $site/a ">Referer: $site/" "${stale[@]}"
    part 10 $site/a.js "${stale[@]}"
    page 20 $site/b ">Referer: $site/a"
    page 30 $site/a ">Referer: $1" "${stale[@]}"
    part 30 $site/a.js "${stale[@]}"
}

test_back_is_known_by_its_referer() {
    there_and_back $site/
    part 40 $site/a.js "${stale[@]}"
    expect_outcomes miss,miss,miss,miss,hit,hit,revalidated
    expect_in events 'Back and Forward'
    there_and_back $site/b
    expect_outcomes miss,miss,miss,miss,revalidated,revalidated
}

test_back_does_not_use_what_was_never_stored() {
    local stale=('Cache-Control: no-store')
    there_and_back $site/
    expect_outcomes miss,miss,miss,miss,miss,miss
}

test_back_refreshes_nothing_in_the_background() {
    local stale=('Cache-Control: max-age=1, stale-while-revalidate=60' 'ETag: "1"')
    there_and_back $site/
    expect_outcomes miss,miss,miss,miss,hit,hit
    run splaycache replay case.har --browser chromium --json
    expect_json '.browser.network_requests == 4'
}

test_a_list_of_addresses_is_not_history() {
    page 0 $site/ "${stale[@]}"
    page 10 $site/a
    page 20 $site/ "${stale[@]}"
    expect_outcomes miss,miss,revalidated
}

test_forward_needs_a_witness_which_is_no_part_of_the_agreement() {
    local cached=('._fromCache = "disk"' '.response.bodySize = 0')
    page 0 $site/ "$hour"
    page 10 $site/a ">Referer: $site/" "${stale[@]}"
    part 10 $site/a.js "${stale[@]}"
    page 20 $site/ "$hour" "${cached[@]}"
    page 30 $site/a ">Referer: $site/" "${stale[@]}" "${cached[@]}"
    part 30 $site/a.js "${stale[@]}" "${cached[@]}"
    expect_outcomes miss,miss,miss,hit,hit,hit
    expect_in err 'cannot tell Back, Forward or a reload'
    run splaycache replay case.har --browser chromium --json
    expect_json '[.browser.recorded, .browser.agreed] == [5, 5]'
}

test_a_recorded_hit_is_not_taken_on_trust() {
    page 0 $site/
    part 0 $site/a.js "${stale[@]}"
    page 10 $site/b ">Referer: $site/"
    part 10 $site/a.js "${stale[@]}" '._fromCache = "memory"'
    expect_outcomes miss,miss,miss,revalidated
    run splaycache replay case.har --browser chromium --json
    expect_json '[.browser.recorded, .browser.agreed] == [4, 3]'
}

test_firefox_reloads_frames_too() {
    local at control=()
    for at in 0 10; do
        page $at $site/ "$hour" 'ETag: "1"' "${control[@]}"
        entry $at $site/frame '>Sec-Fetch-Dest: iframe' "$hour" 'ETag: "1"'
        part $at $site/a.js "$hour" 'ETag: "1"'
        control=('>Cache-Control: max-age=0')
    done
    expect_outcomes miss,miss,miss,revalidated,hit,hit '' miss,miss,miss,revalidated,revalidated,hit
}

test_a_frame_from_another_site_has_its_own_keys() {
    page 0 $site/
    part 0 https://cdn.example/lib.js "$hour" ">Referer: $site/"
    entry 0 https://embed.example/ '>Sec-Fetch-Dest: iframe' ">Referer: $site/"
    part 0 https://cdn.example/lib.js "$hour" '>Referer: https://embed.example/'
    part 1 https://cdn.example/lib.js "$hour" '>Referer: https://embed.example/'
    expect_outcomes miss,miss,miss,miss,hit '' miss,miss,miss,hit,hit
}

test_a_link_from_another_site_has_its_own_key() {
    page 0 $site/ "$hour"
    page 10 $site/ "$hour" '>Referer: https://search.example/'
    page 20 $site/ "$hour" '>Referer: https://news.example/'
    expect_outcomes miss,miss,hit '' miss,hit,hit
}

test_a_trailing_dot_joins_no_sites() {
    local at=0 host
    for host in a.example. b.example. www.b.example. b.example; do
        page $((at += 10)) https://$host/
        part $at https://cdn.example/lib.js "$hour"
    done
    expect_outcomes miss,miss,miss,miss,miss,hit,miss,miss
}

test_no_vary_search() {
    local row rule first second wanted
    for row in 'params|a=1|b=2|hit' 'params=("u" "v")|a=1&u=1|v=2&a=1|hit' 'params=("u")|a=1|a=2|miss' \
        'params, except=("a")|a=x+y&u=1|a=x%20y|hit' 'params, except=("a")|a=1|a=2|miss' \
        'key-order|a=1&b=2|b=2&a=1|hit' 'key-order|a=1&a=2|a=2&a=1|miss' \
        'params=("u")|a=1&b=2|b=2&a=1|miss' 'params=(u)|u=1|u=2|miss' 'params=?0|u=1|u=2|miss'; do
        IFS='|' read -r rule first second wanted <<<"$row"
        entry 0 "$site/?$first" "$hour" "No-Vary-Search: $rule"
        entry 1 "$site/?$second" "$hour" "No-Vary-Search: $rule"
        expect_outcomes "miss,$wanted" '' miss,miss
    done
}

# logout ORIGIN SECONDS-LATER
logout() {
    page 0 "$1/"
    entry 0 "$1/data" "$hour" '>Sec-Fetch-Dest: empty'
    part 0 "$1/a.js" "$hour"
    part 0 https://cdn.example/lib.js "$hour"
    page 10 "$1/logout" 'Clear-Site-Data: "cookies", "cache"'
    page "$2" "$1/next"
    entry "$2" "$1/data" "$hour" '>Sec-Fetch-Dest: empty'
    part "$2" "$1/a.js" "$hour"
    part "$2" https://cdn.example/lib.js "$hour"
}

test_clear_site_data() {
    local first=miss,miss,miss,miss,miss,miss
    logout $site 3000
    expect_outcomes $first,miss,miss,hit
    expect_in events 'removed by Clear-Site-Data'
    # Chromium still has the script in memory.
    logout $site 20
    expect_outcomes $first,miss,hit,hit $first,miss,miss,hit $first,miss,miss,hit
    logout http://site.example 3000
    expect_outcomes $first,hit,hit,hit
}

test_firefox_never_checks_an_icon() {
    page 0 $site/
    entry 0 $site/favicon.ico '>Sec-Fetch-Dest: image' 'Cache-Control: no-store'
    page 10 $site/a
    entry 10 $site/favicon.ico '>Sec-Fetch-Dest: image' 'Cache-Control: no-store'
    expect_outcomes miss,miss,miss,miss '' miss,miss,miss,hit
}

test_a_document_loads_an_image_once() {
    page 0 $site/
    entry 0 $site/a.png '>Sec-Fetch-Dest: image' 'Content-Type: image/png' "${stale[@]}"
    entry 5 $site/a.png '>Sec-Fetch-Dest: image' 'Content-Type: image/png' "${stale[@]}"
    page 10 $site/a
    entry 10 $site/a.png '>Sec-Fetch-Dest: image' 'Content-Type: image/png' "${stale[@]}"
    expect_outcomes miss,miss,hit,miss,revalidated miss,miss,revalidated,miss,revalidated \
        miss,miss,hit,miss,revalidated
}

# return_with SET-COOKIE: what becomes of a page that varies by cookie, ten minutes later.
return_with() {
    page 0 $site/shop/ "$hour" 'Vary: Cookie' 'ETag: "1"' '>Cookie: old=1'
    entry 1 $site/api/start "Set-Cookie: $1" "$hour"
    har >cookies.har
    splaycache revisit cookies.har --after 10m --json | jq '.revisits[0].revalidated'
}

test_a_returning_visitor_has_the_cookies_of_the_first_visit() {
    expect_equal "$(return_with 'id=7; Path=/')" 1
    expect_equal "$(return_with 'id=7; Domain=.site.example; Path=/shop')" 1
    expect_equal "$(return_with 'old=; Path=/; Max-Age=0')" 1
    expect_equal "$(return_with 'old=1; Path=/')" 0
    expect_equal "$(return_with 'id=7')" 0
}

test_a_listed_refresh_is_counted_once() {
    local soon=('Cache-Control: max-age=1, stale-while-revalidate=60' 'ETag: "1"')
    entry 0 $site/a.css "${soon[@]}" '._resourceType = "stylesheet"'
    entry 10 $site/a.css "${soon[@]}" '._resourceType = "stylesheet"'
    entry 10 $site/a.css "${soon[@]}" '._resourceType = "other"'
    expect_outcomes miss,hit,revalidated
    run splaycache replay case.har --browser chromium --json
    expect_json '.browser.network_requests == 2'
}

run_tests
