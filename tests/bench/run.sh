#!/usr/bin/env bash
# `make bench`: tables of speed and memory, beside libCacheSim's cachesim and distUtil when they are
# on PATH. BENCH="replay curve" picks parts, POLICIES="lru sieve" picks rows of `csv` and `oracle`,
# RUNS=1 runs each command once, and REQUESTS=3000000 shortens the main trace. It writes about 3 GB
# under TMPDIR, and the peer's sweep with its stock tables takes 15 GB of memory.
set -euo pipefail

build=$(cd "${SC_BUILD:-$(dirname "$0")/../../build}" && pwd)
export PATH=$build:$build/tests/bench:$PATH LC_ALL=C
runs=${RUNS:-3}
requests=${REQUESTS:-10000000}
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

# row NAME OURS CPU PEAK PEER PEER_CPU PEER_PEAK RATIO
row() {
    printf '%-56s %9s %8s %7s %9s %8s %8s %6s\n' "$1" "$2" "${3:+$3 s}" "${4:+$4 MB}" "${5:-}" \
        "${6:+$6 s}" "${7:+$7 MB}" "${8:-}" | sed 's/ *$//'
}

# ours NAME: a row for what was just measured.
ours() {
    row "$1" "$wall s" "$cpu" "$peak"
}

# versus NAME INPUT OUR_ARGUMENT... -- PEER_COMMAND...: a row beside the peer, and one for a single
# thread. PEER_RUNS=1 runs a slow peer once.
versus() {
    local arguments=() name=$1 input=$2 alone
    for ((i = 3; i <= $#; i++)); do
        [[ ${!i} != -- ]] || break
        arguments+=("${!i}")
    done
    shift "$i"
    measure "$input" splaycache "${arguments[@]}" --threads 1
    alone=("$wall" "$cpu" "$peak")
    measure "$input" splaycache "${arguments[@]}"
    both=("$wall" "$cpu" "$peak")
    mv out ours
    against "$name" "$input" "$@"
    row "  on one thread ($(calc %.1f "${alone[0]} / ${both[0]}") times as long)" "${alone[0]} s" "${alone[@]:1}"
}

# against NAME INPUT PEER_COMMAND...: our last figures in versus, beside that command's.
against() {
    if command -v "$3" >/dev/null; then
        runs=${PEER_RUNS:-$runs} measure "${@:2}"
        row "$1" "${both[0]} s" "${both[@]:1}" "$wall s" "$cpu" "$peak" "$(calc %.1fx "$wall / ${both[0]}")"
    else
        row "$1" "${both[0]} s" "${both[@]:1}"
    fi
}

# is_same_miss_ratio WITHIN: whether our report in `ours` and the peer's in `out` agree that closely.
is_same_miss_ratio() {
    local ours theirs
    ours=$(awk '$1 == "\"hit_ratio\":" { print 1 - $2; exit }' ours)
    theirs=$(sed -n 's/.* req, miss ratio \([0-9.]*\).*/\1/p' out | tail -n 1)
    [[ $(calc %d "($ours - $theirs) ^ 2 < $1 ^ 2") == 1 ]]
}

# zipf FILE REQUESTS
zipf() {
    [[ -f $1 ]] || splaycache generate zipf --requests "$2" --urls 1000000 --alpha 0.9 -o "$1"
}

replay_versus_peer() {
    versus "$1" main.csv replay main.csv --json --capacity "${@:2}" -- \
        cachesim main.csv csv lru "$2" --ignore-obj-size 1 "${peer_csv[@]}"

    # A ratio means nothing unless both did the same job.
    [[ ! -f out ]] || is_same_miss_ratio 0.0001 || echo '  but the miss ratios differ'
}

bench_replay() {
    zipf main.csv "$requests"
    measure main.csv wc -l main.csv
    ours 'wc -l on the CSV trace (the floor)'
    replay_versus_peer 'replay, gate and tree, 1,000 entries' 1000
    replay_versus_peer 'replay, gate and tree, 100,000 entries' 100000
    replay_versus_peer 'replay, --index hash --filter none, 100,000 entries' 100000 \
        --index hash --filter none
}

# peer_name POLICY: what cachesim calls it; nothing if it has no such policy.
peer_name() {
    case $1 in
    splay | chromium | firefox) ;;
    opt) echo belady ;;
    opt-size) echo beladySize ;;
    *) echo "$1" ;;
    esac
}

