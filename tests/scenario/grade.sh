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

# expect_failed FILTER
expect_failed() {
    expect_status 3
    jq -e "$1" out >/dev/null || fail "not $1: $(<out)"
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
    expect_failed '.verdict == "differs" and .request == 4 and .capacity == 2 and
        .trace == ["A", "B", "A", "C"] and .before == ["A", "B"] and
        .expected == ["A", "C"] and .got == ["B", "C"]'
    run splaycache grade fifo --like lru --capacity 3
    expect_status 3
    expect_in out 'differs from lru at request 5'
    expect_in out 'yours evicts A, and then holds B C D'
}

test_a_difference_can_be_replayed() {
    local pair policy
    for pair in clock:sieve lru:clock lfu:lru arc:lru s3fifo:fifo; do
        run splaycache grade "${pair%:*}" --like "${pair#*:}" --json
        expect_failed '.verdict == "differs" and .request <= 8 and .got != .expected'
        jq -r '.trace[]' out >trace
        for policy in "${pair%:*}" "${pair#*:}"; do
            splaycache replay trace --policy "$policy" --capacity "$(jq .capacity out)" --events "$policy"
        done
        expect_equal "$(cmp "${pair%:*}" "${pair#*:}" | sed 's/.* //' || true)" "$(jq '.request + 1' out)"
    done
}

test_a_mistake_that_needs_a_large_cache_is_found() {
    in_c 's/^    take_out(cache, entry);/if (entry > 64) return; &/'
    run splaycache grade ./mine.so --like lru --json --timeout 0.5
    expect_failed '.verdict == "differs" and .capacity >= 64 and [.parts[].passed] == [true, true, false]'
    run splaycache grade ./mine.so --like lru --timeout 0.2 --gradescope results.json --points 30
    jq -e '.score == 20 and [.tests[] | .score, .max_score] == [10, 10, 10, 10, 0, 10] and
        (.output | test("^Verdict: differs.*\\n\\nThe cache"))' results.json
}

test_a_crash_is_a_verdict() {
    in_c "$on_hit abort();/"
    run splaycache grade ./mine.so --like lru --json
    expect_failed '.verdict == "crashed" and .trace == ["A", "A"] and .cause == "Aborted"'
    in_c "$on_hit exit(0);/"
    run splaycache grade ./mine.so --like lru --json
    expect_failed '.verdict == "crashed" and .cause == "it exited with status 0"'
    in_c "\$a __attribute__((constructor)) static void early(void) { abort(); }"
    run splaycache grade ./mine.so --like lru
    expect_in out 'crashed before the first request'
    in_c 's/return ((const Link.*/return 99;/'
    run splaycache grade ./mine.so --like lru --json
    expect_failed '.verdict == "crashed" and (.cause | contains("victim() returned 99"))'
    in_python 's/self.queue\[0\]/self.queue[9]/'
    run splaycache grade "$mine" --like fifo --json
    expect_failed '.verdict == "crashed" and .request == 3 and (.output[-1] | startswith("IndexError"))'
}

test_memory_is_limited() {
    ! sanitized || skip "the sanitizers need more memory than any limit"
    in_c "$on_hit for (int i = 0; i < 200; i++) memset(malloc(1 << 20), 1, 1 << 20);/"
    run splaycache grade ./mine.so --like lru --memory 64MiB --capacity 2 --json
    expect_failed '.verdict == "crashed" and .request == 2 and (.cause | contains("limit of 64 MiB"))'
}

test_a_loop_is_a_verdict_and_leaves_nothing_running() {
    in_c "$on_hit for (;;) puts(\"again\");/"
    run timeout 60 splaycache grade ./mine.so --like lru --timeout 0.5 --json
    expect_failed '.verdict == "timeout" and .request == (.trace | length)'
    run timeout 60 splaycache grade "exec:sh -c 'echo \$\$ >pid; exec sleep 600'" --like lru --timeout 0.2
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

test_a_flood_or_a_wait_changes_no_verdict() {
    in_python 's/^        self.capacity = capacity/&; capacity == 1 and print("x" * (20 << 20), file=sys.stderr); print("y" * 99999)/'
    run splaycache grade "$mine" --like fifo --json
    expect_json '.verdict == "same"'
    in_python 's/^        self.capacity = capacity/&; capacity == 300 and __import__("time").sleep(1.5)/'
    run splaycache grade "$mine" --like fifo --json --timeout 1
    expect_json '.verdict == "same"'
}

test_a_stray_print_that_breaks_the_protocol_is_named() {
    in_python 's/^        return self.queue.0./        print("choosing", end=""); return self.queue[0]/'
    run splaycache grade "$mine" --like fifo --json --capacity 2 --timeout 1
    expect_failed '.cause | contains("a stray print has run into its answer, in \"choosingevict 0")'
    in_python 's/^        self.queue.remove(key)/&; print("evict", key)/'
    run splaycache grade "$mine" --like fifo --json --timeout 1
    expect_failed '.cause | contains("stray print")'
}

# The starter, finished by the book, and then altered by SED-SCRIPT.
splay_tree() {
    cat >steps <<'END'
        while node.parent:
            above = node.parent
            if above.parent:
                in_line = (above.left is node) == (above.parent.left is above)
                self.rotate(above if in_line else node)
            self.rotate(node)

    def rotate(self, x):
        p = x.parent
        near, far = ("left", "right") if p.left is x else ("right", "left")
        moved = getattr(x, far)
        setattr(p, near, moved)
        if moved: moved.parent = p
        x.parent = p.parent
        if not p.parent: self.root = x
        else: setattr(p.parent, "left" if p.parent.left is p else "right", x)
        setattr(x, far, p)
        p.parent = x
END
    cat >joining <<'END'
        self.find(key)
        left, right = self.root.left, self.root.right
        self.root = left or right
        if self.root: self.root.parent = None
        if left:
            while left.right: left = left.right
            self.splay(left)
            left.right = right
            if right: right.parent = left
END
    sed -e '/"""Lift node/r steps' -e '/^        """$/r joining' "$SC_SOURCE/docs/examples/splay_tree.py" | sed "$1" >mine.py
}

test_a_splay_tree_is_graded_by_its_shape() {
    splay_tree ''
    run splaycache grade "$mine" --task splay-tree --json
    expect_json '.verdict == "same" and .score == 4'

    # Rotating to the root differs first at a zig-zig, and the shortest way to one is three inserts.
    splay_tree 's/above if in_line else node/node/'
    run splaycache grade "$mine" --task splay-tree --json
    expect_failed '.verdict == "differs" and (.trace | length) == 3 and .score == 0'
    splay_tree 's/left.right = right/pass/'
    run splaycache grade "$mine" --task splay-tree
    expect_in out 'Score: 2/4'
    expect_in out 'differs at operation 4'
    run splaycache grade "exec:python3 $SC_SOURCE/docs/examples/splay_tree.py" --task splay-tree --json
    expect_failed '(.trace | length) == 2'
}

# bloom_filter BITS-A-KEY HASH
bloom_filter() {
    sed -e "s/= bytearray(1).*/= bytearray(int(items * $1) \/\/ 8); self.k = round(-math.log2(rate))/
        s/^import sys/import math, sys, zlib, hashlib/
        s/\"\"\"Set the key's cells.*/for c in self.cells(key): self.bits[c >> 3] |= 1 << c % 8/
        s/return False/return all(self.bits[c >> 3] >> c % 8 \& 1 for c in self.cells(key))\\
    def cells(self, key): return ($2 % (8 * len(self.bits)) for i in range(self.k))/" \
        "$SC_SOURCE/docs/examples/bloom_filter.py" >mine.py
    run splaycache grade "$mine" --task bloom-filter --json
}

test_a_bloom_filter_is_graded_by_its_promises() {
    local best='-1.443 * math.log2(rate)' good='int.from_bytes(hashlib.md5(f"{i}{key}".encode()).digest(), "big")'
    bloom_filter "$best" "$good"
    expect_json '.verdict == "same" and .score == 3'
    bloom_filter 64 "$good"
    expect_failed '[.parts[].passed] == [true, true, false]'
    bloom_filter "$best" '(sum(key.encode()) + i)'
    expect_failed '[.parts[].passed] == [true, false, false]'
    run splaycache grade "exec:python3 $SC_SOURCE/docs/examples/bloom_filter.py" --task bloom-filter
    expect_in out '1000 false negatives, such as https://'
    expect_in out 'Score: 0/3'
}

test_a_set_does_not_pass_for_a_bloom_filter() {
    sed 's/^import sys/&\nseen = set()/; s/"""Set the key.*/seen.add(key)/; s/return False/return key in seen/' \
        "$SC_SOURCE/docs/examples/bloom_filter.py" >mine.py
    run splaycache grade "$mine" --task bloom-filter --json
    expect_failed '[.parts[].passed] == [true, true, false]'
}

# The tree of the task above, with the deepest leaf as the victim.
test_a_right_tree_is_like_policy_splay() {
    splay_tree ''
    mv mine.py splay_tree.py
    cat >mine.py <<'END'
import sys, splay_tree
tree = splay_tree.SplayTree()
for line in sys.stdin:
    word, *fields = line.split()
    if word in ("insert", "hit"):
        (tree.insert if word == "insert" else tree.find)(int(fields[0]))
    elif word == "victim":
        level = [tree.root]
        while below := [child for node in level for child in (node.left, node.right) if child]:
            level = below
        leaf = level[0]
        if leaf.parent: setattr(leaf.parent, "left" if leaf.parent.left is leaf else "right", None)
        else: tree.root = None
        print("evict", leaf.key, flush=True)
END
    run splaycache grade "$mine" --like splay --json
    expect_json '.verdict == "same"'
}

test_a_program_runs_in_jobs() {
    in_python "$python_lru"
    splaycache generate browse --requests 500 | tee a.csv >b.csv
    splaycache compare a.csv b.csv --policy "lru,$mine" --capacity 20 --each --jobs jobs
    (cd / && sh "$OLDPWD/jobs/jobs.txt")
    run splaycache merge jobs
    expect_status 0
    expect_in out "$mine"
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
    expect_refusal 2 'done by a program' splaycache grade fifo --task splay-tree
    expect_refusal 2 'splay-tree, bloom-filter' splaycache grade exec:true --task heap
    expect_refusal 2 '--timeout' splaycache grade fifo --like lru --timeout 0
}

run_tests
