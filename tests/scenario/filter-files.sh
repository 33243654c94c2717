#!/usr/bin/env bash
# What filter and IBLT files promise, whatever happens to them or to their writers.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

samples=$SC_SOURCE/tests/fixtures/formats

# poke FILE OFFSET BYTES
poke() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

test_version_1_filters_are_still_read() {
    expect_equal "$(seq -f 'item %g' 50 | splaycache filter exists "$samples/bloom-v1.bf" | sort -u)" 1
    run splaycache filter info "$samples/bloom-v1.bf" --json
    expect_json '[.capacity, .filters, .items, .expansion, .seed] == [130, 3, 49, 3, 7]'
    cat "$samples/counting-v1.bf" >f
    expect_equal "$(splaycache filter remove f once once twice twice twice | paste -sd ' ')" "1 0 1 1 0"
}

test_version_1_tables_are_still_read_and_changed() {
    cat "$samples/table-v1.iblt" >t
    splaycache iblt list t >out
    expect_equal "$(tr '\t\n' ':|' <out)" \
        '1:bare|1:nul\x00:a value of many digits|1:pet:cat|-1:pet:fish|2:rex:dog|'
    splaycache iblt delete t rex dog
    expect_equal "$(splaycache iblt diff "$samples/table-v1.iblt" t)" $'<\trex\tdog'
}

test_a_bad_file_is_refused_by_name_and_left_alone() {
    local sample command
    for sample in bloom-v1.bf table-v1.iblt; do
        [[ $sample == *.bf ]] && command=(filter add) || command=(iblt insert)
        head -c 100 "$samples/$sample" >short
        expect_refusal 1 "short: truncated to 100 of its" splaycache "${command[@]}" short a b
        cat "$samples/$sample" >flipped && poke flipped 100 '\xa5' && cp flipped before
        expect_refusal 1 "flipped: damaged (bad checksum)" splaycache "${command[@]}" flipped a b
        cmp flipped before
        cat "$samples/$sample" >newer && poke newer 8 '\x02'
        expect_refusal 1 "newer: format version 2 is newer" splaycache "${command[@]}" newer a b
        cat "$samples/$sample" - <<<more >longer
        expect_refusal 1 "longer: damaged (bad length)" splaycache "${command[@]}" longer a b
        echo "my notes" >notes
        expect_refusal 1 "notes: not a" splaycache "${command[@]}" notes a b
        : >empty
        expect_refusal 1 "empty: empty" splaycache "${command[@]}" empty a b
        expect_refusal 1 "not a regular file" splaycache "${command[@]}" . a b
    done
    expect_refusal 1 "an IBLT file, not a filter file" splaycache filter info "$samples/table-v1.iblt"
    expect_refusal 1 "a filter file, not an IBLT file" splaycache iblt list "$samples/bloom-v1.bf"
}

test_making_a_file_never_replaces_one() {
    echo precious >f
    expect_refusal 1 "f already exists" splaycache filter reserve f 0.1 10
    expect_refusal 1 "f already exists" splaycache iblt create f
    expect_equal "$(<f)" precious

    local writer
    for writer in {1..8}; do
        { splaycache filter reserve raced 0.1 "$writer" 2>/dev/null && echo "$writer" >>winners; } &
    done
    wait
    expect_equal "$(splaycache filter info raced --json | jq .capacity)" "$(<winners)"
}

test_writers_at_once_lose_nothing_even_as_they_create_the_file() {
    local writer
    splaycache iblt create t --cells 20000
    for writer in {1..8}; do
        seq -f "$writer-%g" 1000 >"items$writer"
    done
    for writer in {1..8}; do
        splaycache filter add f <"items$writer" >/dev/null &
        splaycache iblt insert t <"items$writer" &
    done
    wait
    expect_equal "$(cat items? | splaycache filter exists f | grep -c 1)" 8000
    expect_equal "$(splaycache iblt list t | cut -f2)" "$(cat items? | LC_ALL=C sort)"
    expect_equal "$(find . -name '.?*')" ""
}

test_two_new_files_fed_by_one_pipe_do_not_wait_for_each_other() {
    mkfifo branch
    timeout 60 splaycache filter add a <branch >/dev/null &
    seq 500000 | tee branch | timeout 60 splaycache filter add b >/dev/null
    wait $!
    cmp a b
}

test_a_full_disk_leaves_the_old_file_and_prints_no_answers() {
    splaycache filter add f old >/dev/null
    cp f before
    expect_refusal 1 "cannot write f" bash -c 'ulimit -f 4; seq 20000 | splaycache filter add f'
    expect_equal "$(<out)" ""
    cmp f before
    expect_equal "$(ls -A)" $'before\nerr\nf\nout'
}

test_a_killed_writer_leaves_the_old_file_and_no_lock() {
    splaycache filter add f old >/dev/null
    cp f before
    mkfifo feed
    splaycache filter add f <feed >out &
    exec 3>feed
    seq 600000 >&3
    expect_equal "$(splaycache filter exists f old)" 1 "a reader beside the writer"
    kill -KILL $!
    wait $! || true
    cmp f before
    expect_equal "$(timeout 60 splaycache filter add f new)" 1
    expect_equal "$(ls -A)" $'before\nf\nfeed\nout'
}

test_a_killed_first_writer_leaves_nothing() {
    mkfifo feed
    local signal
    for signal in INT KILL; do
        env --default-signal splaycache filter add f <feed >out &
        { seq 600000 && kill -s $signal $!; } >feed
        wait $! || true
        expect_equal "$(ls -A)" $'feed\nout' "after $signal"
    done
    expect_equal "$(timeout 60 splaycache filter add f new)" 1
}

test_a_reader_waits_for_a_file_that_is_half_copied() {
    splaycache filter add whole a >/dev/null
    head -c 100 whole >f
    exec 3>>f
    flock 3
    splaycache filter exists f a >out 3>&- &
    until grep -q -- "-> FLOCK.* $! " /proc/locks || ! kill -0 $!; do sleep 0.01; done
    cat whole >f
    exec 3>&-
    wait $!
    expect_equal "$(<out)" 1
}

test_a_change_keeps_the_mode_and_follows_a_link() {
    splaycache filter add f a >/dev/null
    chmod 640 f
    ln -s f link
    splaycache filter add link b >/dev/null
    expect_equal "$(stat -c '%a %F' f)" "640 regular file"
    [[ -L link ]]
    expect_equal "$(splaycache filter exists f b)" 1
}

run_tests
