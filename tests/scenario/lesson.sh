#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# [format=1] write LINE...: makes my.lesson, in which the first of these is line 4.
write() {
    printf '%s\n' "splaycache-lesson ${format:-2}" '@title Mine' '== First' "$@" >my.lesson
}

# expect_mistake NUMBER TEXT LINE...
expect_mistake() {
    write "${@:3}"
    expect_refusal 1 "my.lesson:$1: " timeout 120 splaycache lesson ./my.lesson --print
    expect_in err "$2"
    expect_equal "$(wc -c <out)" 0 "output"
}

# expect_text TEXT LINE...: the handout has the line TEXT.
expect_text() {
    write "${@:2}"
    run timeout 60 splaycache lesson my.lesson --print
    expect_status 0
    grep -qxF -- "$1" out || fail "no line '$1' in: $(<out)"
}

test_the_lessons_are_listed_and_print() {
    local number name minutes
    splaycache lesson | awk '$1 ~ /^[0-9]/ { print $1, $2, $(NF - 1) }' >listed
    expect_equal "$(head -n 9 listed | cut -d ' ' -f 2 | xargs)" \
        'hits splay eviction bloom sizing forgetting admission browser iblt' "the first nine"
    expect_equal "$(wc -l <listed)" "$(find "$SC_SOURCE/data/lessons" -type f | wc -l)"
    while read -r number name minutes; do
        ((minutes >= 5 && minutes <= 10))
        splaycache lesson "$number" --source | cmp - "$SC_SOURCE/data/lessons/$name.lesson"
        splaycache lesson "$name" --print >handout.md
        (($(grep -c '^\*\*Answer:' handout.md) >= 3 && $(grep -c '^```text' handout.md) >= 3))
        expect_not_in handout.md '{'
    done <listed
}

test_only_a_terminal_is_told_to_press_a_key() {
    local file
    for file in "$SC_SOURCE"/data/lessons/*.lesson; do
        splaycache lesson "$file" --print >paper
        splaycache lesson - --print >page < <(sed '/^@on /{/page/{s/.*/@on paper/;b};s/.*/@on terminal/}' "$file")
        if grep -iwE 'press|Esc' paper page; then fail "$file names a key"; fi
    done
}

# shellcheck disable=SC2016 # the dollar signs mark formulas
test_only_format_2_has_markup_and_sorts_numbers_by_value() {
    expect_text '**a** e^(-kn/m) costs $5 or $6' '**a** $e^(-kn/m)$ costs $5 or $6'
    expect_text '- b c' '- a' '- b' 'c'
    format=1 expect_text '\*\*a\*\* $b$ - c' '**a** $b$' '- c'
    # Keys that are stored in their order make a path; a last key between the others does not.
    expect_text 'height 3' '@visit 3 4 35' 'height {height}'
    format=1 expect_text 'height 2' '@visit 3 4 35' 'height {height}'
}

test_a_paragraph_can_be_kept_for_one_medium() {
    expect_text 'Both.' '@on terminal' 'Keys.' '' '@on page paper' 'Both.' '' 'All.' '@practise splay'
    expect_not_in out Keys
    expect_in out All.
    expect_in out 'splaycache quiz splay'
    expect_mistake 4 'no medium "phone"' '@on phone'
    expect_mistake 4 'no topic "trees"' '@practise trees'
}

test_bars_are_of_the_chosen_column_and_need_two_rows() {
    expect_text x '@table a | b' '@row 1 | 9' '@show table' x
    expect_not_in out '▇'
    expect_text x '@table a | b' '@row 0 | 9' '@row 5 | 0' '@bars a' '@show table' x
    expect_equal "$(awk '/▇/ { print $1 }' out)" 5 "the rows with a bar"
    expect_mistake 5 'no heading "c"' '@table a | b' '@bars c'
}

