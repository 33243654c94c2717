#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

write_trace() {
    printf '%s\n' http://good.example/ http://ads.example/a http://good.example/bad \
        'HTTP://ADS.example:80/a' http://good.example/ https://track.example/ http://front.example >trace
}

test_a_list_blocks_urls_and_hosts_before_the_cache() {
    write_trace
    printf '\xef\xbb\xbf# mine\r\nAds.Example\r\n\r\nhttp://Good.Example/bad#x\r\n0.0.0.0 track.example\r\n' >list
    run splaycache replay trace --blocklist list --json
    expect_json '[.requests, .blocked, .hits, .misses] == [7, 4, 1, 2] and .blocklist.exact'
    run splaycache replay trace --blocklist <(cat list) --raw-urls --json
    expect_json '.blocked == 4'

    splaycache filter add filter --as-blocklist <list >/dev/null
    run splaycache replay trace --blocklist filter --json
    expect_json '.blocked == 4 and (.blocklist.exact | not)'
}

test_a_filter_of_plain_lines_blocks_and_says_that_it_is_probable() {
    write_trace
    splaycache filter reserve filter 0.0001 10 --seed 3 --counting
    splaycache filter add filter ads.example http://good.example/bad http://front.example >/dev/null
    run splaycache replay trace --blocklist filter --json
    expect_json '.blocked == 4'
    run splaycache replay trace --blocklist filter
    expect_in out probable
}

test_false_alarms_are_counted_and_block_nothing() {
    seq -f 'bad%g.example' 2000 >list
    seq -f 'http://good%g.example/' 20000 >trace
    run splaycache replay trace --blocklist list --json
    expect_json '.blocked == 0 and .blocklist.false_alarms > 300 and .blocklist.false_alarms < 500'
}

# shellcheck disable=SC2016
test_an_ad_blockers_list() {
    printf '%s\n' '[Adblock Plus 2.0]' '! Title' '||ads.example^' '||b.example^$script' '##.banner' \
        '@@||good.example^' '/banner/*' 'news.example##.ad' >rules
    printf 'http://%s.example/\n' ads cdn.ads roads b news >trace
    run splaycache replay trace --blocklist rules --json
    expect_json '.blocked == 2 and .blocklist.unused_rules == 5'
    expect_in err 'left out 5 of its rules'
}

test_what_is_not_a_blocklist_is_refused() {
    write_trace
    printf 'ok.example\n*.ads.example\n' >rules
    expect_refusal 1 "rules:2: wildcards" splaycache replay trace --blocklist rules
    expect_refusal 1 "standard input:2: wildcards" splaycache filter add f --as-blocklist <rules
    gzip -k rules
    expect_refusal 1 "uncompressed text" splaycache replay trace --blocklist rules.gz
    iconv -t UTF-16 rules >wide
    expect_refusal 1 "UTF-16" splaycache replay trace --blocklist wide
    expect_refusal 1 "missing: No such file" splaycache replay trace --blocklist missing
    splaycache iblt create table
    expect_refusal 1 "table: an IBLT file" splaycache replay trace --blocklist table
    splaycache filter add filter a >/dev/null
    head -c 5 filter >short
    expect_refusal 1 "short: truncated" splaycache replay trace --blocklist short
}

test_an_empty_list_earns_a_warning() {
    write_trace
    echo '# hosts' >list
    expect_refusal 0 "list: no entries" splaycache replay trace --blocklist list
}

test_adding_a_hosts_file_line_by_line_earns_a_hint() {
    expect_refusal 0 "--as-blocklist" splaycache filter add f <<<'0.0.0.0 ads.example'
}

run_tests
