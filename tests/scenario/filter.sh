#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# answers ARGUMENT...: what `splaycache filter` prints, on one line.
answers() {
    splaycache filter "$@" | paste -sd ' '
}

test_add_makes_a_filter_with_redisblooms_defaults() {
    expect_equal "$(answers add f ada grace ada)" "1 1 0"
    expect_equal "$(answers exists f grace linus ada)" "1 0 1"
    run splaycache filter info f --json
    expect_json '.capacity == 100 and .error_rate == 0.01 and .expansion == 2 and .filters == 1
        and .items == 2 and .kind == "bloom" and .layers[0].error_rate == 0.004'
    expect_json '.size * 8 >= .layers[0].cells and .fill > 0 and .fp_rate > 0 and .fp_rate < 1e-9'
    run splaycache filter info - <f
    grep -q 'Number of items inserted  *2$' out
}

test_lines_are_items_however_the_file_was_saved() {
    printf '\xef\xbb\xbfone\r\n\r\ntwo words\nnul\0byte\nlast' | splaycache filter add f >out
    expect_equal "$(paste -sd ' ' out)" "1 1 1 1 1"
    expect_equal "$(answers exists f one '' 'two words' last nul two)" "1 1 1 1 0 0"
    expect_equal "$(printf 'nul\0byte\nnul\0bite\n' | answers exists f -)" "1 0"
    expect_equal "$(answers add f -- -x --help)" "1 1"
    iconv -t UTF-16 <<<one >wide
    expect_refusal 1 "UTF-16" splaycache filter exists f <wide
}

test_exists_answers_each_line_as_it_comes() {
    local answer
    splaycache filter add f ada >/dev/null
    mkfifo questions replies
    splaycache filter exists f <questions >replies &
    exec 3>questions 4<replies
    echo ada >&3
    read -r -t 30 answer <&4
    expect_equal "$answer" 1
    exec 3>&-
    wait $!
}

test_an_item_of_2_mib_is_the_longest() {
    head -c $((2 << 20)) /dev/zero | tr '\0' a >longest
    expect_equal "$({ cat longest && printf '\r\nb\n'; } | answers add f)" "1 1"
    expect_equal "$(answers exists f <longest)" 1
    cp f before
    { echo c && cat longest && echo a; } >over
    expect_refusal 1 "standard input:2: longer than the limit of 2 MiB" splaycache filter add f <over
    expect_equal "$(<out)" "" "answers for what was not saved"
    expect_refusal 1 "limit of 2 MiB" splaycache filter add f </dev/zero
    cmp f before
}

test_it_grows_to_100_times_its_size_under_its_rate() {
    splaycache filter reserve f 1% 3000
    seq 150000 | splaycache filter add f >/dev/null
    seq 150001 300000 | splaycache filter add f --threads 3 >/dev/null
    expect_equal "$(seq 300000 | splaycache filter exists f | grep -c 1)" 300000
    (($(seq 400001 600000 | splaycache filter exists f | grep -c 1) < 2000))
    run splaycache filter info f --json
    expect_json '.filters == 7 and .capacity == 381000 and .fp_rate < 0.01 and .fp_rate > 0.005'
}

test_a_full_nonscaling_filter_keeps_and_answers_what_fitted() {
    splaycache filter reserve f 1e-6 3 --nonscaling
    expect_refusal 1 "full at its capacity of 3; item 5 and those after it were not added" \
        splaycache filter add f a b a c d a
    expect_equal "$(paste -sd ' ' out)" "1 1 0 1"
    expect_equal "$(answers exists f a b c d)" "1 1 1 0"
    expect_equal "$(answers add f b)" 0
}

test_threads_set_the_bits_that_one_thread_does() {
    local threads
    for threads in 1 4; do
        splaycache filter reserve "f$threads" 0.01 300000 --nonscaling
        seq 300000 | splaycache filter add "f$threads" --threads "$threads" >out
        expect_equal "$(wc -l <out)" 300000
        tail -c +97 "f$threads" | head -c -8 >"cells$threads"
    done
    cmp cells1 cells4
}

