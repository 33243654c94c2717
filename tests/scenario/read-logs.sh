#!/usr/bin/env bash
# The logs of web servers and proxies.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

when='[01/Mar/2024:11:00:00 +0100]'

test_common_and_combined() {
    given_lines "192.0.2.1 - - $when \"GET /a?x=1 HTTP/1.1\" 200 10" \
        "ann.example - Ann Lee $when \"GET /b HTTP/2.0\" 404 0 \"-\" \"A \\\" 200 1 [x]\"" \
        "::1   ident  bob   $when   \"GET /a?x=1 HTTP/1.1\"   304   0" \
        "192.0.2.1, 192.0.2.2 - - $when \"GET /c HTTP/1.1\" 200 -" \
        "Mar  1 10:00:00 web nginx[7]: ::2 - - $when \"GET /d HTTP/1.1\" 200 4" \
        "::1 - - $when \"HEAD /a HTTP/1.1\" 200 0"
    reads_as clf 1 '1709287200,192.0.2.1,/a?x=1,10' 1709287200,ann.example,/b,0 \
        '1709287200,::1,/a?x=1,' 1709287200,192.0.2.1,/c, 1709287200,::2,/d,4
}

test_virtual_hosts() {
    given_lines "A.example:443 ::1 - - $when \"GET /A HTTP/1.1\" 200 1" \
        "b.example:8080 ann.example - bob $when \"GET /A HTTP/1.1\" 200 2" \
        "c.example ::1 - - $when \"GET http://d.example/ HTTP/1.1\" 200 3"
    reads_as clf 0 1709287200,::1,a.example/A,1 1709287200,ann.example,b.example:8080/A,2 \
        1709287200,::1,http://d.example/,3
    given_lines "a.example:80 ::1 - Ann Lee $when \"GET /a HTTP/1.1\" 200 1"
    reads_as clf 0 1709287200,::1,a.example/a,1
}

test_odd_requests() {
    local request
    for request in 'GET /a b HTTP/1.0' 'GET /c' 'GET /d   HTTP/1.0From: x HTTP/1.1' \
        'GET /e"f HTTP/1.0' 'GET /g\" 200 1 HTTP/1.1' '\x16\x03\x01 \x02' - '' $'GET /\xff'; do
        echo "::1 - - $when \"$request\" 200 5 \"-\" \"-\""
    done >trace
    reads_as clf 3 '1709287200,::1,/a b,5' 1709287200,::1,/c,5 1709287200,::1,/d,5 \
        '1709287200,::1,"/e""f",5' '1709287200,::1,"/g\"" 200 1",5' $'1709287200,::1,/\xff,5'
}

test_a_log_cut_at_both_ends() {
    given "TP/1.1\" 200 1\n::1 - - $when \"GET /$(repeat 70000 a) HTTP/1.1\" 200 2\r::1 - - $when \"GET /b HT"
    run splaycache replay trace --json
    expect_json '.format == "clf" and .bytes_requested == 2 and .skipped.malformed == 2'
    expect_in err 'trace:1: skipped'
    expect_in err 'trace:3: skipped'
}

test_a_message_shows_no_password_or_escape() {
    given "::1 - - $when \"GET /a\" 200 2\n\x1b[2J ftp://ann:secret@a.example/\n"
    run splaycache replay trace
    expect_in err '\x1b[2J ftp://ann:***@a.example/'
}

test_squid() {
    given_lines '1709287200.250     43 ann.example TCP_MISS/200 509 GET http://a.example/x - HIER_DIRECT/192.0.2.1 text/plain' \
        '1709287201.000 1 ::1 TCP_TUNNEL/200 39 CONNECT a.example:443 - HIER_DIRECT/192.0.2.1 -' \
        '1709287202.000 1 ::1 TCP_REFRESH_UNMODIFIED/304 9 GET http://a.example/x bob HIER_NONE/- -' \
        '1709287203.000 1 ::1 TCP_HIT/200 7 GET http://a.example/y z - NONE/- text/html'
    reads_as squid 1 1709287200.250,ann.example,http://a.example/x,509 \
        1709287202,::1,http://a.example/x, '1709287203,::1,http://a.example/y z,7'
}

