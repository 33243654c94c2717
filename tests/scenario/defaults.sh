#!/usr/bin/env bash
# The answer with no flags: statuses, the order of time, and commands that agree with each other.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

figures='[.requests, .hits, .bytes_requested, .bytes_hit, .evictions, .uncacheable // 0]'
settings=('--capacity 20' '--capacity 90KB --policy s3fifo' '--capacity 30 --ttl 2m'
    '--capacity 40 --inactive 1m --policy arc' '--capacity 10 --then capacity=200KB,ttl=5m'
    '--capacity 15 --policy opt' '--capacity 20 --cache-status 200,404')

# traffic SEED COUNT: rows in order of time, no two in the same second, with every kind of status.
traffic() {
    awk -v seed="$1" -v count="$2" 'BEGIN {
        srand(seed)
        split("200 200 200 200 200 304 206 404 301 0", statuses)
        for (i = 0; i < count; i++) {
            page = int(rand() ^ 2 * 80)
            status = statuses[1 + int(rand() * 10)]
            printf "%d,/p%d,%d,%d,%d\n", time += 1 + int(rand() * 4), page, status,
                status == 200 ? 1000 + page * 97 + int(rand() * 1.1) : rand() * 300, page % 3 * 200
        }
    }'
}

table() {
    echo time,url,status,size,ttl
    cat
}

shuffled() {
    awk -v seed="$1" 'BEGIN { srand(seed) } { print rand(), $0 }' | sort | cut -d' ' -f2-
}

replayed() {
    splaycache replay "$@" --json | jq -c "$figures + [.expired, .origin_requests, .origin_bytes]"
}

