#!/usr/bin/env bash
# shellcheck source=tests/scenario/quiz-lib.sh
source "$(dirname "$0")/quiz-lib.sh"

# expect_solvable TOPIC [POLICY [SOLVER]]
expect_solvable() {
    local seed quiz=(splaycache quiz "$1" ${2:+--policy "$2"})
    for seed in {1..12}; do
        "${quiz[@]}" --seed "$seed" | "solve_${3:-$1}" "${2:-}" >answers
        run "${quiz[@]}" --seed "$seed" --check answers
        expect_in out "Score: $(wc -l <answers)/$(wc -l <answers)"
    done
}

test_following_the_sheet_gives_full_marks() {
    local name
    for name in lru fifo lfu opt; do expect_solvable eviction "$name"; done
    for name in clock clock:insert=1 sieve; do expect_solvable eviction "$name" with_hand; done
    for name in splay bloom sizing faults freshness; do expect_solvable "$name"; done
    expect_solvable deletion '' splay
}

# Silberschatz has 15, 12 and 9 faults for the first string, and Stallings 8 for the second.
test_a_books_own_string() {
    run splaycache quiz faults --sequence '7, 0, 1, 2, 0, 3, 0, 4, 2, 3, 0, 3, 2, 1, 2, 0, 1, 7, 0, 1' --answers
    expect_equal "$(sed -n 's/.*with 3 frames: //p' out | xargs)" '15 12 9'
    run splaycache quiz eviction --policy clock:insert=1 --sequence 232152453252 --answers
    expect_equal "$(grep -c 'Request .: miss' out) $(grep ' fault  ' out | tr -cd F)" '8 FFFFFFFF'
    printf '%s\n' miss miss miss 'miss, evict 10' 'miss, 10 replaces 1' 'miss, evict 1' >answers
    run splaycache quiz eviction --sequence '10 1 0 2 10 100' --check answers
    expect_in out 'Score: 5/6'
}

test_a_teachers_own_tree() {
    local topic seed tree
    for tree in '50(30(9,40),100(70,200))' 'm(c(a,),x(p,z))'; do
        for topic in splay deletion; do
            for seed in 1 2 3; do
                splaycache quiz $topic --tree "$tree" --seed $seed | solve_splay >answers
                run splaycache quiz $topic --tree "$tree" --seed $seed --check answers
                expect_in out 'Score: 6/6'
            done
        done
    done
    expect_refusal 2 'no search tree' splaycache quiz splay --tree '5(7(1,2),3(8,9))'
    expect_refusal 2 '5 to 15 keys' splaycache quiz deletion --tree '2(1,3)'
    expect_refusal 2 'takes no --tree' splaycache quiz bloom --tree '2(1,3)'
}

test_a_bound_or_a_multiple_is_not_the_number() {
    printf '%s\n' '1. >15' '3. 12k' '5. 20 - 11 -> 9' >answers
    run splaycache quiz faults --sequence 7,0,1,2,0,3,0,4,2,3,0,3,2,1,2,0,1,7,0,1 --check answers
    expect_in out ' 1. NOT UNDERSTOOD'
    expect_in out ' 3. NOT UNDERSTOOD'
    expect_in out 'Score: 1/'
}

# Teachers have handed these out. If this fails, undo the change; do not renew the samples.
test_a_sheet_never_changes() {
    local sum words seed
    for words in eviction splay bloom sizing; do
        splaycache quiz "$words" --seed 1 --answers | sed '/^Working/,/^Answers/d' |
            diff <(sed '/^Working/,/^Answers/d' "$SC_SOURCE/tests/fixtures/quiz/$words.txt") -
    done
    while read -r sum words; do
        read -ra words <<<"$words"
        expect_equal "$(for seed in {2..9} "Zoë O'Neil" s20250042; do
            LC_ALL=C splaycache quiz "${words[@]}" --seed "$seed"
        done | sed '/^Note: /,/^$/d' | cksum | cut -d' ' -f1)" "$sum" "${words[*]}"
    done <"$SC_SOURCE/tests/fixtures/quiz/sums.txt"
}

test_sheets_fit_a_page() {
    local topic
    for topic in eviction splay bloom sizing deletion freshness; do
        splaycache quiz "$topic" --seed 7 >sheet
        (($(wc -L <sheet) <= 80 && $(wc -l <sheet) <= 50))
        (($(splaycache quiz "$topic" --seed 7 --answers | wc -L) <= 80))
    done
}

test_topics_are_listed() {
    run splaycache quiz
    expect_status 0
    expect_equal "$(awk '/^  [a-z]+ / && !/splaycache/ { print $1 }' out | xargs)" \
        "eviction splay bloom sizing faults deletion freshness"
}

