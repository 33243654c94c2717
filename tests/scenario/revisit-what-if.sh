#!/usr/bin/env bash
# `revisit` with --set, --changed, --against, several browsers, budgets and a report.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

site=https://site.example

# write_site FILE [PAGE'S CACHE-CONTROL] [BUNDLE'S HASH] [MENU'S ETAG]
write_site() {
    entry 0 "$site/" 'Content-Type: text/html' "Cache-Control: ${2:-no-cache}" 'ETag: "1"'
    entry 0 "$site/assets/app.${3:-3f9a1c2e}.js" 'Cache-Control: max-age=3600' \
        '.response.bodySize = 80000'
    entry 0 "$site/menu.js?lang=en" 'Cache-Control: max-age=172800' "ETag: \"${4:-2}\"" \
        '.response.bodySize = 5000'
    entry 0 "$site/api?file=a.js" 'Cache-Control: no-store' '.response.bodySize = 7'
    har >"$1"
}

test_set_gives_before_and_after() {
    write_site site.har
    splaycache revisit site.har --json >recorded
    run splaycache revisit site.har --json --set '*.js Cache-Control: max-age=31536000, immutable'
    expect_json '[.revisits[] | .network_requests, .network_bytes] == [2, 7, 2, 7, 2, 7]'
    expect_equal "$(jq -c .before out)" "$(jq -c 'del(.unknown, .config)' recorded)"
    splaycache revisit site.har --after 1d --set '*.js cache-control:max-age=31536000' >out
    grep -qE 'back after 1d +before .* 80.0 KB' out
    grep -qE '^ +after .* 7 B' out
}

test_sets_apply_in_order_and_an_empty_value_removes() {
    write_site site.har
    run splaycache revisit site.har --json --after 10m --set '* Cache-Control: max-age=999' \
        --set '/ Cache-Control:' --set '/ ETag: '
    expect_json "[.revisits[0].resources[] | .url, .network_bytes] == [\"$site/\", 1000]"
}

test_patterns() {
    write_site site.har
    local pattern wanted
    while read -r pattern wanted; do
        run splaycache revisit site.har --json --after 1 --set '* Cache-Control: max-age=99' \
            --set "$pattern Cache-Control: no-store"
        expect_json ".revisits[0].network_bytes == $wanted"
    done <<'END'
*.js 85000
menu.js 5000
enu.js 0
/ 1000
/assets/* 80000
assets/*.js 80000
/app.* 0
site.example/api 7
https://site.example/* 86007
*?* 5007
*.[j]s 0
END
    expect_in err 'matches no URL'
    expect_json '.warnings[0] | test("matches no URL")'
}

test_a_bad_rule_is_refused() {
    write_site site.har
    local rule
    for rule in '' '*.js' 'Cache-Control: no-store' '*.js max-age=5' $'* Age: 1\nVary: *'; do
        expect_refusal 2 'a pattern and one header' splaycache revisit site.har --set "$rule"
    done
    expect_refusal 2 Cache-Control splaycache revisit site.har --set '* Cache-Contol: no-store'
}

test_a_set_that_exposes_something_personal_is_warned_of() {
    write_site site.har
    run splaycache revisit site.har --json --set '* Cache-Control: max-age=60'
    expect_json "[.hazards[] | .cause, .urls] == [\"exposed\", [\"$site/api?file=a.js\"]]"
    expect_in err "someone else's data"
}

test_changed_files_are_fetched_or_left_stale() {
    write_site site.har
    run splaycache revisit site.har --json --after 10m,1d,7d --changed '*.js' --changed /
    expect_json '[.revisits[].network_bytes] == [81007, 81007, 86007]'
    expect_json '[.before.revisits[].network_bytes] == [7, 80007, 80007]'
    expect_json "[.revisits[].stale | map(.url, .seconds_left)] ==
        [[\"$site/menu.js?lang=en\", 172200], [\"$site/menu.js?lang=en\", 86400], []]"
    expect_json '.warnings == []'
    splaycache revisit site.har --after 1d --changed '*.js' >out
    expect_in out 'for 24 hours more, after 1d'
    expect_in out 'the pages that name them'
}

test_a_changed_file_with_only_a_date_is_fetched_once() {
    local headers=('Cache-Control: no-cache' 'Last-Modified: Sun, 01 Jan 2023 00:00:00 GMT')
    entry 0 $site/a.js "${headers[@]}"
    entry 9 $site/a.js "${headers[@]}"
    har >a.har
    run splaycache revisit a.har --json --after 1d --changed a.js
    expect_json '.revisits[0] | [.misses, .revalidated, .stale] == [1, 1, []]'
}

test_a_cached_page_asks_for_the_old_version() {
    write_site site.har max-age=3600
    run splaycache revisit site.har --json --after 10m,1d --changed / --changed 'app.*'
    expect_json '[.revisits[] | .network_bytes, (.stale | map(.through_page))] ==
        [7, [false, true], 81007, []]'
}

test_against_shows_what_a_release_changed() {
    site=http://localhost:8080 write_site old.har
    entry 0 "$site/" 'Content-Type: text/html' 'Cache-Control: no-cache' 'ETag: "1"'
    entry 0 "$site/new.png" '.response.bodySize = 300'
    write_site new.har no-cache 77b0aa41 3
    run splaycache revisit new.har --against old.har --after 10m,7d --json
    expect_json '[.changes[] | [.change, (.url | sub(".*/"; ""))]] | sort ==
        [["added", "new.png"], ["content", "menu.js?lang=en"], ["cost", ""],
         ["renamed", "app.77b0aa41.js"]]'
    expect_json '[.against.revisits[].network_bytes] == [7, 80007]'
    expect_json '[.upgrade[] | .network_bytes, (.stale | length)] == [80307, 1, 85307, 0]'
    splaycache revisit new.har --against old.har >out
    expect_in out 'app.3f9a1c2e.js'
    run splaycache revisit new.har --against new.har --json
    expect_json '.changes == [] and .upgrade == .revisits'
}

