#!/usr/bin/env bash
# describe.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

sample() {
    given_lines Timestamp,user,method,URI,bytes 100,ann,GET,https://www.a.co.uk/,10 \
        160,bob,GET,https://img.a.co.uk/x,30 130,ann,POST,https://b.example/,1 \
        400,ann,GET,https://WWW.a.co.uk/#top,20 50,bob,GET,http://192.0.2.1:81/,40 broken
}

test_json() {
    sample
    run splaycache describe trace --json --top 1
    expect_json '.format == "csv" and .requests == 4 and .distinct_urls == 3 and .seen_once == 2
        and .bytes_requested == 100 and .distinct_bytes == 90 and .clients == 2 and .sites == 2
        and .first_time == "1970-01-01T00:00:50Z" and .span_seconds == 350
        and .best_hit_ratio == 0.25 and .best_byte_hit_ratio == 0.2
        and .skipped.not_get == 1 and .skipped.malformed == 1
        and .top_urls == [{url: "https://www.a.co.uk/", visits: 2}]
        and .top_sites == [{site: "a.co.uk", visits: 3}]'
}

test_text() {
    sample
    splaycache describe trace | tr -s ' ' >text
    local line
    for line in 'Format: csv' 'url from "URI", size from "bytes"' 'seen only once 2 66.67%' \
        '5.8 minutes 1970-01-01T00:00:50Z to 1970-01-01T00:06:40Z' 'hit ratio 25.00%' \
        '3 a.co.uk' '1 192.0.2.1' '1 not a GET'; do
        expect_in text "$line"
    done
}

test_the_first_line_beside_its_request() {
    given_lines '# a comment' 'web-1  | ::1 - - [01/Mar/2024:10:00:00 +0000] "GET /a HTTP/1.1" 200 1234'{,}
    run splaycache describe trace
    expect_in out "Format: clf (Common or Combined, inside Compose's prefixes)"
    expect_in out 'First line: ::1 - - [01/Mar/2024:10:00:00 +0000] "GET /a HTTP/1.1" 200 1234'
    expect_in out 'read as: /a, 1,234 bytes, at 2024-03-01T10:00:00Z, from "::1"'
    run splaycache replay trace
    expect_in out 'Trace: trace, read as clf'
    expect_in out 'fields: client, time, request, status, size'
}

test_a_switch_takes_no_value() {
    sample
    expect_refusal 2 '--raw-urls takes no value' splaycache describe trace --raw-urls=false
    expect_refusal 2 '> FILE' splaycache describe trace --json=out.json
    expect_refusal 1 'no column "--json=x"' splaycache describe trace --url-column --json=x
}

test_a_bare_list() {
    given 'a\nb\na\n'
    run splaycache describe trace --json
    expect_json '.first_time == null and .clients == 0 and .has_sizes == false and .top_sites == []'
    run splaycache describe trace
    expect_in out 'the trace has no sizes'
}

test_the_best_ratios_are_those_of_a_cache_with_room() {
    splaycache generate --requests 3000 -o trace
    splaycache replay trace --capacity 3000 --json >replayed
    run splaycache describe trace --json
    expect_json ".best_hit_ratio == $(jq .hit_ratio replayed) and
        .best_byte_hit_ratio == $(jq '.bytes_hit / .bytes_requested' replayed)"
}

test_hostile_text_stays_text() {
    given 'url\x1b,size\nhttp://ann:secret@a\x1b.example/\x1b[2J,1\n'
    run splaycache describe trace
    expect_status 0
    expect_not_in out $'\e'
    expect_not_in out secret
}

run_tests