# A zig lifts 60 to the root, and its predecessor takes its place.
test_moves_plant_a_tree_delete_and_browse() {
    expect_text '40 60 50 no' '@do tree 40(20,60(50,70)); remove 60' '@splay 0' '{root}' \
        '@splay 1' '{root}' '@splay all' '{root} {cached 60}'
    expect_text '2 1' '@set browser chromium' '@do open bank.example; reload' '{misses} {revalidated}'
    expect_mistake 4 'no move "opne"' '@do opne shop.example'
}

test_figures_come_from_the_engine() {
    expect_text 'FIFO 9, LRU 10, OPT 7 of 12.' '@set capacity 3' '@set policy fifo,lru,opt' \
        '@visit 1 2 3 4 1 2 5 1 2 3 4 5' 'FIFO {misses}, LRU {misses lru},' \
        'OPT {misses opt} of {requests}.'
    expect_text 'miss b a yes no 25.00%' '@set capacity 2' '@visit a b a c' \
        '{outcome} {evicted} {victim} {cached c} {cached b} {hit_ratio}'
    expect_text 'zig-zig, zig 4 then d 4 2 then a' '@visit a b c d a' '{steps} {compared}' \
        '@splay 0' 'then {root} {level a}' '@splay 1' '{level a}' '@splay 2' 'then {root}'
    expect_text 'x 959 7 0.00% {1}' '@set capacity 100' '@let one = x' \
        '{one} {cells} {hashes} {fill} {{1}'
    expect_text 'x y / z' '@iblt 16 2' '@visit a x y' '@subtract a z z' '@peel all' \
        '@expect {iblt_left} = 0' '@expect {iblt_theirs} = z' 'x y / {iblt_theirs}'
}

# On the path d, c, b, a, a zig-zig first lifts b above c, and then a above b.
test_a_request_can_stop_after_any_rotation() {
    expect_text '4 3 2 / 3 2 3 / 2 3 4 / 1 3 4' '@visit a b c d a' \
        '@rotate 0' '{level a} {level b} {level c} /' '@rotate 1' '{level a} {level b} {level c} /' \
        '@rotate 2' '{level a} {level b} {level c} /' '@rotate 3' '{level a} {level b} {level c}'
    expect_mistake 5 'took 3 rotations, not 4' '@visit a b c d a' '@rotate 4'
}

# Storing n keys in order costs n - 1. With only zigs, visiting them in order then costs n for the
# first and n, n - 1 ... 2 for the others, and leaves the same path.
test_only_zigs_leave_a_long_path_long() {
    expect_text '5 5 4' '@visit a b c d e a' '{zigs_height} {zigs_compared} {height}'
    expect_text '23 5 e' '@visit a b c d e a b c d e' '@show two-trees' \
        '{zigs_nodes_visited} {zigs_height} {root}'
    expect_in out 'Only zigs height 5'
}

test_tiers_and_expiry_can_be_set_and_read() {
    expect_text 'tier 2: 1 of 4, 1 of 3, then 2' '@set capacity 1' '@set then capacity=2,policy=fifo' \
        '@visit a a b a' '{served_by}: {hits tier1} of {requests},' \
        '{hits tier2} of {requests tier2}, then {origin_requests}'
    expect_text 'tier 1, the origin, 1' '@set ttl 1m' '@visit a' '@wait 59' '@visit a' '{served_by},' \
        '@wait 1' '@visit a' '{served_by}, {expired}'
    expect_mistake 4 'there is no tier2' '{hits tier2}'
}

test_a_policy_can_be_read() {
    expect_text 'c 0 1 none' '@set capacity 3' '@set policy sieve' '@visit a b c a c d' \
        '{hand} {mark_of a} {mark_of c} {mark_of b}'
    expect_text 'main ghosts small none' '@set capacity 3' '@set policy s3fifo' \
        '@visit a a a b c d' '{list_of a} {list_of b} {list_of d} {list_of z}'
}

