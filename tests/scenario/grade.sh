#!/usr/bin/env bash
# Students' policies: `grade`, and policies that are programs.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

as_lru='s/entries)\[0\].older/entries)[0].newer/'
on_hit='s/^    take_out(cache, entry);/&'
python_lru='s/"""A cached key is requested again."""/self.remove(key); self.insert(key)/'
mine='exec:python3 mine.py'

# in_c SED-SCRIPT: LRU, altered, as mine.so.
in_c() {
    sed -e '1i #include <stdio.h>\n#include <stdlib.h>\n#include <string.h>' -e "$as_lru" -e "$1" \
        "$SC_SOURCE/docs/examples/mru.c" >mine.c
    cc -shared -fPIC -I"$SC_SOURCE/cache/policy" -o mine.so mine.c
}

# in_python SED-SCRIPT: FIFO, altered, as mine.py.
in_python() {
    sed -e "$1" "$SC_SOURCE/docs/examples/fifo.py" >mine.py
}

test_a_right_policy_is_the_same() {
    in_c ''
    run splaycache grade ./mine.so --like lru --json
    expect_json '.verdict == "same" and .request == null and .output == []'
    in_python ''
    run splaycache grade "$mine" --like fifo
    expect_in out 'Verdict: same as fifo'
}

# With room for two, LRU and FIFO first part at A B A C; with room for three, at A B C A D or so.
test_the_shortest_difference_is_shown() {
    in_python ''
    run splaycache grade "$mine" --like lru --json
    expect_json '.verdict == "differs" and .request == 4 and .capacity == 2 and
        .trace == ["A", "B", "A", "C"] and .before == ["A", "B"] and
        .expected == ["A", "C"] and .got == ["B", "C"]'
    run splaycache grade fifo --like lru --capacity 3
    expect_in out 'differs from lru at request 5'
    expect_in out 'yours evicts A, and then holds B C D'
}

