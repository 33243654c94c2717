#!/usr/bin/env bash
# `splaycache web`, on a stand-in for the page. tests/web has the tests of the real one.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

# A copy of the program, as `make install` lays it out, with no page anywhere.
install_program() {
    mkdir -p bin share/splaycache
    cp "$SC_BUILD/splaycache" bin
    export PATH=$PWD/bin:$PATH XDG_DATA_DIRS=$PWD/none
}

install_page() {
    install_program
    grep 'id="bundle"' "$SC_SOURCE/src/web/page/page.html" >share/splaycache/splaycache.html
}

test_without_the_page_it_says_how_to_build_it() {
    install_program
    expect_refusal 1 './quickstart web' splaycache web -o class.html
    [[ ! -e class.html ]]
}

test_files_are_built_in_unpacked_and_never_as_markup() {
    install_page
    printf '/a</script>\n' | gzip >'<b>.gz'
    splaycache web -o class.html '<b>.gz' "$SC_SOURCE/data/lessons/hits.lesson"
    sed 's/<[^>]*>//g' class.html >out
    expect_equal "$(jq -r '.[0] | (.name, .bytes) | @base64d' out)" $'<b>.gz\ntime,client,url,size\n,,/a</script>,'
    expect_equal "$(jq -r '.[1].name | @base64d' out)" hits.lesson
}

test_what_the_page_could_not_open_is_refused_here() {
    install_page
    echo a >list.txt
    tar -cf logs.tar list.txt
    printf 'splaycache-lesson 1\n@title T\n== A\n@nope\n' >bad.lesson
    expect_refusal 1 'splaycache convert' splaycache web -o class.html logs.tar
    expect_refusal 1 'bad.lesson:4' splaycache web -o class.html bad.lesson
    expect_refusal 1 'missing.csv: cannot open' splaycache web -o class.html missing.csv
    expect_refusal 2 'two files are named' splaycache web -o class.html list.txt ./list.txt
    expect_refusal 2 '-o class.html' splaycache web list.txt
    [[ ! -e class.html ]]
}

# embed TRACE: writes the page's copy of it into the folder "copy".
embed() {
    mkdir -p copy
    splaycache web -o class.html "$1"
    sed 's/<[^>]*>//g' class.html | jq -r '.[0].bytes' | base64 -d >"copy/${1##*/}"
}

# figures COMMAND...: all its counts, but for those that follow from the bytes of the keys.
figures() {
    splaycache "$@" --json |
        jq -c 'del(.filter, .tree, .skipped, .top_urls) | [paths(numbers) as $path | [$path, getpath($path)]]'
}

# expect_same_figures TRACE COMMAND OPTION...
expect_same_figures() {
    figures "$2" "$1" "${@:3}" >whole
    figures "$2" "copy/${1##*/}" "${@:3}" >part
    cmp -s whole part || fail "$*: $(diff <(jq -c '.[]' whole) <(jq -c '.[]' part) | head)"
}

# expect_faithful_copies TRACE...
expect_faithful_copies() {
    local trace
    install_page
    for trace; do
        embed "$trace"
        expect_same_figures "$trace" replay --capacity 20
        [[ $trace == *.har* ]] || continue
        expect_same_figures "$trace" replay --capacity 300KB --browser none
        expect_same_figures "$trace" revisit --browser chromium,firefox
    done
}

test_a_table_goes_in_without_its_secrets_or_other_columns() {
    printf '%s\n' time,url,size,status,client,ttl,cache_status,cookie \
        '1.000001,https://u:SECRET@a.example/,5,200,SECRET1,1.5,HIT,SECRET' \
        '2,"/b,c?token=SECRET1",7,200,SECRET2,,MISS,SECRET' '2.5,"/b,c?token=SECRET2",7,404,SECRET2,,,' \
        '2.500001,https://u:SECRET@a.example/,-,304,SECRET1,,,' '3,"/b,c?token=SECRET1",-,0,,,,' \
        '4,"/b,c?token=SECRET1",-,200,SECRET1,,,' >t.csv
    expect_faithful_copies t.csv
    expect_same_figures t.csv replay --per-client --capacity 1KB
    expect_not_in copy/t.csv SECRET
}

test_a_har_goes_in_without_cookies_but_they_still_tell_requests_apart() {
    jq -n 'def headers: to_entries | map({name: .key, value});
        {log: {pages: [{id: "page_1", title: "SECRET"}], entries: (["1", "1", "2"] | map({
            startedDateTime: "2025-01-01T10:00:00Z", serverIPAddress: "SECRET",
            request: {url: "https://a.example/?sig=SECRET", cookies: [{name: "SECRET"}],
                postData: {text: "SECRET"}, queryString: [{name: "sig", value: "SECRET"}],
                headers: {Cookie: "SECRET=SECRET\(.)", "X-Key": "SECRET", Authorization: "SECRET",
                    Referer: "https://SECRET@a.example/"} | headers},
            response: {status: 200, bodySize: 9, content: {text: "SECRET"}, redirectURL: "SECRET",
                headers: {"Cache-Control": "max-age=99", Vary: "Cookie", "X-User": "SECRET",
                    "Set-Cookie": "a=SECRET; Comment=SECRET\nb=SECRET", Location: "/?code=SECRET"} | headers}}) +
            [{request: {url: "data:,SECRET"}}])}}' >site.har
    expect_faithful_copies site.har
    expect_not_in copy/site.har SECRET
    run splaycache replay copy/site.har --browser chromium --json
    expect_json '.hits == 1 and .misses == 2'
}

test_the_copies_of_our_recordings_give_the_same_figures() {
    expect_faithful_copies "$SC_SOURCE"/data/demo.{csv,har} "$SC_SOURCE"/tests/fixtures/{har,pages}/*.har* \
        "$SC_SOURCE/tests/fixtures/release-0.1.0/trace.oracleGeneral.xz"
}

test_the_copies_of_other_peoples_traces_give_the_same_figures() {
    need_shared
    expect_faithful_copies "$SC_SHARED"/formats/*.{har,log,gz}
}

run_tests