# Two keys jam when they share every cell: with 2 hashes and 2 cells for each, one time in four.
test_the_rate_of_stuck_tables_is_measured() {
    expect_text 'from 0.00% to 100.00%' '@iblt 4 2' '@expect {iblt_stuck_rate 2/4} > 21%' \
        '@expect {iblt_stuck_rate 2/4} < 29%' 'from {iblt_stuck_rate 1/2} to {iblt_stuck_rate 2/2}'
    expect_mistake 5 'as in 14/28' '@iblt 4 2' '{iblt_stuck_rate 14}'
    expect_mistake 5 'worth of work' '@iblt 4 2' '{iblt_stuck_rate 100000/200000}'
}

test_what_is_not_yet_taught_can_be_hidden() {
    local steps=('@set filter-cells 8' '@visit a b c d' '@show verdict filter' x)
    expect_text x "${steps[@]}"
    expect_in out 'collisions'
    expect_in out 'The filter said'
    expect_text x '@hide collisions lookup' "${steps[@]}"
    expect_in out 'It was not in the cache'
    if grep -E 'collisions|said|▁|▂|▃|▄|▅' out; then fail "not hidden"; fi
    expect_mistake 4 'no detail "bars"' '@hide bars'
}

test_a_choice_may_be_in_any_language() {
    expect_text '- (b) 不' 'Ça va?' '@ask sí | 不' '@answer sí'
}

test_letters_are_not_labelled_with_letters() {
    expect_text '- (1) b' x '@ask b | a' '@answer a'
    expect_text '- (a) 2' x '@ask 2 | 1' '@answer 1'
}

test_a_handout_can_leave_out_the_answers() {
    local file
    write 'Which goes?' '@set capacity 1' '@visit old' '@show log entries' '@ask old | none' \
        '@visit secret' '@answer {evicted}' 'The reason.'
    splaycache lesson my.lesson --print --no-answers >handout
    splaycache lesson my.lesson --slides my.pdf --no-answers
    pdftotext my.pdf slides
    for file in handout slides; do
        grep -qE '[[(]b[])] none' "$file" || fail "$file lacks the choices"
        if grep -E 'Answer|reason|secret|next out' "$file"; then fail "$file gives it away"; fi
    done
    expect_refusal 2 'needs --print, --handout or --slides' splaycache lesson 1 --no-answers
}

# pages FILE
pages() {
    pdfinfo "$1" | awk '/^Pages:/ { print $2 }'
}

test_slides_have_a_title_and_a_page_for_each_step_and_each_answer() {
    local steps text
    splaycache lesson bloom --source >bloom.lesson
    steps=$(grep -c '^== ' bloom.lesson)
    run splaycache lesson bloom --slides all.PDF
    expect_status 0
    expect_equal "$(cat out err)" '' "messages"
    expect_equal "$(pages all.PDF)" $((1 + steps + $(grep -c '^@ask' bloom.lesson)))
    splaycache lesson bloom --slides - --no-answers >asked.pdf
    expect_equal "$(pages asked.pdf)" $((1 + steps))
    pdftotext -layout -f 5 -l 5 all.PDF fifth
    for text in 'Asking the filter' 'Answer: definitely not' 'Bloom filter' "step 3 of $steps"; do
        expect_in fifth "$text"
    done
}

test_slides_say_what_they_cannot_do() {
    write $'A letter that no font has: \xf0\x90\x98\x80'
    run splaycache lesson my.lesson --slides my.pdf
    expect_status 0
    expect_in err 'U+10600'
    cp my.lesson lesson.pdf
    expect_refusal 2 'input' splaycache lesson lesson.pdf --slides lesson.pdf
    expect_refusal 2 'end the file' splaycache lesson 1 --slides my.pptx
    expect_refusal 2 'choose one of' splaycache lesson 1 --slides my.pdf --print
    expect_refusal 1 'No such file' splaycache lesson 1 --slides missing/my.pdf
}

test_the_optimum_sees_the_queue() {
    expect_text 'b' '@set capacity 2' '@set policy opt' '@queue a b c a' '@next 3' '{evicted}'
    expect_text 'a' '@set capacity 2' '@set policy opt' '@queue a b c b' '@next 3' '{evicted}'
}

