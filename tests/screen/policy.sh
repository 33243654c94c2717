#!/usr/bin/env bash
# Policies' insides, and why an entry went.
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/lib.sh"

test_clock_shows_its_bits_and_its_hand() {
    start splaycache --policy clock --capacity 3
    wait_for 'URL ▸'
    enter 'a b c a b'
    wait_for '▸a:1   b:1  ↓c:0'
    enter d
    wait_for '↓▸a:0   b:0   d:0' 'a, b: the hand finds bit 1, clears it and moves on.' \
        'Evicted c: the hand finds bit 0.'
    press Escape r r r
    wait_for ' POLICY  a' 'clock looks at a' 'a:0  ▸b:1   c:0'
    press r r
    wait_for ' EVICT  c' 'clock evicts c: the hand finds bit 0.'
    quit
}

test_s3fifo_shows_a_promotion_and_a_ghost() {
    start splaycache --policy s3fifo --capacity 3
    wait_for 'URL ▸'
    enter 'a a a b c d'
    wait_for 'a: hit often enough in small, so promoted to main.' 'Evicted b'
    matches 'small \(2\) +↓c:0 +d:0$'
    matches 'main \(1\) +a:0$'
    matches 'ghosts \(1\) +·b$'
    quit
}

test_every_policy_says_why_at_any_size() {
    local policy
    run splaycache replay --policy none /dev/null
    mv err names
    expect_in names 'lru, '
    start splaycache demo --paused
    wait_for '0/400'
    press Escape 6 v
    wait_for 'Policy lru' 'it is the entry used longest ago.'
    mapfile -t policies < <(grep -oP '[\w-]+(?=, )' names)
    for policy in "${policies[@]}"; do
        press p
        enter "$policy"
        wait_for "Policy $policy" 'Evicted '
    done
    resize 20x6
    resize 160x50
    press 6
    wait_for "Policy $policy" 'Bloom filter' 'Splay tree'
    quit
}

test_expiry_and_tiers_are_narrated() {
    printf '%s\n' time,url 1700000000,a 1700000030,a 1700000061,a >trace.csv
    start splaycache trace.csv --warm-up 1
    wait_for '0/3 paused'
    press Escape :
    enter 'ttl 60s'
    press :
    enter 'then capacity=4'
    press n
    wait_for ' MISS  a' 'It went on to the origin.' 'warm-up of 1' 'Hits 0  Misses 0'
    press n n
    wait_for ' EXPIRED  a' 'outlived its TTL of 60 seconds' 'Tier 2 served it.' 'expired 1'
    press r r r
    wait_for ' EXPIRE  a'
    quit
}

test_plugins_with_and_without_a_view() {
    local name
    for name in mru second-chance; do
        cc -std=c99 -Wall -Wextra -pedantic -Werror -shared -fPIC -fvisibility=hidden \
            -I"$SC_SOURCE/cache/policy" -o "$name.so" "$SC_SOURCE/docs/examples/$name.c"
    done
    start splaycache --policy ./second-chance.so --capacity 3
    wait_for 'URL ▸'
    enter 'a b c a d'
    wait_for 'a: was used, so goes to the back' 'Evicted b: it is the oldest' '↓c:0   a:0   d:0'
    press Escape p
    enter ./mru.so
    wait_for 'in order of arrival' 'Evicted a: it is the entry that the plug-in names.'
    quit
}

run_tests
