#!/usr/bin/env bash
# The advice of `revisit`: that it is safe, that it reads names rightly, and what it saves.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

site=https://site.example
html='Content-Type: text/html'
script='Content-Type: text/javascript'
etag='ETag: "1"'

# judge [TIME [OPTION...]]: the entries so far, after TIME or a day, as JSON in ./out.
judge() {
    har >a.har
    run splaycache revisit a.har --after "${1:-1d}" --json "${@:2}"
}

# expect_cause CAUSE PATH...: of the PATHS, each a file that lasts a minute and has an ETag.
expect_cause() {
    printf '%s\n' "${@:2}" | jq -Rc --argjson entry "$(
        entry 0 '' 'Cache-Control: max-age=60' "$etag"
        har | jq '.log.entries[0]'
    )" ". as \$path | \$entry | .request.url = \"$site\" + \$path" >entries
    judge
    expect_equal "$(jq -r ".revisits[0].resources[] | select(.cause != \"$1\") | .url" out)" ''
    expect_json ".revisits[0].resources | length == $(($# - 1))"
}

test_a_name_alone_proves_no_version() {
    expect_cause maybe_versioned /index-DqWzRtkp.js /assets/vendor-B_x-9QaZ.css /app.3f9a1c2e.js \
        /main.12345678.chunk.js /chunk-5JQ2XKZP.js /_nuxt/DqWzRtkp.js /logo.8c1f02ab77de.svg \
        /jquery-3.7.1.min.js /vue@3.4.21/vue.js \
        /3f9a1c2e/app.js '/a.css?2022.1' '/style.css?ver=6.4.2' '/a.js?v=7' '/a.js?3f9a1c2e' \
        '/a.png?t=1600000000' '/a.js?v=1699999900' /account/main.3f9a1c2e.js
    expect_not_in out max-age=31536000
    expect_cause versioned /_next/static/chunks/framework-2c79e2a64abdb08b.js \
        /_app/immutable/entry/app.BuSotpqw.js
}

test_names_that_only_look_versioned() {
    expect_cause unversioned /app.js /app-MainMenu.js /jquery.DataGrid.js /Roboto-SemiBold.woff2 \
        /es2015-polyfill.js /photo-20240101.jpg /photo-IMG_1234.jpg /hero-1024x768.png \
        /photos/3f9a1c2e44.jpg /p/550e8400-e29b-41d4-a716-446655440000.png '/a.png?h=200' \
        /bundle-STANDARD.js /html5shiv.js
    expect_cause current '/watch?v=7' /docs/1.2.3/index.html
}

test_cache_busters_are_new_on_every_visit() {
    local query
    for query in _=1600000000000 'a=1&t=1700000000123' 1700000003 v=1700000001 \
        r=0.8412365478912345 rand=48151623; do
        entry 0 "$site/en.json?$query" 'Cache-Control: max-age=2592000'
    done
    entry 0 "$site/chart.json?from=1699990000" 'Cache-Control: max-age=2592000'
    judge
    expect_json '.revisits[0] | [.hits, .misses, .network_bytes] == [1, 6, 6000]'
    expect_json '[.advice[] | .cause, .saves[0].network_bytes] == ["cache_buster", 6000]'
}

test_advice_for_a_buster_with_no_store_deals_with_both() {
    entry 0 "$site/list?_=1600000000000" 'Cache-Control: no-store'
    entry 0 "$site/account?_=1600000000000" 'Cache-Control: no-store'
    judge
    expect_json '[.revisits[0].resources[].cause] == ["cache_buster", "personal"]'
    expect_json '[.advice[].saves[0].network_bytes] == [1000]'
}

test_what_looks_personal_is_given_no_lifetime() {
    local sign n=0
    for sign in 'Cache-Control: private, max-age=0' 'Cache-Control: no-store' 'Vary: Cookie' \
        'Set-Cookie: id=secret' '>Authorization: Bearer secret'; do
        entry 0 "$site/$((++n)).js" "$script" "$sign"
        entry 0 "$site/$n.js?v=2" "$script" "$sign" "$etag"
        entry 0 "$site/$n.3f9a1c2e.png" 'Content-Type: image/png' "$sign"
        entry 0 "$site/$n" "$sign" '.response.status = 302'
    done
    entry 0 $site/avatar/7.png "$etag"
    entry 0 "$site/a.png?token=1" "$etag"
    judge
    expect_json '.revisits[0].resources | length == 22 and all(.advice | test("max-age") | not)'
    expect_json '.revisits[0].resources | all(.fine or .risk != null)'
    expect_not_in out 'id=secret'
    expect_not_in out 'Bearer'
}