test_only_a_lesson_can_choose_the_wrong_filter() {
    write '@set filter clearing' '@traffic zipf requests=2000 urls=100' \
        '@expect {false_negatives} > 0' '@set filter counting' '@expect {false_negatives} = 0' x
    splaycache lesson my.lesson --print >/dev/null
    expect_refusal 2 "clearing" splaycache replay "$SC_SOURCE/data/demo.csv" --filter clearing
}

test_a_false_claim_is_refused() {
    expect_mistake 6 '"1 = 2"' x '@visit a a' '@expect {hits} = 2'
    expect_mistake 6 '"miss != miss"' x '@visit a' '@expect {outcome} != miss'
    expect_mistake 6 '"50.00% > 0.5"' x '@visit a a' '@expect {hit_ratio} > 0.5'
    expect_mistake 6 '"1,000 <= 2 * 499"' x '@let n = 1,000' '@expect {n} <= 2 * 499'
    expect_mistake 5 'needs a number' x '@expect {hits} < b'
    expect_mistake 7 'is "miss", which is not one' x '@ask hit | both' '@visit a' '@answer {outcome}'
}

test_mistakes_are_reported_by_line() {
    expect_mistake 4 'no directive "vist"' '@vist a'
    expect_mistake 5 'no figure "hit"' x 'We had {hit}.'
    expect_mistake 4 'no pane "tee"' '@show tee'
    expect_mistake 4 'write "@visit URL..."' '@visit'
    expect_mistake 4 'has no }' 'a { b'
    expect_mistake 4 'there has been none' '{outcome}'
    expect_mistake 5 'there is none' '@set filter none' '{fill}'
    expect_mistake 4 'needs a URL' '{says}'
    expect_mistake 4 'not a policy that @set has chosen' '{hits fifo}'
    expect_mistake 4 'capacity' '@set capacity 0'
    expect_mistake 4 'no request is waiting' '@next'
    expect_mistake 5 'took 0 splay steps' '@visit a' '@splay 1'
    expect_mistake 4 'no @ask' '@answer x'
    expect_mistake 4 'before the first step' '@title Late'
    expect_mistake 5 'before any URL' '@visit a' '@set browser chromium'
    expect_mistake 5 'has 2 columns' '@table a | b' '@row 1'
    expect_mistake 3 'no @answer' x '@ask a | b' '== Second' y
    expect_mistake 3 'no text' '@visit a'
    expect_mistake 3 'no @iblt' x '@show iblt'
    expect_mistake 3 'takes 8 rows' "$(printf 'x\n\n%.0s' {1..8})"
    expect_mistake 3 'panes take' x '@show verdict filter summary tree'
}

test_what_would_be_misread_is_refused() {
    expect_mistake 4 'no commas' '@visit a, b'
    expect_mistake 4 'checks no figure' '@expect hits != 0'
    expect_mistake 4 "the engine's figure" '@let hits = 5'
    expect_mistake 4 'two of the choices' '@ask a | A'
    expect_mistake 4 'only a browser' '@serve a 1KB | Cache-Control: no-store'
    expect_text 'miss 18 KB' '@set browser chromium' '@serve HTTP://A.example 9KB | Cache-Control: no-store' \
        '@visit http://a.example/ http://a.example:80' '{outcome} {network_bytes}'
}

test_what_is_not_a_lesson_is_refused() {
    echo 'a,b' >a.csv
    echo 'splaycache-lesson 3' >new.lesson
    : >empty.lesson
    write x
    iconv -t UTF-16 my.lesson >wide.lesson
    expect_refusal 1 'a.csv:1: not a lesson' splaycache lesson a.csv
    expect_refusal 1 'not a lesson' splaycache lesson empty.lesson
    expect_refusal 1 'newer splaycache' splaycache lesson new.lesson
    expect_refusal 1 'save the file as UTF-8' splaycache lesson wide.lesson
    expect_refusal 1 'No such file' splaycache lesson ./missing.lesson
    expect_refusal 1 'limit of 64 KiB' timeout 20 splaycache lesson /dev/zero
    expect_refusal 2 'hits, splay, eviction' splaycache lesson blom
    expect_refusal 2 'name a lesson' splaycache lesson --print
    expect_refusal 1 'add --print' splaycache lesson hits
}

