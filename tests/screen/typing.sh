#!/usr/bin/env bash
# The address bar.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

test_a_miss_then_a_hit_then_an_eviction() {
    start splaycache --capacity 2
    wait_for 'The cache is empty' 'How it works'
    enter 'https://A.example:443#top'
    wait_for ' MISS  https://a.example/' 'definitely not' 'Hits 0  Misses 1'
    press Up Enter
    wait_for ' HIT  https://a.example/' 'Hits 1  Misses 1'
    enter b
    enter c
    wait_for ' MISS  c' 'and a/ was evicted' 'next out: b' 'Cache 2/2'
    quit
}

test_a_bare_host_is_completed_as_in_a_browser() {
    start splaycache
    wait_for 'URL ▸' 'splaycache lesson'
    enter example.com
    wait_for ' MISS  https://example.com/' 'Cache 1/16'
    expect_not_in screen 'next out'
    enter Example.COM
    enter https://example.com/
    wait_for 'Hits 2  Misses 1'
    quit
}

test_a_reference_string_is_one_visit_for_each_page() {
    start splaycache
    wait_for 'URL ▸'
    enter '7,0,1,10, 7'
    wait_for 'Cache 4/16' 'Hits 1  Misses 4'
    quit
}

test_a_site_is_browsed_with_the_filter_and_the_tree_in_view() {
    start splaycache
    wait_for 'Open a site:  shop.example'
    enter shop.example
    wait_for 'The Corner Shop  [1] Socks' '0 of 4 files reused' 'Misses 4'
    enter 1
    wait_for '2 of 4 files reused' 'Bloom filter' 'Splay tree' 'Hits 2  Misses 6' 'False positives' 'Collisions'
    press Escape W
    enter 2h
    wait_for 'clock 2:00:00'
    press '['
    wait_for 'The Corner Shop' 'clock 2:00:00' '4 of 4 files reused'
    press b b b b b w Enter
    wait_for 'Saved ' '.moves'
    quit
    expect_equal "$(splaycache browse ./*.moves --json | jq -r '.loads[].move' | paste -sd ,)" \
        'open shop.example,click 1,back'
}

test_saved_moves_keep_the_settings() {
    start splaycache --policy fifo --no-partition --do 'open shop.example; open news.example'
    wait_for '1 of 4 files reused'
    press Escape c
    enter 6
    press w Enter
    wait_for 'Saved ' '.moves'
    quit
    expect_equal "$(grep '^set' ./*.moves | paste -sd ,)" 'set no-partition,set policy fifo,set capacity 6'
    expect_equal "$(splaycache browse ./*.moves --json | jq '[.loads[].requests[] | select(.outcome == "hit")] | length')" 1
}

test_help_and_quit_hint_at_their_keys() {
    start splaycache
    wait_for 'URL ▸'
    enter Help
    wait_for 'For help, press ?'
    enter quit
    wait_for 'press Esc and then q'
    quit
}

test_a_long_paste_is_visited_whole_and_can_be_interrupted() {
    start splaycache
    wait_for 'URL ▸'
    seq -f 'https://a.example/%.0f' 200000 >urls
    paste_input <urls
    press Enter
    wait_for 'Misses 200,000'
    press Escape 0
    paste_input <urls
    press Enter
    wait_for '200,000/400,000'
    paste_input <urls
    press Enter
    kill -INT "$(<pid)"
    expect_end 130
}

test_q_is_a_letter_until_the_bar_is_left() {
    start splaycache
    wait_for 'URL ▸'
    enter 'q?a b'
    wait_for ' MISS  q?a b'
    quit
}

test_editing_and_history() {
    start splaycache
    wait_for 'URL ▸'
    type_text bxd
    press Left BSpace c Home a End e Left Left DC Enter
    wait_for ' MISS  abce'
    type_text junk
    press C-u é Enter
    wait_for ' MISS  é'
    press Up Up
    wait_for 'URL ▸ abce'
    press Down 2 Enter
    wait_for ' MISS  é2'
    press x 漢 字 BSpace y Enter
    wait_for ' MISS  x漢y'
    on_tmux send-keys -H 61 e9 62 ff 63 0d
    wait_for ' MISS  a\xe9b\xffc'
    quit
}

test_a_paste_is_text_wherever_the_focus_is() {
    start splaycache
    wait_for 'URL ▸'
    press Escape
    printf 'qX\n' | paste_input
    wait_for 'URL ▸ qX' '0 requests'
    press C-u
    printf 'a\nb\r\n\na\n' | paste_input
    press Enter
    wait_for 'Hits 1  Misses 2'
    quit
}

test_a_url_at_the_limit_and_past_it() {
    start splaycache
    wait_for 'URL ▸'
    head -c $((2 << 20)) /dev/zero | tr '\0' u | tee longest | paste_input
    press Enter
    wait_for ' MISS  uuu'
    { cat longest && printf u; } | paste_input
    press Enter
    wait_for 'over the limit of 2 MiB'
    quit
}

test_a_byte_capacity_asks_for_sizes() {
    start splaycache --capacity 30KB
    wait_for 'URL ▸'
    enter logo.png
    wait_for "add the URL's size"
    enter ' 20KB'
    enter 'film.mp4 1MB'
    wait_for 'too large to store'
    enter 'photo.jpg 15KB'
    wait_for 'logo.png was evicted'
    quit
}

test_escape_sequences_stay_text() {
    printf '%b\n' 'http://a.example/\e]2;taken\a\e[2J\xff\xe2\x80\xae' >$'\e[5mlist'
    size=160x50 start splaycache $'\e[5mlist' --format urls
    wait_for '\x1b[5mlist'
    press Enter
    wait_for ' MISS  http://a.example/\x1b]2;taken\x07\x1b[2J\xff\xe2\x80\xae'
    printf 'b\e]2;taken\a' | paste_input
    press Enter
    wait_for ' MISS  b\x1b]2;taken\x07'
    [[ $(on_tmux display-message -p '#{pane_title}') != taken ]]
    quit
}

test_a_password_is_never_shown() {
    local keys
    printf 'https://ann:hunter2@%s\n' a.example/ "b.example/$(printf 'x%.0s' {1..5000})" >list
    size=160x50 start splaycache list --capacity 1
    wait_for '0/2 paused'
    on_tmux pipe-pane "cat >$PWD/written"
    press Enter
    wait_for 'https://***@a.example'
    printf 'https://bob:hunter2@c.example/' | paste_input
    wait_for '***@c.example'
    press Enter Escape n
    for keys in 'Tab Cache' 'Tab Splay' 'Tab Bloom'; do
        press "${keys% *}"
        wait_for "▸${keys#* }"
    done
    press Escape T Enter
    wait_for 'Saved tree.svg'
    wait_until grep -aq tree.svg written
    expect_not_in written hunter2
    expect_not_in tree.svg hunter2
    quit
}

test_wide_characters_are_clipped_by_their_width() {
    printf 'http://a.example/%s\n' "$(printf '漢字%.0s' {1..60})" >list
    start splaycache list
    wait_for '0/1 paused'
    press Enter
    wait_for ' MISS  http://a.example/漢字' 'Cache 1/16'
    expect_equal "$(grep '│.*漢' screen | sed 's/│.*//' | wc -L)" 55 "the dividing line's column"
    expect_equal "$(grep -c '│.*漢.* 1$' screen)" 1 "entries with their visits"
    quit
}

run_tests
