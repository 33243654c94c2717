#!/usr/bin/env bash
# `splaycache web`, on a stand-in for the page. tests/web has the tests of the real one.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# A copy of the program, as `make install` lays it out, with no page anywhere.
install_program() {
    mkdir -p bin share/splaycache
    cp "$SC_BUILD/splaycache" bin
    export PATH=$PWD/bin:$PATH XDG_DATA_DIRS=$PWD/none
}

install_page() {
    install_program
    grep 'id="bundle"' "$SC_SOURCE/src/web/page/page.html" >share/splaycache/splaycache.html
}

test_without_the_page_it_says_how_to_build_it() {
    install_program
    expect_refusal 1 './quickstart web' splaycache web -o class.html
    [[ ! -e class.html ]]
}

test_files_are_built_in_unpacked_and_never_as_markup() {
    install_page
    printf '/a</script>\n' | gzip >'<b>.gz'
    splaycache web -o class.html '<b>.gz' "$SC_SOURCE/data/lessons/hits.lesson"
    sed 's/<[^>]*>//g' class.html >out
    expect_equal "$(jq -r '.[0] | (.name, .bytes) | @base64d' out)" $'<b>.gz\n/a</script>'
    expect_equal "$(jq -r '.[1].name | @base64d' out)" hits.lesson
}

test_what_the_page_could_not_open_is_refused_here() {
    install_page
    echo a >list.txt
    tar -cf logs.tar list.txt
    printf 'splaycache-lesson 1\n@title T\n== A\n@nope\n' >bad.lesson
    expect_refusal 1 'splaycache convert' splaycache web -o class.html logs.tar
    expect_refusal 1 'bad.lesson:4' splaycache web -o class.html bad.lesson
    expect_refusal 1 'missing.csv: cannot open' splaycache web -o class.html missing.csv
    expect_refusal 2 'two files are named' splaycache web -o class.html list.txt ./list.txt
    expect_refusal 2 '-o class.html' splaycache web list.txt
    [[ ! -e class.html ]]
}

test_a_teacher_is_warned_of_what_a_recording_gives_away() {
    install_page
    run splaycache web -o class.html "$SC_SOURCE/data/demo.har"
    expect_status 0
    expect_in err cookies
}

run_tests
