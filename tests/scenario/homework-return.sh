#!/usr/bin/env bash
# From roster to gradebook: what is handed out, what a review becomes, and what goes back.
# shellcheck source=tests/scenario/quiz-lib.sh
source "$(dirname "$0")/quiz-lib.sh"

# hand_in ID PATH [SED-SCRIPT]: that student's right answers, altered.
hand_in() {
    mkdir -p "$(dirname "$2")"
    splaycache homework key "$hw" "$1" | sed '1,/^Answers/d; s/Request .: //' | sed "${3:-}" >"$2"
}

hw=hw
one_wrong='1s/\..*/. miss/'
one_unclear='2s/\..*/. pass/'

set_canvas() {
    printf '%s\r\n' 'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (770),Week 3 (771),Current Score' \
        ',,,,,Manual Posting,,' '    Points Possible,,,,,5,6.00,(read only)' \
        '"Lee, Ann",41,s1,alee,"A, ""B""",4,,80' '"Diaz, Bo",42,s2,bdiaz,A,EX,1,' \
        '"Roe, Cy",43,s3,croe,A,,2,' '"Poe, Di",44,s4,dpoe,A' '"Student, Test",99,,0fa,A,,,' >canvas.csv
    set_homework "$hw" --roster canvas.csv "$@" >/dev/null
}

# Canvas's importer wants its own header, and takes every other cell for a mark too.
test_canvas_gets_its_own_file_back() {
    set_canvas
    hand_in 41 in/leeann_41_900_a.txt
    hand_in 42 in/diazbo_LATE_42_901_a.txt "$one_wrong"
    hand_in 43 in/roecy_43_902_a.txt "$one_unclear"
    hand_in 44 in/poedi_44_903_a.txt
    expect_refusal 2 '"Quiz (770)", "Week 3 (771)"' splaycache homework mark hw in --into canvas.csv
    expect_refusal 2 'with --column' splaycache homework mark hw in --into canvas.csv --column ID
    run splaycache homework mark hw in --into canvas.csv --column 'week 3'
    sed 's/,4,,80/,4,6,80/; s/,EX,1,/,EX,5.5,/; s/dpoe,A/&,,6/' canvas.csv | cmp - out
    expect_in err 'out of 6 and the sheet out of 12'
    expect_in err '1 of them had a mark already'
    expect_in err '42: marked: in/diazbo_LATE_42_901_a.txt: late'
    expect_in err '43: review'

    # It takes the first two numbers of a name for the student's and the upload's.
    splaycache homework export hw --feedback back.zip
    expect_equal "$(unzip -Z1 back.zip | cut -d_ -f2,3 | xargs)" '41_900 42_901 43_902 44_903'
    unzip -p back.zip 'diazbo*' | cmp - hw/feedback/42.txt
    expect_in hw/feedback/42.txt 'handed in late'
}

test_the_marks_of_other_work_are_not_overwritten() {
    set_canvas --title 'Week 4'
    hand_in 41 in/41.txt
    printf '%s\n' 'Student,ID,Week 2 (770)' '"Lee, Ann",41,' '"Diaz, Bo",42,9' >other.csv
    expect_refusal 2 'for the marks of "Week 4"' splaycache homework mark hw in --into other.csv
    sed -i 's/,9$/,/' other.csv
    splaycache homework mark hw in --into other.csv | grep -x '"Lee, Ann",41,12'
}

test_a_settled_answer_that_was_not_understood_earns_its_key() {
    set_canvas
    hand_in 41 in/41.txt "$one_unclear"
    splaycache homework mark hw in >out
    expect_not_in hw/feedback/41.txt 'The answer is'
    splaycache homework settle hw 41 >out
    expect_equal "$(grep -c 'The answer is' hw/feedback/41.txt)" 1
}

