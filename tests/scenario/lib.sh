# shellcheck shell=bash
# Source this, define functions named test_*, and end with run_tests. Each runs under `set -e` in
# an empty folder of its own, with the built splaycache first on PATH, and reports in TAP.
# By hand: bash tests/scenario/replay.sh [WORD] runs the tests whose names contain WORD.

SC_SOURCE=${SC_SOURCE:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
SC_BUILD=${SC_BUILD:-$SC_SOURCE/build}
SC_SHARED=${SC_SHARED:-$SC_SOURCE/../shared}
only=${1:-}
export PATH=$SC_BUILD:$PATH LC_ALL=C.UTF-8 TZ=UTC
export LSAN_OPTIONS=suppressions=$SC_SOURCE/tests/scenario/leaks.supp:print_suppressions=0

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

skip() {
    printf '%s\n' "$*" >"$scratch/skipped"
    exit 0
}

# Other people's traces stay outside the project, so their tests are skipped without them.
need_shared() {
    [[ -d $SC_SHARED ]] || skip "no reference data beside the project"
}

# The sanitizers reserve more address space than `ulimit -v` can allow.
sanitized() {
    grep -qa __asan_init "$SC_BUILD/splaycache"
}

# run COMMAND...: keeps its output in ./out and ./err, and its exit status in $status.
run() {
    status=0
    "$@" >out 2>err || status=$?
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "${3:-value}: got '$1', wanted '$2'"
}

expect_status() {
    [[ $status == "$1" ]] || fail "exit status $status, wanted $1: $(head -c 2000 err)"
}

# expect_in FILE TEXT
expect_in() {
    grep -aqF -- "$2" "$1" || fail "no '$2' in $1: $(head -c 4000 "$1")"
}

expect_not_in() {
    ! grep -aqF -- "$2" "$1" || fail "'$2' in $1: $(head -c 4000 "$1")"
}

# expect_json CONDITION: the last run succeeded, and jq finds CONDITION true of its output.
expect_json() {
    expect_status 0
    [[ $(jq "$1" out) == true ]] || fail "not true: $1 of $(jq -c . out | head -c 4000)"
}

# expect_refusal STATUS TEXT COMMAND...
expect_refusal() {
    run "${@:3}"
    expect_status "$1"
    expect_in err "$2"
}

run_tests() {
    local name count=0 result
    for name in $(compgen -A function test_); do
        [[ $name == *"$only"* ]] || continue
        count=$((count + 1))
        scratch=$(mktemp -d)
        mkdir "$scratch/work"
        (
            set -eE -o pipefail
            trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
            cd "$scratch/work"
            "$name"
        ) </dev/null >"$scratch/log" 2>&1
        result=$?
        if ((result != 0)); then
            echo "not ok $count - ${name#test_}"
            sed 's/^/# /' "$scratch/log"
        elif [[ -f $scratch/skipped ]]; then
            echo "ok $count - ${name#test_} # SKIP $(<"$scratch/skipped")"
        else
            echo "ok $count - ${name#test_}"
        fi
        chmod -R u+w "$scratch"
        rm -rf "$scratch"
    done
    echo "1..$count"
}