# policy_row POLICY TRACE FORMAT PEER_ARGUMENT...: our times with and without the gate and tree,
# and the peer's. Its policies that know the future read only oracleGeneral.
policy_row() {
    local replay=(splaycache replay "$2" --json --capacity 100000 --policy "$1")
    local with without name ratios=('' '' '' '') peer=
    measure "$2" "${replay[@]}"
    with=("$wall" "$cpu")
    measure "$2" "${replay[@]}" --index hash --filter none
    without=("$wall" "$cpu")
    mv out ours
    name=$(peer_name "$1")
    if [[ -n $name && ($name != belady* || $3 != csv) ]] && command -v cachesim >/dev/null; then
        measure "$2" cachesim "$2" "$3" "$name" 100000 --ignore-obj-size 1 "${@:4}"
        ratios=("$(calc %.1fx "$wall / ${with[0]}")" "$(calc %.1fx "$cpu / ${with[1]}")"
            "$(calc %.1fx "$wall / ${without[0]}")" "$(calc %.1fx "$cpu / ${without[1]}")")
        peer="$wall s"
        is_same_miss_ratio 0.005 || peer="* $peer"
    fi
    policy_line "$1" "${with[0]} s" "${ratios[@]:0:2}" "${without[0]} s" "${ratios[@]:2}" "$peer"
}

policy_line() {
    printf '%-13s %13s %7s %7s %11s %7s %7s %10s\n' "$@" | sed 's/ *$//'
}

policy_names() {
    splaycache help policies | awk '/^[a-z0-9]/ { print $1 }'
}

# policy_table TRACE FORMAT PEER_ARGUMENT...
policy_table() {
    local policy
    echo
    policy_line "$2" 'gate and tree' faster 'in CPU' without faster 'in CPU' peer
    for policy in ${POLICIES:-$(policy_names)}; do
        policy_row "$policy" "$@"
    done
}

bench_csv() {
    zipf main.csv "$requests"
    policy_table main.csv csv "${peer_csv[@]}"
}

bench_oracle() {
    zipf main.csv "$requests"
    splaycache convert main.csv --to oracle-general -o main.oracleGeneral.bin
    policy_table main.oracleGeneral.bin oracleGeneral
}

# cost NAME INPUT ARGUMENT...: a row for a replay, against the last `baseline`.
cost() {
    measure "$2" splaycache replay "$2" --capacity 100000 "${@:3}"
    ours "  $1 ($(calc %.1f "$wall / ${base[0]}") times as long, $(calc %.1f "$cpu / ${base[1]}") in CPU)"
}

# baseline NAME INPUT ARGUMENT...
baseline() {
    measure "$2" splaycache replay "$2" --capacity 100000 "${@:3}"
    base=("$wall" "$cpu")
    ours "$1"
}

bench_options() {
    zipf main.csv "$requests"
    awk -F/ 'NR % 100 == 0 { print $3 } NR == 3000 { exit }' main.csv >hosts.txt
    baseline 'replay, gate and tree, 100,000 entries' main.csv
    cost '--policy splay' main.csv --policy splay
    cost --blocklist main.csv --blocklist hosts.txt
    cost --events main.csv --events /dev/null

    awk -F, 'BEGIN { printf "{\"log\": {\"version\": \"1.2\", \"entries\": [" }
    NR > 1 {
        printf "%s{\"startedDateTime\": ", (NR > 2 ? "," : "")
        printf "\"2025-05-17T10:%02d:%02dZ\", ", NR / 6000, NR / 100 % 60
        printf "\"request\": {\"method\": \"GET\", \"url\": \"%s\", \"headers\": []}, ", $2
        printf "\"response\": {\"status\": 200, \"content\": {\"size\": %d}, \"headers\": [", $3
        printf "{\"name\": \"Cache-Control\", \"value\": \"max-age=600\"}, "
        print "{\"name\": \"ETag\", \"value\": \"\\\"1\\\"\"}]}}"
    }
    NR > 200000 { exit }
    END { print "]}}" }' main.csv >headers.har
    baseline 'replay of a HAR, 200,000 requests, --browser none' headers.har --browser none
    cost '--browser chromium' headers.har --browser chromium
    rm headers.har
}

bench_curve() {
    zipf main.csv "$requests"
    PEER_RUNS=1 versus 'curve (peer: distUtil)' main.csv curve main.csv --csv -- \
        distUtil main.csv csv stack_dist cntTxt distances "${peer_csv[@]}"
}

