#!/usr/bin/env bash
# Checks the web page, which `./quickstart web` builds. Needs Node 20, npm and Chromium.
#   tests/web/run.sh lint          the script's types, style and format
#   tests/web/run.sh format        mends the format
#   tests/web/run.sh drive [WORD]  uses the page in Chromium, in the tests whose names hold WORD;
#                                  with SC_BROWSER=firefox, in Firefox
set -euo pipefail

cd "$(dirname "$0")/../.."
export SC_BUILD=${SC_BUILD:-$PWD/build}
tools=$SC_BUILD/web-tools

if ! cmp -s tests/web/package-lock.json "$tools/installed.json"; then
    mkdir -p "$tools"
    cp tests/web/package.json tests/web/package-lock.json "$tools"
    npm ci --prefix "$tools" --ignore-scripts --no-audit --no-fund >&2
    cp tests/web/package-lock.json "$tools/installed.json"
fi
export PATH=$tools/node_modules/.bin:$PATH

case ${1:-} in
lint)
    tsc --project src/web/page
    biome ci --error-on-warnings --colors=off
    ;;
format)
    biome check --write --colors=off
    ;;
drive)
    tests/loopback-only node --test-reporter=tap --test-name-pattern="${2:-.}" tests/web/all.mjs |
        sed '/# SKIP test name does not match/,/^  \.\.\.$/d'
    ;;
*)
    echo "usage: $0 lint | format | drive [WORD]" >&2
    exit 2
    ;;
esac
