#!/usr/bin/env bash
# Run by `make check-threads`, on programs built with ThreadSanitizer: a race makes them fail.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

export TSAN_OPTIONS=halt_on_error=1

test_the_librarys_adds_and_lookups_do_not_race() {
    run "$SC_BUILD/unit"
    expect_status 0
    expect_in out "ok 1"
    expect_not_in out "not ok"
}

test_filter_add_does_not_race() {
    local kind
    for kind in --nonscaling --counting --expansion=3; do
        splaycache filter reserve "f$kind" 0.01 "$([[ $kind == --nonscaling ]] && echo 60000 || echo 5000)" "$kind"
        seq 60000 | splaycache filter add "f$kind" --threads 4 >out
        expect_equal "$(seq 60000 | splaycache filter exists "f$kind" | grep -c 1)" 60000
    done
}

# Automake's TAP driver is not here to turn a "not ok" into a failure.
run_tests | awk '{ print } /^not ok/ { failed = 1 } END { exit failed }'
