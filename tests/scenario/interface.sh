#!/usr/bin/env bash
# Help, completion, the man page and usage errors.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

commands_in_help() {
    splaycache "$@" --help | awk '/^  [a-z]/ { print $1 }'
}

all_commands() {
    local command
    for command in $(commands_in_help); do
        echo "$command"
        commands_in_help "$command" | sed "s/^/$command /"
    done
}

test_help_fits_a_screen_and_opens_with_an_example() {
    local words count=0
    while read -ra words; do
        splaycache "${words[@]}" --help >help
        [[ $(head -n 1 help) == "Example: splaycache "* ]] || fail "${words[*]}: no example"
        (($(wc -l <help) <= 23 && $(wc -L <help) <= 80)) || fail "${words[*]}: $(wc -lL <help)"
        count=$((count + 1))
    done < <(echo; all_commands)
    ((count > 20)) || fail "only $count commands"
}

test_man_page_has_every_command_and_option() {
    MANWIDTH=200 man --warnings -l "$SC_BUILD/splaycache.1" >page 2>warnings
    expect_equal "$(cat warnings)" '' warnings
    local words option
    while read -ra words; do
        expect_in page "splaycache ${words[*]}"
        for option in $(splaycache "${words[@]}" --help-all 2>&1 | grep -oE '^  --[a-z-]+'); do
            [[ $option == --help* ]] || expect_in page "$option"
        done
    done < <(all_commands)
}

complete_line() {
    COMP_WORDS=(splaycache "$@")
    COMP_CWORD=$#
    _splaycache
    echo "${COMPREPLY[*]}"
}

test_completion() {
    # shellcheck source=/dev/null
    source "$SC_BUILD/completion/splaycache"
    expect_equal "$(complete_line re)" 'replay revisit record'
    expect_equal "$(complete_line filter re)" 'reserve remove'
    expect_equal "$(complete_line replay x --cap)" '--capacity'
    expect_equal "$(complete_line replay --policy s3)" 's3fifo'
    expect_equal "$(complete_line replay --filter = b)" 'bloom'
    expect_equal "$(complete_line compare --policy lru,ar)" 'lru,arc'
    expect_equal "$(complete_line replay --events '')" ''
}

test_misspelt_names_get_the_valid_ones() {
    echo a >trace
    expect_refusal 2 'replay, compare' splaycache reply trace
    expect_refusal 2 's3fifo' splaycache replay trace --policy lur
    expect_refusal 2 'counting, bloom, none' splaycache replay trace --filter clearing
    expect_refusal 2 '--capacity' splaycache replay trace --capasity 3
    expect_refusal 2 'TRACE is missing' splaycache replay
    expect_refusal 1 'absent.txt' splaycache replay absent.txt
}

test_absurd_settings_are_refused_by_name() {
    echo a >trace
    local setting
    for setting in capacity={0,-1,1000000000000000000,1e18,0MB,lots} fp-rate={0,1,nan} \
        hashes={0,1000000} filter-cells={7,1099511627777} threads=0 seed=-1; do
        expect_refusal 2 "--${setting%=*}: " splaycache replay trace "--$setting"
    done
    expect_refusal 1 'not enough memory' splaycache replay trace --filter-cells 1099511627776
}

run_tests
