#!/usr/bin/env bash
# Each stated limit, just under and just over, with bounded memory and time.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

MiB=1048576

# bounded MEGABYTES COMMAND...
bounded() (
    sanitized || ulimit -v $(($1 * 1024))
    exec timeout 60 "${@:2}"
)

letters() {
    head -c "$1" /dev/zero | tr '\0' x
}

# har URL [EXTRA MEMBERS OF CONTENT on standard input]
har() {
    printf '{"log": {"entries": [{"startedDateTime": "2025-01-01T00:00:00Z", "request": '
    printf '{"method": "GET", "url": "%s"}, "response": {"status": 200, "content": {"size": 1' "$1"
    cat
    printf '}}}]}}'
}

expect_one_request() {
    run bounded 1000 splaycache replay "$1" --json
    expect_json '.requests == 1 and .skipped.total == 0'
}

expect_limit() {
    expect_refusal 1 "$1" bounded 1000 splaycache replay "$2"
}

test_line() {
    { printf /; letters $((2 * MiB - 1)); echo; } >under
    { printf /; letters $((2 * MiB)); echo; } >over
    expect_one_request under
    expect_limit '2 MiB' over
}

test_endless_line_is_refused_at_once() {
    expect_refusal 1 '2 MiB' bounded 500 splaycache replay - < <(tr '\0' x </dev/zero)
}

test_json_string() {
    har "http://a/$(letters $((2 * MiB - 9)))" </dev/null >under
    har "http://a/$(letters $((2 * MiB - 8)))" </dev/null >over
    expect_one_request under
    expect_limit '2 MiB' over
}

test_har_body() {
    expect_one_request <({ printf ', "text": "'; letters $((128 * MiB)); printf '"'; } | har http://a/)
    expect_limit '128 MiB' <({ printf ', "text": "'; letters $((128 * MiB + 1)); printf '"'; } | har http://a/)
    expect_limit '128 MiB' <({ printf ', "text": "'; tr '\0' x </dev/zero; } | har http://a/)
}

# nested DEPTH: a HAR whose content, at level 6, holds arrays down to DEPTH.
nested() {
    { printf ', "x": '; letters $(($1 - 6)) | tr x '['; letters $(($1 - 6)) | tr x ']'; } | har http://a/
}

test_json_depth() {
    nested 128 >under
    nested 129 >over
    expect_one_request under
    expect_limit 128 over
}

test_filter_cells() {
    echo a >trace
    expect_refusal 2 1,099,511,627,776 splaycache replay trace --filter-cells $((2 ** 40 + 1))
    expect_refusal 1 'not enough memory' bounded 500 splaycache replay trace --filter-cells $((2 ** 40))
    run bounded 2000 splaycache replay trace --filter bloom --filter-cells $((2 ** 32 + 1)) --json
    expect_json '.filter.cells == 4294967297'
}

test_capacity() {
    echo a >trace
    run bounded 500 splaycache replay trace --capacity 1000000000 --filter none --json
    expect_json '.misses == 1'
    expect_refusal 2 1,000,000,000 splaycache replay trace --capacity 1000000001 --filter none
}

test_counters_of_64_bits() {
    printf '%s\n' url,size /a,$((2 ** 62)) /a,$((2 ** 62)) /a,$((2 ** 62)) >under
    { cat under; echo /a,$((2 ** 62)); } >over
    run splaycache replay under --json
    expect_in out '"bytes_requested": 13835058055282163712,'
    expect_limit '64 bits' over
}

test_running_out_of_memory_is_a_message() {
    ! sanitized || skip "the sanitizers need unlimited address space"
    expect_refusal 1 'not enough memory' bounded 300 splaycache replay - < <(seq 100000000)
}

test_memory_does_not_follow_requests() {
    run bounded 300 splaycache replay - --index hash --json < <(yes $'/a\n/b' | head -n 8000000)
    expect_json '.hits == 7999998'
}

test_idle_clients_cost_little() {
    { echo client,url; seq 100000 | sed 's|$|,/a|'; } >trace
    run bounded 600 splaycache replay trace --per-client --capacity 100000 --admit second-visit --json
    expect_json '.clients == 100000 and .misses == 100000'
}

run_tests
