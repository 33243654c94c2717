#!/usr/bin/env bash
# Marking homework: a made-up class hands in every awkward kind of file.
# shellcheck source=tests/scenario/quiz-lib.sh
source "$(dirname "$0")/quiz-lib.sh"

# pack ZIP FOLDER: all that is in the folder.
pack() (
    zip=$PWD/$1
    cd "$2"
    zip -qr "$zip" .
)

# office MEMBER BEFORE EACH-LINE AFTER < LINES: a word processor's file, on standard output.
office() {
    rm -rf parts parts.zip
    mkdir -p parts/word
    { echo "<?xml version=\"1.0\"?>$2" && sed -E "s|^([0-9]+) (.*)|$3|" && echo "$4"; } >"parts/$1"
    pack parts.zip parts
    cat parts.zip
}

fill_in() {
    awk 'NR == FNR { $1 = ""; answer[NR] = $0; next } /____/ { sub(/ _+/, answer[++n]) } 1' right "$sheet"
}

# The answers with the URL of each request, for sed: "4 miss A/E".
with_urls() {
    sed -n 's/.* Request \(.\):.*/\1/p' "$sheet" | paste -d/ right -
}

# Each kind writes what one student hands in, given the right answers in ./right, the sheet in
# $sheet and the start of a file's name in $to. It prints the score and the status that are due.
kind_bare() { cut -d' ' -f2- right >"$to.txt" && echo 12 marked; }
kind_filled_in() { fill_in >"$to.txt" && echo 12 marked; }
kind_key() { splaycache homework key hw "$id" >"$to.txt" && echo 12 marked; }
kind_notepad() { { printf '\xef\xbb\xbf' && fill_in | sed 's/$/\r/'; } >"$to.TXT" && echo 12 marked; }
kind_utf16() { fill_in | iconv -f UTF-8 -t UTF-16 >"$to.txt" && echo 12 marked; }
kind_utf16_big() { { printf '\xfe\xff' && iconv -t UTF-16BE right; } >"$to.txt" && echo 12 marked; }
kind_latin1() { { printf 'Zo\xeb\r' && tr '\n' '\r' <right; } >"$to" && echo 12 marked; }
kind_replaces() { with_urls | sed -E 's|miss (.)/(.)|miss, \2 replaces \1|; s|/.||' >"$to.txt" && echo 12 marked; }
kind_adds() { with_urls | sed -E 's|miss (.)/|miss, evict \1/|; s|hit/.|hit|; s|/|, add |' >"$to.txt" && echo 12 marked; }
kind_one_wrong() { sed '1s/ .*/ miss/' right >"$to.txt" && echo 11 marked; }
kind_half_done() { head -6 right >"$to.txt" && echo 6 marked; }
kind_word() {
    office word/document.xml '<w:document><w:body>' \
        '<w:p><w:r><w:t>\1.</w:t><w:tab/></w:r><w:del><w:r><w:delText>hit</w:delText></w:r></w:del><w:r><w:t>\2</w:t></w:r></w:p>' \
        '</w:body></w:document>' <right >"$to.docx" && echo 12 marked
}
kind_word_list() {
    office word/document.xml '<w:document>' '<w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>\2</w:t></w:r></w:p>' \
        '</w:document>' <right >"$to.docx" && echo 12 marked
}
kind_word_table() {
    office word/document.xml '<w:tbl>' \
        '<w:tr><w:tc><w:p><w:t>\1</w:t></w:p></w:tc><w:tc><w:p><w:t>\2</w:t></w:p></w:tc></w:tr>' \
        '</w:tbl>' <right >"$to.docx" && echo 12 marked
}
kind_writer() { office content.xml '<office:text>' '<text:p>\1.<text:s/>\2</text:p>' '</office:text>' <right >"$to.odt" && echo 12 marked; }
kind_zipped() { zip -q - right >"$to.zip" && echo 12 marked; }
kind_unclear() { sed '2s/ .*/ not sure/' right >"$to.txt" && echo 11 review; }
kind_corrected() { sed '1s/ .*/ miss\nsorry, I mean a miss/' right >"$to.txt" && echo 11 review; }
kind_twice() { sed '$a 1. miss' right >"$to.txt" && echo 11 review; }
kind_one_short() { sed 2d right | cut -d' ' -f2- >"$to.txt" && echo 0 review; }
kind_untouched() { cp "$sheet" "$to.txt" && echo 0 review; }
kind_copied() { splaycache homework key hw s1 >"$to.txt" && echo 0 review; }
kind_practice_key() { splaycache quiz eviction --seed "$id" --answers >"$to.txt" && echo 0 review; }
kind_doubled() { head -3 right >"$to.txt" && cp right "$to (1).txt" && echo 12 review; }
kind_rich_text() { { printf '{\\rtf1\\ansi\n\\f0 ' && sed 's/$/\\/' right; } >"$to.rtf" && echo 0 unreadable; }
kind_pdf() { { echo '%PDF-1.7' && cat right; } >"$to.pdf" && echo 0 unreadable; }
kind_online_text() { sed 's|.*|<p>&</p>|' right >"$to.html" && echo 12 marked; }
kind_empty() { : >"$to.txt" && echo 0 unreadable; }
kind_cut_short() { zip -q whole.zip right && head -c 90 whole.zip >"$to.docx" && echo 0 unreadable; }
kind_missing() { echo 0 missing; }

