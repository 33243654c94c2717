#!/usr/bin/env bash
# The figures that compare finds, and its tables.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# column NAME: from the CSV in ./out, as "9 10".
column() {
    expect_status 0
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        { print $at[name] }' out | paste -sd' '
}

write_anomaly() {
    printf '%s\n' 1 2 3 4 1 2 5 1 2 3 4 5 >anomaly
}

write_visits() {
    splaycache generate browse --requests 3000 --seed 4 >visits.csv
}

# Each row of the last run's JSON has the figures that `replay ARGUMENT...` finds.
expect_replays() {
    local figures='[.policy, .capacity, .requests, .hits, .misses, .revalidated, .blocked,
        .evictions, .bytes_requested, .bytes_hit, .hit_ratio]' policy capacity

    expect_json '.results | length > 1'
    jq -r '.results[] | "\(.policy) \(.capacity)\(if .capacity_unit == "bytes" then "B" else "" end)"' out |
        while read -r policy capacity; do
            splaycache replay "$@" --policy "$policy" --capacity "$capacity" --json
        done | jq -c "$figures" >replayed
    jq -c ".results[] | $figures" out | diff replayed -
}

test_reference_misses() {
    need_shared
    local table=$SC_SHARED/traces/expected.tsv trace policy checked=0

    while read -r trace policy; do
        grep "^$trace"$'\t'"$policy"$'\t' "$table" >rows
        run splaycache compare "$SC_SHARED/traces/$trace" --policy "$policy" --csv \
            --capacity "$(cut -f3 rows | paste -sd,)"
        column misses | tr ' ' '\n' | paste rows - >both
        awk '($6 - $4) ^ 2 > ($4 * $5 / 100) ^ 2 { print; bad = 1 } END { exit bad }' both
        checked=$((checked + $(wc -l <both)))
    done < <(tail -n +2 "$table" | cut -f1,2 | sort -u)
    expect_equal "$checked" "$(tail -n +2 "$table" | wc -l)" 'rows checked'
}

test_reference_misses_for_each_client() {
    need_shared
    run splaycache compare "$SC_SHARED/traces/bu-1995.csv.xz" --per-client --policy lru \
        --capacity 16,100 --csv
    expect_equal "$(column misses)" '24942 16791'
}

test_beladys_anomaly() {
    write_anomaly
    run splaycache compare anomaly --policy fifo,lru,opt --capacity 3,4 --csv
    expect_equal "$(column misses)" '9 10 10 8 7 6'
    expect_in out 'policy,capacity,requests,hits,misses,hit_ratio,'
}

test_every_policy_equals_replay() {
    write_visits
    run splaycache compare visits.csv --policy all,s3fifo:small=0.3 --capacity 2,90,400KB --seed 7 --json
    expect_replays visits.csv --seed 7
}

test_every_policy_equals_replay_for_each_client() {
    write_visits
    run splaycache compare visits.csv --per-client --capacity 9 --json
    expect_replays visits.csv --per-client
}

test_every_policy_equals_replay_in_a_browser() {
    run splaycache compare "$SC_SOURCE/data/demo.har" --browser chromium --capacity 40KB --json
    expect_json 'any(.results[]; .revalidated > 0 and .network_requests > .misses)'
    expect_replays "$SC_SOURCE/data/demo.har" --browser chromium
}

test_admission_and_a_blocklist_equal_replay() {
    write_visits
    sed -n '2,40p' visits.csv | cut -d, -f3 >blocked
    local settings=(--admit second-visit --blocklist blocked)

    run splaycache compare visits.csv --policy lru,arc,opt --capacity 50 --json "${settings[@]}"
    expect_json '.results[0].blocked > 0 and .results[2].optimality == "heuristic"'
    expect_replays visits.csv "${settings[@]}"
}

test_threads_change_nothing() {
    write_visits
    local threads
    for threads in 1 2 3 64; do
        splaycache compare visits.csv --capacity 5,100,1MB --threads $threads --json >$threads.json
        cmp 1.json $threads.json
    done
}

test_nothing_beats_opt_on_any_model() {
    local model
    for model in browse zipf loop scan; do
        splaycache generate $model --requests 1500 --urls 200 >trace.csv
        run splaycache compare trace.csv --capacity 1..3,20,150 --json
        expect_json '.results | group_by(.capacity)
            | all(map(select(.policy == "opt"))[0].hits == (map(.hits) | max))'
    done
}

