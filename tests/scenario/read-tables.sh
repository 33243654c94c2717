#!/usr/bin/env bash
# Tables, as people and spreadsheets save them.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "$0")/reading-lib.sh"

test_separators() {
    local separator
    for separator in ',' ';' '\t' '|' ' , ' '    '; do
        given "time${separator}url${separator}size\n1$separator/a${separator}10\n2$separator/b${separator}0"
        reads_as csv 0 1,,/a,10 2,,/b,0
    done
    given 'sep=|\nurl|size\n/a,b;c|1\n'
    reads_as csv 0 ',,"/a,b;c",1'
}

test_header_names() {
    local header
    for header in time,client,url,size Timestamp,User,URI,Bytes 'DATE,ip,Request,Size (bytes)' \
        'ts , Client IP , request_uri , body_bytes_sent' '"time","host","key","size"' \
        '# time,user,path,size' '\xef\xbb\xbftime,client,url,size,'; do
        given "$header\r\n5,ann,/a,10\r\n"
        reads_as csv 0 5,ann,/a,10
    done
}

test_host_and_query_columns_are_part_of_the_key() {
    given 'ip,host,path,query\n::1,a.example,/a,x=1\n'
    reads_as csv 0 ',::1,a.example/a?x=1,'
    given 'host,path,args\n::1,/a,\n'
    reads_as csv 0 ,::1,/a,
    given 'host,path,q\na.example,/a,x=1\n'
    with --host-column host --query-column 3
    reads_as csv 0 ',,a.example/a?x=1,'
}

test_titles_comments_and_empty_rows() {
    given 'Request report,\nMade by,Ann\n,\n# a "comment, with commas\nurl,size\n/a,1\n\n,\n  \n# more\n/b,2\n"",""\n'
    reads_as csv 0 ,,/a,1 ,,/b,2
    given 'Report\nurl;size\n/a;1\nTotal;1\n'
    reads_as csv 1 ,,/a,1
    expect_in err 'trace:4: skipped: a row of totals'
}

test_a_header_under_many_comments() {
    { seq -f '# %g' 5000 && printf 'url,size\n/a,1\n'; } >trace
    reads_as csv 0 ,,/a,1
    { seq -f '# %g' 200000 && printf 'url,size\n/a,1\n'; } >trace
    is_refused 'trace:200001: this is the header of a table'
}

test_quotes() {
    given 'title,url,size\n"a, b",/a,1\n"two\nlines, ""quoted""\r\n\r\nmore","/b,c",2\n5" disk,/d"e,3\nbad\n'
    reads_as csv 1 ,,/a,1 ',,"/b,c",2' ',,"/d""e",3'
    expect_in err 'trace:8: skipped: 1 field where the table has 3'
    given 'title\turl\n"Hamlet" reviewed\t/a\n"Lear\t/b\n'
    reads_as csv 0 ,,/a, ,,/b,
}

test_an_open_quote_costs_one_row() {
    given 'url,size\n"/a,1\n/b,2\n"/c",3\n"/d,4\n/e,5\n'
    reads_as csv 2 ,,/b,2 ,,/c,3 ,,/e,5
    expect_in err 'trace:2: skipped: a quote that is not closed'
    expect_in err 'trace:5: '
}

test_two_stray_quotes_swallow_nothing() {
    { printf 'url,title\n/a,"Hamlet\n' && seq -f '/%g,x' 500 && printf '/b,a disk of 5"\n'; } >trace
    run splaycache replay trace --json
    expect_json '.requests == 501 and .skipped.malformed == 1'
    expect_in err 'trace:2: skipped: a quote that is not closed'
    given 'url,title\n/a,"Hamlet\nand Lear, too"\n'
    reads_as csv 0 ,,/a,
}

test_units_in_the_header() {
    given 'time (ms),key,object size [kB]\n1500,a,1.5\n1709287200000,b,2\n'
    reads_as csv 0 1.500,,a,1500 1709287200,,b,2000
    given 'url,Size in KiB,request_time_ms\n/a,2,5\n'
    reads_as csv 0 ,,/a,2048
}

test_op_is_the_method_only_if_it_holds_methods() {
    given 'key,op\na,SET\na,gets\n'
    reads_as csv 1 ,,a,
    given 'key,op\na,28\nb,2a\nkey,op\n'
    reads_as csv 0 ,,a, ,,b,
    given 'key,op,op_count\na,GET,3\n'
    reads_as csv 0 ,,a, ,,a, ,,a,
}

test_a_status_that_is_none_is_reported() {
    given 'url,status\n/a,OK\n/a,\n/a,-\n'
    run splaycache replay trace --json
    expect_json '.hits == 1 and .uncacheable == 1'
    expect_in err 'trace:2: "OK" is no HTTP status'
}

test_newest_first() {
    given 'time,url\n30,/d\n20,/b\n20,/c\n10,/a\n'
    reads_as csv 0 10,,/a, 20,,/b, 20,,/c, 30,,/d,
    with --order file
    reads_as csv 0 30,,/d, 20,,/b, 20,,/c, 10,,/a,
}

test_rows_of_the_wrong_width() {
    given 'time,url,size,note\n1,/a,1\n2,/b\n3,/c,d,4,x\n4,/e,5,,,\n5,,6,\n6,/f,many,\n'
    reads_as csv 4 1,,/a,1 4,,/e,5
    expect_in err 'trace:7: skipped: not a size in bytes: "many"'
}

