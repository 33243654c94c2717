#!/usr/bin/env bash
# convert.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

counts() {
    splaycache replay "$@" --json | jq -c '[.requests, .distinct_urls, .hits]'
}

test_every_output_replays_the_same() {
    local name
    splaycache generate --requests 5000 -o trace
    for name in a.csv a.CSV.gz a.txt.zst a.urls.bz2 a.oracleGeneral a.oracleGeneral.bin.xz a; do
        splaycache convert trace -o $name
        expect_equal "$(counts $name --capacity 50)" "$(counts trace --capacity 50)" $name
    done
    expect_equal "$(gzip -dc a.CSV.gz | cksum)" "$(cksum <a.csv)"
    expect_equal "$(zstd -dc a.txt.zst | cksum)" "$(tail -n +2 trace | cut -d, -f3 | cksum)"
    expect_equal "$(counts a.oracleGeneral --capacity 1MB)" "$(counts trace --capacity 1MB)"
    expect_refusal 2 --to splaycache convert trace -o a.har
    expect_refusal 2 oracle-general splaycache convert trace --to har
}

test_oracle_general_bytes() {
    given 'time,url,size\n7,/a,10\n8.9,/b,0\n9,/a,30\n'
    splaycache convert trace --to oracle-general 2>err | od -An -v -td4 -w24 | tr -s ' ' >out
    expect_equal "$(<out)" $' 7 1 0 10 3 0\n 8 2 0 1 -1 -1\n 9 1 0 30 -1 -1'
    expect_in err 'size 1'
    given 'url,size\n/a,4294967296\n'
    expect_refusal 1 'limit of 32 bits' splaycache convert trace -o a.oracleGeneral
    [[ ! -e a.oracleGeneral ]]
}

test_anonymize() {
    given 'client,url,size\nann,http://a.example/#x,1\nbob,/secret,2\nann,HTTP://a.example,3\n'
    run splaycache convert trace --anonymize
    expect_equal "$(<out)" $'time,client,url,size\n,client1,url1,1\n,client2,url2,2\n,client1,url1,3'
    splaycache generate --requests 5000 -o trace
    splaycache convert trace --anonymize --exact-sizes -o shared.csv
    expect_equal "$(counts shared.csv --per-client --capacity 200kB)" \
        "$(counts trace --per-client --capacity 200kB)"
}

test_csv_is_no_formula_and_reads_back() {
    jq -nc '("=1+1", "+a", "-", "@b", "'\''=c", "'\''d", "e,\"f\"\r\ng", "h;=i", "url", "#j", "/k")
        | {url: ., client: .}' >trace
    splaycache convert trace -o one.csv
    if grep -E '(^|,)"?[=+@-]' one.csv; then fail "a cell is a formula"; fi
    splaycache convert one.csv -o two.csv
    cmp one.csv two.csv
    expect_equal "$(splaycache describe one.csv --top 99 --json | jq -c .top_urls)" \
        "$(splaycache describe trace --top 99 --json | jq -c .top_urls)"
    expect_refusal 1 '--to csv' splaycache convert trace -o list.txt
}

test_times_read_back() {
    given 'time,url\n1969-12-31T23:59:59.5Z,/a\n1709287200.000001,/b\n,/c\n9999-01-01,/d\n'
    reads_as csv 0 1969-12-31T23:59:59.500Z,,/a, 1709287200.000001,,/b, ,,/c, 9999-01-01T00:00:00Z,,/d,
}

test_a_failure_leaves_the_old_file() {
    echo old >kept.csv
    seq 100000 | gzip >whole
    head -c 100000 whole >trace
    expect_refusal 1 truncated splaycache convert trace -o kept.csv
    expect_equal "$(<kept.csv)" old
    expect_refusal 2 kept.csv splaycache convert kept.csv -o ./kept.csv
    expect_refusal 1 'No space' splaycache convert whole -o /dev/full
    ln -s /dev/full full.csv.gz
    expect_refusal 1 'No space' splaycache convert whole -o full.csv.gz
}

test_a_terminal_gets_text() {
    given '/\x1b[2J\n'
    script -qec 'splaycache convert trace' /dev/null >out
    expect_in out '/\x1b[2J'
    run script -qec 'splaycache convert trace --to oracle-general' /dev/null
    expect_status 2
}

run_tests
