#!/usr/bin/env bash
# What version 0.1.0 promised: its stored files, its JSON and CSV fields, and its two headers.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

release=$SC_SOURCE/tests/fixtures/release-0.1.0

# broken_fields OLD NEW VALUES: each field of OLD that NEW lacks or gives another type or, if VALUES
# is true, another value. Without VALUES the items of a list are not told apart, and null is any type.
broken_fields() {
    jq -rn --slurpfile old "$1" --slurpfile new "$2" --argjson values "$3" '
        def fields: paths(type != "object" and type != "array") as $path | getpath($path) as $value |
            if $values then "\($path | join(".")) = \($value | tojson)"
            else ($path | map(strings) | join(".")) | ., (select($value != null) | "\(.): \($value | type)") end;
        [$old[0] | fields] - [$new[0] | fields] | unique[]'
}

test_each_command_still_prints_what_it_did() {
    cp -r "$release"/. .
    local name words broken='' count=0
    while read -r name words; do
        # shellcheck disable=SC2086
        splaycache $words >new
        case $name in
        *.fields.json) broken_fields "output/$name" new false ;;
        *.json) broken_fields "output/$name" new true ;;
        # New columns come after the old ones, so that `cut` and `awk` find those where they were.
        *.csv) cut -d, -f "1-$(awk -F, '{ print NF; exit }' "output/$name")" new | diff "output/$name" - ;;
        *) diff "output/$name" new ;;
        esac >differences || true
        [[ ! -s differences ]] || broken+=$'\n'"$name: $(head -n 8 differences)"
        count=$((count + 1))
    done < <(grep -v '^#' commands.txt)
    [[ -z $broken ]] || fail "$broken"
    expect_equal $count "$(find output -type f | wc -l)" commands
}

test_a_missing_or_changed_field_would_be_noticed() {
    jq 'del(.filter.cells) | .hits |= tostring | .misses += 1 | .more = 1' "$release/output/replay.json" >new
    expect_equal "$(broken_fields "$release/output/replay.json" new false | paste -sd '|')" \
        'filter.cells|filter.cells: number|hits: number'
    expect_equal "$(broken_fields "$release/output/replay.json" new true | cut -d' ' -f1 | paste -sd ' ')" \
        'filter.cells hits misses'
}

test_its_filters_and_tables_can_still_be_changed() {
    cat "$release/filter.bf" >f
    cat "$release/counting.bf" >c
    cat "$release/lru.iblt" >t
    expect_equal "$(splaycache filter add f 100 new | paste -sd ' ')" '0 1'
    expect_equal "$(splaycache filter remove c b b b | paste -sd ' ')" '1 1 0'
    splaycache iblt insert t key value
    expect_equal "$(splaycache iblt diff "$release/lru.iblt" t)" $'>\tkey\tvalue'
}

# A lesson is refused unless the engine bears out each of its claims.
test_its_lessons_still_hold() {
    local lesson
    for lesson in "$release"/*.lesson; do
        splaycache lesson "$lesson" --print >out
        expect_in out "$(sed -n 's/^@title //p' "$lesson")"
    done
}

test_a_plugin_built_against_its_header_still_runs() {
    cc -shared -fPIC -I"$release/include" -o mru.so "$release/mru.c"
    # After four first visits, MRU misses every third request of the loop.
    for _ in 1 2 3; do seq 4; done >loop
    run splaycache replay loop --policy ./mru.so --capacity 3 --json
    expect_json '.misses == 6 and .hits == 6'
}

run_tests
