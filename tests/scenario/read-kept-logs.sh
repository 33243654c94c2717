#!/usr/bin/env bash
# Logs as they are kept today: wrapped, in a balancer's or the user's own format, as JSON, rotated.
# shellcheck disable=SC2016
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

fixtures=$SC_SOURCE/tests/fixtures
when='[01/Mar/2024:10:00:00 +0000]'
stamp=2024-03-01T10:00:00.123456789Z
agent='"-" "Mozilla/5.0 (X11; Linux x86_64) (KHTML, like Gecko)"'
request="::1 - - $when \"GET /a HTTP/1.1\" 200 5 $agent"
row=1709287200,::1,/a,5

test_the_expected_values() {
    local file requests distinct bytes misses key option value rows=0 wanted
    while IFS=$'\1' read -r file requests distinct bytes misses key option value; do
        wanted="[.requests, .distinct_urls, .bytes_requested, .misses, .skipped.malformed] ==
            [$requests, $distinct, $bytes, $misses, 0]"
        options=(${option:+"$option" "$value"})
        run splaycache replay "$fixtures/logs/$file" --policy fifo --capacity 4 --json "${options[@]}"
        expect_json "$wanted"
        expect_not_in err 'left out'
        splaycache convert "$fixtures/logs/$file" --to urls "${options[@]}" >keys
        [[ -z $key ]] || expect_equal "$(sed -E '1!d; s|^https?://||' keys)" "$key" "$file"
        # Without its option, a file is right, or else the message names that option.
        run splaycache replay "$fixtures/logs/$file" --policy fifo --capacity 4 --json
        [[ $status == 0 && $(jq "$wanted" out) == true ]] || expect_in err "$option"
        rows=$((rows + 1))
    done < <(tail -n +2 "$fixtures/logs/expected.tsv" | tr '\t' '\1')
    expect_equal "$rows" 25
}

test_the_classic_faults() {
    run splaycache replay "$fixtures/log-faults/squid-stripped.log"
    expect_in err 'hits are overstated; set `strip_query_terms off`'
    run splaycache describe "$fixtures/log-faults/sizes.log" --json
    expect_json '.distinct_bytes == 1000000 and .bytes_requested == 1000000 + 0 + 2 + 1000000'
    run splaycache describe "$fixtures/log-faults/midnight.log" --json
    expect_json '.span_seconds == 21 * 60 + 53'
    run splaycache describe "$fixtures/log-faults/size-zero.oracleGeneral" --json
    expect_json '.requests == 1 and .skipped.zero_size == 3'
}

test_prefixes_come_off_text_and_json() {
    local prefix
    for prefix in "$stamp " "$stamp stdout F " 'web-1  | ' $'\e[36mweb_1  |\e[0m ' "web-1  | $stamp " \
        'Mar  1 10:00:00 web nginx[7]: ' '<134>Mar 01 10:00:00 nginx: ' '[pod/web-5d/nginx] ' \
        '2024-03-01T10:00:00.123456+01:00 web.example nginx: ' 'MESSAGE=' \
        "<134>1 2024-03-01T10:00:00Z web nginx 7 - [a b=\"\\]\"] " '1709287200.123456 web caddy[7]: '; do
        given_lines "$prefix$request" "${prefix}2024/03/01 10:00:00 [error] 7#7: \"GET /b HTTP/1.1\"" \
            "${prefix}Ready to start" "$prefix$request"
        with --strict
        reads_as clf 2 $row $row
        given_lines "$prefix"{'{"level":"info","msg":"serving"}','{"url":"/a","size":5}'}
        reads_as jsonl 1 ,,/a,5
    done
}

test_json_wrappers() {
    local member
    for member in log MESSAGE textPayload message; do
        printf '%s\n' "$request" started | jq -Rc "{$member: ., stream: \"stdout\"}" >trace
        reads_as clf 1 $row
    done
    printf '%s\n' '{"url":"/a"}' | jq -Rc '{log: (. + "\n")}' >trace
    reads_as jsonl 0 ,,/a,
    given '{"log":"x","url":"/a"}\n'
    reads_as jsonl 0 ,,/a,
}