test_shuffling_lines_or_splitting_a_file_changes_nothing() {
    local seed=0 setting options wanted part trace
    for setting in "${settings[@]}"; do
        read -ra options <<<"$setting"
        traffic $((++seed)) 3000 >rows
        table <rows >sorted.csv
        shuffled $seed <rows | table >shuffled.csv
        rm -rf parts && mkdir parts
        shuffled $seed <rows | split -n r/3 - parts/
        for part in parts/*; do table <"$part" >"$part.csv" && rm "$part"; done
        tar cf parts.tar parts
        wanted=$(replayed sorted.csv "${options[@]}")
        for trace in shuffled.csv parts parts.tar; do
            expect_equal "$(replayed $trace "${options[@]}")" "$wanted" "$trace $setting"
        done
        expect_equal "$(replayed parts/* "${options[@]}" --threads 1)" "$wanted" "files $setting"
        expect_equal "$(replayed <(cat shuffled.csv) "${options[@]}")" "$wanted" "pipe $setting"
        [[ $(replayed shuffled.csv "${options[@]}" --order file) != "$wanted" ]]
    done
}

test_replay_compare_events_and_a_converted_copy_agree() {
    local seed=10 setting options wanted
    for setting in "${settings[@]}"; do
        read -ra options <<<"$setting"
        [[ $setting == *--policy* ]] || options+=(--policy lru)
        seed=$((seed + 1))
        traffic $seed 3000 | shuffled $seed | table >trace.csv
        splaycache convert trace.csv -o copy.csv
        wanted=$(replayed trace.csv "${options[@]}")
        expect_equal "$(replayed copy.csv "${options[@]}")" "$wanted" "copy $setting"
        expect_equal "$(replayed trace.csv "${options[@]}" --events events)" "$wanted" "$setting"
        run splaycache compare trace.csv "${options[@]}" --json
        expect_json ".results[0] | $figures == ${wanted}[:6] and .origin_bytes == ${wanted}[8]"
    done
}

# Many rows have been written by the time that the last line shows the file to be out of order.
test_events_start_over_when_a_late_line_comes() {
    traffic 3 200000 >rows
    table <rows >sorted.csv
    { tail -n +2 rows && head -n 1 rows; } | table >late.csv
    splaycache replay sorted.csv --events - >wanted
    cut -d, -f2 wanted | tail -n +2 | cmp - <(cut -d, -f2 rows)
    splaycache replay late.csv --events events >out
    cmp events wanted
    splaycache replay late.csv --events - | cmp - wanted
}

# An LRU of three entries, written from the manual's rules alone.
test_statuses_and_inactivity_follow_the_manual() {
    traffic 1 5000 | awk -F, -v OFS=, '{ $2 = "/p" substr($2, 3) % 6; $5 = 0; print }' | table >trace.csv
    local wanted
    wanted=$(awk -F, 'NR > 1 {
        whole = $3 == 200 || $3 == 304
        if (!whole && $3 != 206) { uncacheable++; next }
        if ($2 in used && $1 >= used[$2] + 20) { delete used[$2]; count-- }
        if ($2 in used) { hits++; used[$2] = $1; next }
        if (!whole) next
        if (count++ == 3) {
            oldest = ""
            for (url in used) if (oldest == "" || used[url] < used[oldest]) oldest = url
            delete used[oldest]; count--
        }
        used[$2] = $1
    } END { print "[" hits "," uncacheable "]" }' trace.csv)
    run splaycache replay trace.csv --capacity 3 --inactive 20s --json
    expect_json "[.hits, .uncacheable] == $wanted"
    expect_json '.misses == .expired + .uncacheable + .expiry.first_time_misses + .expiry.capacity_misses'
    expect_json '.misses == .filter.negatives + .filter.false_positives + .unusable + .bypassed'
}

test_ranges_make_no_capacity_misses() {
    printf '%s\n' time,url,status 1,/film,206 2,/film,206 3,/film,200 4,/film,206 >trace.csv
    run splaycache replay trace.csv --ttl 1h --json
    expect_json '[.hits, .expiry.first_time_misses, .expiry.capacity_misses] == [1, 3, 0]'
    printf '%s\n' 5000,/film,206 5001,/film,206 5002,/film,200 >>trace.csv
    run splaycache replay trace.csv --ttl 1h --json
    expect_json '[.expired, .expiry.first_time_misses, .expiry.capacity_misses] == [3, 3, 0]'
}

test_a_long_file_is_sorted_through_a_temporary_file() {
    awk 'BEGIN { print "time,url"; for (i = 0; i < 400000; i++) print i * 7919 % 100003 ",/" i }' >trace.csv
    tail -n +2 trace.csv | LC_ALL=C sort -s -t, -k1,1n | cut -d, -f2 >wanted
    splaycache convert trace.csv --to urls | cmp - wanted
    expect_refusal 1 'set TMPDIR' env TMPDIR=missing splaycache replay trace.csv
    # A file that is in order needs none.
    splaycache convert trace.csv -o sorted.csv
    TMPDIR=missing splaycache replay sorted.csv
}

test_a_pipe_is_sorted_within_a_window() {
    awk 'BEGIN { print "time,url"; for (i = 0; i < 400000; i++) print i + i % 7 * 500 ",/" i % 900 }' >near.csv
    expect_equal "$(replayed <(cat near.csv) --ttl 15m)" "$(replayed near.csv --ttl 15m)"
    { cat near.csv && echo 5,/late; } >far.csv
    expect_refusal 1 'too far out of order' splaycache replay <(cat far.csv) --ttl 15m
    run splaycache replay <(cat far.csv)
    expect_status 0
    expect_in err 'played late'
}

test_a_research_trace_keeps_its_order() {
    printf '%s\n' '30 a 1' '10 b 1' '40 c 1' >trace
    expect_equal "$(splaycache convert trace --format webcachesim | paste -sd ' ')" \
        'time,client,url,size 30,,a,1 30,,b,1 40,,c,1'
}

test_a_file_counts_once_through_links() {
    mkdir logs
    traffic 1 10 | table >logs/a.csv
    ln -s a.csv logs/current.csv
    ln logs/a.csv logs/hard.csv
    tar cf logs.tar logs
    local paths
    for paths in logs logs.tar 'logs/*' 'logs logs/a.csv'; do
        # shellcheck disable=SC2086
        run splaycache describe $paths --json
        expect_json '.requests == 10'
    done
    run splaycache describe logs/a.csv logs/a.csv --json
    expect_json '.requests == 20'
}

test_a_har_gets_a_browsers_rules_however_it_comes() {
    local har=$SC_SOURCE/data/demo.har wanted
    wanted=$(replayed "$har" --browser chromium)
    mkdir recording
    cp "$har" recording/
    echo '{"url": "/in/a/body", "time": 5}' >recording/body.json
    zip -qr recording.zip recording/demo.har
    mkfifo named
    cat "$har" >named &
    expect_equal "$(replayed named)" "$wanted"
    expect_equal "$(replayed "$har")" "$wanted"
    expect_equal "$({ sleep 0.5 && gzip <"$har"; } | replayed -)" "$wanted"
    expect_equal "$(replayed - <"$har")" "$wanted"
    expect_equal "$(replayed recording)" "$wanted"
    expect_equal "$(replayed recording.zip)" "$wanted"
    [[ $(replayed "$har" --browser none) != "$wanted" ]]
}

test_an_archive_is_unpacked_within_a_limit() {
    mkdir logs
    traffic 1 10 | table >logs/a.csv
    truncate -s 400M logs/disk.img
    tar c logs | gzip -1 >logs.tgz
    # The large member is no trace, so it takes no room.
    (ulimit -f 10000 && splaycache describe logs.tgz)
    { echo time,url && head -c 400M < <(yes 5,/a); } >logs/disk.img
    tar c logs | zstd -q >logs.tar.zst
    expect_refusal 1 'unpack it yourself' splaycache describe logs.tar.zst
}

test_real_logs_give_the_hits_of_a_separate_implementation() {
    need_shared
    local file options requests hits rows=0
    while IFS=$'\t' read -r file options requests hits; do
        # shellcheck disable=SC2086
        run splaycache replay "$SC_SHARED/formats/$file" $options --json
        expect_json "[.requests, .hits] == [$requests, $hits]"
        rows=$((rows + 1))
    done < <(tail -n +2 "$SC_SHARED/formats/defaults.tsv")
    ((rows > 0))
}

test_no_output_goes_where_the_run_reads() {
    mkdir -p logs/old elsewhere
    traffic 1 10 | table >logs/old/a.csv
    cp logs/old/a.csv elsewhere/b.csv
    ln -s ../elsewhere/b.csv logs/b.csv
    ln -s logs link
    local path
    for path in logs/old/a.csv logs/new.csv link/old/new.csv elsewhere/b.csv; do
        expect_refusal 2 'whose files are the input' splaycache replay logs --events $path
        expect_refusal 2 'whose files are the input' splaycache convert logs/ -o $path
    done
    expect_refusal 2 'whose files are the input' bash -c 'splaycache convert logs >logs/all.csv'
    cmp logs/old/a.csv elsewhere/b.csv
    splaycache convert logs -o logs.csv
    expect_refusal 2 'would both write' splaycache replay logs.csv --events e --digest ./e
    echo 'print(1)' >mine.py
    expect_refusal 2 'also an input' splaycache compare logs.csv --policy 'lru,exec:python3 mine.py' -o mine.py
    expect_refusal 2 'also an input' splaycache replay logs.csv --policy 'exec:python3 mine.py' --events mine.py
}

test_anonymize_rounds_sizes_and_starts_at_zero() {
    printf '%s\n' time,url,size 1700000060.25,/a,99 1700000000.25,/a,48213 1700000061,/b,995 >trace.csv
    expect_equal "$(splaycache convert trace.csv --anonymize | paste -sd ' ')" \
        'time,client,url,size 0,,url1,48000 60,,url1,99 60.750,,url2,1000'
    splaycache convert trace.csv --anonymize --exact-sizes | grep -x 0,,url1,48213
}

# As python3 -m http.server writes it.
test_a_log_with_no_sizes_has_no_capacity_in_bytes() {
    printf '::1 - - [31/Dec/2026 06:02:48] "GET %s HTTP/1.1" %s -\n' / 200 /favicon.ico 404 / 200 >py.log
    expect_refusal 1 'the trace has no sizes' splaycache replay py.log --capacity 100B
}

test_convert_says_what_is_lost() {
    traffic 1 50 | table >trace.csv
    run splaycache convert trace.csv -o trace.oracleGeneral
    expect_in err 'statuses (so errors and ranges will count as whole objects), TTLs'
    run splaycache convert trace.csv -o copy.csv
    expect_equal "$(<err)" ''
}

test_an_option_with_no_effect_is_warned_of() {
    seq 9 >list
    local options
    for options in '--filter none --hashes 3' '--filter-cells 99 --fp-rate 5%' --no-partition \
        '--cache-status all' '--digest-cells 99'; do
        # shellcheck disable=SC2086
        run splaycache replay list $options
        expect_in err 'has no effect here'
    done
}

run_tests
