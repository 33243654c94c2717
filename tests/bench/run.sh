#!/usr/bin/env bash
# `make bench`: one table of speed and memory, beside libCacheSim's cachesim and distUtil when they
# are on PATH. BENCH="replay curve" picks parts, and RUNS=1 shortens each. It writes about 3 GB
# under TMPDIR, and the peer's sweep takes about 11 GB of memory.
set -euo pipefail

build=$(cd "${SC_BUILD:-$(dirname "$0")/../../build}" && pwd)
export PATH=$build:$build/tests/bench:$PATH LC_ALL=C
runs=${RUNS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

peer_csv=(-t 'time-col=1,obj-id-col=2,obj-size-col=3,delimiter=,,has-header=true')

# measure INPUT COMMAND...: sets wall and cpu (seconds) and peak (MB) from the fastest run.
measure() {
    local run
    for ((run = 0; run < runs; run++)); do
        cat "$1" >/dev/null # into the page cache
        /usr/bin/time -f '%e %U %S %M' -a -o timings "${@:2}" >out 2>err </dev/null || {
            echo "failed: ${*:2}: $(tail -n 3 err)" >&2
            exit 1
        }
    done
    read -r wall cpu peak < <(sort -n timings |
        awk 'NR == 1 { printf "%.2f %.2f %.0f\n", $1, $2 + $3, $4 * 1024 / 1e6 }')
    rm timings
}

calc() {
    awk "BEGIN { printf \"$1\", ($2) }"
}

# row NAME OURS PEAK PEER PEER_PEAK RATIO
row() {
    printf '%-56s %10s %7s %9s %9s %7s\n' "$1" "$2" "${3:+$3 MB}" "${4:-}" "${5:+$5 MB}" "${6:-}" |
        sed 's/ *$//'
}

# versus NAME INPUT PEER_COMMAND...: a row for what was just measured, beside the peer.
versus() {
    local ours=$wall our_peak=$peak
    mv out ours
    if command -v "$3" >/dev/null; then
        measure "${@:2}"
        row "$1" "$ours s" "$our_peak" "$wall s" "$peak" "$(calc %.1fx "$wall / $ours")"
    else
        row "$1" "$ours s" "$our_peak"
    fi
}

# A ratio means nothing unless both did the same job.
check_same_miss_ratio() {
    [[ -f out ]] || return 0
    local ours theirs
    ours=$(awk '$1 == "\"hit_ratio\":" { print 1 - $2 }' ours)
    theirs=$(sed -n 's/.* req, miss ratio \([0-9.]*\).*/\1/p' out | tail -n 1)
    [[ $(calc %d "($ours - $theirs) ^ 2 < 1e-8") == 1 ]] ||
        echo "  but the miss ratios differ: $ours and $theirs"
}

# zipf FILE REQUESTS
zipf() {
    [[ -f $1 ]] || splaycache generate zipf --requests "$2" --urls 1000000 --alpha 0.9 -o "$1"
}

replay_versus_peer() {
    measure 10m.csv splaycache replay 10m.csv --json --capacity "${@:2}"
    versus "$1" 10m.csv cachesim 10m.csv csv lru "$2" --ignore-obj-size 1 "${peer_csv[@]}"
    check_same_miss_ratio
}

bench_replay() {
    zipf 10m.csv 10000000
    measure 10m.csv wc -l 10m.csv
    row 'wc -l on the 10M CSV requests (the floor)' "$wall s" "$peak"
    replay_versus_peer 'replay, gate and tree, 1,000 entries' 1000
    replay_versus_peer 'replay, gate and tree, 100,000 entries' 100000
    replay_versus_peer 'replay, --index hash --filter none, 100,000 entries' 100000 \
        --index hash --filter none
}

bench_oracle() {
    local trace=10m.oracleGeneral.bin
    zipf 10m.csv 10000000
    splaycache convert 10m.csv --to oracle-general -o $trace
    measure $trace splaycache replay $trace --json --capacity 100000 --index hash --filter none
    versus 'the same on oracleGeneral' $trace \
        cachesim $trace oracleGeneral lru 100000 --ignore-obj-size 1
    check_same_miss_ratio
}

bench_curve() {
    zipf 10m.csv 10000000
    measure 10m.csv splaycache curve 10m.csv --csv
    runs=1 versus 'curve, 10M requests (peer: distUtil)' 10m.csv \
        distUtil 10m.csv csv stack_dist cntTxt distances "${peer_csv[@]}"
}

bench_sweep() {
    local policies=lru,fifo,clock,lfu,arc,sieve,s3fifo,lirs
    local capacities=1000,2000,5000,10000,20000,50000,100000,200000
    zipf 2m.csv 2000000
    measure 2m.csv splaycache compare 2m.csv --csv --policy $policies --capacity $capacities
    runs=1 versus 'compare, 8 policies x 8 capacities, 2M requests' 2m.csv \
        cachesim 2m.csv csv $policies $capacities --ignore-obj-size 1 --num-thread "$(nproc)" \
        "${peer_csv[@]}"
}

bench_readers() {
    zipf 2m.csv 2000000
    awk -F, 'NR > 1 {
        sub(/^https:\/\/[^\/]*/, "", $2)
        printf "198.18.%d.%d - - [17/May/2025:%02d:%02d:%02d +0000] \"GET %s HTTP/1.1\" 200 %d ",
            NR % 251, NR % 7, NR / 360000, NR / 6000 % 60, NR / 100 % 60, $2, $3
        print "\"https://www.example/\" \"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101\""
    }' 2m.csv >combined.log
    measure combined.log splaycache replay combined.log --index hash --filter none
    row 'replay of a Combined log, no tree, by CPU time' \
        "$(calc %.0f "$(stat -c %s combined.log) / 1e6 / $cpu") MB/s" "$peak"

    awk 'BEGIN {
        for (body = "0123456789abcdef"; length(body) < 4000000;) body = body body
        printf "{\"log\": {\"version\": \"1.2\", \"entries\": ["
        for (i = 0; i < 120; i++) {
            printf "%s{\"startedDateTime\": \"2025-05-17T10:00:00Z\", ", i ? "," : ""
            printf "\"request\": {\"method\": \"GET\", \"url\": \"https://a.example/%d\"}, ", i % 50
            printf "\"response\": {\"status\": 200, \"content\": {\"size\": %d, ", length(body)
            print "\"text\": \"" body "\"}}}"
        }
        print "]}}"
    }' >big.har
    measure big.har splaycache replay big.har
    row 'replay of a 500 MB HAR with 4 MB bodies' "$wall s" "$peak"
    rm combined.log big.har
}

