# shellcheck shell=bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# set_homework DIR OPTION...: `homework set` takes up a secret that is there, so the sheets are the
# same in every run.
set_homework() {
    if [[ $1 != *.zip ]]; then
        mkdir -p "$1"
        printf '%064d\n' 1 >"$1/secret"
    fi
    splaycache homework set "$@"
}

# Each solver is a student: it reads the worksheet, follows the conventions, and knows no more.

# Homework gives the first requests. This puts them before the others, and their count in `given`.
# shellcheck disable=SC2016
read_requests='/^A cache holds/ { room = $4; hand = 1 }
    /fill the cache:/ { given = $4; first = $0; sub(/.*cache:/, "", first); sub(/\..*/, "", first) }
    /^    [A-Z0-9]+( [A-Z0-9]+)*$/ { requests = requests $0 }
    function say(i, answer) { if (i > given) print i - given, answer }'

# solve_eviction POLICY
solve_eviction() {
    awk -v policy="$1" "$read_requests"'
    /^Answer each/ {
        $0 = first requests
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
            say(i, answer)
        }
    }'
}

# solve_with_hand clock|clock:insert=1|sieve: the hand is a place among the entries.
solve_with_hand() {
    awk -v policy="$1" "$read_requests"'
    /^Answer each/ {
        $0 = first requests
        for (i = 1; i <= NF; i++) {
            if ($i in bit) { bit[$i] = 1; say(i, "hit"); continue }
            bit[$i] = policy ~ /insert=1/
            if (count < room) { held[++count] = $i; say(i, "miss"); continue }
            for (; bit[held[hand]]; hand = hand % room + 1) bit[held[hand]] = 0
            say(i, "miss " held[hand])
            delete bit[held[hand]]
            if (policy ~ /clock/) { held[hand] = $i; hand = hand % room + 1; continue }
            for (at = hand; at < room; at++) held[at] = held[at + 1]
            held[room] = $i
            if (hand == room) hand = 1
        }
    }'
}

# Each policy's faults and last pages follow from the answers to the same string as an eviction sheet.
solve_faults() {
    local sheet frames policy
    sheet=$(cat)
    frames=$(sed -n 's/^ 1\. .*with \([0-9]\) frames.*/\1/p' <<<"$sheet")
    for policy in "fifo $frames" "lru $frames" "opt $frames" "fifo $((frames + 1))"; do
        { echo "A cache holds ${policy#* }" && grep -E '^    [0-9]' <<<"$sheet" && echo 'Answer each'; } |
            solve_eviction "${policy% *}" | paste - <(grep -E '^    [0-9]' <<<"$sheet" | xargs -n1) |
            awk '{ held[$NF]; faults += $2 == "miss"; if (NF == 4) delete held[$3] }
                END { print faults; for (page in held) printf "%s ", page; print "" }'
    done | head -7 | nl -s'. '
}

solve_freshness() {
    awk '/^    \// { file = $1 }
        /^    .*max-age=/ { split($NF, pair, "="); life[file] = pair[2] }
        /^    .* Age: / { life[file] -= $NF }
        /^    .*Expires: / && !(file in life) { life[file] = 60 * substr($NF, 4) }
        /^    .*no-store/ { unstored = file }
        /Seconds for which/ { print $1, life[$5] }
        / GET / { print $1, (60 * substr($5, 4, 2) < life[$3] ? "cache" : $3 != unstored && $6 ~ /^un/ ? 304 : 200) }'
}

# Also solves the sheets on deletion.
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
        function splay(x,    p, steps) {
            while (root != x) {
                p = up[x]
                if (p == root) steps = steps " zig"
                else if ((x > p) == (p > up[p])) { rotate(p); steps = steps " zig-zig," }
                else { rotate(x); steps = steps " zig-zag," }
                rotate(x)
            }
            return steps
        }
        function as_key(text) { sub(/\./, "", text); return text ~ /[0-9]/ ? text + 0 : text }
        /the one above is/ { sub(/.* is /, ""); for (i = 1; i <= NF; i++) place(as_key($i)) }
        /The steps/ { x = as_key($3); place(x); print $1 splay(x) }
        /Delete .*The steps/ {
            left = child[x, 0]; right = child[x, 1]; root = left != "" ? left : right
            if (left == "") next
            while (child[left, 1] != "") left = child[left, 1]
            splay(left); child[left, 1] = right; up[right] = left
        }
        /level by level:/ {
            queue[count = 1] = levels = root
            for (i = 1; i <= count; i++)
                for (side = 0; side <= 1; side++)
                    if ((x = child[queue[i], side]) != "") { queue[++count] = x; levels = levels " " x }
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
