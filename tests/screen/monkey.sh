#!/usr/bin/env bash
# Random keys, pastes and resizes. SEED=7 ROUNDS=500 bash tests/screen/monkey.sh for more.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

keys=(Enter Enter Enter Escape Escape Escape Escape Tab Tab BTab Space Up Down Left Right PPage NPage
    Home End BSpace DC F1 F5 C-a C-e C-k C-u C-l n n n n r r r R b e f v d g h m l s z x X F 0 1 2
    3 4 5 6 7 8 9 o '[' ']' Z W D H V + - '!' '?' a c p j : / é 漢)
answers=(c:1 c:2 c:3 c:40 c:5000 c:0 c:90KB c:1B c:30% p:splay p:opt 'p:lru,opt,lirs' p:chromium
    'p:arc,2q,sieve,lfu,gdsf,random,clock,wtinylfu' 'p:,' j:50 j:99 /:s /:zzz '::filter-cells 8'
    '::filter-cells 300000' '::hashes 1' '::hashes 40' '::index hash' '::index splay' '::per-client'
    '::admit second-visit' '::hash fnv-murmur' '::fp-rate 50%' '::browser rfc9111' '::seed' '::='
    w:saved T:saved B:saved a:y 'a:x 5KB' a:shop.example a:app.example 'a:click 1' 'a:deploy *' a:reload
    'a:wait 1h' 'a:tree 5(3,8)' V:story V:headers)
pastes=($'\e[2J\e]0;x\a' $'a\nb\n\nc\r\n' $'\xff\xc3' 'http://u:p@h/' 'http://' '://@:/' $'e\xcc\x81'
    $'\xcc\x81' '漢字漢字漢字漢字漢字漢字漢字/漢字.漢字' '#' '%s%n' '/////' 'https://www.' 'http://.../.'
    'http://[::1]:8/?a/b' "http://$(printf '%05000d' 0)" "$(seq 200)")

# pick WORD...: into $picked, as a subshell would not advance RANDOM.
pick() {
    shift $((RANDOM % $#))
    picked=$1
}

one_round() {
    local burst=() i
    for ((i = 0; i < 25; i++)); do
        pick "${keys[@]}"
        burst+=("$picked")
    done
    press "${burst[@]}"
    case $((RANDOM % 6)) in
    0) resize $((1 + RANDOM % 60))x$((1 + RANDOM % 20)) ;;
    1) resize $((70 + RANDOM % 120))x$((20 + RANDOM % 40)) ;;
    2) pick "${pastes[@]}" && printf %s "$picked" | paste_input && press Enter ;;
    3) printf -v picked '1b 5b 4d 20 %x %x' $((33 + RANDOM % 90)) $((33 + RANDOM % 30)) &&
        read -ra burst <<<"$picked" && on_tmux send-keys -H "${burst[@]}" ;;
    *) pick "${answers[@]}" && press Escape Escape "${picked:0:1}" && enter "${picked:2}" ;;
    esac
}

# monkey ARGUMENT...: at the end it must still answer, and leave the terminal as it was.
monkey() {
    local round
    echo "SEED=${SEED:=1}"
    RANDOM=$SEED
    start splaycache "$@"
    wait_for ' URL '
    for ((round = 0; round < ${ROUNDS:-25}; round++)); do
        one_round
        [[ ! -e ended ]] || fail "ended with $(<ended) in round $round: $(<err)"
    done
    resize 80x24
    press Escape Escape / S t i l l
    wait_until matches '^ Search .+ Still'
    quit
    expect_equal "$(<err)" '' "standard error"
}

test_with_no_trace() {
    monkey --capacity 5
}

test_on_the_demo() {
    monkey demo
}

test_under_a_browser() {
    monkey demo browser
}

test_in_ascii_on_a_long_race() {
    splaycache generate --requests 40000 -o long.csv
    LC_ALL=C monkey long.csv --policy lru,s3fifo --capacity 200
}

run_tests
