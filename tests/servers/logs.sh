#!/usr/bin/env bash
# `make check-servers`: known requests go to real servers, and must come back out of their logs.
# shellcheck disable=SC2016
# shellcheck source=tests/servers/lib.sh
source "$(dirname "$0")/lib.sh"

agent='Mozilla/5.0 (X11; Linux) "quoted" [x] 200 1 | \ end'

make_site() {
    mkdir site
    repeat 1000 a >site/a.css
    repeat 70000 b >'site/b c.js'
}

# Writes "host path body-size whole-size" to ./sent for each GET, as the client saw it.
send_requests() {
    local host path extra body header
    began=$(date +%s)
    while read -r host path extra; do
        read -r body header < <(ask "$host" "$path" -A "$agent" ${extra:+"$extra"})
        [[ $extra == -[Id]* ]] || echo "$host $path $body $((body + header))"
    done >sent <<END
a.example /a.css
b.example /a.css
a.example /b%20c.js?x=1;y=2,3
a.example /a.css -I
a.example /a.css -dform
b.example /missing
b.example /b%20c.js -r0-9
a.example /a.css -HX-Forwarded-For:192.0.2.1, 192.0.2.2
END
    # Each server logs a request just after it answers, and in order.
    ask a.example /last -I >/dev/null
    timeout 60 bash -c 'until grep -qs /last "$0"; do sleep 0.05; done' "$1"
    stop_servers
}

# reads_back LOG KEY_AND_SIZE [OPTION...]: KEY_AND_SIZE is an awk expression over ./sent.
reads_back() {
    run splaycache convert "$1" --strict "${@:3}"
    expect_status 0
    expect_equal "$(<err)" "splaycache: skipped 3 not a GET" "messages about $1"
    expect_equal "$(rows_up_to_size out | cut -d, -f2- | tr -d '"')" \
        "$(awk "{ print \"127.0.0.1,\" $2 }" sent)" "$1"
    run splaycache describe "$1" --json "${@:3}"
    expect_json "(.first_time[:19] + \"Z\" | fromdate) as \$time | \$time >= $began and \$time <= now"
}

test_nginx() {
    local formats=(
        '$time_iso8601|$remote_addr|$http_user_agent|$host|$request|$status|$body_bytes_sent'
        '$msec\t$remote_addr:$remote_port\t$request_method\t$scheme://$host$request_uri\t$pipe\t$body_bytes_sent'
        '$time_local $remote_addr $http_x_forwarded_for $status $body_bytes_sent $host "$request" $http_user_agent'
    ) i config=
    make_site
    for i in "${!formats[@]}"; do
        config+="log_format own$i '${formats[i]}'; access_log own$i.log own$i;"
    done
    start_nginx nginx "$config
        log_format json escape=json '{\"time\":\"\$msec\",\"remote_addr\":\"\$remote_addr\",\"host\":\"\$host\",'
            '\"request\":\"\$request\",\"body_bytes_sent\":\$body_bytes_sent,\"agent\":\"\$http_user_agent\"}';
        access_log json.log json; access_log default.log;" ""
    send_requests default.log
    reads_back default.log '$2 "," $3'
    reads_back json.log '$1 $2 "," $3'
    for i in "${!formats[@]}"; do
        reads_back "own$i.log" '$1 $2 "," $3' --log-format "${formats[i]}"
    done
}

test_apache() {
    # The first three are Debian's.
    local formats=(
        '%h %l %u %t \"%r\" %>s %O'
        '%h %l %u %t \"%r\" %>s %O \"%{Referer}i\" \"%{User-Agent}i\"'
        '%v:%p %h %l %u %t \"%r\" %>s %O \"%{Referer}i\" \"%{User-Agent}i\"'
        '%{%Y-%m-%d %H:%M:%S %z}t\t%a\t%{User-Agent}i\t%{Host}i\t%r\t%>s\t%B\t%D'
        '[%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t] %h \"%{User-Agent}i\" %V \"%r\" %s %b'
    ) i config=
    make_site
    for i in "${!formats[@]}"; do
        config+="CustomLog $i.log \"${formats[i]}\""$'\n'
    done
    TZ=EST5 start_apache apache "$config"
    send_requests 4.log
    reads_back 0.log '$2 "," $4'
    reads_back 1.log '$2 "," $4'
    reads_back 2.log '"shop.example" $2 "," $4'
    reads_back 3.log '$1 $2 "," $3' --log-format "${formats[3]}"
    reads_back 4.log '$1 $2 "," $3' --log-format "LogFormat \"${formats[4]}\" own"
}

test_haproxy() {
    local style origin
    for style in 'log stdout local0;option httplog' 'log stdout format rfc5424 local0;option httplog clf' \
        'log stdout format raw local0;option httplog;capture request header User-Agent len 99'; do
        [[ -d site ]] || make_site
        start_nginx origin 'access_log off;' ''
        origin=$port
        start_haproxy haproxy "$origin" "${style//;/$'\n'}"
        send_requests haproxy.out
        # HAProxy counts a header as it holds it, not as it is sent, so a size lies between the two.
        splaycache convert haproxy.out --strict >converted
        rows_up_to_size converted | sed 's/.*,//' >logged
        paste -d ' ' sent logged | awk '$5 > $3 && $5 <= $4' >checked
        mv checked sent
        reads_back haproxy.out '$2 "," $5'
    done
}

# The runner reports in TAP, and its status says nothing.
run_tests | awk '{ print } /^not ok/ { failed = 1 } END { exit failed }'
