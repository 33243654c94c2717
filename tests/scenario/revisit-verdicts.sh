#!/usr/bin/env bash
# Whether `revisit` passes a site: hazards, unknowns, evidence of versions, and the block to paste.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

site=https://site.example
html='Content-Type: text/html'
year='Cache-Control: max-age=31536000'
checked='Cache-Control: no-cache'

page() {
    entry 0 $site/ "$html" "$checked" 'ETag: "p"' '>Sec-Fetch-Dest: document'
}

# expect_hazard CAUSE PATH: of the entries so far, that one fails the check, unless it is allowed.
expect_hazard() {
    har >a.har
    expect_refusal 3 "$2" splaycache revisit a.har --fail-on hazards --json
    expect_equal "$(jq -r '.hazards[] | "\(.cause) \(.urls[])"' out)" "$1 $site$2"
    run splaycache revisit a.har --fail-on hazards --allow "$2" --json
    expect_json ".hazards == [] and .allowed[0].cause == \"$1\""
}

# expect_unknown CAUSE PATH OPTION...: likewise for a check with those options.
expect_unknown() {
    har >a.har
    expect_refusal 3 'not known' splaycache revisit a.har "${@:3}" --json
    expect_equal "$(jq -r '.unknown[] | "\(.cause) \(.urls[])"' out)" "$1 $site$2"
    run splaycache revisit a.har "${@:3}"
    expect_not_in out 'No hazard found'
    expect_not_in out 'within the budget'
    splaycache revisit a.har "${@:3}" --allow "$2" >out
}

test_each_hazard() {
    page && entry 1 $site/version.json "$year, immutable"
    expect_hazard stale_data /version.json
    page && entry 1 $site/prices 'Content-Type: application/json' 'Last-Modified: Tue, 14 Nov 2023 22:13:00 GMT'
    expect_hazard stale_data /prices
    page && entry 1 "$site/style.css?ver=6.4.2" "$year"
    expect_hazard stale_code '/style.css?ver=6.4.2'
    page && entry 1 $site/app.js "$year, immutable"
    expect_hazard stale_code /app.js
    page && entry 1 $site/a-DqWzRtkp.js "$year, immutable" '.response.status = 404'
    expect_hazard kept_error /a-DqWzRtkp.js
    page && entry 1 $site/a.js '.response.status = 404'
    expect_hazard missing_code /a.js
    page && entry 1 $site/chunk "$html" '>Sec-Fetch-Dest: script'
    expect_hazard page_for_code /chunk
    page && entry 1 $site/about 'Content-Type: text/x-component' && entry 2 $site/about "$html"
    expect_hazard no_vary /about
    entry 0 $site/ "$html" "$checked" 'ETag: "1-3e8"' 'Last-Modified: Thu, 01 Jan 1970 00:00:01 GMT'
    expect_hazard fixed_date /
}

test_what_is_no_hazard() {
    page
    entry 1 $site/about 'Content-Type: text/x-component' 'Vary: RSC' '>RSC: 1'
    entry 2 $site/about "$html" 'Vary: RSC'
    entry 2 $site/old.js "$checked" 'ETag: "made-from-content"' 'Last-Modified: Thu, 01 Jan 1970 00:00:01 GMT'
    entry 2 $site/lib/site.kxwmaqzbpe.css "$year, immutable"
    entry 2 $site/assets/index-DqWzRtkp.js "$year"
    entry 2 $site/assets/Cart-K3TG_RWQ.js "$year"
    entry 2 $site/favicon.ico '.response.status = 404'
    entry 2 $site/manual.pdf "$year" 'Content-Type: application/pdf'
    entry 2 https://other.example/tag.js '.response.status = 0'
    har >a.har
    splaycache revisit a.har --fail-on hazards >out
    expect_refusal 2 hazards splaycache revisit a.har --fail-on hazard
}

test_no_check_passes_on_the_unknown() {
    page && entry 1 $site/a.js '.response.status = 0'
    expect_unknown no_response /a.js --fail-on hazards
    page && entry 1 $site/a.js '.response |= (.bodySize = -1 | .content.size = -1)'
    expect_unknown no_size /a.js --max-bytes 1MB
    expect_in out 'at least 0 B'
    entry 0 $site/ "$html" '.response.status = 502'
    expect_unknown error_page / --fail-on hazards
    page && entry 1 $site/offline.js "$checked" '>Service-Worker: script'
    entry 2 $site/big.png ">Referer: $site/offline.js" '.response.bodySize = 900000'
    expect_unknown service_worker /offline.js --max-bytes 5KB
}