test_a_counting_filter_removes_one_add_at_a_time() {
    splaycache filter reserve f 0.001 100 --counting
    expect_equal "$(answers add f a b a)" "1 1 0"
    expect_equal "$(answers remove f a b c)" "1 1 0"
    expect_equal "$(answers exists f a b)" "1 0"
    expect_equal "$(printf 'a\na\n' | answers remove f)" "1 0"
    run splaycache filter info f --json
    expect_json '.kind == "counting" and .items == 0 and .fill == 0'
}

test_remove_says_what_it_had_to_keep() {
    splaycache filter reserve f 0.2 50 --counting
    seq 2000 | splaycache filter add f >/dev/null
    run splaycache filter remove f < <(seq 1000)
    expect_in err "kept $(grep -c 0 out) of the items"
    expect_equal "$(seq 1001 2000 | splaycache filter exists f | grep -c 1)" 1000
}

test_remove_explains_why_bits_cannot() {
    splaycache filter add f a >/dev/null
    expect_refusal 1 "items share bits" splaycache filter remove f a
    expect_in err "--counting"
    expect_equal "$(answers exists f a)" 1
}

test_absurd_settings_are_refused_by_name() {
    expect_refusal 2 "ERROR_RATE" splaycache filter reserve f 0 10
    expect_refusal 2 "ERROR_RATE" splaycache filter reserve f 1 10
    expect_refusal 2 "ERROR_RATE" splaycache filter reserve f 1000 0.01
    expect_refusal 2 "CAPACITY" splaycache filter reserve f 0.1 0
    expect_refusal 2 "CAPACITY" splaycache filter reserve f 0.1 1e18
    expect_refusal 1 "2^40 cells" splaycache filter reserve f 0.001 1e12
    expect_refusal 2 "--expansion" splaycache filter reserve f 0.1 10 --expansion 0
    expect_refusal 2 "--nonscaling" splaycache filter reserve f 0.1 10 --expansion 2 --nonscaling
    expect_refusal 2 "--threads" splaycache filter add f a --threads 0
    expect_refusal 2 "standard input" splaycache filter exists -
    expect_refusal 1 "f: No such file" splaycache filter exists f a
    expect_refusal 1 "f: No such file" splaycache filter remove f a
    expect_equal "$(ls -A)" $'err\nout'
}

test_size_gives_the_rest_from_any_sufficient_set() {
    run splaycache filter size -n 1000000 -p 0.01 --json
    expect_json '.cells == 9585059 and .hashes == 7 and .bytes == 1198133'
    run splaycache filter size -n 1000 -m 10000 --json
    expect_json '.hashes == 7 and (.fp_rate - 0.00819 | fabs) < 1e-5'
    run splaycache filter size -n 1000 -m 4000 -k 2 --json
    expect_json '(.fp_rate - 0.155 | fabs) < 1e-3'
    run splaycache filter size -m 9585059 -p 1% --json
    expect_json '.items == 1000000 and .hashes == 7'
    run splaycache filter size -m 1KB -k 6 -p 0.0216 --json
    expect_json '.items == 1000 and .cells == 8000'
    run splaycache filter size -n 1000 -k 1 -p 0.01 --json
    expect_json '.cells == 99500'
    run splaycache filter size -n 1000 -k 7 --json
    expect_json '.cells == 10099'
    run splaycache filter size -m 10099 -k 7
    expect_in out "1,000"
    expect_in out "1 in 128"
}

test_size_says_what_it_cannot_work_out_or_reach() {
    expect_refusal 2 "--items" splaycache filter size -p 0.01 -k 7
    expect_refusal 2 "two or more" splaycache filter size -n 10
    expect_refusal 2 "too few" splaycache filter size -m 8 -p 1e-9
    expect_refusal 2 "--hashes" splaycache filter size -n 10 -k 1000000
    expect_refusal 0 "misses the rate of 0.01" splaycache filter size -n 100 -m 200 -p 0.01
}

run_tests
