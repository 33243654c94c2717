#!/usr/bin/env bash
# Policies of one's own.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

example=$SC_SOURCE/docs/examples/mru.c

# build NAME [SED-SCRIPT]: the example, altered, as NAME.so.
build() {
    sed -e "${2:-}" "$example" >plugin.c
    cc -shared -fPIC -I"$SC_SOURCE/cache/policy" -o "$1.so" plugin.c
    for _ in 1 2 3; do seq 4; done >loop
}

test_example_builds_against_the_installed_tree() {
    local flags
    env -u MAKEFLAGS make -s -C "$SC_BUILD" install prefix="$PWD/prefix" DESTDIR= >/dev/null
    read -ra flags < <(PKG_CONFIG_LIBDIR=$(dirname "$(find prefix -name splaycache-policy.pc)") \
        pkg-config --cflags splaycache-policy)
    expect_equal "${flags[*]}" "-I$PWD/prefix/include"
    cc -std=c99 -Wall -Wextra -pedantic -Werror -shared -fPIC -fvisibility=hidden "${flags[@]}" \
        -o mru.so "$example"

    # After four first visits, MRU misses every third request of the loop; LRU misses them all.
    for _ in 1 2 3; do seq 4; done >loop
    run prefix/bin/splaycache replay loop --policy ./mru.so --capacity 3 --json
    expect_json '.policy == "./mru.so" and .misses == 6 and .hits == 6'
}

test_lru_as_a_plugin_equals_the_built_in_one() {
    build lru 's/entries)\[0\].older/entries)[0].newer/'
    splaycache generate browse --requests 5000 >trace.csv
    local sharing
    for sharing in --raw-urls --per-client; do
        run splaycache compare trace.csv --policy lru,lru.so --capacity 1,3,100,300KB --json \
            --threads 2 "$sharing"
        expect_json '.results | length == 8 and
            (group_by(.capacity) | all(.[0].hits == .[1].hits and .[0].policy != .[1].policy))'
    done
}

test_hit_is_optional() {
    build fifo 's/entries)\[0\].older/entries)[0].newer/; /\.hit = /d'
    printf '%s\n' 1 2 3 4 1 2 5 1 2 3 4 5 >trace
    run splaycache replay trace --policy ./fifo.so --capacity 4 --json
    expect_json '.misses == 10'
}

test_a_bad_victim_is_an_error() {
    local victim
    for victim in 0 4 4000000000; do
        build bad "s/return ((const Link.*/return $victim;/"
        expect_refusal 1 "victim() returned $victim, which is not in the cache" \
            splaycache replay loop --policy ./bad.so --capacity 3
        [[ ! -s out ]]
    done
    expect_refusal 1 'victim() returned' splaycache compare loop --policy lru,./bad.so --capacity 3
}

test_what_is_no_plugin_is_refused() {
    build newer 's/= SC_PLUGIN_VERSION/= 2/'
    build nameless 's/ScPlugin sc_plugin/ScPlugin other/'
    build partial '/\.victim = /d'
    build greedy 's/= sizeof(Link)/= SIZE_MAX/'
    cp loop text.so
    mkdir folder.so
    local name cause
    while read -r name cause; do
        expect_refusal 2 "$cause" splaycache replay loop --policy "./$name.so"
        expect_in err "./$name.so"
    done <<<'newer built for version 2
nameless does not define
partial must set .insert, .victim and .remove
greedy the limits are
text not a plug-in
folder not a file
absent No such file'
}

run_tests