# hand_in STUDENTS NAMING: writes their files under in/, and the rows that are due into ./due.
hand_in() {
    local n id sheet to kinds
    mapfile -t kinds < <(compgen -A function kind_)
    mkdir in
    for ((n = 1; n <= $1; n++)); do
        id=s$n sheet=hw/sheets/s$n.txt to=in/$($2 "$n")
        [[ ${to%/*} == in ]] || mkdir "${to%/*}"
        solve_eviction lru <"$sheet" >right
        echo "$id $("${kinds[(n - 1) % ${#kinds[@]}]}")" >>due
    done
}

expect_due() {
    expect_status 0
    sed 1d out | cut -d, -f1,2,4 | tr , ' ' | diff due -
    expect_equal "$(find hw/feedback -type f | wc -l)" "$(wc -l <due)"
    expect_equal "$(grep -cE '^splaycache: s[0-9]+: (review|missing|unreadable)' err)" "$(grep -vc marked due)"
}

by_id() { echo "week3_S$1"; }
as_moodle() { echo "Zoë O'Neil$1_$((7000 + $1))_assignsubmission_file/answers"; }
as_canvas() { echo "oneil$1zoe_$( (($1 % 7)) || echo LATE_)$((500 + $1))_$((90000 + $1))_s1"; }

test_300_students_in_a_moodle_zip() {
    local n
    echo 'First name,Last name,ID number,Email address' >roster.csv
    for n in {1..300}; do echo "Zoë,O'Neil$n,s$n,z$n@school.example"; done >>roster.csv
    set_homework hw --roster roster.csv
    hand_in 300 as_moodle
    mkdir in/__MACOSX 'in/Al Ien_1_assignsubmission_file'
    touch in/__MACOSX/._s1.txt in/.DS_Store
    cp right 'in/Al Ien_1_assignsubmission_file/answers.txt'
    pack moodle.zip in
    LC_ALL=C run splaycache homework mark hw moodle.zip
    expect_due
    expect_in err 'moodle.zip/Al Ien_1_assignsubmission_file/answers.txt: from nobody on the roster'
    expect_in err '170 marked, 80 to review, 10 missing, 40 unreadable, 1 from nobody'

    for n in 50 30000 $(($(wc -c <moodle.zip) - 9)); do
        head -c "$n" moodle.zip >short.zip
        expect_refusal 1 'short.zip: damaged' splaycache homework mark hw short.zip
    done
}

test_a_canvas_zip() {
    local n
    printf 'Student,ID,SIS User ID\n    Points Possible,,\n' >roster.csv
    for n in {1..30}; do echo "\"O'Neil, Zoë\",$((500 + n)),s$n"; done >>roster.csv
    set_homework hw --roster roster.csv --id-column 3
    hand_in 30 as_canvas
    pack submissions.zip in
    run splaycache homework mark hw submissions.zip
    expect_due
}

test_a_link_in_a_zip_spoils_no_other_file() {
    printf 's1\ns2\n' >roster
    set_homework hw --roster roster
    ln -s elsewhere s1.txt
    splaycache homework key hw s2 >s2.txt
    zip -qy in.zip s1.txt s2.txt
    run splaycache homework mark hw in.zip
    expect_equal "$(sed 1d out | cut -d, -f2,4 | xargs)" '0,unreadable 12,marked'
}

test_a_folder() {
    seq -f s%g 30 >roster
    set_homework hw --roster roster
    hand_in 30 by_id
    mkfifo in/pipe
    ln -s . in/circle
    cp right in/s31.txt
    run timeout 60 splaycache homework mark hw in
    expect_due
    expect_in err '3 from nobody'
    expect_in out 'Make Plain Text'
    expect_in out 'this is the sheet that was set for s1'
}

test_a_file_with_no_name_is_known_by_its_text() {
    printf 'id,name\ns1,Ann Lee\ns2,Ann Lee\ns3,Bo\ns4,Cy\n' >roster
    set_homework hw --roster roster
    mkdir -p in/'Ann Lee'_{1,2}_assignsubmission_file_
    splaycache homework key hw s2 >'in/Ann Lee_1_assignsubmission_file_/a.txt'
    { echo 'Student ID: S1' && solve_eviction lru <hw/sheets/s1.txt | head -5; } \
        >'in/Ann Lee_2_assignsubmission_file_/a.txt'
    splaycache homework key hw s3 | tee in/s3.txt >in/stranger.txt
    splaycache homework key hw s4 | tee in/one.txt >in/two.txt
    run splaycache homework mark hw in
    expect_equal "$(sed 1d out | cut -d, -f1,2,4 | xargs)" 's1,5,marked s2,12,marked s3,12,marked s4,12,review'
    expect_in err 'in/stranger.txt'
}

test_feedback_explains_each_mistake_and_nothing_early() {
    printf 's1\ns2\n' >roster
    set_homework hw --roster roster --sequence ABCADB
    printf '%s\n' miss miss miss hit 'miss, evict A' hit >s1.txt
    splaycache homework mark hw s1.txt
    expect_in hw/feedback/s1.txt 'Score: 4/6'
    expect_in hw/feedback/s1.txt ' 5. Request D: WRONG: "miss, evict a"'
    expect_in hw/feedback/s1.txt 'A 4, B 2, C 3. So B goes.'
    expect_in hw/feedback/s1.txt 'The answer is: miss, evict C'
    expect_not_in hw/feedback/s2.txt 'evict'
}

test_names_stay_text() {
    printf 'id,name\n1,=cmd|x\n2,"\033[2J, ""Bo"""\n' >roster
    set_homework hw --roster roster --sequence ABCDEFABCDEF
    echo '1. miss' | tee -- '@1.txt' >$'\033]0;x\007\nline.txt'
    run splaycache homework mark hw ./*line.txt @1.txt
    expect_in out "1,1,12,marked,'=cmd|x,'@1.txt,"
    expect_in out '"\x1b[2J, ""Bo"""'
    cat out err hw/*/*.txt >all
    expect_not_in all $'\033'
}

run_tests
