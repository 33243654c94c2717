#!/usr/bin/env bash
# Setting homework: rosters, options, the folder, and what goes to a course system.
# shellcheck source=tests/scenario/quiz-lib.sh
source "$(dirname "$0")/quiz-lib.sh"

# set_for 'ID...' OPTION...: homework in hw.
set_for() {
    tr ' ' '\n' <<<"$1" >roster
    rm -rf hw
    set_homework hw --roster roster "${@:2}" >/dev/null
}

# expect_roster TEXT 'ID,NAME|...' [OPTION...]
expect_roster() {
    printf '%b' "$1" >roster
    rm -rf hw
    set_homework hw --roster roster "${@:3}" >/dev/null
    mkdir -p nothing
    expect_equal "$(splaycache homework mark hw nothing 2>/dev/null |
        sed '1d; s/,0,12,missing//; s/,,$//' | paste -sd'|')" "$2" "$1"
}

expect_bad_roster() {
    printf '%b' "$1" >roster
    expect_refusal 1 "$2" splaycache homework set never --roster roster
    [[ ! -e never ]]
}

test_rosters_are_read_as_they_are_exported() {
    expect_roster 's1\r\n\r\n 007 \r\ns1\r\n' 's1,|007,'
    expect_roster '\xef\xbb\xbfStudent ID\n1\n2' '1,|2,'
    expect_roster 'ann\nsid\nstudent\n' 'ann,|sid,|student,'
    expect_roster 'Class list, spring\n\nName;Student number\n"Lee; Ann";1\n;\nBo;2\n' '1,"Lee; Ann"|2,Bo'
    expect_roster 'name\tid\n"Ann\nLee"\t1\nname\tid\nBo\t2\n' '1,Ann\x0aLee|2,Bo'
    expect_roster 'Course ID,Email,Campus ID\nc,a@x.example,1\nc,b@x.example,2\n' '1,|2,'
    expect_roster 'Student #,Name\n1,Ann\n' '1,Ann'
    expect_roster 'ID,Student\n,Points Possible\n1,Ann\n' '1,Ann'
    expect_roster 'Ann,1\nBo,2\n' '1,|2,' --id-column 2
    expect_roster 'Tunnus,Nimi\nx1,Ann\nx2,Bo\n' 'x1,|x2,' --id-column 1
    expect_roster 'Prénom;NOM;Numéro étudiant\nAnn;Lee;1\n' '1,Ann Lee'
    expect_roster 'ID,Vollständiger Name\n1,رضا‌پور\n' '1,رضا‌پور'
    expect_roster 'Last Name,First Name,Email Address,W\nDate,,,1-Mar\nPoints,,,9\nLee,Ann,a@x,\n' 'a@x,Ann Lee'
    expect_roster 'Name,SID,Email,Role\nAnn,1,a@x,Student\nCy,,c@x,Instructor\n' '1,Ann'
    expect_roster 'OrgDefinedId,Name,End-of-Line Indicator\n#1,Ann,#\n' '1,Ann'
    expect_roster 'sep=;\n# spring\n#;ID;Name\n1;#7;Ann, Lee\n;;\n' '"#7","Ann, Lee"'
    expect_roster '#1\nAnn Lee\n' '"#1",|Ann Lee,'
    expect_roster 'id,Badge\n1,x\n2,y\n' 'x,|y,' --id-column badge

    local canvas='Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n'
    canvas+='    Points Possible,,,,,10\n"Lee, Ann",41,s1,al,A,9\n"Student, Test",99,,0fa,A,\n'
    expect_roster "$canvas" '41,"Lee, Ann"'
    expect_roster "$canvas" 's1,"Lee, Ann"' --id-column 'SIS User ID'

    local moodle='"First name","Last name","ID number","Email address",Groups\nAnn,Lee,s1,a@x.example,\n'
    expect_roster "$moodle" 's1,Ann Lee'
    expect_roster "${moodle}Bo,Li,,b@x.example,\n" 'a@x.example,Ann Lee|b@x.example,Bo Li'
    expect_roster 'Identifier,"Full name",Status\n"Participant 5","Ann Lee",\n' 'Participant 5,Ann Lee'

    printf 'id\tname\r\n1\tZoë\r\n' | iconv -f UTF-8 -t UTF-16 >wide
    set_homework wide-hw --roster wide
    expect_in wide-hw/sheets/1.txt 'for Zoë (1)'
}

test_a_doubtful_roster_is_refused() {
    expect_bad_roster '' 'no student'
    expect_bad_roster 'id,name\n' 'no student'
    expect_bad_roster 'Ann,1\nBo,2\n' 'roster:1: no ID column among "Ann", "1"'
    expect_bad_roster 'Spring\nAnn,1\nBo,2\n' 'roster:2: no ID column'
    expect_bad_roster 'id,name\n1,Ann\n,Bo\n' 'roster:3: a student has no ID'
    expect_bad_roster 'id,name\n1,Ann\n1,Bo\n' 'roster:3: the ID "1" is taken by Ann'
    expect_bad_roster 'ab\nAB\n' 'letter case'
    expect_bad_roster 'id\n2.02501E+11\n' 'rounded'
    expect_bad_roster 'id,name\n1,"Ann\n2,Bo\n' 'roster:2: a quote'
    expect_bad_roster 'id,name\n1,Zo\xeb\n' 'CSV UTF-8'
    expect_bad_roster "$(seq 20001)" 'limit of 20000 students'
    expect_refusal 1 'limit of 16 MiB' timeout 20 splaycache homework set never --roster /dev/zero
}

