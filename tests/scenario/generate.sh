#!/usr/bin/env bash
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# column NAME FILE: its values, one a line.
column() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
        { print $at }' "$2"
}

distinct_urls() {
    column url "$1" | sort -u | wc -l
}

test_each_model_writes_what_was_asked() {
    local model
    for model in browse zipf loop scan; do
        splaycache generate "$model" --requests 3000 --urls 200 -o trace.csv
        expect_equal "$(wc -l <trace.csv)" 3001 "$model lines"
        column time trace.csv | sort -nc
        expect_equal "$(column url trace.csv | grep -cvE '^https://[a-z0-9.]+\.example/')" 0 "hosts"
        expect_equal "$(column size trace.csv | grep -cvE '^[1-9][0-9]*$')" 0 "sizes"
        expect_equal "$(paste <(column url trace.csv) <(column size trace.csv) | sort -u | wc -l)" \
            "$(distinct_urls trace.csv)" "$model URLs with their sizes"
        run splaycache replay trace.csv --json --strict
        expect_json ".requests == 3000 and .distinct_urls == $(distinct_urls trace.csv)"
    done
    expect_equal "$(splaycache generate --requests 1 | head -1)" time,client,url,size
    expect_equal "$(splaycache generate zipf --requests 1 | head -1)" time,url,size
}

# People quote a command in place of a file, so these bytes must never change.
test_a_seed_gives_the_same_bytes_for_ever() {
    local model sum
    while read -r model sum; do
        expect_equal "$(splaycache generate "$model" --requests 30000 --urls 5000 | cksum)" "$sum"
        [[ $(splaycache generate "$model" --requests 30000 --urls 5000 --seed 2 | cksum) != "$sum" ]]
    done <<'END'
browse 1942908558 1562511
zipf 1369411084 2825498
loop 1820318341 2834252
scan 2749919409 2829009
END
}

# Chi-squared against r^-alpha, with 19 degrees of freedom: chance passes 51 once in 10,000 times.
test_popularity_follows_zipfs_law() {
    local alpha
    for alpha in 0 0.5 0.9 1 1.0000001 2; do
        splaycache generate zipf --requests 200000 --urls 20 --alpha "$alpha" -o trace.csv
        column url trace.csv | awk '{ n[$0]++ } END { for (url in n) print n[url] }' | sort -rn |
            awk -v alpha="$alpha" '{ seen[NR] = $1; sum += NR ^ -alpha }
                END { for (r = 1; r <= NR; r++) {
                          wanted = 200000 * r ^ -alpha / sum
                          chi += (seen[r] - wanted) ^ 2 / wanted
                      }
                      exit !(NR == 20 && chi < 51) }' || fail "alpha $alpha"
    done
}

test_popularity_does_not_follow_url_order() {
    splaycache generate zipf --requests 50000 --urls 200 -o trace.csv
    column url trace.csv | LC_ALL=C sort | uniq -c | awk '{ print $1, NR }' | sort -rn |
        awk 'NR <= 40 { low += $2 <= 100 } END { exit !(low >= 10 && low <= 30) }'
}

test_extreme_settings_still_give_a_trace() {
    splaycache generate zipf --requests 1000 --urls 1e9 --alpha 0 -o trace.csv
    expect_equal "$(distinct_urls trace.csv)" 1000
    splaycache generate zipf --requests 100 --urls 1e9 --alpha 10 -o trace.csv
    (($(distinct_urls trace.csv) <= 2))
    splaycache generate zipf --requests 100 --urls 1 -o trace.csv
    expect_equal "$(distinct_urls trace.csv)" 1
    splaycache generate --requests 100 --urls 1e9 --clients 1e6 --seed 18446744073709551615 >trace.csv
    expect_equal "$(wc -l <trace.csv)" 101
}

test_a_loop_one_longer_than_the_cache_defeats_lru() {
    splaycache generate loop --requests 1000 --urls 50 -o trace.csv
    run splaycache replay trace.csv --capacity 49 --json
    expect_json '.hits == 0'
    run splaycache replay trace.csv --capacity 50 --json
    expect_json '.misses == 50'
}

test_a_sweep_never_comes_again() {
    splaycache generate scan --requests 3000 --urls 100 -o trace.csv
    column url trace.csv | awk '{ n[$0]++ } int((NR - 1) / 100) % 3 == 2 { swept[$0] }
        END { for (url in n) if (url in swept) once += n[url] == 1; else others++
              exit !(once == 1000 && others <= 100) }'
}

test_browsing_keeps_within_its_urls_and_clients() {
    local urls
    for urls in 5 6 7 8 15 16 17 37 100; do
        splaycache generate --requests 20000 --urls "$urls" --clients 4 --alpha 0 -o trace.csv
        (($(distinct_urls trace.csv) <= urls && $(distinct_urls trace.csv) > urls * 3 / 5)) ||
            fail "$(distinct_urls trace.csv) URLs of $urls"
    done
    expect_equal "$(column client trace.csv | sort -u | xargs)" "user1 user2 user3 user4"
}

test_the_demo_is_what_its_first_line_says() {
    local demo=$SC_SOURCE/data/demo.csv words
    read -ra words < <(sed -n '1s/^# Synthetic.*: splaycache //p' "$demo")
    splaycache "${words[@]}" | cmp - <(tail -n +2 "$demo")
    run splaycache replay "$demo" --capacity 16 --json --strict
    expect_json '.hits > 100 and .evictions > 50 and .filter.false_positives >= 3'
    splaycache replay "$demo" --capacity 16 --events events.csv >/dev/null
    head -41 events.csv >early.csv
    expect_in early.csv false_positive
}

test_mistakes_are_named() {
    expect_refusal 2 "browse, zipf, loop, scan" splaycache generate zpif
    expect_refusal 2 "--requests" splaycache generate --requests 0
    expect_refusal 2 "--urls" splaycache generate --urls 4
    expect_refusal 2 "--alpha" splaycache generate zipf --alpha -1
    expect_refusal 2 "--alpha" splaycache generate zipf --alpha nan
    expect_refusal 2 "--alpha: the loop model" splaycache generate loop --alpha 1
    expect_refusal 2 "--clients: the zipf model" splaycache generate zipf --clients 2
}

test_a_full_disk_or_a_closed_pipe_stops_it() {
    expect_refusal 1 "No space left" timeout 20 splaycache generate --requests 1e12 -o /dev/full
    { timeout 20 splaycache generate --requests 1e12 || echo "$?" >status; } | head -1 >/dev/null
    [[ $(<status) != 124 ]]
}

run_tests
