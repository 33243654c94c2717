#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# shown ARGUMENT...: what `splaycache iblt` prints, with ":" for a tab and "|" for a line end.
shown() {
    splaycache iblt "$@" | tr '\t\n' ':|'
}

pairs() {
    seq "$@" | awk '{ print "key" $1 "\tvalue" $1 }'
}

test_pairs_go_in_and_come_out() {
    splaycache iblt create t
    expect_equal "$(shown list t)" ""
    splaycache iblt insert t tom cat
    splaycache iblt insert t rex 'big dog'
    splaycache iblt insert t '' ''
    cp t before
    expect_equal "$(shown list t)" '1:|1:rex:big dog|1:tom:cat|'
    cmp t before
    splaycache iblt delete t tom cat
    expect_equal "$(shown get t rex tom '')" 'found:big dog|absent|found:|'
}

test_deleting_what_was_never_inserted_is_a_negative_entry() {
    splaycache iblt create t
    splaycache iblt insert t rex dog
    splaycache iblt delete t rex cat
    splaycache iblt delete t ghost boo
    expect_equal "$(shown list t)" '-1:ghost:boo|-1:rex:cat|1:rex:dog|'
    expect_equal "$(shown get t ghost rex)" 'absent|found:dog|'
    run splaycache iblt list t --json
    expect_json '.complete and .entries[0] == {count: -1, key: "ghost", value: "boo"}'
}

test_a_key_with_three_values_is_named_and_hides_no_other() {
    splaycache iblt create t
    printf 'a\t1\na\t1\nb\t1\nb\t2\n' | splaycache iblt insert t
    expect_equal "$(shown list t)" '2:a:1|1:b:1|1:b:2|'
    expect_equal "$(shown get t b)" 'found:1:2|'
    splaycache iblt insert t b 3
    expect_refusal 1 "three values or more" splaycache iblt list t
    expect_equal "$(tr '\t\n' ':|' <out)" '2:a:1|?:b|'
}

test_an_overloaded_table_says_so_and_recovers() {
    splaycache iblt create t
    pairs 1000 | splaycache iblt insert t
    expect_refusal 1 "incomplete" splaycache iblt list t
    expect_refusal 1 "incomplete" splaycache iblt list t --json
    expect_equal "$(jq .complete out)" false
    expect_refusal 1 "cannot tell" splaycache iblt get t key1
    expect_equal "$(<out)" unknown
    pairs 51 1000 | splaycache iblt delete t
    expect_equal "$(splaycache iblt list t | cut -f2-)" "$(pairs 50 | LC_ALL=C sort)"
}

test_get_knows_whatever_list_knows() {
    splaycache iblt create t --cells 1500
    pairs 1000 | splaycache iblt insert t
    pairs 2000 | cut -f1 | splaycache iblt get t >out
    expect_equal "$(head -n 1000 out | cut -f2)" "$(pairs 1000 | cut -f2)"
    expect_equal "$(tail -n 1000 out | sort -u)" absent
}

test_any_bytes_stay_text_and_read_back() {
    splaycache iblt create a
    splaycache iblt create b
    printf 'nul\0\xff\t\e[31m\ttab\nC:\\x41\t\xc3\xa9\n' | splaycache iblt insert a
    expect_equal "$(shown list a)" '1:C:\\x41:é|1:nul\x00\xff:\x1b[31m\x09tab|'
    expect_equal "$(shown get a --escaped 'nul\x00\xFF')" 'found:\x1b[31m\x09tab|'
    splaycache iblt list a | cut -f2- | splaycache iblt insert b --escaped
    cmp a b
    expect_refusal 1 "backslash" splaycache iblt insert a --escaped 'C:\dir' v
}

test_one_long_key_makes_only_its_own_cells_long() {
    head -c $((2 << 20)) /dev/zero | tr '\0' k >longest
    splaycache iblt create t --cells 1000
    { cat longest && echo && pairs 500; } | splaycache iblt insert t
    (($(stat -c %s t) < 10000000))
    expect_equal "$(splaycache iblt list t | cut -f2 | grep -v key | wc -c)" $(((2 << 20) + 1))
    splaycache iblt delete t <longest
    (($(stat -c %s t) < 200000))
    echo k >>longest
    expect_refusal 1 "standard input:1: longer than the limit of 2 MiB" splaycache iblt insert t <longest
}

test_diff_shows_each_side_and_changed_values() {
    splaycache iblt create a
    splaycache iblt create b
    { pairs 5000 && printf 'mine\t1\nmine\t1\nboth\told\n'; } | splaycache iblt insert a
    { pairs 5000 && printf 'yours\t2\nboth\tnew\n'; } | splaycache iblt insert b
    expect_equal "$(shown diff a b)" '>:both:new|<:both:old|<2:mine:1|>:yours:2|'
    expect_equal "$(shown diff a - < <(cat a))" ''
    splaycache iblt create c --seed 1
    expect_refusal 1 "a and c cannot be compared" splaycache iblt diff a c
}

test_absurd_settings_are_refused_by_name() {
    expect_refusal 2 "--cells" splaycache iblt create t --cells 3
    expect_refusal 2 "--hashes" splaycache iblt create t --hashes 0
    expect_refusal 1 "not enough memory" splaycache iblt create t --cells 1e12
    expect_refusal 1 "iblt create" splaycache iblt insert t k v
    splaycache iblt create t
    expect_refusal 2 "needs a VALUE" splaycache iblt insert t k
}

urls() {
    seq -f 'https://example.org/%g' "$@"
}

test_digests_list_the_urls_that_only_one_cache_holds() {
    urls 20100 >trace
    splaycache replay trace --capacity 20000 --digest a >/dev/null
    head -n 20000 trace | splaycache replay - --capacity 20000 --digest b \
        --policy fifo --index hash --seed 9 >/dev/null
    splaycache iblt diff a b >out
    expect_equal "$(grep '^<' out | cut -f2 | sort)" "$(urls 20001 20100 | sort)"
    expect_equal "$(grep '^>' out | cut -f2 | sort)" "$(urls 100 | sort)"
    (($(stat -c %s a) < 120000))

    splaycache replay trace --capacity 10 --digest c >/dev/null
    expect_refusal 1 "--digest-cells" splaycache iblt diff a c
}

test_digests_compare_whatever_the_urls_and_carry_no_password() {
    local long
    long=https://example.org/$(printf '%0100000d' 0)
    { urls 5 && echo "$long" && printf '%s\n' 'https://me:secret@example.org/a\b'; } >trace
    splaycache replay trace --digest a >/dev/null
    urls 5 | splaycache replay - --digest b >/dev/null
    expect_equal "$(shown diff a b)" '<:https://***@example.org/a\\b|'"<:$long|"
}

test_digests_carry_no_token() {
    { urls 5 && printf 'https://example.org/a?access_token=%s\n' abc def; } >trace
    splaycache replay trace --digest a >/dev/null
    urls 5 | splaycache replay - --digest b >/dev/null
    expect_equal "$(shown diff a b)" '<:https://example.org/a?access_token=***|'
}

run_tests
