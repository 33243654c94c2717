#!/usr/bin/env bash
# URL lists, and what must not pass for one.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

test_blank_lines_comments_and_padding() {
    given '# my visits, in order\n\n  /a \t\n \n/b\n#/c\n/a'
    lists /a /b /a
}

test_every_kind_of_line_end() {
    given '\xef\xbb\xbf/a\r/b\r\n/c\n\r/d\r'
    lists /a /b /c /d
}

test_line_numbers_count_each_line_end_once() {
    given '/a\r\n/b\r/c\n\r\nnot a url\r\n'
    reads_as urls 1 ,,/a, ,,/b, ,,/c,
    expect_in err 'trace:5: skipped: not a URL'
    with --strict
    is_refused 'trace:5: ' --strict
}

test_lone_header() {
    local header
    for header in url URL '"Url"' uri Path; do
        given "$header\n/a\n\"/b,\"\"c\"\"\"\n$header\n/a\n"
        reads_as urls 0 ,,/a, ',,"/b,""c""",' ,,/a,
    done
    given 'Visits in March\n\nurl\n/a\n'
    lists /a
}

test_remarks_and_unknown_headers() {
    given '/a  # home\n/my file.pdf\t# a paper\n'
    lists /a '/my file.pdf'
    given 'Address\n/a\n/b\n'
    reads_as urls 0 ,,Address, ,,/a, ,,/b,
    expect_in err 'counted "Address" as a request'
    with --url-column address
    reads_as csv 0 ,,/a, ,,/b,
    with --url-column page
    is_refused 'no column "page"'
}

test_bare_keys() {
    given '17\nb\n/a.gif\nkey\n17\n'
    lists 17 b /a.gif key 17
    given 'a\nb,c\nd\n'
    lists a b,c d
}

test_separators_inside_urls() {
    local urls
    for urls in 'http://a.example/x,y http://a.example/x,z' '/p;jsessionid=1 /q;jsessionid=2' \
        'https://f.example/css?family=a|b https://f.example/css?family=c|d' \
        '/s?ids=1,2 /s?ids=3,4' '/maps/@52.1,4.3,5z /maps/@52.2,4.4,5z' '/a,1 /b /c' \
        '/img/w_1,h_2/a.jpg /img/w_3,h_4/b.jpg' '/a,url,size'; do
        read -ra urls <<<"$urls"
        given_lines "${urls[@]}"
        lists "${urls[@]}"
    done
}

test_a_list_that_could_be_a_table_says_so() {
    given '/s?id=1,200\n/s?id=2,300\n'
    reads_as urls 0 ',,"/s?id=1,200",' ',,"/s?id=2,300",'
    expect_in err --url-column
    with --url-column 1 --size-column 2
    reads_as csv 0 ',,/s?id=1,200' ',,/s?id=2,300'
}

test_raw_space_and_other_bytes() {
    given '/my file.pdf\n/caf\xe9\n/caf\xc3\xa9\n/\x1b[31m\n'
    lists '/my file.pdf' $'/caf\xe9' $'/caf\xc3\xa9' $'/\x1b[31m'
}

test_a_space_in_every_url() {
    given '/my file.pdf\n/my files/a\n'
    lists '/my file.pdf' '/my files/a'
}

test_any_line_on_request() {
    given 'New York\nSan Jose\n'
    is_refused 'trace:1: cannot tell the format' '--format urls'
    with --format urls
    reads_as urls 0 ',,New York,' ',,San Jose,'
}

test_unknown_text_is_not_a_list() {
    local line
    for line in 'Mar  1 10:00:00 host sshd[1]: opened /dev/pts/0' '1700000000 17 4096' \
        '2024/03/01 10:00:00 [error] 7#7: open() "/srv/a" failed (2: No such file), client: ::1' \
        'GET /a.gif HTTP/1.1' '1,17,4096' '17;b' $'a\tb' '/a.gif The first picture' \
        '{"level":"info"}' '["/a","/b"]' '<a href="/a">a</a>'; do
        given_lines "$line" "$line" "$line"
        is_refused trace
    done
    given '{\n  "urls": [\n    "/a"\n  ]\n}\n'
    is_refused JSON jq
}

test_files_that_are_not_text() {
    printf '/a\n/b\n' | iconv -t UTF-16 >trace
    is_refused UTF-16 iconv
    printf '/a\n/b\n' | iconv -t UTF-16LE >trace
    is_refused UTF-16 iconv
    printf '/a\n/b\n' | iconv -t UTF-16BE >trace
    is_refused UTF-16 iconv
    given 'PK\x03\x04\x14\x00[Content_Types].xml'
    is_refused spreadsheet CSV
    given '\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR'
    is_refused picture
    given '\x01\x00\x00\x00\x07\x00\x00\x00\x00\x00\x00\x00'
    is_refused binary '--format oracle-general'
}

test_no_requests() {
    local text
    for text in '' '\n\n' '# nothing\n' 'url\n' '\xef\xbb\xbf'; do
        given "$text"
        is_refused 'trace: no requests'
    done
}

test_the_limit_on_a_line() {
    local limit=$((2 << 20)) lines
    for lines in 0 200; do
        { seq "$lines" && printf / && repeat $((limit - 1)) a && printf '\r\n/b\n'; } >trace
        run splaycache replay trace --json
        expect_json ".requests == $lines + 2"
        { seq "$lines" && printf / && repeat "$limit" a && printf '\n/b\n'; } >trace
        is_refused "trace:$((lines + 1)): the line is longer than the limit of 2 MiB"
    done
    run splaycache replay - < <(tr '\0' a </dev/zero)
    expect_status 1
    expect_in err '2 MiB'
}

run_tests