bench_sweep() {
    local policies=lru,fifo,clock,lfu,arc,sieve,s3fifo,lirs
    local capacities=1000,2000,5000,10000,20000,50000,100000,200000
    zipf 2m.csv 2000000
    local job=(csv "$policies" "$capacities" --ignore-obj-size 1 --num-thread "$(nproc)" "${peer_csv[@]}")

    # cachesim gives each cache a table of 2^24 buckets, or of 2^16 if the trace's path has
    # "data/trace." in it. It has no option for this, and either table grows as it must.
    mkdir -p data && ln -f 2m.csv data/trace.csv
    PEER_RUNS=1 versus 'compare, 8 policies x 8 capacities, 2M requests' 2m.csv \
        compare 2m.csv --csv --policy $policies --capacity $capacities -- \
        cachesim data/trace.csv "${job[@]}"
    PEER_RUNS=1 against "  beside the peer with its stock tables" 2m.csv cachesim 2m.csv "${job[@]}"
}

# long REQUESTS ARGUMENT...: a trace too long to keep, through a pipe. The figures are of the reader.
long() {
    splaycache generate zipf --requests "$1" --urls 1000000 --alpha 0.9 |
        /usr/bin/time -f '%e %U %S %M' -o timings splaycache "${@:2}" - --csv >out 2>err
    read -r wall cpu peak < <(awk '{ printf "%.2f %.2f %.0f\n", $1, $2 + $3, $4 * 1024 / 1e6 }' timings)
    rm timings
}

bench_long() {
    local sweep=(compare --policy 'lru,fifo,arc,s3fifo' --capacity '10000,30000,100000,300000') exact
    long 10000000 "${sweep[@]}"
    row 'compare, 4 x 4, 10M requests through a pipe' '' "$cpu" "$peak"
    long 100000000 "${sweep[@]}"
    row '  ten times the requests' '' "$cpu" "$peak"
    exact=$cpu
    mv out exact.csv
    long 100000000 "${sweep[@]}" --sample 1%
    row "  the same with --sample 1% ($(calc %.1f "$exact / $cpu") times as fast)" '' "$cpu" "$peak"
    paste -d, <(cut -d, -f6 exact.csv) <(cut -d, -f6 out) | awk -F, 'NR > 1 {
        error = 100 * ($1 > $2 ? $1 - $2 : $2 - $1); sum += error; if (error > worst) worst = error
    } END { printf "  its error in points of hit ratio: %.2f on average, %.2f at worst\n", sum / (NR - 1), worst }'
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
        "$(calc %.0f "$(stat -c %s combined.log) / 1e6 / $cpu") MB/s" "$cpu" "$peak"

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
    ours 'replay of a 500 MB HAR with 4 MB bodies'
    rm combined.log big.har
}

bench_filter() {
    local name ours peer
    while IFS=$'\t' read -r name ours peer; do
        row "Bloom filter, $name (peer: libbloom)" "$ours" '' '' "$peer" '' '' \
            "${peer:+$(calc %.1fx "$peer / $ours")}"
    done < <(filter)
}

bench_scale() {
    zipf main.csv "$requests"
    runs=1 measure main.csv bash -c \
        '{ cat main.csv; for _ in {1..9}; do tail -n +2 main.csv; done; } | splaycache replay -'
    ours 'replay, 1,000 entries, the trace ten times, by a pipe'

    awk -F, '{ print NR == 1 ? "client,url" : NR % 100000 "," $2 } NR > 1000000 { exit }' \
        main.csv >clients.csv
    measure clients.csv splaycache replay clients.csv --per-client
    ours 'replay --per-client, 100,000 clients, 1M requests'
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
        for policy in $(policy_names); do
            # Ten runs of the small one, so that both times are long enough to measure.
            runs=1 measure small.txt bash -c \
                "for _ in {1..10}; do splaycache replay small.txt --capacity 10000 --policy $policy; done"
            small=$cpu
            runs=1 measure large.txt splaycache replay large.txt --capacity 100000 --policy "$policy"
            echo "$policy $cpu $peak $(calc %.1f "$cpu / $small")"
        done >results
        read -r policy cpu peak _ < <(sort -k2,2gr results)
        row "$name, 2M: CPU a request, worst policy ($policy)" "$(calc %.0f "$cpu * 500") ns" '' "$peak"
        read -r policy _ _ growth < <(sort -k4,4gr results)
        row "  that against a tenth the size, worst ($policy)" "${growth}x"
    done
}

printf '%56s %9s %8s %7s %9s %8s %8s %6s\n' '' splaycache CPU memory peer CPU memory faster
for part in ${BENCH:-replay options curve sweep long readers filter scale hostile csv oracle}; do
    "bench_$part"
done
