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

test_links_lead_somewhere() {
    local page link
    for page in "$SC_SOURCE"/README.md "$SC_SOURCE"/docs/*.md; do
        while read -r link; do
            [[ $link == http* || -e ${page%/*}/$link ]] || fail "$page: no $link"
        done < <(grep -oP '\]\(\K[^)#]+' "$page")
    done
}

run_tests
