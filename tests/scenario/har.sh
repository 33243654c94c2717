#!/usr/bin/env bash
# HAR files as plain traces.
# shellcheck source=tests/scenario/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
. "$(dirname "$0")/har-lib.sh"

site=https://site.example

sizes() {
    splaycache replay "$1" --events - | tail -n +2 | cut -d, -f6 | paste -sd,
}

test_real_recorders() {
    need_shared
    local file format requests distinct misses count=0
    while IFS=$'\t' read -r file format requests distinct misses; do
        [[ $format == har ]] || continue
        run splaycache replay "$SC_SHARED/formats/$file" --capacity 5 --json \
            --cache-status all --order file --browser none
        expect_json "[.format, .requests, .distinct_urls, .misses] ==
                     [\"har\", $requests, $distinct, $misses]"
        count=$((count + 1))
    done <"$SC_SHARED/formats/expected.tsv"
    ((count > 0))
}

test_entries_are_sorted_by_time() {
    entry 0 $site/last '.startedDateTime = "2024-01-01T09:30:00-01:00"'
    entry 0 $site/first '.startedDateTime = "2024-01-01T12:00:00.5+02:00"'
    entry 0 $site/tied '.startedDateTime = "2024-01-01T10:00:00.500Z"'
    har >a.har
    expect_equal "$(splaycache replay a.har --events - | cut -d, -f2 | paste -sd' ')" \
        "url $site/first $site/tied $site/last"
}

test_what_is_skipped() {
    entry 0 $site/
    entry 1 data:image/png,AAAA
    entry 2 wss://site.example/
    entry 3 $site/blocked '.response.status = 0'
    entry 4 $site/pending '.response = null'
    entry 5 $site/form '.request.method = "POST"'
    har >a.har
    run splaycache replay a.har --json --browser none
    expect_json '.requests == 1 and .skipped.total == 5 and .skipped.not_get == 1'
    run splaycache replay a.har --json
    expect_json '.requests == 2 and .skipped.total == 4'
}

test_sizes() {
    entry 0 $site/gzip '.response.bodySize = 300'
    entry 1 $site/gzip '.response.status = 304' '.response.bodySize = 0'
    entry 2 $site/gzip '._fromCache = "disk"' '.response.bodySize = 0'
    entry 3 $site/gzip '.response.bodySize = -192' '.response.content.size = -1'
    entry 4 $site/h2 '.response.bodySize = -1'
    entry 5 $site/length 'Content-Length: 70' '.response.bodySize = 0' '.response.content.size = 0'
    entry 6 $site/empty '.response.bodySize = 0' '.response.content.size = 0'
    entry 7 $site/gzip '.response.bodySize = "400"'
    har >a.har
    expect_equal "$(sizes a.har)" 300,300,300,300,1000,70,0,400
}

test_byte_order_mark_and_any_order_of_members() {
    entry 0 $site/ '.response.content.text = "\"url\": \"x\""' '._initiator.url = "https://x/"'
    entry 1 $site/
    { printf '\xef\xbb\xbf' && har | jq -S .; } >a.har
    run splaycache replay a.har --json --browser none
    expect_json '[.format, .hits, .distinct_urls] == ["har", 1, 1]'
}

test_damage_is_named() {
    entry 0 $site/
    entry 1 $site/ '.request.url = null'
    entry 2 $site/ '.startedDateTime = "soon"'
    har >a.har
    run splaycache replay a.har --json
    expect_json '.requests == 1 and .skipped.malformed == 2'
    expect_in err startedDateTime
    expect_refusal 1 'no request.url' splaycache replay a.har --strict
    head -c 400 a.har >cut.har
    expect_refusal 1 cut.har splaycache replay cut.har
    echo '{"log": {"version": "1.2"}}' >none.har
    expect_refusal 1 log.entries splaycache replay none.har
}

test_only_a_body_may_be_long() {
    entry 0 $site/ '.response.content.text = "x" * 3000000'
    har >body.har
    run splaycache replay body.har --json
    expect_json '.requests == 1'
    entry 0 $site/ '.request.url += "x" * 3000000'
    har >url.har
    expect_refusal 1 '2 MiB' splaycache replay url.har
}

run_tests
