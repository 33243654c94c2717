#!/usr/bin/env bash
# The panes, the tools for a class, and pictures.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

# visit URL...: on a screen that has just started; then leaves the bar.
visit() {
    wait_for 'URL ▸'
    printf '%s\n' "$@" | paste_input
    press Enter Escape
    wait_for "$# requests"
}

# Prints the names in the list of entries, from the top.
entries() {
    capture
    grep -oP '│ [»↓]*\K\w+(?= +\d+$)' screen | paste -sd ' '
}

lists() {
    [[ $(entries) == "$1" ]]
}

test_a_request_step_by_step() {
    local step
    start splaycache
    visit a b c d a
    for step in 'PROBE 1' 'SEARCH 2' 'ZIG-ZIG 3' 'ZIG-ZIG 4' 'ZIG 5'; do
        press r
        wait_for " ${step% *}  a" "step ${step#* } of 5"
    done
    press R R
    wait_for 'Rotation 1 of 2' 'the parent, b, rises above c'
    expect_equal "$(sed -n '/Splay tree/,/Statistics/p' screen | sed 's/│ [a-d]  1$//' | grep -oP '\b[a-d]\b' | paste -sd '')" dbac
    press R
    wait_for ' SEARCH  a'
    expect_equal "$(sed -n '/Splay tree/,/Statistics/p' screen | sed 's/│ [a-d]  1$//' | grep -oP '\b[a-d]\b' | paste -sd '')" dcba
    press Escape a
    enter c
    press Escape r r r
    wait_for ' ZIG-ZAG  c'
    quit
}

test_entries_are_sorted_searched_opened_removed_and_cleared() {
    start splaycache
    visit cat cat cat dog dog cow
    wait_until lists 'cow dog cat'
    press s
    wait_until lists 'cat dog cow'
    press / o Enter
    wait_until lists 'dog cow'
    press Down Enter
    wait_for ' HIT  cow'
    press Escape Home x
    wait_for ' REMOVED  cat' 'Cache  2/16'
    press X
    wait_for ' CLEARED' 'Cache  0/16' ' 0% full'
    quit
}

test_the_pick_stays_on_its_entry_when_the_list_reorders() {
    start splaycache
    visit cat dog cow
    press Tab Down
    wait_for '»dog'
    press Enter
    wait_until lists 'dog cow cat'
    press x
    wait_for ' REMOVED  dog'
    quit
}

test_a_large_tree_pans_and_folds() {
    start splaycache --capacity 100
    visit {100..199}
    wait_for 'height 100' '[199]' '+'
    press 2 End
    wait_for 'URL ▸ 100' ' above'
    press Home Down z
    wait_for '198+98'
    quit
}

test_the_url_that_is_found_is_a_false_positive() {
    local url
    start splaycache --filter-cells 8 --hashes 2
    visit cat dog
    press '!'
    wait_for 'WOULD FOOL THE FILTER'
    expect_equal "$(grep -cE '^ cell [0-7]  (cat|dog)' screen)" 2 "cells with an owner"
    url=$(grep -oP 'FILTER  \K\S+' screen)
    press Enter
    wait_for " FALSE POSITIVE  $url" 'False positives 1'
    quit
}

test_a_cell_names_its_owners_and_counts_collisions() {
    local cell
    start splaycache --filter-cells 8 --hashes 1
    visit a b c d e f g h i
    press BTab Home
    for cell in {0..7}; do
        wait_for "Cell $cell is "
        grep -oP '^   \K[a-i][a-i ,]*' screen | grep -o '[a-i]' >>owners || true
        grep -oP '\d+(?= collisions? so far)' screen >>collisions
        press Right
    done
    expect_equal "$(sort owners | paste -sd '')" abcdefghi
    wait_for "Collisions $(($(paste -sd + collisions)))"
    quit
}

test_predictions_are_scored() {
    printf '%s\n' a b a c d >list
    start splaycache list --capacity 2
    wait_for '0/5 paused'
    press Escape g
    wait_for 'HIT OR MISS?  a'
    press m
    wait_for 'Right: a miss' 'Score 1 of 1'
    press n h
    wait_for 'Wrong: a miss' 'Score 1 of 2'
    press n h n m
    wait_for 'WHO GOES?  c' 'score 2 of 3'
    expect_not_in screen 'next out'
    press Down Enter
    wait_for 'Right: a miss, and out went b'
    press n m Enter
    wait_for 'Wrong: a miss, and out went a' 'Score 3 of 5'
    press g
    wait_for 'Final score: 3 of 5'
    press g
    wait_for 'no next request'
    quit
}

test_pictures_are_svg_in_which_urls_stay_text() {
    start splaycache --filter-cells 20
    visit '<b>&"x' plain
    press T Enter
    wait_for 'Saved tree.svg'
    press B Enter
    wait_for 'Saved filter.svg'
    expect_in tree.svg '>&lt;b&gt;&amp;&quot;x</text>'
    expect_in tree.svg '>plain</text>'
    expect_equal "$(grep -c '^<g>' filter.svg)" 20 "cells"
    quit
}

test_saving_never_loses_a_file() {
    seq 3 >list
    echo mine >visits.csv
    start splaycache list
    wait_for '0/3 paused'
    press Escape e w
    enter list
    wait_for 'list' 'input'
    press C-u Enter
    wait_for 'Replace it?'
    enter n
    wait_for 'Not saved'
    expect_equal "$(cat list visits.csv | paste -sd ' ')" '1 2 3 mine'
    press w
    enter nowhere/x.csv
    wait_for 'No such file'
    quit
}

test_the_mouse_picks_an_entry() {
    start splaycache
    visit cat dog
    press m
    wait_for 'Click a link, a cell'
    type_text $'\e[M Z-\e[M#Z-' # column 58, row 13
    wait_for 'URL ▸ cat'
    quit
}

test_the_manual_lists_the_keys_as_the_help_does() {
    size=60x80 start splaycache
    wait_for 'URL ▸'
    press '?'
    wait_for 'this help'
    sed -n '/^ Moves/q; 2,$s/  */ /gp' screen | grep -v 'Esc close' | sed 's/^ //' >help
    # shellcheck disable=SC2016 # Markdown's backticks
    sed -n '/^## Keys/,/^## [^K]/p' "$SC_SOURCE/docs/screen.md" |
        sed -n 's/^| \*\*\(.*\)\*\* |.*/\1/p; s/^| \(`.*`\) | \(.*\) |$/\1 \2/p' | tr -d '`' >manual
    (($(wc -l <help) > 30))
    diff help manual
    press Escape
    quit
}

test_the_help_lists_every_move() {
    local move
    start splaycache
    wait_for 'URL ▸'
    press '?'
    wait_for 'Space more'
    press Space
    wait_for 'this help' 'tree TREE' '50(30(20,40),70)' 'remove KEY...'
    mv screen help
    press Space
    wait_for 'serve URL'
    cat screen >>help
    for move in visit remove clear tree next open click back forward reload hard-reload restart wait \
        deploy header serve; do
        grep -q "^  $move " help || fail "no $move"
    done
    press Escape
    quit
}

test_a_small_screen_states_the_network_beside_its_times() {
    start splaycache --network 1Mbit,200ms --do 'open shop.example; wait 15m; reload'
    wait_for 'instead of' '1 Mbit/s, 200 ms a round trip' 'Bloom filter' 'Splay tree'
    quit
}

run_tests
