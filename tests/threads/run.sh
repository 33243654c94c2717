#!/usr/bin/env bash
# Run by `make check-threads`, on programs built with ThreadSanitizer: a race makes them fail.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/../screen/lib.sh"

# GLib's own insides are not built with it, so it is not to judge them.
export TSAN_OPTIONS=halt_on_error=1:suppressions=$SC_SOURCE/tests/threads/glib.supp
export G_SLICE=always-malloc

test_the_librarys_adds_and_lookups() {
    run "$SC_BUILD/tests/unit/run" threads
    expect_status 0
    expect_in out "ok 1"
    expect_not_in out "not ok"
}

test_filter_add() {
    local kind
    for kind in --nonscaling --counting --expansion=3; do
        splaycache filter reserve "f$kind" 0.01 "$([[ $kind == --nonscaling ]] && echo 60000 || echo 5000)" "$kind"
        seq 60000 | splaycache filter add "f$kind" --threads 4 >out
        expect_equal "$(seq 60000 | splaycache filter exists "f$kind" | grep -c 1)" 60000
    done
}

# expect_as_on_one_thread WORD...
expect_as_on_one_thread() {
    splaycache "$@" --threads 1 >one
    splaycache "$@" --threads 4 >four
    cmp one four
}

test_the_reader() {
    splaycache generate --requests 150000 >a.csv
    splaycache convert a.csv -o a.txt.gz
    splaycache convert a.csv -o a.oracleGeneral.zst
    awk -F, 'NR > 1 { print $2 " - - [17/May/2025:10:05:03 +0000] \"GET " $3 " HTTP/1.1\" 200 " $4 }' a.csv >a.log
    local trace
    for trace in a.csv a.txt.gz a.oracleGeneral.zst a.log "$SC_SOURCE/data/demo.har"; do
        expect_as_on_one_thread replay "$trace" --json
    done
    expect_as_on_one_thread replay a.csv a.log --per-client --index hash --events -
    expect_as_on_one_thread curve a.csv --csv
    expect_as_on_one_thread describe a.csv --json
    expect_as_on_one_thread convert a.log
    run splaycache replay - --threads 4 --json < <(cat a.csv)
    expect_json '.requests == 150000'
}

test_the_reader_when_it_stops_early() {
    { splaycache generate --requests 100000 && echo 1,a,b,c,d,e && splaycache generate | tail -n +2; } >bad.csv
    expect_refusal 1 bad.csv:100002 splaycache replay bad.csv --strict --threads 4
    expect_refusal 1 'No space' splaycache replay bad.csv --events /dev/full --threads 4
}

test_the_sweep() {
    splaycache generate --requests 30000 >a.csv
    local policies
    policies=$(splaycache help policies | awk '/^[a-z0-9]/ { print $1 }' | paste -sd,)
    expect_as_on_one_thread compare a.csv --policy "$policies" --capacity 100,1MB --csv
    # With no policy that needs the future, the trace is streamed.
    expect_as_on_one_thread compare a.csv --policy lru,splay,arc,lhd --capacity 10,100 --csv
    expect_as_on_one_thread compare a.csv --policy lru,fifo --capacity 100 --ttl 1m,1h --per-client --csv
    expect_as_on_one_thread compare --each a.csv a.csv --policy lru,fifo --csv
    expect_as_on_one_thread compare "$SC_SOURCE/data/demo.har" --browser chromium --policy lru,chromium --csv
}

test_the_screens_feed() {
    mkfifo feed
    start splaycache feed
    exec 3>feed
    seq -f 'http://a.example/%g' 30000 >&3
    wait_for 30,000
    echo http://a.example/last >&3
    wait_for 30,001
    # It quits while the reader still waits for more.
    quit

    splaycache generate --requests 50000 >a.csv
    start splaycache a.csv
    wait_for 50,000
    quit
}

# Automake's TAP driver is not here to turn a "not ok" into a failure.
run_tests | awk '{ print } /^not ok/ { failed = 1 } END { exit failed }'