test_method_and_status() {
    given 'method,url,status,size\nGET,/a,200,10\nPOST,/a,200,1\nget,/a,304,0\nGET,/b,404,7\nGET,/a,200,12\nGET,/a,200,-\nGET,/a,200,-1\n'
    reads_as csv 1 ,,/a,10 ,,/a, ,,/b,7 ,,/a,12 ,,/a, ,,/a,
    run splaycache replay trace --json
    expect_json '.bytes_requested == 10 + 10 + 7 + 12 + 12 + 12'
}

test_request_lines_in_a_cell() {
    local name
    for name in request URL; do
        given "ip,$name\n::1,GET /a b HTTP/1.1\n::1,POST /c HTTP/1.1\n::1,GET /d\n"
        reads_as csv 1 ',::1,/a b,' ,::1,/d,
    done
}

test_joined_files() {
    given 'url,size\n/a,1\n\xef\xbb\xbfurl,size\n/b,2\n'
    reads_as csv 0 ,,/a,1 ,,/b,2
    given 'url,client\n/a,ann\nclient,url\nbob,/b\n'
    is_refused 'trace:3: another header'
}

test_no_header() {
    given '2024-03-01 10:00:00,ann.example,GET,https://a.example/,10\n2024-03-01 10:00:01,bob.example,POST,https://a.example/,2\n'
    reads_as csv 1 1709287200,,https://a.example/,
    with --client-column 2 --size-column 5
    reads_as csv 1 1709287200,ann.example,https://a.example/,10
    given '1,example.com\n2,example.org\n'
    reads_as csv 0 ,,example.com, ,,example.org,
    given '/a\tThe first page\n/b\tAnother\n'
    reads_as csv 0 ,,/a, ,,/b,
    given 'http://a.example/ | A title\nhttp://b.example/ | Another\n'
    reads_as csv 0 ,,http://a.example/, ,,http://b.example/,
    given '1    /a     200\n22   /bcd   1\n'
    reads_as csv 0 ,,/a, ,,/bcd,
    given '/a,10\n/b,20\n'
    reads_as csv 0 ,,/a, ,,/b,
    expect_in err '--format urls'
}

test_ambiguous_columns() {
    given 'when,page\n1,/a\n'
    is_refused 'trace:1: no URL column among "when", "page"; choose one with --url-column'
    with --url-column Page --time-column when
    reads_as csv 0 1,,/a,
    with --url-column 2
    reads_as csv 0 ,,/a,
    with --url-column 3
    is_refused 'no column "3" for --url-column'
    given 'url,size\n/a,1\n'
    with --size-column weight
    is_refused 'no column "weight" for --size-column' '"url", "size"'
    given 'url,URL\n/a,/b\n'
    is_refused 'columns 1 and 2' --url-column
    given '1,/a,http://a.example/\n2,/b,http://a.example/\n'
    is_refused 'columns 2 and 3' --url-column
    given '5 17 4096\n6 18 512\n'
    with --url-column 2 --size-column 3
    reads_as csv 0 ,,17,4096 ,,18,512
    given 'a,b\nc,d\n'
    with --url-column 2
    reads_as csv 0 ,,b, ,,d,
}

test_dates() {
    given 'date,time,url\n2024-03-01,10:00:00,/a\n1 Mar 2024,10:00 AM,/b\n'
    reads_as csv 0 1709287200,,/a, 1709287200,,/b,
    given 'time,url\n01/03/2024 10:00,/a\n13/03/2024 10:00,/b\n'
    reads_as csv 0 1709287200,,/a, 1710324000,,/b,
    given 'time,url\nsoon,/a\n7,/b\n'
    reads_as csv 0 ,,/a, 7,,/b,
    expect_in err 'trace:2: cannot read the time "soon"'
    expect_refusal 1 'trace:2: not a time' splaycache replay trace --strict
}

test_a_spreadsheets_days_are_not_silently_seconds() {
    given 'time,url\n45352.5,/a\n'
    reads_as csv 0 45352.500,,/a,
    expect_in err 'trace:2: read the time "45352.5" as seconds'
    given 'date,url\n45352.5,/a\n'
    reads_as csv 0 1709294400,,/a,
    given 'time,url\n0,/a\n45352.5,/a\n'
    reads_as csv 0 0,,/a, 45352.500,,/a,
    expect_equal "$(<err)" ""
}

test_a_date_order_is_never_guessed() {
    given 'time,url\n01/03/2024 10:00,/a\n'
    is_refused 'trace:2: the date "01/03/2024 10:00"' --date-order
    run splaycache replay trace --json
    expect_json '.requests == 1'
    with --date-order dmy
    reads_as csv 0 1709287200,,/a,
    with --date-order mdy
    reads_as csv 0 1704276000,,/a,
}

test_a_size_with_separators_is_refused() {
    local size
    for size in 1.234 1,234 1.000 '1 234' 1.234,5 '1,234 kB'; do
        given "url;size\n/a;12\n/b;$size\n"
        is_refused 'trace:3: the size' 'plain digits'
    done
}

test_rows_across_many_blocks() {
    awk 'BEGIN { print "note,url,size"
                 for (i = 1; i <= 60000; i++)
                     printf "%s,/%d,%d\r\n", i % 3 ? "x" : "\"a\r\nb\"", i % 1000, i
                 print "bad" }' >trace
    run splaycache replay trace --json
    expect_json '.requests == 60000 and .distinct_urls == 1000 and .bytes_requested == 1800030000'
    expect_in err 'trace:80002: '
}

run_tests
