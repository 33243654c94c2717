#!/usr/bin/env bash
# Compression, pipes, several files, databases, and files as real programs wrote them.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

packers=(gzip zstd xz bzip2)

test_real_files() {
    need_shared
    local file format requests distinct misses rows=0
    while read -r file format requests distinct misses; do
        run splaycache replay "$SC_SHARED/formats/$file" --capacity 5 --json \
            --cache-status all --order file --browser none
        expect_json "[.format, .requests, .distinct_urls, .misses, .skipped.malformed] ==
            [\"$format\", $requests, $distinct, $misses, 0]"
        rows=$((rows + 1))
    done < <(tail -n +2 "$SC_SHARED/formats/expected.tsv")
    ((rows > 0))
}

test_compressed() {
    local packer
    for packer in "${packers[@]}"; do
        { printf '\xef\xbb\xbfurl,size\n/a,' | $packer && $packer </dev/null && printf '1\n/b,2' | $packer; } >trace
        reads_as csv 0 ,,/a,1 ,,/b,2
        run splaycache replay - --json < <(gzip <trace)
        expect_json '.requests == 2'
        $packer </dev/null >trace
        is_refused 'no requests'
    done
    { echo /a | gzip && head -c 100 /dev/zero; } >trace
    lists /a
}

test_unusual_zstd_frames() {
    { printf '\x5e\x2a\x4d\x18\x02\0\0\0ab' && echo /a | zstd; } >trace
    lists /a
    echo /a | zstd --long=31 >trace
    is_refused 'limit of 128 MiB' --long=31
}

test_truncated_archives() {
    local packer size first length
    for packer in "${packers[@]}"; do
        seq 30000 | $packer >whole
        first=$(stat -c %s whole)
        seq 100 | $packer >>whole
        size=$(stat -c %s whole)
        for length in 10 20 $((first / 2)) $((first - 1)) $((first + 1)) $((first + 3)) \
            $((first + 9)) $((first + 20)) $((size - 4)) $((size - 1)); do
            head -c "$length" whole >trace
            is_refused 'truncated or corrupt'
        done
    done
}

test_corrupt_archives() {
    local packer size at
    seq 30000 >plain
    cat plain plain >both
    for packer in "${packers[@]}"; do
        { $packer <plain && $packer <plain; } >whole
        size=$(stat -c %s whole)
        for at in $(seq 40 $((size / 11)) "$size") $((size / 2)) $((size / 2 + 5)) $((size - 3)); do
            cp whole trace
            printf '%b' "\\x$(printf %x $(($(od -An -tu1 -j "$at" -N1 whole) ^ 16)))" |
                dd of=trace bs=1 seek="$at" conv=notrunc status=none
            run splaycache convert trace -o got.txt
            # A few bits of a header, such as gzip's time, mean nothing.
            if ((status == 0)); then cmp got.txt both; else expect_in err corrupt; fi
        done
    done
}

test_several_files() {
    printf '/a\n/b' >one
    printf 'size,url\n5,/a\n' | gzip >two
    run splaycache convert one two - one <<<$'url,size\n/c,7'
    expect_equal "$(tail -n +2 out | paste -sd ' ')" ',,/a, ,,/b, ,,/a,5 ,,/c,7 ,,/a, ,,/b,'
    run splaycache describe one two --json
    expect_json '.format == "mixed"'
    expect_refusal 1 'missing: cannot open' splaycache convert one missing
    expect_equal "$(<out)" ""
}

# expect_live TEXT KEY [PACKER]: KEY comes through while the pipe that brought TEXT is still open.
expect_live() {
    local key
    rm -f input output
    mkfifo input output
    splaycache convert - --to urls <input >output &
    exec 3>input 4<output
    printf '%b' "$1" | "${3:-cat}" >&3
    read -r -t 60 key <&4
    expect_equal "$key" "$2"
    exec 3>&- 4<&-
    wait $!
}

test_a_slow_pipe() {
    expect_live 'b\n' b
    expect_live '/a\r' /a
    expect_live '/a\n' /a gzip
    expect_live 'time,url\n1,/a\n' /a
    expect_live '{"url":"/a"}\n' /a
    expect_live '::1 - - [01/Mar/2024:10:00:00 +0000] "GET /a HTTP/1.1" 200 1\n' /a
}

test_a_pause_under_a_title() {
    run splaycache convert - --to urls < <(echo 'March report' && sleep 0.5 && printf 'url,size\n/a,1\n')
    expect_status 0
    expect_equal "$(<out)" /a
}

chrome='CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT);
    CREATE TABLE visits (id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER);
    INSERT INTO urls VALUES (1, '\''https://a.example/#top'\''), (2, '\''chrome://settings/'\''),
        (3, '\''http://b.example/'\'');
    INSERT INTO visits VALUES (1, 3, 13353760801000000), (2, 2, 13353760800000000),
        (3, 1, 13353760800000000), (4, 3, 13353760800000000);'

test_chrome_history() {
    sqlite3 trace "$chrome"
    local rows=('1709287200,,https://a.example/,' '1709287200,,http://b.example/,' '1709287201,,http://b.example/,')
    reads_as history 1 "${rows[@]}"
    xz trace
    mv trace.xz trace
    reads_as history 1 "${rows[@]}"
}

test_chrome_history_without_repeats_or_other_devices() {
    sqlite3 trace "CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE visits (id INTEGER PRIMARY KEY, url, visit_time, transition, originator_cache_guid);
        CREATE TABLE visit_source (id INTEGER PRIMARY KEY, source);
        INSERT INTO urls VALUES (1, 'http://a.example/'), (2, 'http://b.example/');
        INSERT INTO visits VALUES (1, 1, 0, 0x30000000, ''), (2, 1, 0, 0x40000000, ''),
            (3, 2, 0, 0x40000000, NULL), (4, 1, 0, 0x30000000, 'phone'), (5, 1, 0, 0x30000000, '');
        INSERT INTO visit_source VALUES (5, 0), (1, 3);"
    reads_as history 3 ,,http://a.example/, ,,http://b.example/,
    need_shared
    run splaycache replay "$SC_SHARED/formats/chrome-History" --capacity 5 --json
    expect_json '[.requests, .distinct_urls, .misses, .skipped.not_a_visit] == [49, 30, 30, 12]'
}

test_safari_forms_and_other_devices() {
    sqlite3 trace "CREATE TABLE history_items (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE history_visits (id INTEGER PRIMARY KEY, history_item, visit_time, http_non_get, origin);
        INSERT INTO history_items VALUES (1, 'https://a.example/');
        INSERT INTO history_visits VALUES (1, 1, 730980000, 0, 0), (2, 1, 730980001, 1, 0), (3, 1, 730980002, 0, 1);"
    reads_as history 2 1709287200,,https://a.example/,
}

test_safari_history() {
    sqlite3 trace "CREATE TABLE history_items (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE history_visits (id INTEGER PRIMARY KEY, history_item, visit_time, load_successful);
        INSERT INTO history_items VALUES (1, 'https://a.example/');
        INSERT INTO history_visits VALUES (1, 1, 730980000.25, 1), (2, 1, 730980001, 0);"
    reads_as history 1 1709287200.250,,https://a.example/,
}

test_a_history_in_use_is_read_and_left_alone() {
    mkdir profile temporary
    coproc BROWSER { sqlite3 profile/places.sqlite; }
    echo "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
        CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE moz_historyvisits (id INTEGER PRIMARY KEY, place_id, visit_date);
        INSERT INTO moz_places VALUES (1, 'https://a.example/');
        INSERT INTO moz_historyvisits VALUES (1, 1, 1709287200000000);
        SELECT 'ready';" >&"${BROWSER[1]}"
    grep -qm1 ready <&"${BROWSER[0]}"
    expect_refusal 5 locked sqlite3 profile/places.sqlite 'SELECT * FROM moz_places'
    sha256sum profile/* >before
    ln -s profile/places.sqlite trace
    TMPDIR=$PWD/temporary reads_as history 0 1709287200,,https://a.example/,
    expect_equal "$(sha256sum profile/*)" "$(<before)"
    expect_equal "$(ls -A temporary)" ""
    echo .quit >&"${BROWSER[1]}"
    wait
}

test_a_change_that_is_half_done_is_undone_in_the_copy() {
    sqlite3 live "$chrome"
    # With so small a cache, the changes spill into the database before they are committed.
    sqlite3 live 'PRAGMA cache_size = 1; BEGIN; DELETE FROM visits;
        CREATE TABLE padding AS SELECT zeroblob(500000);' '.shell cp live trace; cp live-journal trace-journal'
    sha256sum trace* >before
    reads_as history 1 '1709287200,,https://a.example/,' 170928720{0,1},,http://b.example/,
    sha256sum --quiet -c before
}

test_other_databases() {
    sqlite3 trace 'CREATE TABLE notes (text)'
    is_refused "not a browser's history"
    sqlite3 whole "$chrome"
    head -c 8192 whole >trace
    is_refused 'cannot read the database'
}

test_oracle_general() {
    local first='\x05\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\x00\x01\0\0\xff\xff\xff\xff\xff\xff\xff\xff'
    given "$first"
    with --format oracle-general
    reads_as oracle-general 0 5,,18446744073709551615,256
    zstd -q trace -o web.oracleGeneral.bin.zst
    run splaycache replay web.oracleGeneral.bin.zst --json
    expect_json '.format == "oracle-general"'
    printf x >>trace
    is_refused truncated
    repeat 48 a >trace
    is_refused 'record 1 is not oracleGeneral'
    echo /a >web.oracleGeneral.txt
    run splaycache replay web.oracleGeneral.txt --json
    expect_json '.format == "urls"'
}

run_tests