test_partial_lines_are_joined() {
    given_lines "$stamp stdout P ${request:0:45}" "$stamp stderr F a message" \
        "$stamp stdout P ${request:45:5}" "$stamp stdout F ${request:50}" "$stamp stdout F x HTTP/1.1"
    reads_as clf 2 $row
    expect_in err 'trace:5: skipped'
    jq -nc --arg line "$request" '{log: $line[:45]}, {log: ($line[45:] + "\n")}' >trace
    reads_as clf 0 $row
}

test_wrapped_lines_end_in_any_way() {
    given "$stamp $request\r$stamp $request\r\n$stamp x HTTP/1.1"
    reads_as clf 1 $row $row
    expect_in err 'trace:3: skipped'
}

test_a_long_start_up() {
    { seq -f 'db-1   | step %g of starting' 500 && echo "web-1  | $request"; } >trace
    reads_as clf 500 $row
}

test_a_first_column_is_no_wrapper() {
    given "$stamp /a\n$stamp /b\n"
    reads_as csv 0 1709287200.123456,,/a, 1709287200.123456,,/b,
    given 'client | url\nann | /a\n'
    reads_as csv 0 ,ann,/a,
    given 'a.example | /a | 5\n'
    with --log-format '$host | $request_uri | $bytes_sent'
    reads_as log 0 ,,a.example/a,5
}

test_dialects() {
    local get='"GET /a HTTP/1.1"' time=2024-03-01T10:00:00Z
    given_lines "$time lb 192.0.2.1:2817 - -1 -1 -1 503 0 9 5 \"GET http://a.example:80/a HTTP/1.1\" \"x\" - -" \
        "$time lb 192.0.2.1:2817 10.0.0.1:80 0.1 0.1 0.1 - - 9 5 \"- - - \" \"-\" - -"
    reads_as log 1 1709287200,192.0.2.1,http://a.example/a,5
    given_lines "[$time] $get 200 - via_upstream - \"-\" 9 5 4 4 \"::1, ::2\" \"x\" \"id\" \"a.example:80\" \"10.0.0.1:80\" outbound|80||a"
    reads_as log 0 1709287200,::1,a.example/a,5
    given_lines "::1:5000 [01/Mar/2024:10:00:00.250] in~ be/<NOSRV> 0/0/-1/-1/+1 200 +5 - - ---- 1/1/1/1/0 0/0 {a b} {} $get"
    reads_as log 0 1709287200.250,::1,/a,5
    given_lines "[steam] ::1 / - - - $when $get 200 5 $agent \"HIT\" \"a.example\" \"-\""
    reads_as clf 0 1709287200,::1,a.example/a,5
    given_lines "$request 9 0.004 [default-web-80] [] 10.0.0.1:80 7 0.004 200 id"
    reads_as clf 0 1709287200,::1,default-web-80/a,5
    run splaycache describe trace --json
    expect_json '.dialect == "nginx-ingress"'
}

