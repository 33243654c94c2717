#!/usr/bin/env bash
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

# A handout has no last row or column, so it tells what each page must show. For page N this makes
# N.words, N.picture, and N.key: the right answer's letter, or Right.
split_handout() {
    rm -f ./*.words ./*.picture ./*.key
    awk 'function turn() { page++; printf "" >(page ".picture"); key[page] = "Right" }
        /^```/ { drawn = !drawn; next }
        drawn { print >(page ".picture"); next }
        { gsub(/\\/, "") }
        sub(/^## [0-9]+\. /, "") { turn() }
        sub(/^\*\*Answer:\*\* /, "") { key[page] = letter[$0]; turn(); $0 = "RIGHT " $0 }
        /^- \(.\) / { letter[substr($0, 7)] = substr($0, 4, 1); $0 = "[" substr($0, 4, 1) "]" substr($0, 6) }
        { gsub(/\*\*/, ""); sub(/^- /, "") }
        page && NF { $1 = $1; print >(page ".words") }
        END { for (page in key) print key[page] >(page ".key") }'
}

# Panes side by side are compared apart, as the screen may space a tree's rows out.
pane_rows() {
    sed 's/ *│/\n/g' "$1"
}

shows_page() {
    local line words
    capture
    words=$(tr -s ' \n' ' ' <screen)
    while read -r line; do
        [[ $words == *"$line"* ]] || return 1
    done <"$1.words"
    ! grep -qvxFf <(pane_rows screen) <(pane_rows "$1.picture")
}

open_lesson() {
    start splaycache lesson "$1"
    wait_for 'step 1 of'
}

# walk LESSON: answers every question rightly, and reads every page whole. The handout to compare
# with is given the words that are kept for a terminal.
walk() {
    local page asked
    splaycache lesson "$1" --source | sed '/^@on /{/terminal/{s/.*/@on paper/;b};s/.*/@on page/}' |
        splaycache lesson - --print >handout
    split_handout <handout
    asked=$(grep -c '^\*\*Answer' handout)
    open_lesson "$1"
    for ((page = 1; page <= $(grep -c '^## ' handout) + asked; page++)); do
        wait_until shows_page "$page"
        press "$(<"$page.key")"
    done
    wait_for 'The end' "Your predictions: $asked of $asked right."
    press q
    expect_end
}

test_every_lesson_runs_to_its_end_with_nothing_cut_off() {
    local file
    for file in "$SC_SOURCE"/data/lessons/*.lesson; do
        walk "$(basename "$file" .lesson)"
    done
}

test_a_terminal_without_utf8_gets_ascii() {
    LC_ALL=C walk bloom
    expect_equal "$(LC_ALL=C tr -d '\n -~' <handout)" "" "bytes that are not ASCII"
}

test_a_question_comes_before_its_answer() {
    open_lesson hits
    press Right Space
    wait_for 'step 3 of' '[a] hit'
    expect_not_in screen HIT
    press Right
    wait_for 'Predict first'
    press c
    wait_for 'from a to b'
    press B
    wait_for 'NOT QUITE  The answer: hit' '3 HIT'
    press a
    wait_for 'no question here'
    press Right
    wait_for 'Which page goes?'
    expect_not_in screen 'next out'
    press Right Right
    wait_for 'ANSWER  shop' 'evicted shop'
    press Left Left Left Left
    wait_for 'step 2 of' 'asks for news'
    press Right Right Right
    wait_for 'step 4 of'
    for _ in {1..30}; do press Right; done
    wait_for 'Your predictions: 0 of 1 right.' 'Next: splaycache lesson splay'
    press Home
    wait_for 'step 1 of'
    quit
}

test_a_choice_that_is_a_letter_is_picked_by_digit_or_by_itself() {
    printf '%s\n' 'splaycache-lesson 1' '@title Mine' '== First' 'Who?' '@ask b | a' '@answer a' >my.lesson
    open_lesson my.lesson
    wait_for '[1] b   [2] a'
    press a
    wait_for ' RIGHT '
    quit
    open_lesson my.lesson
    press 1
    wait_for 'NOT QUITE'
    quit
}

test_the_first_answer_is_the_one_that_is_scored() {
    printf '%s\n' 'splaycache-lesson 2' '@title Mine' '== First' 'So?' '@ask yes | no' '@answer no' >my.lesson
    open_lesson my.lesson
    press a Left b Right
    wait_for 'Your predictions: 0 of 1 right.'
    quit
}

test_own_urls_run_on_the_engine_and_are_undone() {
    open_lesson hits
    press Right
    wait_for 'step 2 of'
    press u
    enter mine
    enter mine
    wait_for 'HIT  mine' 'holds news, mine' 'Esc to resume'
    if grep -E 'filter|tree|root' screen; then fail "not taught yet"; fi
    press Escape
    wait_for 'Esc resume'
    press Escape
    wait_for 'step 2 of' 'asks for news'
    expect_not_in screen mine
    press u
    enter shop
    wait_for 'MISS  shop'
    press Escape
    wait_for 'Esc resume'
    press Right
    wait_for 'step 3 of' '2 MISS shop' 'holds news, shop'
    quit
}

test_the_arrows_are_the_screens_while_looking_around() {
    open_lesson forgetting
    press Right
    wait_for 'step 2 of' 'Cache 2/2'
    cp screen before
    press Tab Home Down
    wait_for 'URL ▸ photo' 'After an eviction' 'Esc to resume'
    press Escape
    wait_for 'step 2 of'
    press r
    wait_for 'Esc to resume'
    press Escape
    wait_until eval 'capture && cmp -s before screen'
    quit
}

test_a_lesson_is_not_saved_over() {
    splaycache lesson hits --source | tee wanted >mine.lesson
    open_lesson mine.lesson
    press Right w
    wait_for 'Esc cancel'
    press C-u
    enter mine.lesson
    wait_for 'input'
    cmp wanted mine.lesson
}

test_any_size_of_terminal_will_do() {
    local each
    open_lesson iblt
    press Right
    for each in 160x50 20x5 1x1 40x12 80x24; do
        resize "$each"
        press Right Left
    done
    wait_for 'step 2 of' 'a (pure)'
    quit
}

run_tests