test_browsers_side_by_side() {
    entry 0 $site/same 'Cache-Control: max-age=999999'
    entry 0 $site/quoted 'Cache-Control: max-age="999999"'
    har >a.har
    run splaycache revisit a.har --after 1d --browser rfc9111,chromium --json
    expect_json '[.browser, (.browsers[] | .browser, .revisits[0].network_bytes)] ==
        ["rfc9111", "rfc9111", 0, "chromium", 1000]'
    expect_json "[.differences[] | .url, .chromium.revisits[0].network_bytes] ==
        [\"$site/quoted\", 1000]"
    splaycache revisit a.har --browser rfc9111,chromium >out
    expect_in out 'Where rfc9111 and chromium differ'
    expect_refusal 3 chromium splaycache revisit a.har --browser rfc9111,chromium --max-bytes 0
    expect_refusal 2 rfc9111 splaycache revisit a.har --browser chromium,safari
}

test_firefox_guesses_at_most_a_week() {
    entry 0 $site/old.png 'Last-Modified: Sun, 01 Jan 2017 00:00:00 GMT'
    har >a.har
    run splaycache revisit a.har --after 1d,30d --browser chromium,firefox --json
    expect_json '[.differences[] | .chromium, .firefox | .revisits[].network_requests] == [0, 0, 0, 1]'
}

test_budgets() {
    write_site site.har
    run splaycache revisit site.har --max-bytes 80007 --max-requests 4 --json
    expect_json '.over_budget == []'
    expect_refusal 3 app.3f9a1c2e.js splaycache revisit site.har --max-bytes 80006 --json
    expect_not_in err /api
    expect_equal "$(jq -c '[.over_budget[] | .after, .used]' out)" '["1d",80007,"7d",80007]'
    expect_refusal 3 'after 7d' splaycache revisit site.har --max-requests 3 --top 0
    expect_not_in err 'after 1d'
    splaycache revisit site.har --max-bytes 1KB --set 'app.* Cache-Control: max-age=999999' >out
    expect_in out 'within the budget'
    expect_refusal 2 --max-bytes splaycache revisit site.har --max-bytes lots
    expect_refusal 2 --max-requests splaycache revisit site.har --max-requests -1
}

test_the_report_is_written_even_over_budget() {
    entry 0 "$site/<script>alert(1)</script>" 'Cache-Control: no-store, <img src=x>'
    write_site site.har
    expect_refusal 3 budget splaycache revisit site.har --max-bytes 0 --report page.html
    expect_in out 'first visit'
    expect_in page.html 'Over the budget'
    expect_in page.html '&lt;script&gt;'
    expect_not_in page.html '<script'
    expect_not_in page.html '<img'
    expect_in <(sed 's/<[^>]*>/|/g; s/||*/|/g' page.html) '|/menu.js?lang=en|5 KB|cached|cached|304|'
    cp site.har old.har
    run splaycache revisit site.har --against old.har --report old.har
    cmp site.har old.har
}

test_what_the_file_cannot_tell_is_said_everywhere() {
    entry 0 $site/a.js 'Cache-Control: max-age=5' '._fromCache = "disk"'
    har >a.har
    splaycache revisit a.har --report page.html >out
    expect_in out 'warm cache'
    expect_in page.html 'warm cache'
    run splaycache revisit a.har --json
    expect_json '.warnings | any(test("warm cache"))'
}

run_tests
