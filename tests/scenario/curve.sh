#!/usr/bin/env bash
# LRU at every capacity.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# The repeats lie 1, 2, 3, 4 and 4 entries down, or 100, 300, 700, 1500 and 1500 bytes.
write_trace() {
    printf '%s\n' url,size a,100 a,100 b,200 a,100 c,400 b,200 d,800 a,100 c,400 e,5 >trace.csv
}

# columns LIST: those fields of ./out, on one line.
columns() {
    tail -n +2 out | cut -d, -f"$1" | paste -sd' '
}

test_csv_has_every_capacity() {
    write_trace
    run splaycache curve - --csv <trace.csv
    expect_in out policy,capacity,requests,hits,misses,hit_ratio,
    expect_equal "$(columns 2,4,6)" '1,1,0.1 2,2,0.2 3,3,0.3 4,5,0.5 5,5,0.5'
    run splaycache curve trace.csv --bytes --csv
    # The hits fall at 200 and at 500 bytes, where b and c come to fit beside fewer others.
    expect_equal "$(columns 2,4,11 | grep -o ' 100,.*')" \
        ' 100,3,true 150,3,true 200,1,true 300,4,true 500,2,true 700,5,true'
}

test_a_long_csv_has_the_same_figures() {
    { seq 60000 && seq 60000 -1 1; } >trace
    splaycache curve trace --csv >out
    awk -F, 'NR > 1 && ($4 != $2 || ($6 - $2 / 120000) ^ 2 > 1e-30) { exit 1 }
        END { exit NR != 60001 }' out
}

test_capacities_may_be_entries_bytes_or_shares() {
    write_trace
    run splaycache curve - --capacity 3,1.5KB,40%,1000000 --csv <trace.csv
    expect_equal "$(columns 2,4,7)" '3,3,entries 1500,5,bytes 2,2,entries 1000000,5,entries'
}

test_reference_misses() {
    need_shared
    local trace
    for trace in bu-1995.csv.xz web07.txt.xz web12.txt.xz; do
        grep "^$trace"$'\tlru\t' "$SC_SHARED/traces/expected.tsv" >expected
        run splaycache curve "$SC_SHARED/traces/$trace" --csv \
            --capacity "$(cut -f3 expected | paste -sd,)"
        expect_equal "$(columns 5)" "$(cut -f4 expected | paste -sd' ')" "$trace"
    done
}

test_target_is_the_smallest_capacity_that_reaches_it() {
    write_trace
    run splaycache curve trace.csv --target 30% --json
    expect_json '.target | .reached and .capacity == 3'
    run splaycache curve trace.csv --target 0.31 --csv
    expect_equal "$(columns 2,4)" 4,5
    run splaycache curve trace.csv --target 50% --bytes
    expect_in out 'reaches 50% is 700 B' # d does not fit, and so evicts nothing
}

test_target_is_not_missed_by_rounding() {
    { seq 93 && seq 93 -1 87; } >trace
    run splaycache curve trace --target 7% --json
    expect_json '.target.capacity == 7'
}

test_target_out_of_reach() {
    write_trace
    run splaycache curve trace.csv --target 51%
    expect_status 0
    expect_in out 'No capacity reaches 51%'
    expect_in out 'the most is 50.00%'
    run splaycache curve trace.csv --target 51% --json
    expect_json '(.target | .reached == false and .capacity == null) and .best.capacity == 4'
}

# Ten small objects take 10,500 bytes. From 14,000 bytes up, each large one empties the cache.
test_a_target_that_only_a_narrow_range_reaches() {
    awk 'BEGIN { print "url,size"; for (i = 0; i < 200; i++) print "/s" i % 10 ",1050\n/l" i "," 14000 + i }' >trace.csv
    run splaycache curve trace.csv --bytes --target 40% --json
    expect_json '.target | .capacity == 10500 and .exact'
}

# /big is 90% of each round's bytes, and hits in 9 rounds of 10 once both objects fit.
test_a_target_for_bytes() {
    awk 'BEGIN { print "url,size"; for (i = 0; i < 10; i++) print "/big,900\n/small,100" }' >trace.csv
    run splaycache curve trace.csv --byte-target 50% --json
    expect_json '.target | .byte_hit_ratio == 0.5 and .capacity == 1000 and .capacity_unit == "bytes"'
    run splaycache curve trace.csv --bytes --target 40% --json
    expect_json '.target.capacity == 100'
    expect_refusal 2 'only one of' splaycache curve trace.csv --target 1% --byte-target 1%
}

test_expiry_on_a_pipe() {
    awk 'BEGIN { print "time,url"; for (i = 0; i < 100; i++) print 1700000000 + 10 * i ",/p" i % 5 }' >trace.csv
    run splaycache curve - --ttl 100s --capacity 4,5 --json <trace.csv
    expect_json '[.results[].hits] == [0, 50] and .best.capacity == 5'
    run splaycache curve - --inactive 50s --json <trace.csv
    expect_json '.best.hits == 0'
}

test_a_har_follows_a_browsers_rules() {
    local har=$SC_SOURCE/data/demo.har rules
    for rules in chromium none; do
        run splaycache curve "$har" --browser $rules --capacity 20,300KB --json
        expect_json "[.results[].hits] == $(for capacity in 20 300KB; do
            splaycache replay "$har" --browser $rules --policy lru --capacity $capacity --json
        done | jq -sc 'map(.hits)')"
    done
}

test_a_trace_without_repeats() {
    printf 'url,size\na,0\n' >trace.csv
    local unit
    for unit in --raw-urls --bytes; do
        run splaycache curve trace.csv "$unit" --target 0 --json --plot curve.svg
        expect_json '.results[0].hits == 0 and .target.capacity == 1'
        run splaycache curve trace.csv "$unit"
        expect_in out 0.00%
    done
}

test_plot() {
    write_trace
    splaycache curve trace.csv --plot curve.png >out
    expect_in curve.png PNG
    expect_in out '10 requests'
    splaycache curve trace.csv --plot - >out
    expect_equal "$(head -c 5 out)" '<svg '
}

test_refusals() {
    seq 3 >urls.svg
    expect_refusal 2 'write it as 90%' splaycache curve urls.svg --target 90
    expect_refusal 2 --capacity splaycache curve urls.svg --capacity 0
    expect_refusal 2 'only one of' splaycache curve urls.svg --csv --json
    run splaycache curve urls.svg --bytes
    [[ $status != 0 ]]
    expect_in err size
    run splaycache curve urls.svg --plot urls.svg
    [[ $status != 0 && $(<urls.svg) == $'1\n2\n3' ]]
}

run_tests
