#!/usr/bin/env bash
# `figure`, held to the textbooks' own tables and trees.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

silberschatz=7,0,1,2,0,3,0,4,2,3,0,3,2,1,2,0,1,7,0,1
stallings='2 3 2 1 5 2 4 5 3 2 5 2'

# columns POLICY STRING: the frames after each request, with three frames.
columns() {
    splaycache figure frames --capacity 3 --policy "$1" --do "visit $2" --json | jq -r '.frames[] | join("")'
}

# tree_after TREE MOVES [OPTION...]
tree_after() {
    splaycache figure tree --tree "$1" --do "$2" --json "${@:3}" | jq -r .tree
}

# That book draws a column only where there is a fault.
test_silberschatzs_tables() {
    expect_equal "$(columns fifo $silberschatz | uniq | xargs)" '7 70 701 201 231 230 430 420 423 023 013 012 712 702 701'
    expect_equal "$(columns opt $silberschatz | uniq | xargs)" '7 70 701 201 203 243 203 201 701'
    expect_equal "$(columns lru $silberschatz | uniq | xargs)" '7 70 701 201 203 403 402 432 032 132 102 107'
}

test_stallings_tables() {
    expect_equal "$(columns opt "$stallings" | xargs)" '2 23 23 231 235 235 435 435 435 235 235 235'
    expect_equal "$(columns lru "$stallings" | xargs)" '2 23 23 231 251 251 254 254 354 352 352 352'
    expect_equal "$(columns fifo "$stallings" | xargs)" '2 23 23 231 531 521 524 524 324 324 354 352'
    expect_equal "$(columns clock:insert=1 "$stallings" | xargs)" '2 23 23 231 531 521 524 524 324 324 325 325'
}

test_a_reference_string_is_read_as_books_print_it() {
    local string
    for string in '7,0,10,7' '7, 0, 10, 7' '7 0 10 7' '7,0,10,7.' $'7\t0\t10\t7'; do
        expect_equal "$(columns lru "$string" | xargs)" '7 70 7010 7010' "$string"
    done
}

test_the_printed_table_has_every_request_and_marks_the_faults() {
    run splaycache figure frames --capacity 3 --policy clock --do "visit $silberschatz"
    expect_equal "$(grep '^ page' out | xargs)" "page ${silberschatz//,/ }"
    run splaycache figure frames --capacity 3 --policy fifo --do "visit $silberschatz"
    expect_equal "$(grep '^ fault' out | grep -o F | wc -l)" 15
}

test_a_race_draws_each_policys_table() {
    run splaycache figure frames --capacity 3 --policy fifo,lru,opt --do "visit $silberschatz"
    expect_equal "$(grep -oP '\w+: \d+(?= page faults)' out | xargs)" 'fifo: 15 lru: 12 opt: 9'
}

# Worked by hand, from Sleator and Tarjan's rules.
test_splaying_and_deleting_from_a_given_tree() {
    expect_equal "$(tree_after '50(30(20,40),70)' 'visit 20')" '20(,30(,50(40,70)))'
    expect_equal "$(tree_after '50(30(20,40),70)' 'visit 40')" '40(30(20,),50(,70))'
    expect_equal "$(tree_after '50(30(20,40),70)' 'remove 50')" '40(30(20,),70)'
    expect_equal "$(tree_after '50(30(20,40),70)' 'remove 20')" '30(,50(40,70))'
    run splaycache figure tree --tree '50(30(20,40),70)' --do 'remove 30' --steps
    expect_equal "$(grep -oP '\d\. \K[A-Z -]+[A-Z]' out | paste -sd ,)" 'SEARCH,ZIG,TAKE OUT,JOIN'
}

test_numbers_sort_by_value_unless_told() {
    expect_equal "$(tree_after 20 'visit 100')" '100(20,)'
    expect_equal "$(tree_after 20 'visit 100' --sort text)" '100(,20)'
}

test_what_is_no_search_tree_is_refused() {
    expect_refusal 2 70 splaycache figure tree --tree '50(70,30)'
    expect_refusal 2 tree splaycache figure tree --tree '50(30'
    expect_refusal 2 frames splaycache figure fames --do 'visit a'
    expect_refusal 2 .tex splaycache figure tree --do 'visit a' -o tree.gif
}

test_every_pane_can_be_drawn_in_every_form() {
    local pane panes ending
    run splaycache figure none
    read -ra panes < <(sed 's/.*choose from//; s/,//g' err)
    for pane in "${panes[@]}"; do
        splaycache figure "$pane" --do 'open shop.example; wait 1h; reload' >text
        [[ -s text ]]
        for ending in svg png pdf tex; do
            splaycache figure "$pane" --do 'open shop.example; wait 1h; reload' -o "$pane.$ending"
        done
        python3 -c 'import sys, xml.dom.minidom as xml; xml.parse(sys.argv[1])' "$pane.svg"
        expect_equal "$(head -c 4 "$pane.png" | tail -c 3) $(head -c 4 "$pane.pdf")" 'PNG %PDF'
        expect_in "$pane.tex" '\end{tikzpicture}'
    done
    [[ -e story.svg && -e network.tex ]]
}

test_keys_stay_text_and_clean_leaves_out_the_marks() {
    splaycache figure tree --do 'visit <b>&x; visit \input{a}%' -o marked.svg
    splaycache figure tree --do 'visit <b>&x; visit \input{a}%' --clean -o clean.svg
    splaycache figure tree --do 'visit <b>&x; visit \input{a}%' -o tree.tex
    expect_in marked.svg '&lt;b&gt;&amp;x'
    expect_in marked.svg 'this request'
    expect_not_in clean.svg 'this request'
    expect_not_in tree.tex '\input{a}'
}

run_tests
