#!/usr/bin/env bash
# Homework loses no mark and no note, gives no key away, and gives no mark to the wrong student.
# shellcheck source=tests/scenario/quiz-lib.sh
source "$(dirname "$0")/quiz-lib.sh"

# set_class ID ID ID: homework in hw for Ann Lee, Bo Diaz and Cy Roe.
set_class() {
    printf 'Name,Student ID,Email\nAnn Lee,%s,a@x.example\nBo Diaz,%s,b@x.example\nCy Roe,%s,c@x.example\n' \
        "$@" >roster
    set_homework hw --roster roster >/dev/null
}

solved() { solve_eviction lru <"hw/sheets/$1.txt"; }
key() { splaycache homework key hw "$1"; }

# put PATH < TEXT
put() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# expect_marks 'SCORE,STATUS...' SUBMISSIONS...
expect_marks() {
    run splaycache homework mark hw "${@:2}"
    expect_status 0
    expect_equal "$(sed 1d out | cut -d, -f2,4 | xargs)" "$1" "${*:2}"
}

# expect_owner 'SCORE,STATUS...' PATH < TEXT: with no other file, now or before.
expect_owner() {
    rm -rf in hw/marked.ini hw/feedback
    put "in/$2"
    expect_marks "$1" in
}

test_a_late_or_mended_file_changes_only_its_student() {
    set_class s1 s2 s3
    solved s1 | put first/s1.txt
    solved s3 | sed '2s/ .*/ not sure/' | put $'first/s3 \xff=%.txt'
    expect_marks '12,marked 0,missing 11,review' first
    grep s3 out >row
    echo 'Well done' >>hw/feedback/s1.txt
    echo 'Come and see me' >>hw/feedback/s2.txt
    sed -i '2a Try again' hw/feedback/s3.txt
    cp -r hw/feedback kept
    rm -r first

    solved s2 | put late/s2.txt
    expect_marks '12,marked 12,marked 11,review' late
    grep s3 out | cmp row -
    cmp kept/s1.txt hw/feedback/s1.txt
    cmp kept/s3.txt hw/feedback/s3.txt
    expect_in hw/feedback/s2.txt 'Come and see me'
    expect_not_in hw/feedback/s2.txt 'No file'

    solved s3 | sed '1s/ .*/ miss/' | put mended/s3.txt
    expect_marks '12,marked 12,marked 11,marked' mended
    solved s3 | put mended/s3.txt
    expect_marks '12,marked 12,marked 12,marked' mended
    expect_in err 's3: the score has changed from 11 to 12'
    expect_equal "$(grep -vc right hw/feedback/s3.txt) $(tail -1 hw/feedback/s3.txt)" '8 Try again'
}

test_a_worse_kind_of_file_never_takes_away_a_final_score() {
    set_class s1 s2 s3
    solved s1 | put in/s1.txt
    solved s2 | put in/s2.txt
    solved s3 | head -3 | put in/s3.txt
    expect_marks '12,marked 12,marked 3,marked' in
    echo '%PDF-1.7' | put late/s1.pdf
    put late/s2.txt <hw/sheets/s2.txt
    key s3 | put late/somebody.txt
    expect_marks '12,review 12,review 3,review' late
    expect_marks '12,marked 12,marked 3,marked' in
}

test_a_damaged_or_newer_record_is_refused() {
    set_class s1 s2 s3
    solved s1 | put in/s1.txt
    expect_marks '12,marked 0,missing 0,missing' in
    cp hw/marked.ini whole
    head -7 whole >hw/marked.ini
    expect_refusal 1 'marked.ini is damaged' splaycache homework mark hw in
    sed 's/^version=1/version=2/' whole >hw/marked.ini
    expect_refusal 1 'newer splaycache' splaycache homework mark hw in
}

test_the_folders_own_files_are_not_handed_in_or_overwritten() {
    local path
    set_class s1 s2 s3
    solved s1 >s1.txt
    expect_marks '12,marked 0,missing 0,missing' s1.txt
    expect_marks '12,marked 0,missing 0,missing' .
    ln -s hw/sheets link
    for path in hw/sheets/s1.txt link/new.xml hw/feedback/../marked.ini; do
        expect_refusal 2 "assignment's own files" splaycache homework export hw --moodle "$path"
    done
    splaycache homework export hw --moodle hw/sheets.xml --variants 1
}

test_only_a_question_that_was_tried_earns_its_answer() {
    set_class s1 s2 s3
    put in/s1.txt <hw/sheets/s1.txt
    seq -f '%g. dunno' 12 | put in/s2.txt
    echo '1. miss' | put in/s3.txt
    expect_marks '0,review 0,review 0,marked' in
    expect_equal "$(grep -c 'answer is' hw/feedback/* | cut -d: -f2 | xargs)" '0 0 1'
}