test_any_id_is_safe_as_a_file_and_as_a_cell() {
    local id ids=('../../up' 'a/b' 'a%2Fb' '-rf' '.' '=1+1' 'a.b' 'a-b' 'Zoë')
    set_for "${ids[*]}"
    expect_equal "$(find . -name '*.txt' -path './hw/sheets/[!.-]*' | wc -l)" ${#ids[@]}
    expect_equal "$(find .. -name '*.txt' | wc -l)" ${#ids[@]}
    mkdir in
    for id in hw/sheets/*; do solve_eviction lru <"$id" >"in/${id##*/}"; done
    run splaycache homework mark hw in
    expect_equal "$(grep -c ',12,12,marked,' out)" ${#ids[@]}
    expect_in out "'=1+1,12"
}

# The secrets here are random. Two draws of 12 requests agree less than once in a billion.
test_only_the_secret_gives_the_key() {
    local word
    printf 's1\ns2\n' >roster
    splaycache homework set hw --roster roster
    expect_equal "$(stat -c %a hw/secret)" 600
    expect_not_in hw/assignment.ini "$(<hw/secret)"
    sed -n '/^    [A-K] /p' hw/sheets/s1.txt >requests
    for word in s1 $(grep -ohE '[0-9a-f]{8,}' hw/sheets/s1.txt hw/assignment.ini); do
        splaycache quiz eviction --seed "$word" >guess
        expect_not_in guess "$(<requests)"
    done
    expect_not_in hw/sheets/s2.txt "$(<requests)"

    mv hw first
    splaycache homework set hw --roster roster
    expect_not_in hw/sheets/s1.txt "$(<requests)"
    mv hw/secret first/secret
    expect_refusal 1 'no keys without the secret' splaycache homework key hw s1
    expect_refusal 1 'is not the secret' splaycache homework key first s1
}

# Homework may be marked by a later release. If this fails, undo the change.
test_a_folder_keeps_its_sheets() {
    splaycache homework key "$SC_SOURCE/tests/fixtures/homework" S1042 | sed -n '2p; /^Answers/,$p' |
        diff "$SC_SOURCE/tests/fixtures/homework/answers.txt" -
    cp -r "$SC_SOURCE/tests/fixtures/homework" hw
    chmod -R u+w hw
    sed -i 's/^version=1/version=3/' hw/assignment.ini
    expect_refusal 1 'newer splaycache' splaycache homework key hw s1042
}

test_an_assignment_is_never_overwritten_but_may_grow() {
    set_for 's1 s2' --topic bloom
    cp -r hw before
    expect_refusal 1 'choose a new folder' splaycache homework set hw --roster roster
    diff -r before hw
    printf 's3\nS1\n' >late
    run splaycache homework set hw --roster late --add
    expect_in out '1 sheet written'
    diff before/sheets/s1.txt hw/sheets/s1.txt
    solve_bloom <hw/sheets/s3.txt >s3.txt
    run splaycache homework mark hw s3.txt
    expect_equal "$(cut -d, -f1-4 out | xargs)" \
        'id,score,out_of,status s1,0,9,missing s2,0,9,missing s3,9,9,marked'
}

# expect_solved SOLVER POLICY QUESTIONS OPTION...
expect_solved() {
    local id
    set_for "$(echo s{1..6})" --policy "$2" "${@:4}"
    for id in s{1..6}; do "solve_$1" "$2" <"hw/sheets/$id.txt" >"$id.txt"; done
    run splaycache homework mark hw s?.txt
    expect_equal "$(grep -c ",$3,$3,marked," out)" 6 "$*: $(<out)"
}

test_options_shape_the_sheet() {
    local policy
    for policy in lru fifo lfu opt; do
        expect_solved eviction $policy 30 --capacity 8 --length 30
        expect_solved eviction $policy 5 --capacity 2 --length 5
        expect_solved eviction $policy 13 --sequence 7,0,1,2,0,3,0,4,2,3,0,3,2
        expect_solved eviction $policy 9 --sequence hbcahdihb
        expect_solved eviction $policy 7 --sequence '10, 1, 0, 12, 10, 2, 1'
    done
    expect_solved with_hand clock 20 --capacity 5
    expect_solved with_hand sieve 20 --capacity 5

    # Belady's anomaly: nine misses with three entries, and ten with four.
    set_for s1 --policy fifo --capacity 4 --sequence '1 2 3 4 1 2 5 1 2 3 4 5'
    expect_equal "$(splaycache homework key hw s1 | grep -c 'Request .: miss')" 10
}

test_the_key_of_every_topic_scores_in_full() {
    local id
    set_for "$(echo s{1..5})" --topic sizing,eviction --topic splay,bloom,faults,deletion,freshness --policy sieve,opt
    for id in s{1..5}; do splaycache homework key hw "$id" >"$id.txt"; done
    run splaycache homework mark hw s?.txt
    expect_equal "$(grep -c ',68,68,marked,' out)" 5

    # Question 1 or 3 is about the key 2 or 4, which looks like the next question's number.
    set_for "$(echo s{1..20})" --topic deletion --tree '3(2(1,),4(,5))'
    for id in s{1..20}; do splaycache homework key hw "$id" >"$id.txt"; done
    grep -qE '^ 1\. Delete 2\.|^ 3\. Delete 4\.' s*.txt
    run splaycache homework mark hw s*.txt
    expect_equal "$(grep -c ',6,6,marked,' out)" 20

    # The working of this key is longer than the limit for answers.
    set_for s1 --topic "$(printf 'deletion,%.0s' {1..15})deletion"
    splaycache homework key hw s1 >s1.txt
    run splaycache homework mark hw s1.txt
    expect_in out ',96,96,marked,'
}

# The best fixed guess gives each question its commonest answer.
test_a_guess_does_not_pass_and_no_sheet_comes_twice() {
    local topic sheet
    for topic in eviction bloom splay freshness; do
        set_for "$(echo s{1..300})" --topic $topic
        for sheet in hw/sheets/*; do "solve_$topic" lru <"$sheet"; done >all
        awk '{ if (++seen[$0] > best[$1]) best[$1] = seen[$0] }
            END { for (n in best) sum += best[n]; exit !(NR >= 1800 && sum / NR <= 0.35) }' all
        expect_equal "$(tail -qn+3 hw/sheets/* | tr -d '\n' | sed 's/== [A-Z]/\n&/g' | sort -u | grep -c ==)" 300
    done
}

test_mistakes_are_named() {
    local set=(splaycache homework set new --roster roster)
    set_for s1
    expect_refusal 2 '--roster FILE' splaycache homework set new
    expect_refusal 2 'eviction, splay, bloom, sizing' "${set[@]}" --topic blom
    expect_refusal 2 'lru, fifo' "${set[@]}" --policy arc
    expect_refusal 2 'for the eviction topic' "${set[@]}" --topic bloom --capacity 4
    expect_refusal 2 '2 to 8 entries' "${set[@]}" --capacity 9
    expect_refusal 2 '6 to 60 requests' "${set[@]}" --length 5
    expect_refusal 2 'one letter, or a number' "${set[@]}" --sequence '10 20 3000 40'
    expect_refusal 2 'for the splay topic' "${set[@]}" --tree '2(1,3)'
    expect_refusal 2 '--due date' "${set[@]}" --due 2026-02-30
    expect_refusal 2 '1 to 99 questions' "${set[@]}" --length 50 --policy lru,fifo
    [[ ! -e new ]]
    expect_refusal 1 'has the ID "s2"' splaycache homework key hw s2
    expect_refusal 1 'name a folder that' splaycache homework key . s1
    expect_refusal 1 'absent: No such file' splaycache homework mark hw absent
    expect_refusal 2 '--moodle FILE.xml or' splaycache homework export hw
    expect_refusal 2 'also an input' splaycache homework export hw --moodle hw/secret
}

# Each variant is solved from its text, and compared with what the course system would accept.
test_exports_mark_the_right_answers() {
    local variant topic
    set_for s1 --topic eviction,splay,bloom,sizing --title 'A & <B> 1/2'
    splaycache homework export hw --moodle moodle.xml --qti qti.zip --variants 4
    python3 "$SC_SOURCE/tests/scenario/read-export.py" moodle.xml qti.zip >listing
    expect_equal "$(<listing)" "$(printf '%s\n' '4 4 4 4' '4 4 4 4' '12 6 9 7')"
    for variant in {1..4}; do
        solve_eviction lru <"1-$variant.sheet" | sed 's/^[0-9]* //; s/miss /miss, evict /' >"1-$variant.solved"
        solve_splay <"2-$variant.sheet" | sed 's/^[0-9]*\. //; s/,$//' >"2-$variant.solved"
        solve_bloom <"3-$variant.sheet" | sed 's/^[0-9]*\. //' |
            sed 's/^no/negative/; s/^tp/true positive/; s/^fp/false positive/' | {
            read -r cells && tr ' ' '\n' <<<"$cells" | sort -n | xargs && cat
        } >"3-$variant.solved"
        solve_sizing <"4-$variant.sheet" >"4-$variant.solved"
        for topic in 1 2 3 4; do
            paste "$topic-$variant".{solved,accepted} |
                awk -F'\t' '!index($2, "|" $1 "|") { print "not accepted:", $0; exit 1 }'
        done
    done
    expect_not_in 1-1.accepted '|hit|miss'

    # Of 150 rates, some end in a zero.
    set_for s1 --topic sizing
    splaycache homework export hw --moodle moodle.xml
    grep -qE 'SHORTANSWER:=([0-9]+\.[0-9])0%~[^}]*=\1%' moodle.xml
}

run_tests