test_w3c_fields_change() {
    given '\xef\xbb\xbf#Date: 2024-03-01 00:00:00\r\n#Fields: time c-ip cs-method cs-uri-stem cs-uri-query \r\n10:00:00 ::1 GET /a x=1\r\n10:00:01   ::1 POST /a -\r\n10:00:02 ::1 GET\r\n#Fields: date time cs-host cs-uri-stem sc-bytes cs-bytes sc-status\r\n2024-03-02 10:00:00 a.example /a 10 99 200\r\n'
    reads_as w3c 2 '1709287200,::1,/a?x=1,' 1709373600,,a.example/a,10
}

test_cloudfront() {
    given '#Version: 1.0\n#Fields: date time sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query\n2024-03-01\t10:00:00\t392\t::1\tGET\td1.example\t/a\t200\tAn agent\tv=2\n'
    reads_as w3c 0 '1709287200,::1,d1.example/a?v=2,392'
    given '#Fields: date time c-ip\n2024-03-01 10:00:00 ::1\n'
    is_refused 'trace:1: no cs-uri-stem' --url-column
}

test_nginx_json() {
    given_lines '{"time_local":"01/Mar/2024:10:00:00 +0000","remote_addr":"::1","remote_user":"","request":"GET /a?x=1 HTTP/1.1","uri":"/a","status":"200","body_bytes_sent":"10","bytes_sent":"300","http_referer":"http://r.example/"}' \
        '{"request":"POST /a HTTP/1.1"}' '{"request":"\u0016\u0003"}' \
        '{"host":"a.example","uri":"/b","args":"y=2","request_method":"GET"}'
    reads_as jsonl 2 '1709287200,::1,/a?x=1,10' ',,a.example/b?y=2,'
}

test_caddy() {
    given_lines '{"level":"info","ts":1709287200.5,"request":{"remote_ip":"::1","method":"GET","host":"a.example","uri":"/a?x=1","headers":{"Url":["/no"]}},"user_id":"","size":10,"status":200,"resp_headers":{"Content-Length":["99"]}}'
    reads_as jsonl 0 '1709287200.500,::1,a.example/a?x=1,10'
    echo '{"logger":"admin.api","msg":"received request","method":"GET","uri":"/config/"}' >>trace
    reads_as jsonl 1 '1709287200.500,::1,a.example/a?x=1,10'
}

test_flat_json() {
    given '\xef\xbb\xbf{"log":"x","url":"/caf\\u00e9","size":1e3}\n{"url":"/b"\n{"key":17,"size":null}\n{"url":"/\xff"} 5\n{"url":"/\xff"}\r{"size":1}\n'
    reads_as jsonl 3 ,,/café,1000 ,,17, $',,/\xff,'
    expect_in err 'trace:2: skipped: not one whole JSON object'
    given '{"page":{"address":"/a"}}\n'
    is_refused 'no requests' --url-column
    with --url-column page.address
    reads_as jsonl 0 ,,/a,
}

test_a_list_of_urls_in_one_object() {
    given '{"url":["/a","/b"]}\n{"url":["/c"]}\n'
    reads_as jsonl 1 ,,/c,
    expect_in err 'trace:1: skipped: a list of URLs'
}

test_json_under_other_text() {
    given '// exported\n{\n  "log": {\n    "entries": []\n  }\n}\n'
    is_refused 'JSON with other text above it'
    given $'```json\n{"log": {"entries": []}}\n```\n'
    is_refused 'JSON with other text above it'
}

test_the_limit_on_json_depth() {
    given "{\"url\":\"/a\",\"x\":$(repeat 127 '[')$(repeat 127 ']')}\n"
    reads_as jsonl 0 ,,/a,
    given "{\"url\":\"/a\",\"x\":$(repeat 128 '[')$(repeat 128 ']')}\n"
    is_refused 'trace:1: ' 'limit of 128 levels'
}

test_a_wrong_format_is_an_error() {
    local format
    given '/a\n/b\n'
    for format in clf squid w3c jsonl history oracle-general; do
        with --format "$format"
        is_refused trace
    done
}

run_tests