test_defaults_suit_the_trace() {
    seq 900 | cat - <(seq 900) >loop
    run splaycache compare loop --json
    expect_json '[.results[].capacity] | unique == [2, 5, 10, 20, 50, 100, 200, 500]'
    jq -r '.results[].policy' out | uniq | paste -sd, | sed 's/,/, /g' >policies
    expect_refusal 2 "choose from $(cat policies), or" splaycache replay loop --policy none

    write_anomaly
    run splaycache compare anomaly --policy lru --csv
    expect_equal "$(column capacity)" '1 2 3 4 5'
}

test_defaults_suit_the_busiest_client() {
    printf '%s\n' client,url a,/1 a,/2 a,/3 b,/4 b,/5 c,/6 >log.csv
    run splaycache compare log.csv --per-client --policy lru --csv
    expect_equal "$(column capacity)" '1 2 3'
}

test_defaults_include_a_browsers_own_cache() {
    local har=$SC_SOURCE/data/demo.har own
    own=$(splaycache replay "$har" --browser chromium --json | jq -c '{policy, capacity, hits}')
    run splaycache compare "$har" --json
    expect_json "any(.results[]; {policy, capacity, hits} == $own)"
}

# Two days of hourly rounds over ten pages of 1,000 bytes, and one download of 1 MB.
write_downloads() {
    awk 'BEGIN {
        print "time,url,size"
        for (hour = 0; hour <= 48; hour++)
            for (page = 0; page < 10; page++) {
                print 1700000000 + 3600 * hour ",/pages/" page ",1000"
                if (hour == 24 && page == 0) print 1700000000 + 3600 * hour ",/files/big,1000000"
            }
    }' >log.csv
}

test_the_answer_comes_first() {
    write_downloads
    run splaycache compare log.csv --policy lru --json
    expect_json '.answer | .capacity == 10000 and .capacity_unit == "bytes" and .origin_requests == 11
        and .origin_requests_per_day == 5.5 and .origin_bytes_per_day == 505000
        and .costliest_urls[0] == {url: "/files/big", origin_requests: 1, origin_bytes: 1000000}
        and [.costliest_paths[] | [.path, .origin_requests]] == [["/files/", 1], ["/pages/", 10]]'
    splaycache compare log.csv >out
    sed -n 3p out | grep -q '^Little is gained past 10 KB'
    expect_in out 'requests saved  origin requests  bytes saved  origin bytes'
    expect_in out 'Byte hit ratio by capacity in bytes'
}

test_admission_by_size_is_tried_where_a_few_objects_are_huge() {
    awk 'BEGIN {
        print "url,size"
        for (i = 0; i < 4000; i++) print "/" i % 200 ",1000" (i % 400 ? "" : "\n/huge" i ",950000")
    }' >log.csv
    run splaycache compare log.csv --policy lru --json
    expect_json '[.results[] | select(.capacity == 1000000) | [.admit, .hits]] | .[1] == ["size:10KB", 3800]
        and .[0][1] < 2500'
    splaycache compare log.csv --policy lru >out
    expect_in out 'At 1 MB, --admit size:10KB lifts'
    run splaycache compare log.csv --policy lru --admit all --json
    expect_json 'all(.results[]; .admit == "all")'
}

# The first tier of one entry never hits, and the second does once it holds the loop.
test_a_later_tiers_size_can_be_swept() {
    seq 10 | cat - <(seq 10) >loop
    run splaycache compare loop --capacity 1 --then policy=fifo --then-capacity 9,10 --csv
    expect_equal "$(column then_capacity), $(column origin_requests)" '9 10, 20 10'
    splaycache compare loop --capacity 1 --then-capacity 9,10 >out
    expect_in out 'by capacity of the last tier in entries'
    expect_in out '100.00%  50.00%'
    splaycache compare --each --jobs jobs loop loop --capacity 1 --then-capacity 9,10 >out
    sh jobs/jobs.txt
    splaycache compare --each loop loop --capacity 1 --then-capacity 9,10 | diff - <(splaycache merge jobs)
    expect_refusal 2 --then-capacity splaycache compare loop --then-capacity 10%
}

test_lists() {
    seq 200 >trace
    run splaycache compare - --policy LRU --capacity '10%, 2..4,3' --capacity 1e2 --csv <trace
    expect_equal "$(column capacity)" '20 2 3 4 100'
    expect_equal "$(column capacity_share)" '0.1 0.0 0.0 0.0 0.0'
}