test_a_difference_can_be_replayed() {
    local pair policy
    for pair in clock:sieve lru:clock lfu:lru arc:lru s3fifo:fifo; do
        run splaycache grade "${pair%:*}" --like "${pair#*:}" --json
        expect_json '.verdict == "differs" and .request <= 8 and .got != .expected'
        jq -r '.trace[]' out >trace
        for policy in "${pair%:*}" "${pair#*:}"; do
            splaycache replay trace --policy "$policy" --capacity "$(jq .capacity out)" --events "$policy"
        done
        expect_equal "$(cmp "${pair%:*}" "${pair#*:}" | sed 's/.* //' || true)" "$(jq '.request + 1' out)"
    done
}

test_a_mistake_that_needs_a_large_cache_is_found() {
    in_c 's/^    take_out(cache, entry);/if (entry > 64) return; &/'
    run splaycache grade ./mine.so --like lru --json --timeout 2
    expect_json '.verdict == "differs" and .capacity >= 64'
}

test_a_crash_is_a_verdict() {
    in_c "$on_hit abort();/"
    run splaycache grade ./mine.so --like lru --json
    expect_json '.verdict == "crashed" and .trace == ["A", "A"] and .cause == "Aborted"'
    in_c "$on_hit exit(0);/"
    run splaycache grade ./mine.so --like lru --json
    expect_json '.verdict == "crashed" and .cause == "it exited with status 0"'
    in_c "\$a __attribute__((constructor)) static void early(void) { abort(); }"
    run splaycache grade ./mine.so --like lru
    expect_in out 'crashed before the first request'
    in_c 's/return ((const Link.*/return 99;/'
    run splaycache grade ./mine.so --like lru --json
    expect_json '.verdict == "crashed" and (.cause | contains("victim() returned 99"))'
    in_python 's/self.queue\[0\]/self.queue[9]/'
    run splaycache grade "$mine" --like fifo --json
    expect_json '.verdict == "crashed" and .request == 3 and (.output[-1] | startswith("IndexError"))'
}

test_memory_is_limited() {
    ! sanitized || skip "the sanitizers need more memory than any limit"
    in_c "$on_hit for (int i = 0; i < 200; i++) memset(malloc(1 << 20), 1, 1 << 20);/"
    run splaycache grade ./mine.so --like lru --memory 64MiB --capacity 2 --json
    expect_json '.verdict == "crashed" and .request == 2 and (.cause | contains("limit of 64 MiB"))'
}

test_a_loop_is_a_verdict_and_leaves_nothing_running() {
    in_c "$on_hit for (;;) puts(\"again\");/"
    run timeout 60 splaycache grade ./mine.so --like lru --timeout 0.5 --json
    expect_json '.verdict == "timeout" and .request == (.trace | length)'
    run timeout 60 splaycache grade "exec:sh -c 'echo \$\$ >pid; exec sleep 600'" --like lru --timeout 2
    expect_in out 'Verdict: timeout at or before request'
    expect_in out 'flushes its output'
    [[ $(ps -o state= -p "$(<pid)") != [RS] ]]
}

test_printing_changes_no_verdict() {
    in_c "$on_hit printf(\"{hit \\\\033[2J\\\\n\");/"
    run splaycache grade ./mine.so --like lru --json
    expect_json '.verdict == "same" and .output[-1] == "{hit \\x1b[2J"'
    in_python 's/^        word, .*/&; print("got", line * 50)/'
    run splaycache grade "$mine" --like fifo --json --timeout 60
    expect_json '.verdict == "same" and .output != []'
}

test_printing_stays_out_of_results() {
    local command
    in_c "$on_hit puts(\"stray\");/
        s/^const ScPlugin/static void bye(const ScPluginCache *cache) { puts(\"bye\"); } \\
            __attribute__((constructor)) static void hello(void) { puts(\"hello\"); } &/
        s/\\.hit = hit,/& .destroy = bye,/"
    printf '%s\n' a b a c >trace
    for command in replay compare; do
        run splaycache $command trace --policy ./mine.so --capacity 2 --json
        expect_json '(.results[0] // .).hits == 1'
        expect_equal "$(sort -u err | xargs)" 'bye hello stray'
    done
}

test_a_program_is_a_policy_like_any_other() {
    in_python "$python_lru"
    splaycache generate browse --requests 3000 >trace.csv
    run splaycache compare trace.csv --policy "lru,$mine" --capacity 1,50,300KB --json --threads 2
    expect_json '.results | length == 6 and
        (group_by(.capacity) | all(.[0].hits == .[1].hits and .[0].policy != .[1].policy))'
    expect_refusal 2 'once for each client' splaycache replay trace.csv --policy "$mine" --per-client
    expect_refusal 1 'exec:true: it ended early' splaycache replay trace.csv --policy exec:true --capacity 9
    in_python 's/self.queue\[0\]/-1/'
    expect_refusal 1 '"evict -1", which is not in the cache' \
        splaycache replay trace.csv --policy "$mine" --capacity 9
}

test_a_lesson_runs_no_program() {
    sed '0,/^@set .*/s//@set policy exec:touch ran/' "$SC_SOURCE/data/lessons/hits.lesson" >sly.lesson
    run splaycache lesson ./sly.lesson --print
    expect_in err 'sly.lesson:'
    [[ $status != 0 && ! -e ran ]]
}

test_mistakes_are_named() {
    expect_refusal 2 '--like lru' splaycache grade fifo
    expect_refusal 2 'choose from lru' splaycache grade fifo --like lur
    expect_refusal 2 'knows the future' splaycache grade fifo --like opt
    expect_refusal 2 './absent.so: cannot open' splaycache grade ./absent.so --like lru
    expect_refusal 2 'no program "mine.py"' splaycache grade exec:mine.py --like lru
    expect_refusal 2 'a whole command' splaycache grade exec: --like lru
    expect_refusal 2 '--timeout' splaycache grade fifo --like lru --timeout 0
}

run_tests