# The roster came from elsewhere, so the worksheet's rows are known by their addresses.
test_moodle_gets_its_own_file_back() {
    printf 'Name,Student ID,Email\nZoë Lee,s1,z@x.example\nBo Diaz,s2,b@x.example\nCy Roe,s3,\n' >roster
    printf '%b\n' '\xef\xbb\xbfID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,Geändert' \
        'Teilnehmer/in7,"Bo Diaz",b@x.example,"Zwei\nZeilen",,"100,00",-' \
        'Teilnehmer/in8,"Zoë Lee",z@x.example,,"3,00","100,00",-' >sheet.csv
    set_homework hw --roster roster
    hand_in s1 'in/Zoë Lee_8_assignsubmission_file/a.txt'
    hand_in s2 'in/Bo Diaz_7_assignsubmission_onlinetext_/a.txt' "$one_wrong"
    hand_in s3 in/s3.txt
    run splaycache homework mark hw in --into sheet.csv
    sed 's/Zeilen",/&91.67/; s/"3,00"/100/' sheet.csv | cmp - out
    expect_in err 's3: no row of sheet.csv'
    LC_ALL=C splaycache homework export hw --feedback back.zip
    expect_equal "$(python3 -c 'import zipfile; print(*zipfile.ZipFile("back.zip").namelist(), sep="|")')" \
        'Zoë Lee_8_assignsubmission_file_/feedback.txt|Bo Diaz_7_assignsubmission_file_/feedback.txt|s3.txt'
    printf 'ID,Name,Grade\ns9,Al Ien,\n' >other.csv
    expect_refusal 1 'nobody on the roster' splaycache homework mark hw --into other.csv
}

# A zip gets a random secret. Any will do: the cache is full at question 1, so "miss" is wrong there.
test_a_review_is_settled_once_in_a_zipped_folder() {
    hw=week.zip
    mkdir tmp
    export TMPDIR=$PWD/tmp
    set_canvas --due 2026-03-02
    expect_refusal 1 'choose a new folder' splaycache homework set week.zip --roster canvas.csv
    hand_in 41 in/41.txt "$one_unclear; $one_wrong"
    echo '%PDF-1.7' >in/42.pdf
    run splaycache homework mark week.zip in week.zip --json
    expect_json '.due == "2026-03-02 23:59" and .strangers == [] and (.students[0] | .status == "review" and
        .score == 10 and .lines[1] == " 2. pass" and (.answers[1] | .given == "pass" and .mark == "unclear"))'
    splaycache homework settle week.zip 41 --right 2
    splaycache homework settle week.zip 42 --score 7
    expect_refusal 2 'handed nothing in' splaycache homework settle week.zip 43
    expect_refusal 2 'from 1 to 12' splaycache homework settle week.zip 41 --right 13

    hand_in 43 in/43.txt
    run splaycache homework mark week.zip in --late --json
    expect_json '[.students[] | [.score, .status, .settled, .late]] == [[11, "marked", true, false],
        [7, "marked", true, false], [12, "marked", false, true], [0, "missing", false, false]]'
    hand_in 41 in/41.txt
    run splaycache homework mark week.zip in --json
    expect_json '.students[0].status == "review" and .students[2].late'
    expect_equal "$(stat -c %a week.zip) $(ls tmp)" '600 '

    unzip -q week.zip -d unpacked
    splaycache homework mark unpacked --json | cmp - out
    zip -qr by-hand.zip unpacked
    splaycache homework mark by-hand.zip --json | cmp - out
    expect_refusal 2 'own files' splaycache homework export week.zip --sheets week.zip
}

test_a_decision_is_not_lost_unseen() {
    set_canvas
    hand_in 41 in/41.txt "$one_unclear; $one_wrong"
    splaycache homework mark hw in
    splaycache homework settle hw 41 --right 1,2
    splaycache homework settle hw 42 --score 7
    cp hw/feedback/41.txt first
    splaycache homework settle hw 41
    run splaycache homework settle hw 42 --json
    expect_json '[.students[:2][].score] == [12, 7]'
    cmp first hw/feedback/41.txt
    run splaycache homework settle hw 41 --right 2
    expect_in err 'replaced, not added to: that gave 12, and this gives 11'
}