test_the_table_ranks_and_marks_the_best() {
    write_anomaly
    splaycache compare anomaly --policy fifo,lru,opt --capacity 4,3,5 >out
    diff - <(head -n 7 out) <<'END'
anomaly: 12 requests, 5 distinct URLs

Hit ratio by capacity in entries (* is the best)
policy       3       4       5
opt     41.67%  50.00%  58.33%
lru     16.67%  33.33%* 58.33%
fifo    25.00%* 16.67%  58.33%
END
    expect_in out '* opt   o lru   x fifo'
    splaycache compare anomaly --policy opt,opt-size,lru --capacity 3,4 >out
    expect_equal "$(grep -o '\* opt' out | wc -l)" 1 'lines with stars'
    splaycache compare anomaly --policy fifo,lru --capacity 3,4 --metric miss-ratio >out
    expect_in out 'fifo    75.00%* 83.33%'
}

test_the_terminal_plot_is_ascii_in_an_ascii_locale() {
    write_anomaly
    LC_ALL=C splaycache compare anomaly >out
    expect_in out '0% |*'
    expect_equal "$(LC_ALL=C tr -d '\n -~' <out)" ''
}

test_opt_in_bytes_is_a_heuristic() {
    write_visits
    run splaycache compare visits.csv --policy opt,lru --capacity 50,1MB --json
    expect_json '[.results[].optimality] == ["optimal", "heuristic", "", ""]'
    splaycache compare visits.csv --policy opt,lru --capacity 1MB >out
    expect_in out 'opt (heuristic)'
}

# With no repeats the counting filter always holds 500 URLs, so the textbook gives the rate.
test_a_sweep_of_the_filter_follows_the_textbook() {
    seq 40000 >scan
    run splaycache compare scan --capacity 500 --filter-cells 2000,4000 --hashes 1..3 --json
    # shellcheck disable=SC2016
    expect_json '.results | length == 6 and all(
        pow(1 - (-.hashes * 500 / .cells | exp); .hashes) as $rate
        | (.fp_rate / $rate - 1 | fabs) < 0.1 and (.predicted_fp_rate / $rate - 1 | fabs) < 0.02)'
    splaycache compare scan --capacity 500 --hashes 1..3 >out
    expect_in out 'measured  predicted'
    expect_in out 'Markers are measured; lines are predicted.'
}

test_a_sweep_of_the_filter_equals_replay() {
    write_visits
    local figures='[.cells, .hashes, .negatives, .false_positives, .stale_positives, .collisions,
        .predicted_fp_rate]' kind hash
    run splaycache compare visits.csv --capacity 60 --filter counting,bloom,none \
        --hash murmur3,fnv-murmur --fp-rate 5% --json
    expect_json '.results | length == 5 and (map(.hits) | unique | length == 1)'
    for kind in counting bloom; do
        for hash in murmur3 fnv-murmur; do
            splaycache replay visits.csv --capacity 60 --filter $kind --hash $hash --fp-rate 5% --json
        done
    done | jq -c ".filter | $figures" >replayed
    jq -c ".results[:4][] | $figures" out | diff replayed -
}

test_refusals() {
    write_anomaly
    local compare=(splaycache compare anomaly)
    expect_refusal 2 'no policy "lur"; choose from lru' "${compare[@]}" --policy lru,lur
    expect_refusal 2 's3fifo has no parameter "smal"' "${compare[@]}" --policy s3fifo:smal=0.2
    expect_refusal 2 'a value is missing' "${compare[@]}" --capacity 1,,2
    expect_refusal 2 'write a thousand as 1000' "${compare[@]}" --capacity 1,000
    expect_refusal 2 'not a rising range' "${compare[@]}" --capacity 8..1
    expect_refusal 2 'limit of 10,000 values' "${compare[@]}" --capacity 1..99999999999
    expect_refusal 2 'limit of 10,000 runs' "${compare[@]}" --capacity 1..1000
    expect_refusal 2 'only one of --csv and --json' "${compare[@]}" --csv --json
    expect_refusal 1 'size' "${compare[@]}" --capacity 3,1MB
    expect_refusal 1 'has no sizes' "${compare[@]}" --metric byte-hit-ratio
    expect_refusal 1 'client' "${compare[@]}" --per-client
    expect_refusal 1 'absent' splaycache compare absent
    expect_equal "$(cat out)" ''
}

run_tests