# haproxy URL...: a line for each, over HTTP/2 if the URL is whole.
haproxy() {
    local url version
    for url; do
        [[ $url == /* ]] && version=1.1 || version=2.0
        echo "::1:5000 [01/Mar/2024:10:00:00.000] in~ be/s 0/0/1/2/3 200 5 - - ---- 1/1/1/1/0 0/0 \"GET $url HTTP/$version\""
    done
}

test_haproxy_has_one_key_for_both_versions_of_http() {
    haproxy /a https://a.example/a 'https://A.example:443/b?c' '/b?c' >trace
    lists_keys /a /a '/b?c' '/b?c'
    expect_not_in err HTTP/1
    haproxy https://{a,b,a}.example/a >trace
    lists_keys /a b.example/a /a
    expect_not_in err HTTP/1
    haproxy https://b.example/a >later
    expect_equal "$(splaycache convert trace later --to urls | tail -1)" b.example/a
    haproxy /a >>trace
    lists_keys /a b.example/a /a /a
    expect_in err 'count as those of "a.example"'
    given_lines "::1 - - $when \"GET "{'/a HTTP/1.1','https://a.example/a HTTP/2.0'}'" 200 5 "" "" 5000 250 "in~" "be" "s" 0 0'
    lists_keys /a /a
    given_lines 'a.example GET '{'/a HTTP/1.1','https://a.example/a HTTP/2.0'}
    with --log-format '$host $request'
    lists_keys a.example/a a.example/a
}

test_sites_with_no_host_are_kept_apart() {
    given_lines "$request 1 \""{shop,blog,shop}'@docker" "http://10.0.0.1:80" 2ms'
    lists_keys /a blog@docker/a /a
    given_lines '79a5 '{one,two}" $when ::1 - 3E57 REST.GET.OBJECT a \"GET /a HTTP/1.1\" 200 - 5 5 7 -"
    lists_keys /a two/a
    given '#Fields: s-sitename cs-uri-stem\nW3SVC1 /a\nW3SVC2 /a\n'
    lists_keys /a w3svc2/a
}

test_only_a_host_is_taken_for_one() {
    local word
    for word in F '|' 10:00:00 203.0.113.9 203.0.113.9:54321 '"x y"'; do
        given_lines "$word $request"
        expect_equal "$(splaycache convert trace --to urls)" /a
    done
    given_lines "F $request"
    reads_as clf 0 $row
    expect_in err --log-format
    given_lines "$request "{a,b}.example
    reads_as clf 0 $row $row
    expect_in err 'left out words such as "a.example" and "b.example"'
}

test_doubtful_fields_are_reported() {
    given_lines "${request/200 5/200 5 77}"
    reads_as clf 0 $row
    expect_in err 'the first of two numbers'
    jq -n --arg line "$request" '{events: [{text: $line}]}' >trace
    run splaycache replay trace --url-column text
    expect_in err 'a whole line of a log'
}

test_an_unknown_log_points_to_the_option() {
    given_lines "$when 200 GET \"/a\" [Length 5] $agent"{,,}
    is_refused --log-format
    expect_not_in err --url-column
}

# reads_with FORMAT LINE ROW
reads_with() {
    given_lines "$2"
    with --log-format "$1"
    reads_as log 0 "$3"
}

test_nginx_formats() {
    reads_with '$msec\t$scheme://$host$uri$is_args$args\t$unknown\t${bytes_sent}B' \
        $'1709287200.250\thttps://a.example/a?b\tx y\t5B' '1709287200.250,,a.example/a?b,5'
    reads_with '$time_local $upstream_status $status $bytes_sent $request $http_user_agent' \
        '01/Mar/2024:11:00:00 +0100 502, 404 200 5 GET /a HTTP/1.1 An agent' 1709287200,,/a,5
    reads_with $'log_format main escape=json \'$remote_addr:$remote_port \'\n  \'"$request" $uri\';' \
        '::1:5000 "GET / HTTP/1.1" /index.html' ,::1,/,
    reads_with '$uri $bytes_sent' '/a 5 more' ,,/a,5
    expect_in err 'no queries'
    expect_in err 'past the end'
}

test_apache_formats() {
    reads_with 'LogFormat "%v:%p %h %t \"%r\" %>s %O" vhost' \
        "a.example:443 ::1 $when \"GET /a HTTP/1.1\" 200 5" 1709287200,::1,a.example/a,5
    reads_with '[%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t]\t%m %{Host}i%U%q 100%% %!304b' \
        $'[01/Mar/2024 11:00:00.250 +0100]\tGET a.example/a?b 100% 5' '1709287200.250,,a.example/a?b,5'
    reads_with '%{%m/%d/%y %I%p}t %U %q' '03/01/24 10AM /a ' 1709287200,,/a,
}

test_formats_that_cannot_work() {
    given_lines "$request"
    expect_refusal 2 'names no request' splaycache replay trace --log-format ' - [] ""'
    expect_refusal 2 'cannot be told apart' splaycache replay trace --log-format '$request $status$bytes_sent'
    expect_refusal 2 'no Apache directive' splaycache replay trace --log-format '%r %{x'
    expect_refusal 1 'check --log-format' splaycache replay trace --log-format '$status|$request'
}

test_json_documents() {
    given '{"links":[{"href":"/no"}],"hits":{"hits":[{"_source":{"url":"/a"}},{"_source":{"url":"/b"}}]}}'
    reads_as json 0 ,,/a, ,,/b,
    given '{\n "url": "/a"\n}\n{\n "url": "/b"\n}\n'
    reads_as json 0 ,,/a, ,,/b,
    given '{"url":"/a","links":[{"url":"/no"}]}\n{"url":"/b"}\n'
    reads_as jsonl 0 ,,/a, ,,/b,
    given '[{"visit":{"page":"/a","size":5}}]'
    is_refused --url-column
    with --url-column visit.page
    reads_as json 0 ,,/a,5
    given '[{"url":"/a"},{"url":'
    is_refused truncated
    jq -nc '[range(30000) | {key: .}]' >trace
    expect_equal "$(splaycache convert trace --to urls | cksum)" "$(seq 0 29999 | cksum)"
}

test_the_names_of_services() {
    local line
    for line in \
        '{"StartUTC":5,"ClientHost":"::1","RequestHost":"a.example","RequestPath":"/a","RequestMethod":"GET","RequestContentSize":9,"DownstreamContentSize":7}' \
        '{"EdgeStartTimestamp":5,"ClientIP":"::1","ClientRequestHost":"a.example","ClientRequestURI":"/a","EdgeResponseBytes":7}' \
        '{"timeStamp":5,"properties":{"clientIP":"::1","host":"10.0.0.1","originalHost":"a.example","requestUri":"/a","receivedBytes":9,"sentBytes":7}}' \
        '{"timestamp":5,"httpRequest":{"remoteIp":"::1","requestUrl":"a.example/a","requestSize":"9","responseSize":"7","referer":"/no"}}' \
        '{"time":5,"req":{"ip":"::1","url":"a.example/a","size":9},"res":{"size":7},"referrer":{"url":"/no"}}'; do
        given_lines "$line"
        reads_as jsonl 0 5,::1,a.example/a,7
    done
    given '#Fields: date-local time-local cs-uri-stem\n2024-03-01 10:00:00.250 /a\n'
    reads_as w3c 0 1709287200.250,,/a,
}

test_research_traces() {
    given '1\n*\n2\n'
    reads_as lirs 0 ,,1, ,,2,
    { seq 200 && echo '*'; } >trace
    run splaycache replay trace
    expect_in err '--format lirs'
    given '10 3 0 0\n5 9000 0 1\n7 1 0 2\n'
    is_refused '--format arc' '--format webcachesim'
    expect_equal "$(splaycache convert trace --format arc --to urls)" "$(seq 10 12 && seq 5 9004 && echo 7)"
    given '5,a,b,3,40,7,gets,0\n6,c,1,1,7,set,60\n'
    reads_as twitter 1 '5,7,"a,b",43'
}

test_what_is_no_trace_is_named() {
    given '<?xml version="1.0"?>\n<urlset>\n<url><loc>https://a.example/</loc></url>\n</urlset>\n'
    is_refused sitemap
    given '{"constants":{"a":1},\n"events":[{"params":{"url":"https://a.example/"}}]}'
    is_refused net-export 'Export HAR'
}

# log SECOND...: a request at each, for the path of that number.
log() {
    local second
    for second; do
        echo "::1 - - [01/Mar/2024:10:00:$second +0000] \"GET /$second HTTP/1.1\" 200 5"
    done
}

test_folders_and_archives() {
    local trace
    mkdir -p logs/other
    log 10 12 | gzip >logs/access.log.10.gz
    log 14 13 >logs/access.log.2
    log 20 >logs/access.log.1
    log 11 15 21 >logs/other/access.log
    touch logs/access.log
    echo 1234 >logs/nginx.pid
    echo '2024/03/01 10:00:00 [notice] 7#7: start worker processes' >logs/error.log
    tar czf logs.tgz logs
    zip -qr logs.zip logs
    for trace in logs logs.tgz logs.zip; do
        run splaycache convert $trace --to urls
        expect_equal "$(paste -sd ' ' out)" '/10 /11 /12 /13 /14 /15 /20 /21' $trace
        expect_in err 'logs/error.log'
        expect_in err 'logs/nginx.pid'
    done
    expect_equal "$(splaycache convert - --to urls <logs.zip)" "$(<out)"
    expect_equal "$(splaycache convert logs/access.log.[12] --to urls | paste -sd ' ')" '/13 /14 /20'
    head -c -9 logs.tgz >trace
    is_refused 'truncated or corrupt'
    truncate -s -9 logs/access.log.10.gz
    expect_refusal 1 'access.log.10.gz: the gzip data is truncated' splaycache replay logs
    mkdir empty
    expect_refusal 1 'holds no trace' splaycache replay empty
}

test_lists_in_a_folder_go_by_their_names() {
    mkdir lists
    echo a >lists/keys
    echo b >lists/keys.2
    echo c >lists/keys.10
    expect_equal "$(splaycache convert lists --to urls | paste -sd ' ')" 'a b c'
}

run_tests