test_a_known_empty_body_and_a_request_made_again_are_known() {
    page
    entry 1 $site/empty '.response |= (.bodySize = 0 | .content.size = 0)'
    entry 1 $site/film.mp4 '.response.status = 0'
    entry 2 $site/film.mp4 "$year"
    har >a.har
    splaycache revisit a.har --max-bytes 0 >out
}

test_signed_urls_and_new_etags_cost_their_bytes() {
    entry 0 $site/ "$checked" 'ETag: "1"'
    entry 1 $site/ "$checked" 'ETag: "2"'
    entry 1 "$site/a.jpg?Expires=1700000300&Signature=x" "$year" '.response.bodySize = 70000'
    har >a.har
    run splaycache revisit a.har --after 1d --json
    expect_json '[.revisits[0].resources[] | .cause, .network_bytes] == ["signed_url", 70000, "new_etag", 2000]'
}

# release FILE PAGE'S-HEADER HASH DATE STYLE'S-SIZE
release() {
    local dated=("ETag: \"$4-3e8\"" "Last-Modified: Mon, 0$4 Jan 2023 00:00:00 GMT")
    entry 0 $site/ "$html" "$2" "${dated[@]}"
    entry 1 "$site/assets/index-$3.js" 'Cache-Control: max-age=7200' "${dated[@]}"
    entry 1 $site/assets/logo-BuSotpqw.png 'Cache-Control: max-age=7200' "${dated[@]}"
    entry 1 $site/css/print-A4bX9yQz.css "$year, immutable" "${dated[@]}" ".response.bodySize = $5"
    entry 1 $site/photo.jpg 'Cache-Control: max-age=7200' "${dated[@]}"
    har >"$1"
}

test_two_releases_are_evidence() {
    release old.har "$checked" DqWzRtkp 1 10
    release new.har "$checked" Bq7xK2mP 2 11
    run splaycache revisit new.har --against old.har --after 1h,1d --json
    expect_json '[.advice[] | {(.cause): [.urls[] | sub(".*/"; "")]}] | add ==
        {versioned: ["index-Bq7xK2mP.js", "logo-BuSotpqw.png"], rebuilt: ["photo.jpg"]}'
    expect_json '[.hazards[].urls[], .upgrade[0].stale[].url | sub(".*/"; "")] ==
        ["print-A4bX9yQz.css", "print-A4bX9yQz.css"]'
    run splaycache revisit new.har --against old.har --versioned '*.css' --json
    expect_json '.hazards == []'
    expect_refusal 3 'and the deploy' splaycache revisit new.har --against old.har --max-bytes 1KB
}

test_a_cached_page_asks_for_what_is_gone() {
    release old.har 'Cache-Control: max-age=900' DqWzRtkp 1 10
    release new.har 'Cache-Control: max-age=900' Bq7xK2mP 2 10
    splaycache revisit new.har --fail-on hazards >out
    expect_refusal 3 'the deploy replaced' splaycache revisit new.har --against old.har --fail-on hazards
    expect_in out 'asks for /assets/index-DqWzRtkp.js'
    splaycache revisit new.har --against old.har --fail-on hazards --allow index-DqWzRtkp.js >out
    splaycache revisit new.har --against old.har --fail-on hazards --allow index-Bq7xK2mP.js >out
}

test_what_is_sent_again_unchanged_has_the_cost_of_the_deploy() {
    for day in 1 2; do
        page
        entry 1 $site/photo.jpg "$checked" "ETag: \"$day-3e8\"" '.response.bodySize = 7000' \
            "Last-Modified: Mon, 0$day Jan 2023 00:00:00 GMT"
        har >$day.har
    done
    splaycache revisit 2.har --against 1.har --after 1d | grep -A 4 'though unchanged' >out
    expect_in out '1 request, 7 KB, after 1d'
}

