#!/usr/bin/env bash
# `make fuzz` runs this in its own build folder. FUZZ="csv har" picks targets, and FUZZ_SECONDS is
# the time for each. Inputs that were found are kept in corpus/, and faults in findings/.
# With --brief, as `make check-fuzz` runs it, every target starts afresh from one seed, and together
# they take two minutes.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
export PATH=$SC_BUILD:$PATH G_SLICE=always-malloc
targets=$(SC_FUZZ='' tests/fuzz/fuzz)

make_seeds() (
    rm -rf seeds
    for target in $targets; do mkdir -p "seeds/$target" "$corpus/$target"; done
    cd seeds

    printf '# list\nurl\nHTTP://me:pw@A.example:80#x\n/a b\r\n17\n' >urls/list
    printf 'Title\n\nTime;URL;Bytes;Method;Status;IP\n17/05/2025 10:00 PM;"/a;\n""b";1.234;GET;304;x\n' >csv/titled
    printf 'sep=,\ndate,time,path,size\nMay 17 2025,10:00:01.5,/a,"1,234"\n45000.5,,/b,1.5 kB\n' >csv/dates
    splaycache generate --requests 9 >csv/generated
    printf '%s\n' 'a.example:80 ::1 - me [17/May/2025:10:05:03 +0200] "GET /a\x22 b HTTP/1.1" 200 - "-" "x"' >clf/line
    echo '1579776395.123 5 ::1 TCP_MISS/200 509 GET http://a.example/ - HIER_DIRECT/::1 text/plain' >squid/line
    printf '#Date: 2025-05-17 00:00:00\n#Fields: time cs-host cs-method cs-uri-stem cs-uri-query sc-bytes\n%s\n' \
        '00:00:01 a.example GET /a q 12' >w3c/lines
    printf '%s\n' '{"ts":1.7e9,"request":{"method":"GET","host":"a","uri":"/\u00e9"},"size":3}' \
        '{"time":"2025-05-17T10:00:00Z","url":"/a","status":"304"}' >jsonl/lines
    splaycache convert csv/generated --to oracle-general -o oracle-general/records
    sqlite3 history/chrome 'pragma page_size = 512; create table urls (id integer primary key, url);
        create table visits (id integer primary key, url, visit_time);
        insert into urls values (1, "http://a.example/"); insert into visits values (1, 1, 13e15)'
    jq -c '.log.entries |= .[:3] | del(.log.entries[] | ._initiator, .timings)' \
        "$source_dir/data/demo.har" >har/demo

    local logs=$source_dir/tests/fixtures/logs file option value
    while IFS=$'\t' read -r file option value; do
        [[ $option != --log-format ]] || { echo "$value" && head -n 1 "$logs/$file"; } >"log-format/$file"
    done < <(cut -f 1,7,8 "$logs/expected.tsv")
    printf '%s\n' 'LogFormat "%{%F %T}t.%{msec_frac}t %v:%p%U%q" x' '2025-05-17 10:00:00.5 a:80/b?c' >log-format/times
    for file in log/{aws-alb,aws-s3,envoy,haproxy}.log wrappers/{compose-caddy,docker-json-file}.log \
        wrappers/{docker-timestamps,haproxy,kubernetes-cri}.log webcachesim/webcachesim.tr twitter/twitter.csv; do
        head -n 3 "$logs/${file#*/}" >"$file"
    done
    jq -c '.records |= .[:3]' "$logs/azure.json" >json/azure
    jq '.[] |= .[:3]' "$logs/takeout.json" >json/takeout
    printf '1\n*\n2\n' >lirs/blocks
    printf '10 3 0 0\n5 2 0 1\n' >arc/ranges
    tar cf - -b 1 -C "$logs" rotated >archives/tar
    zip -qj archives/zip.zip "$logs"/rotated/*
    cp {urls,csv,clf,squid,w3c,jsonl}/* auto --backup=numbered
    for tool in gzip xz zstd bzip2; do $tool -c <csv/generated >auto/$tool; done

    printf '%s\n' '@Cache-Control: max-age=60, stale-while-revalidate=9, no-cache="a"' 'ETag: W/"1"' 'Age: 3' \
        'Vary: Range' $'Last-Modified: Sun, 06 Nov 1994 08:49:37 GMT\f(Range: bytes=0-9' 'ETag: "1"' \
        $'Content-Range: bytes 0-9/1000\f If-None-Match: "1"' 'Expires: 0' 'Pragma: no-cache' >headers/three
    printf '{"method":"Network.%s","params":{"requestId":"1","timestamp":2,%s}}\n' \
        requestWillBeSentExtraInfo '"headers":{":path":"/","Referer":"http://a/sw.js"}' \
        requestWillBeSent '"wallTime":1.7e9,"type":"Document","request":{"method":"GET","url":"http://a/"}' \
        requestWillBeSent '"redirectResponse":{"status":301},"request":{"url":"http://a/b/c-DqWzRtkp.js"}' \
        responseReceivedExtraInfo '"statusCode":304,"headers":{"Set-Cookie":"a=1\nb=2"}' \
        responseReceived '"hasExtraInfo":true,"response":{"status":200,"headers":{"Cache-Control":"max-age=9"}}' \
        dataReceived '"dataLength":5' loadingFinished '"encodedDataLength":9' \
        requestServedFromCache '"a":1' loadingFailed '"a":1' >events/visit
    printf 'Sun, 06 Nov 1994 08:49:37 GMT' >dates/standard
    printf 'Sunday, 06-Nov-94 08:49:37 PM +0100' >dates/old
    printf 'v=1&policy=lru,fifo&visit=a+%%C3%%A9&at=1&answer=1:b' >link/play
    printf '%s' 'open app.example; click 1; deploy *.js; header * Cache-Control: max-age=5; wait 1m;' \
        'back; forward; reload; hard-reload; restart' >moves/browsing
    printf 'tree 50(30(20,40),70); visit 7,0,10 a; serve a 1KB | ETag: "1"; remove 30; clear' >moves/keys
    printf '50(30(20,40),a(,b))' >tree/book
    printf '0.0.0.0 ads.example # x\nHTTP://a.example/b\n.b.example\n' >blocklist/lines
    printf '[Adblock]\n||a.example^\n##.b\n' >blocklist/rules

    splaycache filter reserve container/filter 0.1 2
    splaycache filter add container/filter a b c d e >/dev/null
    splaycache filter reserve container/counting 0.1 2 --counting
    splaycache iblt create container/iblt --cells 8
    splaycache iblt insert container/iblt a 'a longer value'
    # Bodies, without the four words before them and the checksum after.
    for file in filter/filter filter/counting iblt/iblt; do
        tail -c +33 "container/${file#*/}" | head -c -8 >$file
    done

    # Short lessons that fit the target's budget: the built-in ones, cut where a step resets, with
    # little traffic, a line of text, and no claims that this would make false.
    awk 'FNR == 1 || (/^@reset/ && last ~ /^==/) {
            file = "lesson/" ++count
            print "splaycache-lesson 2\n@title A\n== A\nx" >file
        }
        { last = $0; gsub(/requests=[0-9]+/, "requests=20"); gsub(/{measured_rate}/, "{fill}") }
        /^==/ { print $0 "\nx {hits}" >file }
        /^@/ && !/^@(title|summary|minutes|expect)/ { print >file }' "$source_dir"/data/lessons/*
    index=0
    for topic in $(splaycache quiz | awk '/^$/ { exit } /^  / { print $1 }'); do
        { printf '%b' "\\x$(printf %02x $((index++)))"
            splaycache quiz "$topic" --seed 1 --answers | grep -E '^(Answers| ?[0-9]+\.)'; } >"quiz/$topic"
    done

    for file in shop news bank app; do splaycache browse --source $file | sed s/$file.example/my.example/ >site/$file; done
    printf '%s\n' 'splaycache-moves 1' 'open my.example; wait 1h; deploy *; reload' \
        'header * Age: 5; click 1; hard-reload; open shop.example; back' >tour.moves

    printf 'Title\nStudent,ID,SIS User ID\n  Points Possible,,\n"Lee, Ann",s1042,41\n' >roster/canvas
    printf 'First name;Last name;ID number;Email\r\nAnn;Lee;;a@b.example\r\n' | iconv -t UTF-16 >roster/moodle
    mkdir homework && printf '%064d\n' 1 >homework/secret
    splaycache homework set homework --roster roster/canvas --topic eviction,bloom >/dev/null
    splaycache homework key homework s1042 | sed -n '2p; /^Answers/,$p' >submission/text
    mkdir word 'Ann Lee_7_assignsubmission_file'
    echo '<w:tr><w:p><w:t>1.</w:t><w:tab/><w:t>miss, A in</w:t></w:p></w:tr>' >word/document.xml
    zip -q0 submission/answers.docx word/document.xml
    cp submission/text 'Ann Lee_7_assignsubmission_file'
    zip -qr0 submission/class.zip Ann* submission/answers.docx
)

# fuzz TARGET: reports in TAP.
fuzz() {
    if SC_FUZZ=$1 tests/fuzz/fuzz -max_total_time="$seconds" -seed="$seed" -timeout=20 \
        -max_len=8192 -close_fd_mask=3 -artifact_prefix="findings/$1-" \
        "$corpus/$1" "seeds/$1" >"$1.log" 2>&1; then
        echo "ok - $1: $(tail -n 1 "$1.log")"
    else
        echo "not ok - $1: see $PWD/$1.log"
        grep -m 1 -A 12 -E 'ERROR|runtime error' "$1.log" | sed 's/^/# /'
        return 1
    fi
}

chosen=${FUZZ:-$targets}
seconds=${FUZZ_SECONDS:-120} seed=0 corpus=corpus # libFuzzer takes seed 0 to mean any
if [[ ${1:-} == --brief ]]; then
    count=$(wc -w <<<"$chosen")
    seconds=$((120 / ((count + $(nproc) - 1) / $(nproc)) - 1)) seed=1 corpus=brief
    rm -rf brief
fi
make_seeds
mkdir -p findings
export -f fuzz
export seconds seed corpus
# shellcheck disable=SC2016
xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"' <<<"$chosen"