test_a_teacher_may_give_part_marks() {
    set_canvas
    hand_in 41 in/41.txt "$one_unclear"
    splaycache homework mark hw in
    run splaycache homework settle hw 41 --score 11.3
    expect_in out '41,11.3,12,marked'
    expect_in hw/feedback/41.txt 'Score: 11.3/12'
    run splaycache homework mark hw in --json
    expect_json '.students[0].score == 11.3'
    run splaycache homework mark hw --into canvas.csv --column 'week 3'
    expect_in out ',4,5.65,80'
    expect_refusal 2 'from 0 to 12' splaycache homework settle hw 41 --score 12.5
    expect_refusal 2 'two decimal places' splaycache homework settle hw 41 --score 1.125
}

test_an_export_never_replaces_submissions() {
    set_canvas
    hand_in 41 in/41.txt
    hand_in 42 42.txt
    zip -qr submissions.zip in
    cp submissions.zip before.zip
    splaycache homework mark hw submissions.zip 42.txt
    expect_refusal 2 'would destroy it' splaycache homework export hw --feedback ./submissions.zip
    expect_refusal 2 'would destroy it' splaycache homework export hw --page 42.txt
    cmp submissions.zip before.zip
    splaycache homework export hw --feedback before.zip
}

test_feedback_reaches_one_who_handed_in_a_classmates_sheet() {
    set_canvas
    mkdir in
    splaycache homework key hw 41 >in/diazbo_42_901_a.txt
    splaycache homework mark hw in
    splaycache homework settle hw 42 --score 0
    splaycache homework export hw --feedback back.zip
    expect_equal "$(unzip -Z1 back.zip)" diazbo_42_901_feedback.txt
}

test_late_work_is_known_by_its_time() {
    set_canvas --due '2026-03-02 17:00'
    hand_in 41 'in/Week_3_alee_attempt_2026-03-02-17-00-59_a.txt'
    printf 'Name: Ann\nSubmission Field:\nThere is no student submission text data.\n\nComments:\n' \
        >in/Week_3_alee_attempt_2026-03-02-17-00-59.txt
    hand_in 42 typed
    printf 'Name: Bo\nSubmission Field:\n%s\n\nComments:\n' "$(sed 's|.*|<p>&</p>|' typed)" \
        >in/Week_3_bdiaz_attempt_2026-03-02-17-01-00.txt
    hand_in 43 in/43.txt '1i Saved: 2026-03-03 09:00'
    hand_in 44 in/44.txt '1i Saved: 2026-03-01 23:00'
    run splaycache homework mark hw in --json
    expect_json '[.students[] | .late] == [false, true, true, false] and all(.students[]; .score == 12 and .status == "marked")'
}

test_what_is_handed_out_holds_no_key_and_no_classmate() {
    set_canvas --topic eviction,deletion
    splaycache homework export hw --page class.html --sheets sheets.zip
    expect_equal "$(unzip -Z1 sheets.zip | xargs)" '41.txt 42.txt 43.txt 44.txt'
    expect_equal "$(grep -cE "$(<hw/secret)|Diaz|bdiaz|\"s2\"|So . goes|gives:" class.html)" 0
    expect_equal "$(grep -c 'Sheet: splaycache' class.html)" 4
}

# LibreOffice saved these from lists.html: two lists, of which the second starts at 9; an empty
# item; a list inside an item; and words that are struck out.
test_lists_and_struck_words_are_read_as_they_look() {
    local file
    for file in "$SC_SOURCE"/tests/fixtures/homework-files/lists.{html,docx,odt}; do
        run splaycache quiz eviction --check "$file" --json
        expect_json '.score == 11 and .questions[2].mark == "blank"'
    done
}

run_tests