test_the_first_mistake_is_explained() {
    printf '%s\n' miss miss miss 'miss, evict C' hit miss 'miss E' hit '?!x' hit hit hit >answers
    run splaycache quiz eviction --check answers
    expect_status 0
    expect_in out ' 4. WRONG: "miss, evict c"'
    expect_in out ' 9. NOT UNDERSTOOD'
    expect_in out 'The first mistake is in question 4'
    expect_in out 'A 1, B 2, C 3. So A goes.'
    expect_not_in out 'So E goes.'
    expect_in out 'Score: 6/12'
    run splaycache quiz eviction --check - --json <answers
    expect_json '.score == 6 and .out_of == 12 and .policy == "lru" and .seed == "1" and
        .questions[3] == {number: 4, mark: "wrong", given: "miss, evict c", answer: "miss, evict A"}'
}

test_a_file_from_any_editor_is_marked_alike() {
    splaycache quiz bloom --seed x --answers >key
    { printf '\xef\xbb\xbf' && sed 's/$/\r/; s/: /:\t /' key | tr '[:lower:]' '[:upper:]'; } >windows
    tr '\n' '\r' <key >mac
    iconv -t UTF-16 key >wide
    for file in windows mac wide; do
        run splaycache quiz bloom --seed $' X\r' --check "$file"
        expect_in out 'Score: 9/9'
    done
    iconv -t UTF-16LE key >unmarked
    expect_refusal 1 "save it as UTF-8" splaycache quiz bloom --seed x --check unmarked
    printf '{\\rtf1\\ansi\n\\f0 1. 0, 2\\\n2. 1}' >rich.rtf
    expect_refusal 1 "Make Plain Text" splaycache quiz bloom --seed x --check rich.rtf
}

test_another_sheets_answers_are_refused() {
    splaycache quiz eviction --seed 1042 --answers >key
    expect_refusal 1 "key:2: these answers are for another" splaycache quiz eviction --check key
    expect_refusal 1 "another sheet" splaycache quiz eviction --seed 1042 --policy fifo --check key
    expect_refusal 1 "another sheet" splaycache quiz splay --seed 1042 --check key
}

test_unnumbered_answers_are_matched_or_refused() {
    local topic
    for topic in eviction splay bloom sizing; do
        splaycache quiz "$topic" --seed s77 --answers | sed '1,/^Answers/d; s/.*: //' >bare
        printf '%s\n' 'Ann Lee' '3 May 2026' '' "$(<bare)" 'Thank you!' >whole
        run splaycache quiz "$topic" --seed s77 --check whole
        expect_in out "Score: $(wc -l <bare)/$(wc -l <bare)"
        expect_in out "Sheet: splaycache quiz $topic"
        printf '%s\n' 'Ann Lee' "$(sed 2d bare)" >short
        expect_refusal 1 "short:2: $(($(wc -l <bare) - 1)) answers with no numbers" \
            splaycache quiz "$topic" --seed s77 --check short
    done
}

test_a_question_that_is_not_there_is_reported() {
    printf '1. miss\n13. hit\n' >answers
    run splaycache quiz eviction --check answers
    expect_in err 'answers:2: not marked'
    expect_in out 'Score: 1/12'
}

test_an_essay_is_not_an_answer() {
    local line i
    line=$(printf '1, 2 %.0s' {1..390})
    for i in {1..130}; do echo "$line$i"; done >essay
    run timeout 60 splaycache quiz bloom --check essay
    expect_in out ' 1. NOT UNDERSTOOD'
}

test_hostile_text_stays_text() {
    printf '1. \033]0;x\007\033[2Jz\n' >answers
    splaycache quiz eviction --seed $'a\033[2J\n1. hit' >sheet
    splaycache quiz eviction --check answers >marks
    expect_not_in sheet $'\033'
    expect_not_in marks $'\033'
    expect_in sheet 'a\x1b[2J\x0a1. hit'
}

test_mistakes_are_named() {
    echo 'I forgot' >note
    expect_refusal 2 "eviction, splay, bloom, sizing" splaycache quiz blom
    expect_refusal 2 "lru, fifo, lfu, opt" splaycache quiz eviction --policy arc
    expect_refusal 2 "no policy to choose" splaycache quiz bloom --policy lru
    expect_refusal 2 "a seed is" splaycache quiz bloom --seed ' '
    expect_refusal 2 "name a topic" splaycache quiz --seed 3
    expect_refusal 2 "choose one" splaycache quiz bloom --answers --check note
    expect_refusal 1 "missing: No such file" splaycache quiz bloom --check missing
    expect_refusal 1 "Is a directory" splaycache quiz bloom --check .
    expect_refusal 1 "no answers found" splaycache quiz bloom --check note
    seq 2000 >long
    expect_refusal 1 "long:1001: over the limit" splaycache quiz sizing --check long
    expect_refusal 1 "limit of 256 KiB" timeout 20 splaycache quiz bloom --check /dev/zero
}

run_tests
