# shellcheck shell=bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Each solver is a student: it reads the worksheet, follows the conventions, and knows no more.

# solve_eviction POLICY
solve_eviction() {
    awk -v policy="$1" '/^A cache holds/ { room = $4 }
    /^    [A-L0-9] [A-L0-9] / {
        for (i = 1; i <= NF; i++) {
            answer = $i in visits ? "hit" : "miss"
            if (answer == "miss" && held++ >= room) {
                victim = ""
                for (url in visits) {
                    for (due = i + 1; due <= NF && $due != url; due++);
                    rank = policy == "lru" ? used[url] : policy == "fifo" ? stored[url] : \
                           policy == "lfu" ? 100 * visits[url] + used[url] : -100 * due + used[url]
                    if (victim == "" || rank < lowest) { victim = url; lowest = rank }
                }
                delete visits[victim]
                answer = answer " " victim
            }
            if (answer != "hit") stored[$i] = i
            visits[$i]++; used[$i] = i
            print i, answer
        }
    }'
}

# solve_with_hand clock|sieve: the entries are a string, and the hand is a place in it.
solve_with_hand() {
    awk -v policy="$1" '/^A cache holds/ { room = $4; hand = 1 }
    /^    [A-L] [A-L] / {
        for (i = 1; i <= NF; i++) {
            if (index(held, $i)) { bit[$i] = 1; print i, "hit"; continue }
            bit[$i] = 0
            if (length(held) < room) { held = held $i; print i, "miss"; continue }
            for (; bit[victim = substr(held, hand, 1)]; hand = hand % room + 1) bit[victim] = 0
            print i, "miss", victim
            if (policy == "clock") { sub(victim, $i, held); hand = hand % room + 1 }
            else { sub(victim, "", held); held = held $i; if (hand == room) hand = 1 }
        }
    }'
}

solve_splay() {
    awk 'function place(key,    at, side) {
            if (root == "") root = key
            for (at = root; at != key; at = child[at, side]) {
                side = key > at
                if (child[at, side] == "") { child[at, side] = key; up[key] = at }
            }
        }
        function rotate(x,    p, side) {
            p = up[x]; side = x > p
            child[p, side] = child[x, !side]; up[child[p, side]] = p
            up[x] = up[p]; child[x, !side] = p; up[p] = x
            if (p == root) root = x; else child[up[x], x > up[x]] = x
        }
        /the one above is/ { sub(/.* is /, ""); sub(/\./, ""); for (i = 1; i <= NF; i++) place($i) }
        /The steps:/ {
            x = substr($3, 1, 1); place(x); steps = ""
            while (root != x) {
                p = up[x]
                if (p == root) steps = steps " zig"
                else if ((x > p) == (p > up[p])) { rotate(p); steps = steps " zig-zig," }
                else { rotate(x); steps = steps " zig-zag," }
                rotate(x)
            }
            print $1 steps
        }
        /level by level:/ {
            levels = root
            for (i = 1; i <= length(levels); i++)
                levels = levels child[substr(levels, i, 1), 0] child[substr(levels, i, 1), 1]
            print $1, levels
        }'
}

solve_bloom() {
    awk '/never added:/ { strangers = 1 }
        /^    [a-z]+\.example/ {
            cells[$1] = $2 " " $3 " " $4
            if (!strangers) { added[$1]; for (i = 2; i <= 4; i++) collisions += set[$i]++ > 0 }
        }
        /Cells that are set:/ { printf "1."; for (cell in set) printf " %s", cell; print "" }
        /Collisions in all:/ { print "2.", collisions }
        /Query/ {
            url = $3; sub(/:/, "", url); split(cells[url], h, " ")
            maybe = h[1] in set && h[2] in set && h[3] in set
            print $1, !maybe ? "no" : url in added ? "tp" : "fp"
        }'
}

solve_sizing() {
    awk 'function rate(k, n) { return sprintf("%.2f%%", 100 * (1 - exp(-k * n / cells)) ^ k) }
        /^Filter X/ { n = $8; m = int(-n * log($16 / 100) / 0.480453) + 1 }
        /^Filter Y/ { cells = $6; held = $12 }
        /with k = / {
            best = int(cells / held * 0.693147 + 0.5)
            print m; print int(m / n * 0.693147 + 0.5); print int((m + 7) / 8)
            print rate($9 + 0, held); print best; print rate(best, held); print rate(best, 2 * held)
        }'
}
