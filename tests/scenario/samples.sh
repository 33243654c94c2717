#!/usr/bin/env bash
# Small traces that are easy to misread, most of them shaped as their makers' manuals describe.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

with_samples() {
    cp "$SC_SOURCE"/tests/fixtures/samples/* .
}

# gives CONDITION ARGUMENT...
gives() {
    run splaycache "${@:2}" --json
    expect_json "$1"
}

# Statuses
test_errors_and_ranges_are_not_stored() {
    with_samples
    gives '.hits == 0 and .requests == 9' replay statuses.log --capacity 1GB
}

test_every_status_on_request() {
    with_samples
    gives '.hits == 6' replay statuses.log --capacity 1GB --cache-status all
}

test_a_range_of_a_stored_object_is_a_hit() {
    with_samples
    printf 'url,status,size\n/v,200,900\n/v,206,2\n/w,200,200\n/v,200,900\n' >t.csv
    gives '.hits == 1 and .bytes_hit == 2' replay t.csv --capacity 1KB
}

test_a_proxys_own_407() {
    with_samples
    gives '.hits == 0' replay squid-407.log
}

test_no_response_keeps_the_size() {
    with_samples
    gives '.bytes_hit == 50000' replay envoy-status0.log
    gives '.bytes_hit == 50000' replay squid-000.log
    gives '.bytes_hit == 5200' replay haproxy-abort.log
}

test_a_har_is_played_by_a_browsers_rules() {
    with_samples
    splaycache replay small.har --browser chromium --events - >browser
    splaycache replay small.har --events - | cmp - browser
}

# Time. No two requests in a.log and b.log are within an hour of each other.
test_times_that_run_back() {
    with_samples
    cat a.log b.log >both.log
    gives '.hits == 0' replay both.log --ttl 1m
}

test_two_servers_logs() {
    with_samples
    gives '.hits == 0' replay a.log b.log --ttl 1m
}

test_times_that_run_back_on_a_pipe() {
    with_samples
    cat a.log b.log | gives '.hits == 0' replay - --ttl 1m
}

test_servers_named_like_rotations() {
    with_samples
    mkdir logs
    cp a.log logs/web-1
    cp b.log logs/web-2
    gives '.hits == 0' replay logs --ttl 1m
}

test_a_link_to_the_current_log() {
    with_samples
    mkdir logs
    cp a.log logs/
    ln -s a.log logs/access.log
    gives '.requests == 2' replay logs
}

test_a_folder_and_its_tar() {
    with_samples
    mkdir -p logs/.snapshot
    cp a.log logs/
    cp a.log logs/.snapshot/
    tar cf logs.tar logs
    gives '.requests == 2' replay logs.tar
}

test_windows_file_times() {
    with_samples
    gives '.span_seconds == 1800' describe msr.csv --url-column 5 --time-column 1
}

test_inactive_entries_leave() {
    with_samples
    printf 'time,url\n%s,/a\n%s,/a\n%s,/a\n%s,/a\n' 1700000000 1700000500 1700001000 1700001700 >t.csv
    gives '.hits == 2' replay t.csv --inactive 10m
}

test_kinds_of_miss_add_up() {
    with_samples
    gives '.misses == .expired + .expiry.first_time_misses + .expiry.capacity_misses' replay no-ttl.csv ttl.csv --capacity 1
}

# Every command agrees with replay.
expiring() { awk 'BEGIN { print "time,url,ttl"; for (i = 0; i < 100; i++) print 1700000000 + 10 * i ",/p" i % 5 ",20" }' >t.csv; }
test_convert_keeps_ttls() {
    with_samples
    expiring
    splaycache convert t.csv --anonymize -o u.csv
    gives '.hits == 0' replay u.csv
}

test_convert_keeps_statuses_and_sizes() {
    with_samples
    splaycache convert statuses.log -o u.csv
    gives '.hits == 0' replay u.csv
    splaycache convert observed.csv -o v.csv
    gives '.bytes_requested == 500 and .observed.hits == 1' replay v.csv
}

test_ignore_query_repeats() {
    with_samples
    printf '/a?x=1\n/a?y=2\n' >t.txt
    gives '.hits == 1' replay t.txt --ignore-query x --ignore-query y
}

# What the makers' manuals and sources say.
test_cloudflare_subrequests_are_no_visits() {
    with_samples
    gives '.requests == 2 and .hits == 0' replay cloudflare-worker.jsonl
}

test_cloudflare_sizes_are_bodies() {
    with_samples
    gives '.bytes_requested == 200' replay cloudflare.jsonl
}

test_ingress_services_are_apart() {
    with_samples
    gives '.hits == 0' replay ingress-two-services.log
}

test_haproxy_spells_http2_urls_whole() {
    with_samples
    gives '.requests == 2 and .hits == 1' replay haproxy-h2.log
    expect_equal "$(<err)" ""
}

test_a_twitter_miss_has_the_size_of_its_set() {
    with_samples
    gives '.hits == 0' replay twitter-miss.csv --capacity 5100B
}

test_metas_ranges() {
    with_samples
    gives '.hits == 1' replay meta-cdn.csv
}

test_metas_times_and_ttls() {
    with_samples
    gives '.hits == 0 and .expired == 1' replay meta-kv-ttl.csv
}

test_metas_op_count_after_the_first_rows() {
    with_samples
    gives '.requests == 1000' replay meta-kv-late-count.csv
}

test_wikimedias_queries() {
    with_samples
    gives '.hits == 0' replay wikimedia-2016.tsv
}

test_front_doors_uncached_answers() {
    with_samples
    gives '.observed | .hits == 1 and .requests == 3' replay azure-front-door.jsonl
}

test_squids_own_idea_of_a_hit() {
    with_samples
    gives '.observed.hits == 3' replay squid-refresh.log
}

# Fields.
four_urls() { gives '.distinct_urls == 4' describe "$1"; }
test_query_in_its_own_column() {
    with_samples
    gives '.distinct_urls == 4' describe query-column.csv
}

test_host_in_its_own_column() {
    with_samples
    gives '.distinct_urls == 4' describe host-column.csv
}

test_two_members_that_may_be_the_host() {
    with_samples
    four_urls host-member.jsonl
}

test_two_members_that_may_be_the_path() {
    with_samples
    four_urls vercel.jsonl
}

test_attribute_names_are_no_urls() {
    with_samples
    expect_refusal 1 --url-column splaycache describe otel.jsonl
}

test_bodies_in_a_zipped_har_are_no_requests() {
    with_samples
    gives '.requests == 3' describe playwright.har.zip
    expect_equal "$(<err)" ''
}

test_a_row_stands_for_op_count_requests() {
    with_samples
    gives '.requests == 9' describe op-count.csv
}

test_a_cdns_default_log() {
    with_samples
    gives '.requests == 4 and .distinct_urls == 2 and .has_sizes and .span_seconds == 3' describe cdn.log
}

run_tests
