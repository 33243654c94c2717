#!/usr/bin/env bash
# Browsing: the moves, site files, HARs as sites, and the model of the network. What a browser does
# on each move is held against real ones by tests/browser/moves.mjs.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
source "$(dirname "$0")/har-lib.sh"

# expect_last OUTCOMES MOVES [ARGUMENT...]: those of the last load's requests, as "miss,hit".
expect_last() {
    run splaycache browse --json --do "${@:2}"
    expect_status 0
    expect_equal "$(jq -r '.loads[-1].requests | map(.outcome) | join(",")' out)" "$1" "$2"
}

# site LINE...: writes my.site.
site() {
    printf '%s\n' 'splaycache-site 1' "$@" >my.site
}

test_json_has_an_item_for_each_load() {
    run splaycache browse --json --do 'open shop.example; wait 1m; click 1; deploy *.png; back'
    expect_json '.loads | map(.move) == ["open shop.example", "click 1", "back"]'
    expect_json '.loads | map(.network_bytes) == [12000 + 48000 + 40000 + 320000, 9000 + 180000, 0]'
    expect_json '.loads[1].requests | map(.outcome) == ["miss", "hit", "hit", "miss"]'
    expect_json '.loads[1].requests[0].url == "https://shop.example/socks"'
}

# The shop's home is no-cache. It uses a versioned style, a logo good for an hour, and the library.
test_each_move() {
    local shop='open shop.example'
    expect_last miss,miss,miss,miss "$shop"
    expect_last revalidated,hit,hit,hit "$shop; click 1; click 1"
    expect_last hit,hit,hit,hit "$shop; click 1; wait 2h; back"
    expect_last hit,hit,hit,hit "$shop; click 1; back; wait 2h; forward"
    expect_last revalidated,hit,hit,hit "$shop; wait 3599s; reload"
    expect_last revalidated,hit,revalidated,hit "$shop; wait 3600s; reload"
    expect_last miss,miss,miss,miss "$shop; hard-reload"
    expect_last revalidated,hit,hit,hit "$shop; restart; $shop"
    expect_last miss,miss,hit,hit "$shop; deploy *.css; reload"
    expect_last revalidated,hit,miss,hit "$shop; deploy logo.png; wait 2h; reload"
    expect_last revalidated,hit,miss,hit "header *.png Cache-Control: no-store; $shop; reload"
    expect_last revalidated,hit,hit,hit "$shop; header *.png Cache-Control: no-store; reload"
}

test_a_header_that_is_taken_away_stays_with_the_copy() {
    expect_last revalidated,hit,hit,hit \
        'open shop.example; header *.png Cache-Control:; wait 2h; reload; reload'
    expect_last revalidated,hit,revalidated,hit 'header *.png Cache-Control:; open shop.example; reload'
}

test_only_firefox_spares_an_immutable_page_on_reload() {
    local moves='header /rain Cache-Control: max-age=60, immutable; open news.example/rain; reload'
    expect_last revalidated,hit "$moves"
    expect_last hit,hit "$moves" --browser firefox
}

test_what_the_built_in_sites_are_there_to_show() {
    expect_last miss,miss,miss,miss 'open shop.example; open news.example'
    expect_last miss,miss,miss,hit 'open shop.example; open news.example' --no-partition
    expect_last miss,hit 'open bank.example; click 1; click 1; back'

    # The style sheet is ten days old, so it is guessed to last one.
    expect_last revalidated,hit 'open news.example/rain; wait 23h; reload'
    expect_last revalidated,revalidated 'open news.example/rain; wait 25h; reload'

    expect_last miss 'open app.example; deploy app.example; restart; open app.example; click 1'
    expect_json '.loads | map(.runs_old_code) == [false, true, true]'
    expect_json '.loads[2].requests[0].status == 404'
    expect_last miss 'open app.example; deploy app.example; reload; click 1'
    expect_json '.loads[2] | .requests[0].status == 200 and (.runs_old_code | not)'
}