test_a_file_from_any_editor_reads_alike() {
    splaycache lesson bloom --print >wanted
    { printf '\xef\xbb\xbf' && splaycache lesson bloom --source |
        sed 's/^@\([a-z]*\) /  @\1\t/; s/$/ \r/'; } | head -c -2 >windows.lesson
    splaycache lesson windows.lesson --print | diff wanted -
    splaycache lesson bloom --source | tr '\n' '\r' | splaycache lesson - --print | diff wanted -
}

test_a_lesson_runs_no_code_and_opens_no_file() {
    expect_mistake 4 'no plug-in' '@set policy ./evil.so'
    expect_mistake 4 'no plug-in' '@set policy lru,evil.so'
    expect_mistake 4 'no policy "evil"' '@set policy evil'
    expect_mistake 4 'no policy "exec"' '@set policy exec:true'
    expect_mistake 4 'no plug-in' '@set then capacity=4,POLICY=./evil.so'
    expect_mistake 4 'no policy "exec"' '@set then policy=exec:true'
    expect_mistake 4 'no setting "blocklist"' '@set blocklist my.lesson'
}

test_control_bytes_never_reach_the_terminal() {
    local line
    for line in $'a\033[2Jb' $'@visit a\007' $'== \xc2\x9b2J' $'a\xe2\x80\xaeb'; do
        expect_mistake 4 'control or invisible' "$line"
        expect_equal "$(LC_ALL=C tr -d '\n -~' <err)" "" "unprintable bytes"
    done
}

test_a_handout_keeps_text_as_text() {
    expect_text '\<b\>\[a\](b) \*c\* \&amp;' '<b>[a](b) *c* &amp;'
    format=1 expect_text '1\. a' '1. a'
    expect_text '\# a' '\# a'
    # shellcheck disable=SC2016 # the backticks are the point
    expect_text '````text' x '@visit ```' '@show log'
}

test_a_lesson_cannot_take_for_ever() {
    local doubling=('@let a = 0123456789') reruns=('@set capacity 2' '@traffic loop urls=3') i
    for i in {1..40}; do doubling+=('@let a = {a}{a}'); done
    for i in {1..1000}; do reruns+=("@set seed $i" '@expect {hits} = 0'); done
    expect_mistake 13 'limit of 4096 bytes' "${doubling[@]}"
    expect_mistake 4 'limit of 100,000 requests' '@traffic zipf requests=1e12'
    expect_mistake 4 'at most 100,000 entries' '@set capacity 1000000000'
    expect_mistake 4 'at most 100,000 entries' '@set then capacity=1000000000'
    expect_mistake 4 'at most 4,194,304 cells' '@set filter-cells 1e12'
    expect_mistake 7 'worth of work' '@set policy lru,fifo,opt,lirs,arc,lfu,gdsf,splay' \
        '@set capacity 50000' '@traffic zipf urls=1e9' '{hits}'
    expect_mistake 6 'worth of work' '@set capacity 1000' \
        "@visit $(seq -s ' ' -w 400) $(seq -s ' ' -w 400)" "$(printf '{zigs_height}%.0s' {1..900})"
    write "${reruns[@]}"
    expect_refusal 1 "worth of work" timeout 120 splaycache lesson my.lesson --print
}

test_the_manual_names_every_directive_figure_and_pane() {
    local line name names pages=("$SC_SOURCE/docs/lessons.md")
    for line in '@x' '{x}' '@show x'; do
        [[ $line != @show* ]] || pages+=("$SC_SOURCE/docs/screen.md")
        write "$line"
        run timeout 60 splaycache lesson my.lesson --print
        read -ra names < <(sed 's/.*choose from //; s/, requests,.*//; s/,//g' err)
        ((${#names[@]} > 10))
        for name in "${names[@]}"; do
            grep -qE "\`[@{]?${name}[ \`}]" "${pages[@]}" || fail "$name is missing"
        done
    done
}

run_tests