# The page and the image are checked again, and the script, which is versioned, is not.
test_the_block_has_a_price_of_its_own() {
    entry 0 $site/ "$html" "$year" 'ETag: "1"'
    entry 1 $site/a-DqWzRtkp.js 'ETag: "2"'
    entry 1 $site/logo.png 'ETag: "3"' 'Last-Modified: Mon, 02 Jan 2017 00:00:00 GMT'
    har >a.har
    run splaycache revisit a.har --after 1d --versioned '*.js'
    expect_in out 'the whole return costs 2 requests, no body, after 1d.'
    run splaycache revisit a.har --after 1d
    expect_in out 'the whole return costs 3 requests, no body, after 1d.'
}

test_a_missing_favicon_is_no_broken_link() {
    page && entry 1 $site/favicon.ico '.response.status = 404'
    har >a.har
    run splaycache revisit a.har --json
    expect_json '.advice == []'
}

test_a_site_without_its_scheme_is_told_so() {
    expect_refusal 1 'begins with http://' splaycache revisit localhost:8001/
}

test_advice_names_only_what_is_not_so() {
    entry 0 $site/ "$html" "$year" 'ETag: "1"'
    entry 1 $site/a.js "$year"
    har >a.har
    run splaycache revisit a.har --json
    expect_json '[.hazards[] | .cause, (.advice | test("ETag"))] == ["stale_code", true, "stale_page", false]'
}

test_the_block_is_the_whole_policy() {
    entry 0 $site/ "$html" "$year"
    entry 1 $site/assets/a-DqWzRtkp.js "$year, immutable"
    entry 1 $site/js/a-DqWzRtkp.js "$year, immutable"
    entry 1 $site/js/menu.js "$year"
    entry 1 "$site/site.css?v=3f9a1c2e" "$year, immutable"
    entry 1 $site/logo.png 'Cache-Control: max-age=600'
    entry 1 $site/me 'Cache-Control: no-store'
    entry 1 https://other.example/lib/a-DqWzRtkp.js "$year, immutable"
    har >a.har
    run splaycache revisit a.har --json
    diff <(jq -r '.config._headers[1:][]' out) - <<'END'
/assets/*
  Cache-Control: max-age=31536000, immutable
/js/a-DqWzRtkp.js
  Cache-Control: max-age=31536000, immutable
/logo.png
  Cache-Control: max-age=600
/me
  Cache-Control: no-store
END
}

# tests/servers/blocks.sh has the real servers' word on such paths.
test_odd_paths_are_quoted_or_else_named_in_a_comment() {
    entry 0 $site/ "$html" "$year"
    entry 1 "$site/a\";b é.png" 'Cache-Control: max-age=600'
    local path
    for path in pay:slip nul%00 'me;jsessionid=SECRET' "$(printf %05000d 0)"; do
        entry 1 "$site/$path" 'Cache-Control: no-store'
    done
    har >a.har
    run splaycache revisit a.har --json
    expect_not_in out SECRET
    expect_json '.config | map(map(select(test("^# No rule.*no-store$"))) | length) == [3, 3, 3, 4]'
    jq -r '.config[][]' out >blocks
    expect_in blocks '~^/a\x22\x3Bb\x20\xC3\xA9\.png$ "max-age=600";'
    expect_in blocks 'm#^/pay\x3Aslip$#'
    expect_in blocks 'path_regexp ^/a\x22\x3Bb\x20\x{E9}\.png$'
    expect_in blocks '/a%22;b%20%C3%A9.png'
}

test_a_risk_is_one_thought() {
    page
    entry 1 $site/config.js "$checked" 'ETag: "c"'
    har >a.har
    run splaycache revisit a.har --json
    expect_json '.advice[0] | .cause == "unversioned_checked" and (.risk | contains(";") | not)'
}

test_without_a_browser_or_a_url() {
    expect_refusal 1 'install Chromium' env -u CHROME_PATH PATH=/nonexistent "$SC_BUILD/splaycache" \
        record http://127.0.0.1/ --chromium no-such-browser
    printf '#!/bin/sh\necho no display >&2\n' >broken && chmod +x broken
    TMPDIR=$PWD expect_refusal 1 'no display' splaycache revisit http://127.0.0.1/ --chromium ./broken
    expect_equal "$(echo *)" 'broken err out'
    expect_refusal 2 'http://' splaycache record localhost:8080 --chromium ./broken
    expect_refusal 2 terminal splaycache live --chromium ./broken
}

run_tests