test_a_service_worker_is_left_alone() {
    entry 0 $site/sw.js "$script" 'Cache-Control: no-cache' "$etag"
    entry 0 "$site/offline.js?v=2" "$script" '>Service-Worker: script'
    judge
    expect_json '[.revisits[0].resources[].cause] == ["service_worker", "service_worker"]'
    expect_json '.advice == []'
}

test_a_lifetime_is_never_advised_without_its_risk() {
    entry 0 $site/a.js 'Cache-Control: no-cache' "$etag"
    entry 0 $site/b.js 'Cache-Control: max-age=5' "$etag"
    entry 0 $site/c.js 'Cache-Control: max-age=1h' "$etag"
    entry 0 $site/a.3f9a1c2e.js 'Cache-Control: no-cache' "$etag"
    entry 0 $site/b.3f9a1c2e.js 'Cache-Control: no-store'
    entry 0 $site/c.3f9a1c2e.js 'Cache-Control: max-age=5'
    judge 10m --versioned '*.3f9a1c2e.js'
    expect_json '.advice | length == 6 and all(.advice | test("(max-age|lifetime).*Risk: "))'
    expect_json '.advice | all(.saves[0].network_requests == 1)'
    splaycache revisit a.har --versioned '*.3f9a1c2e.js' >out
    expect_equal "$(grep -A1 '^  to do' out | grep -c '^  risk')" 6
}

test_what_stays_stale_after_a_deploy() {
    local month='Cache-Control: max-age=2592000'
    entry 0 $site/ "$html" "$month" '.pageref = "p"'
    entry 1 $site/guessed.css 'Last-Modified: Tue, 14 Nov 2023 22:13:00 GMT' '.pageref = "p"'
    local url
    for url in $site/{app.js,app.3f9a1c2e.js,logo.png} https://other.example/tag.js; do
        entry 1 "$url" "$month" '.pageref = "p"'
    done
    entry 1 $site/short.js 'Cache-Control: max-age=600' '.pageref = "p"'
    judge
    expect_json "[.hazards[] | {(.cause): (.urls | sort)}] | add ==
        {stale_page: [\"$site/\"], stale_code: [\"$site/app.js\", \"$site/guessed.css\"]}"
    expect_json '.hazards | all(.saves[0].network_requests == -1)'
}

test_third_parties_are_apart_and_what_is_fine_is_not_listed() {
    entry 0 $site/ "$html" 'Cache-Control: no-cache' "$etag" '.pageref = "p"'
    entry 1 $site/orders '.request.method = "POST"' '.response.bodySize = 99000' '.pageref = "p"'
    entry 1 https://other.example/tag.js '.response.bodySize = 50000' '.pageref = "p"'
    entry 1 https://static.site.example/a.js '.pageref = "p"'
    har >a.har
    local flag
    for flag in --strict --no-partition; do
        splaycache revisit a.har --top 1 $flag >out
        expect_equal "$(grep -o '  - https://.*\|^From other sites' out | sed 's/  - //' | paste -sd,)" \
            'https://static.site.example/a.js,From other sites,https://other.example/tag.js'
    done
    expect_in out 'methods other than GET: 1 request, 99 KB'
}

test_savings_are_those_of_making_the_change() {
    entry 0 $site/a.3f9a1c2e.js 'Cache-Control: max-age=3600' '.response.bodySize = 80000'
    entry 0 $site/b.3f9a1c2e.js 'Cache-Control: max-age=3600' "$etag"
    entry 0 $site/list '.response.bodySize = 700'
    entry 0 $site/gone.png '.response.status = 404' '.response.bodySize = 30'
    har >a.har
    run splaycache revisit a.har --versioned '*.js' --after 10m,1d --json
    expect_json '[.advice[] | [.cause, (.saves[] | .network_requests, .network_bytes)]] ==
        [["versioned", 0, 0, 2, 80000], ["broken_link", 1, 30, 1, 30],
         ["no_validator", 0, 700, 0, 700]]'
    splaycache revisit a.har --versioned '*.js' --after 10m,1d >out
    expect_in out '2 round trips and 80 KB, after 1d'
}

test_a_bank_is_told_nothing_harmful() {
    need_shared
    run splaycache revisit "$SC_SHARED/chromium/pages/app-cookies.har.xz" --json
    expect_json '[.revisits[].resources[] | select(.url | test("me.js|me.png|inbox|login|invoices"))]
        | length >= 12 and all(.advice | test("max-age") | not)'
    expect_json '.advice[] | select(.cause == "cache_buster") | .urls | length == 5'
}

run_tests