test_a_move_that_cannot_be_made() {
    local moves message
    while IFS='|' read -r moves message; do
        run splaycache browse --json --do "$moves"
        [[ $status != 0 ]] || fail "$moves was made"
        expect_in err "$message"
    done <<'END'
reload|no page is open
open shop.example; back|no page to go back to
open shop.example; click 1; back; click 2; forward|no page to go forward to
open shop.example; click 1; restart; back|no page is open
open shop.example; click 3|numbered from 1 to 2
open nowhere.example|open one of https://shop.example/
deploy *.gif|no file matches
header * Cache-Contol: no-store|choose from Cache-Control
header * Clear-Site-Data: "cache"|no caching header
wait 99y; wait 2y|limit of 100 years
jump|no move "jump"
END
}

# At 1 Mbit/s a KB takes 8 ms. The page comes at 0.2 + 0.2 s. The style is asked for then, and comes
# at 0.6 + 0.4 s. The picture waits for the line, until 1.0 + 0.8 s. The font is asked for at 1.0 s,
# and also waits, until 1.8 + 0.2 s. On a reload, the page's 304 comes at 0.2 s, and the picture
# at 0.4 + 0.8 s.
test_the_network_line() {
    site 'page https://my.example/ 25KB' 'ETag: "1"' 'uses /a.css /b.png' \
        'file /a.css 50KB' 'Cache-Control: max-age=60' 'uses /c.woff' \
        'file /b.png 100KB' 'file /c.woff 25KB' 'Cache-Control: max-age=60'
    run splaycache browse my.site --network 1Mbit,200ms --do 'open my.example; reload'
    expect_in out '0 of 4 files reused, 200 KB, 2.0 s'
    expect_in out '3 of 4 files reused, 100 KB instead of 200 KB, 1.2 s instead of 2.0 s'
}

test_a_teachers_own_site() {
    splaycache browse --source shop | sed 's/shop.example/cafe.example/; s/max-age=3600/no-cache/' >cafe.site
    expect_last revalidated,hit,revalidated,hit 'open cafe.example; reload' cafe.site
    expect_last revalidated,hit,hit,hit 'open shop.example; reload' cafe.site

    # From Windows, with one header on two lines.
    printf '%s\r\n' $'\xef\xbb\xbfsplaycache-site 1' 'page https://my.example/ 1KB' 'uses a.js' \
        'file a.js 1KB' 'Cache-Control: no-store' 'cache-control: max-age=60' >my.site
    expect_last miss,miss 'open my.example; reload' my.site
}

test_a_page_that_a_page_uses_is_a_frame() {
    site 'page https://my.example/ 1KB' 'uses https://cdn.example/lib.js https://ads.example/' \
        'page https://ads.example/ 1KB' 'uses https://cdn.example/lib.js https://ads.example/'
    expect_last miss,miss,miss,miss,miss 'open my.example' my.site
    expect_last miss,miss,miss,hit,miss 'open my.example' my.site --browser firefox
}

test_mistakes_in_a_site_file() {
    local line message
    while IFS='|' read -r line message; do
        site 'page https://my.example/ 1KB' "$(printf %b "$line")"
        expect_refusal 1 "my.site:3: $message" splaycache browse my.site --do 'open my.example'
    done <<'END'
Cache-Contol: no-store|no caching header "Cache-Contol"
Cache-Control no-store|a line begins with
uses /lost.css|no page or file has the URL https://my.example/lost.css
link /lost Lost|no page or file has the URL https://my.example/lost
file /a.css|write a URL and then a size
file /a.css 2TB|write a URL and then a size of up to 1TB
page / 2KB|https://my.example/ is described twice
title caf\xe9|this is not text in UTF-8
END
    site 'page /home 1KB'
    expect_refusal 1 'my.site:2: "/home" is no URL' splaycache browse my.site --do reload
    echo 'splaycache-site 2' >my.site
    expect_refusal 1 'needs a newer splaycache' splaycache browse my.site --do reload
    : >my.site
    expect_refusal 1 'my.site:1: not a site' splaycache browse my.site --do reload
}

test_limits() {
    site 'page https://my.example/ 1KB' "$(seq -f 'uses /%g' 999)" "$(seq -f 'file /%g 1KB' 999)"
    run splaycache browse my.site --json --do 'open my.example'
    expect_json '.loads[0] | (.requests | length) == 1000 and .network_bytes == 1000 * 1000'
    echo 'file /last 1KB' >>my.site
    expect_refusal 1 'limit of 1,000 pages and files' splaycache browse my.site --do reload
    site "$(seq -f '# %g' 200000)"
    expect_refusal 1 'limit of 1 MiB' splaycache browse my.site --do reload
}