bench_filter() {
    local name ours peer
    while IFS=$'\t' read -r name ours peer; do
        row "Bloom filter, $name (peer: libbloom)" "$ours" '' "$peer" '' \
            "${peer:+$(calc %.1fx "$peer / $ours")}"
    done < <(filter)
}

bench_scale() {
    zipf 10m.csv 10000000
    runs=1 measure 10m.csv bash -c \
        '{ cat 10m.csv; for _ in {1..9}; do tail -n +2 10m.csv; done; } | splaycache replay -'
    row 'replay, 1,000 entries, 100M requests through a pipe' "$wall s" "$peak"

    awk -F, '{ print NR == 1 ? "client,url" : NR % 100000 "," $2 } NR > 1000000 { exit }' \
        10m.csv >clients.csv
    measure clients.csv splaycache replay clients.csv --per-client
    row 'replay --per-client, 100,000 clients, 1M requests' "$wall s" "$peak"
}

# shape NAME REQUESTS
shape() {
    awk -v shape="$1" -v count="$2" 'BEGIN {
        srand(1)
        for (i = 0; i < 500; i++) long = long "x"
        for (i = 0; i < count; i++) {
            if (shape == "sorted") printf "https://a.example/%09d\n", i
            if (shape == "distinct") printf "https://a.example/%d/%d\n", rand() * 1e9, i
            if (shape == "one-URL") print "https://a.example/"
            if (shape == "long-prefix") print "https://a.example/" long "/" int(rand() * count / 5)
        }
    }'
}

# Requests and capacity both grow tenfold. Work that grew with the capacity would show as 10x.
bench_hostile() {
    local name policy small growth
    for name in sorted long-prefix distinct one-URL; do
        shape $name 200000 >small.txt
        shape $name 2000000 >large.txt
        for policy in $(splaycache help policies | awk '/^[a-z0-9]/ { print $1 }'); do
            # Ten runs of the small one, so that both times are long enough to measure.
            runs=1 measure small.txt bash -c \
                "for _ in {1..10}; do splaycache replay small.txt --capacity 10000 --policy $policy; done"
            small=$cpu
            runs=1 measure large.txt splaycache replay large.txt --capacity 100000 --policy "$policy"
            echo "$policy $cpu $peak $(calc %.1f "$cpu / $small")"
        done >results
        read -r policy cpu peak _ < <(sort -k2,2gr results)
        row "$name, 2M: CPU a request, worst policy ($policy)" "$(calc %.0f "$cpu * 500") ns" "$peak"
        read -r policy _ _ growth < <(sort -k4,4gr results)
        row "  that against a tenth the size, worst ($policy)" "${growth}x"
    done
}

row '' splaycache '' peer '' faster
for part in ${BENCH:-replay oracle curve sweep readers filter scale hostile}; do
    "bench_$part"
done