test_signs_that_disagree_go_to_review() {
    set_class 1004 1005 1006
    solved 1004 | expect_owner '12,review 0,missing 0,missing' leeann_1005_998877_answers.txt
    solved 1004 | expect_owner '12,marked 0,missing 0,missing' leeann_1004_998877_1005.txt
    solved 1005 | expect_owner '0,missing 12,review 0,missing' rayzed_1005_998877_answers.txt
    solved 1004 | expect_owner '12,review 0,missing 0,missing' 'Bo Diaz/1004.txt'
    { echo 'Name: Cy Roe' && solved 1004; } | expect_owner '12,review 0,missing 0,missing' 1004.txt
    key 1005 | expect_owner '0,missing 12,review 0,missing' 'Zed Diaz_99_assignsubmission_file/Zed.txt'
    expect_in out 'handed in by ""Zed Diaz""'
    expect_not_in hw/feedback/1005.txt Zed
    expect_not_in hw/feedback/1005.txt Score
    key 1005 | expect_owner '0,missing 12,marked 0,missing' 'Bo J. Diaz_99_assignsubmission_file/a.txt'
    key 1005 | expect_owner '0,missing 12,marked 0,missing' 'Participant_99_assignsubmission_file/a.txt'
}

test_the_number_of_a_week_is_no_id() {
    set_class 1 2 3
    key 1 | expect_owner '12,marked 0,missing 0,missing' week-3/answers.txt
    key 1 | expect_owner '12,marked 0,missing 0,missing' 'week 3.txt'
    solved 1 | expect_owner '12,marked 0,missing 0,missing' 'week 3 Ann Lee.txt'
    solved 3 | expect_owner '0,missing 0,missing 0,missing' week-3/answers.txt
    solved 3 | expect_owner '0,missing 0,missing 12,review' answers-3.txt
    solved 3 | expect_owner '0,missing 0,missing 12,marked' 3/answers.txt
}

test_an_interrupted_set_is_finished_by_running_it_again() {
    set_class s1 s2 s3
    cp -r hw whole
    rm hw/assignment.ini hw/sheets/s3.txt
    truncate -s 100 hw/sheets/s2.txt
    expect_refusal 1 'options that it was begun with' splaycache homework set hw --roster roster --topic bloom
    splaycache homework set hw --roster roster
    diff -r whole hw
}

test_runs_at_once_take_turns() {
    local n
    set_class s1 s2 s3
    for n in {1..8}; do
        seq -f "late$n-%g" 20 >"late$n"
        splaycache homework set hw --roster "late$n" --add &
    done
    wait
    for n in {1..8}; do solved "late$n-1" >"late$n-1.txt"; done
    for n in {1..8}; do splaycache homework mark hw "late$n-1.txt" & done
    wait
    mkdir none
    run splaycache homework mark hw none
    expect_in err '8 marked, 0 to review, 155 missing'
}

test_add_keeps_the_id_column() {
    set_class s1 s2 s3
    { cat roster && echo 'New Kid,,n@x.example'; } >later
    expect_refusal 1 'later:5: a student has no ID' splaycache homework set hw --roster later --add
    sed '1s/^/ID,/; 2,$s/^\(.\)/\1,\1/; s/,,/,s4,/' later >canvas
    splaycache homework set hw --roster canvas --add
    expect_equal "$(cd hw/sheets && echo *)" 's1.txt s2.txt s3.txt s4.txt'
}

# What follows was written by the program as it was released at commit 1ff20ec.
released=$SC_SOURCE/tests/fixtures/release-1ff20ec

test_a_released_folder_keeps_its_marks_and_notes() {
    cp -r "$released/week" hw
    chmod -R u+w hw
    key s4 | tee s4.txt | sed '/^Note: /,/^$/d; /^Working/,/^Answers/d' |
        diff <(sed '/^Working/,/^Answers/d' "$released/s4-key.txt") -
    expect_marks '33,marked 33,review 0,unreadable 34,marked 0,review' s4.txt
    diff -r -x s4.txt "$released/week/feedback" hw/feedback
    run splaycache homework mark hw "$released/answers"
    diff <(grep -v ^s4 "$released/marks.csv" | cut -d, -f1-5,7-) <(grep -v ^s4 out | cut -d, -f1-5,7-)
    key s1 >s1.txt
    expect_marks '34,marked 33,review 0,unreadable 34,marked 0,review' s1.txt
    expect_equal "$(grep -vc right hw/feedback/s1.txt) $(tail -1 hw/feedback/s1.txt)" \
        '8 See me about the first request.'
    { cat "$released/roster.csv" && echo 'New Kid,,n@x.example'; } >later
    run splaycache homework set hw --roster later --add
    expect_in out '1 sheet written'
}

test_released_worksheets_and_saved_visits_still_open() {
    local topic
    for topic in eviction splay bloom sizing; do
        splaycache quiz $topic --seed 7 | diff "$released/quiz/$topic.txt" -
        run splaycache quiz $topic --seed 7 --check "$released/quiz/$topic-key.txt" --json
        expect_json '.score == .out_of'
    done
    run splaycache replay "$released/visits.csv" --capacity 16 --json
    expect_json "[.requests, .hits, .bytes_hit] == $(jq -c '[.requests, .hits, .bytes_hit]' "$released/visits.json")"
}

run_tests