test_a_har_as_a_site() {
    local page='>Sec-Fetch-Dest: document'
    entry 0 https://a.example/ "$page" 'Cache-Control: no-cache' 'ETag: "1"'
    entry 0 https://a.example/a.css 'Date: Tue, 14 Nov 2023 22:13:20 GMT' \
        'Expires: Tue, 14 Nov 2023 22:23:20 GMT' 'ETag: "2"'
    entry 5 https://a.example/news.json '>Sec-Fetch-Dest: empty' 'Cache-Control: no-cache' 'ETag: "3"'
    entry 6 https://a.example/form '.request.method = "POST"'
    entry 9 https://a.example/old "$page" '.response.status = 301' 'Location: /two'
    entry 9 https://a.example/two "$page" 'Cache-Control: max-age=60'
    entry 9 https://a.example/a.css
    entry 20 https://a.example/ "$page"
    entry 20 https://a.example/next-release.css
    har >a.har
    expect_last miss,miss,miss 'open a.example' a.har
    expect_last miss,hit 'open a.example; click 1' a.har
    expect_last hit,hit,hit 'open a.example/old; open a.example; open a.example/old' a.har
    expect_last miss,hit,miss 'open a.example; deploy *; reload' a.har

    # Its ten minutes begin again with each answer.
    expect_last revalidated,hit,revalidated 'wait 1d; open a.example; wait 9m; reload' a.har
    expect_last revalidated,revalidated,revalidated 'open a.example; wait 11m; reload' a.har

    # Back spares nothing that is asked for after the page has loaded.
    expect_last hit,hit,revalidated 'open a.example; click 1; wait 1h; back' a.har

    entry 0 https://a.example/form '.request.method = "POST"'
    har >empty.har
    expect_refusal 1 'nothing to browse' splaycache browse empty.har --do reload
}

test_a_recording_browsed_again_as_chromium_did() {
    need_shared
    local round='open /about; wait 1s; open /news'
    run splaycache browse "$SC_SHARED/chromium/site-playwright.har" --json \
        --do "open /; wait 1s; $round; wait 6s; open /; wait 1s; $round"
    expect_equal "$(jq -r '[.loads[].requests[].outcome] | join(",")' out)" \
        "$(<"$SC_SHARED/chromium/site.expected.txt")"
}

test_a_file_of_moves() {
    printf '%s\n' 'splaycache-moves 1' '# An hour later.' 'header *.png Cache-Control: max-age=7200' \
        'open shop.example' 'wait 90m' >visit.moves
    expect_last revalidated,hit,hit,hit reload visit.moves
    expect_json '.loads | length == 2'
    echo 'click 9' >>visit.moves
    expect_refusal 1 'visit.moves:6: click:' splaycache browse visit.moves --json
    echo 'open shop.example' >visit.moves
    expect_refusal 1 'begins with "splaycache-moves 1"' splaycache browse visit.moves --json
}

# With three frames, Belady's string has 9 faults under FIFO, and 10 with four.
test_a_file_of_moves_has_settings() {
    printf '%s\n' 'splaycache-moves 1' 'set capacity 3' 'set policy fifo' \
        'visit 1,2,3,4,1,2,5,1,2,3,4,5' >belady.moves
    run splaycache figure frames belady.moves --json
    expect_json '.misses == 9'
    run splaycache figure frames belady.moves --capacity 4 --json
    expect_json '.misses == 10'

    local setting
    for setting in 'policy "lru, exec:touch ran"' 'then "policy= ./mine"' 'blocklist hosts'; do
        printf '%s\n' 'splaycache-moves 1' "set $setting" 'visit a' >code.moves
        expect_refusal 1 'code.moves:2: a file of moves never loads' splaycache figure tree code.moves
    done
    printf '%s\n' 'splaycache-moves 1' 'set format csv' >other.moves
    expect_refusal 1 'other.moves:2:' splaycache figure tree other.moves
}

run_tests
