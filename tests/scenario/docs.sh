#!/usr/bin/env bash
# Runs the ```sh blocks of the README and of each page of the manual, a page in one folder.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

run_page() {
    awk '/^ *```/ { on = /```sh$/; next } on' "$1" >"$scratch/commands"
    bash -ex "$scratch/commands" >"$scratch/output"
}

for page in "$SC_SOURCE"/README.md "$SC_SOURCE"/docs/*.md; do
    grep -q '```sh$' "$page" || continue
    eval "test_$(basename "$page" .md)() { run_page $(printf %q "$page"); }"
done

# The names by which links reach the headings of a page.
anchors() {
    sed -nE 's/^#+ //p' "$1" | tr -cd 'A-Za-z0-9 _\n-' | tr 'A-Z ' 'a-z-'
}

test_links_lead_somewhere() {
    local page link heading target
    for page in "$SC_SOURCE"/*.md "$SC_SOURCE"/docs/*.md; do
        while IFS='#' read -r link heading; do
            [[ $link != http* ]] || continue
            target=${page%/*}/${link:-${page##*/}}
            [[ -e $target ]] || fail "$page: no $link"
            [[ -z $heading ]] || grep -qxF -- "$heading" <(anchors "$target") ||
                fail "$page: no $link#$heading"
        done < <(grep -oP '\]\(\K[^)]+' "$page")
    done
}

run_tests
