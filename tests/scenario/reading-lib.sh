# shellcheck shell=bash
# For tests of what a file is read as. They see that through convert's CSV: time,client,url,size.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

options=()

# given TEXT: writes TEXT, with its backslash escapes, to ./trace, to be read with no options.
given() {
    printf '%b' "$1" >trace
    options=()
}

# given_lines LINE...: the same, with no escapes.
given_lines() {
    printf '%s\n' "$@" >trace
    options=()
}

# with OPTION...: the options to read it with from here on.
with() {
    options=("$@")
}

# rows_up_to_size FILE: convert's rows, without the header or any columns that follow the size.
rows_up_to_size() {
    local further
    further=$(awk -F, '{ print NF - 4; exit }' "$1")
    LC_ALL=C sed -E "1d; s/(,[^,]*){$further}\$//" "$1"
}

# reads_as FORMAT SKIPPED ROW...
reads_as() {
    run splaycache replay trace --json "${options[@]}"
    expect_json ".format == \"$1\" and .skipped.total == $2"
    run splaycache convert trace "${options[@]}"
    expect_status 0
    expect_equal "$(rows_up_to_size out)" "$(printf '%s\n' "${@:3}")" \
        "$(head -c 300 trace | cat -v)"
}

# lists_keys KEY...: these are its keys, in whatever format.
lists_keys() {
    run splaycache convert trace --to urls "${options[@]}"
    expect_equal "$(<out)" "$(printf '%s\n' "$@")"
}

# lists KEY...: it is a list of these keys, with nothing skipped.
lists() {
    run splaycache replay trace --json "${options[@]}"
    expect_json '.format == "urls" and .skipped.total == 0'
    lists_keys "$@"
}

# is_refused TEXT...: describe fails with a message that holds each TEXT, and prints no result.
is_refused() {
    local text
    for text in "$@"; do
        expect_refusal 1 "$text" splaycache describe trace "${options[@]}"
    done
    expect_equal "$(<out)" ""
}

# repeat COUNT BYTE
repeat() {
    head -c "$1" /dev/zero | tr '\0' "$2"
}
