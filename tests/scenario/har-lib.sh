# shellcheck shell=bash
# Small HARs for tests: entry ...; entry ...; har >FILE.

# entry SECONDS URL [WORD...]: a GET answered 200 with 1,000 bytes, at SECONDS past a fixed hour.
# A word is '>Name: value' for a request header, 'Name: value' for a response header, or a jq
# filter that begins with a dot.
entry() {
    local word filter=. headers=()
    for word in "${@:3}"; do
        if [[ $word == .* ]]; then filter+=" | $word"; else headers+=("$word"); fi
    done
    jq -nc --argjson at "$1" --arg url "$2" '
        def fields: map(capture("^>?(?<name>[^:]*): ?(?<value>.*)$"));
        {startedDateTime: (1700000000 + $at | todate),
         request: {method: "GET", url: $url,
                   headers: ($ARGS.positional | map(select(startswith(">"))) | fields)},
         response: {status: 200, bodySize: 1000, content: {size: 1000},
                    headers: ($ARGS.positional | map(select(startswith(">") | not)) | fields)}}
        | '"$filter" --args "${headers[@]}" >>entries
}

# har: the entries so far, which it then forgets.
har() {
    jq -s '{log: {version: "1.2", creator: {name: "test"}, entries: .}}' entries
    rm entries
}

# outcomes FILE [FLAG...]: as "miss,hit". Leaves the events in ./events.
outcomes() {
    splaycache replay "$@" --events - >events 2>err
    tail -n +2 events | cut -d, -f3 | paste -sd,
}

# expect_outcomes CHROMIUM [RFC9111 [FIREFOX]]: for the entries so far. An empty RFC9111 is as
# CHROMIUM.
expect_outcomes() {
    har >case.har
    [[ -z ${3:-} ]] ||
        expect_equal "$(outcomes case.har --browser firefox)" "$3" "firefox, line ${BASH_LINENO[0]}"
    expect_equal "$(outcomes case.har --browser rfc9111)" "${2:-$1}" "rfc9111, line ${BASH_LINENO[0]}"
    expect_equal "$(outcomes case.har --browser chromium)" "$1" "chromium, line ${BASH_LINENO[0]}"
}
