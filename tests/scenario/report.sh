#!/usr/bin/env bash
# Pictures and pages, and users' text in every output of compare.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

write_visits() {
    splaycache generate browse --requests 1000 >visits.csv
}

# The number of points in the SVG on standard input that are filled with the colour of the first
# line, #0072b2.
count_first_markers() {
    grep -c 'class="fill-blue' || true
}

test_each_format_is_what_its_name_says() {
    write_visits
    local file
    for file in plot.svg plot.PNG plot.pdf; do
        splaycache compare visits.csv --policy lru,opt --plot $file >out
        expect_in out 'Hit ratio by capacity'
    done
    expect_equal "$(tail -n 1 plot.svg)" '</svg>'
    expect_equal "$(head -c 4 plot.PNG | tail -c 3)" PNG
    expect_equal "$(head -c 4 plot.pdf) $(tail -n 1 plot.pdf)" '%PDF %%EOF'
}

test_a_line_has_a_marker_for_each_capacity_and_one_for_its_label() {
    write_visits
    splaycache compare visits.csv --policy lru,fifo,opt --capacity 5,10,50,100 --plot - >plot.svg
    expect_equal "$(head -c 5 plot.svg)" '<svg '
    expect_equal "$(count_first_markers <plot.svg)" 5
}

test_the_smallest_traces_can_be_drawn() {
    local trace
    printf 'a\n' >one
    printf 'a\na\na\n' >same
    printf 'url,size\n/a,0\n/b,0\n' >weightless.csv
    for trace in one same weightless.csv; do
        splaycache compare $trace --plot plot.png --report page.html >out
        splaycache compare $trace --hashes 1,2 --plot plot.svg >>out
        splaycache curve $trace --target 0 --plot curve.svg >>out
        expect_in page.html '</html>'
        expect_not_in out nan
        expect_not_in plot.svg nan
    done
}

test_the_page_has_every_part() {
    printf '%s\n' url,size /a,10 /b,20 /a,10 /c,30 /a,10 /b,20 >six.csv
    splaycache compare six.csv --policy lru,opt --capacity 1..3 --report 'my page.html' >out
    mv 'my page.html' page
    expect_in page '6 requests, 3 distinct URLs'
    expect_in page '<dt>3 entries</dt>'
    expect_in page '<td>lru</td><td class="number">0.00%</td><td class="number">33.33%</td>'
    expect_in page '<td class="number">3</td><td class="url">/a</td>'
    expect_in page '<td>bloom</td>'
    expect_in page 'splaycache compare six.csv --policy lru,opt --capacity 1..3 --report &apos;my page.html&apos;'
    expect_equal "$(grep -o 'aria-label="[^"]*"' page | cut -d= -f2 | paste -sd' ')" \
        '"Hit ratio by policy and capacity" "Hit ratio over time" "False positives, measured and predicted"'
}

test_each_command_has_a_page_and_json_with_no_other_flag() {
    write_visits
    local command trace
    for command in describe replay compare curve; do
        for trace in visits.csv "$SC_SOURCE/data/demo.har"; do
            run splaycache $command "$trace" --report page.html --json
            expect_json '.schema == 1 and .requests > 0'
            expect_in page.html 'class="headline"'
            expect_equal "$(tail -n 1 page.html)" '</html>'
        done
    done
}

test_a_plot_takes_a_title_and_a_size() {
    write_visits
    local command
    for command in 'compare --policy lru,fifo' curve; do
        # shellcheck disable=SC2086
        splaycache $command visits.csv --plot plot.svg --plot-title 'A & B' --plot-size 480x300 >out
        expect_in plot.svg '>A &amp; B</text>'
        expect_in plot.svg 'width="504" height="324"' # with a margin of 12
        expect_not_in plot.svg visits.csv
    done
    expect_refusal 2 'such as 480x300' splaycache curve visits.csv --plot plot.svg --plot-size 4in
}

test_nothing_passed_on_holds_a_secret_or_a_folder() {
    mkdir -p private/a private/b
    printf '%s\n' url,size 'https://SECRET@a.example/d/x?access_token=SECRET1,10'{,} \
        'https://a.example/y?id=1&password=SECRET2,20'{,} | tee private/a/log.csv >private/b/log.csv
    local trace=$PWD/private/a/log.csv command
    for command in describe replay compare curve; do
        splaycache $command "$trace" --report "$PWD/private/$command.html" >out.$command
        splaycache $command "$trace" --json >>out.$command
        cat private/$command.html >>out.$command
    done
    splaycache replay "$trace" --events out.events >/dev/null
    splaycache curve "$trace" --plot out.svg >/dev/null
    splaycache compare --each "$PWD"/private/?/log.csv --policy lru --csv --report out.html >out.csv
    expect_equal "$(grep -l "SECRET\|private" out.* || true)" ''
    expect_in out.csv ,b/log.csv
    expect_in out.compare 'y?id=1&password=***'
}

test_the_page_needs_no_other_file() {
    write_visits
    splaycache compare visits.csv --policy lru,opt --report - >page
    expect_equal "$(head -n 1 page) $(tail -n 1 page)" '<!DOCTYPE html> </html>'
    expect_equal "$(grep -oE '(src|href)="[a-z]*|url\(|@import|<script' page || true)" ''
}

# shellcheck disable=SC2016
test_hostile_text_stays_text() {
    local name=$'=1+<img src=x onerror=alert(1)>"\033[2J\xff\n$(x).txt' file
    printf '%s\n' 'http://a.example/<script>alert(1)</script>' 'http://a.example/"><b>&amp;' \
        $'http://a.example/\033[2J\xe2\x80\xae' 'http://me:hunter2@a.example/' >"$name"
    local compare=(splaycache compare --format urls --policy 'lru,opt')

    "${compare[@]}" "$name" --report one.html --plot one.svg >one.txt
    "${compare[@]}" "$name" --json >one.json
    "${compare[@]}" --each "$name" "$name" --report each.html --plot each.svg >each.txt
    "${compare[@]}" --each "$name" --csv >each.csv
    "${compare[@]}" --each "$name" --json >each.json
    "${compare[@]}" --each --jobs jobs "$name" >jobs.out
    run splaycache merge jobs
    for file in one.* each.* jobs.out jobs/jobs.txt err; do
        iconv -f UTF-8 -t UTF-8 "$file" >/dev/null
        expect_not_in "$file" $'\033'
        expect_not_in "$file" $'\xe2\x80\xae'
        expect_not_in "$file" hunter2
    done
    for file in *.html *.svg; do
        expect_not_in "$file" '<script'
        expect_not_in "$file" '<img src=x'
        expect_not_in "$file" '<b>'
    done
    expect_in one.html 'http://a.example/&lt;script&gt;alert(1)&lt;/script&gt;'
    expect_in one.html '&quot;&gt;&lt;b&gt;&amp;amp;'
    expect_in each.csv ",\"'=1+<img"
    expect_equal "$(jq -r .trace one.json)" '=1+<img src=x onerror=alert(1)>"\x1b[2J\xff\x0a$(x).txt'
}

test_an_input_is_not_written_over() {
    seq 10 >trace.svg
    echo a.example >blocked.svg
    ln trace.svg link.svg
    local option file
    for option in --plot --report --output; do
        for file in trace.svg link.svg blocked.svg; do
            expect_refusal 2 'also an input' splaycache compare trace.svg --blocklist blocked.svg $option $file
        done
    done
    expect_equal "$(cat trace.svg blocked.svg)" "$(seq 10 && echo a.example)"
}

test_two_outputs_do_not_share_a_file() {
    seq 10 >trace
    expect_refusal 2 '--plot and --report would both write to ./a.svg' \
        splaycache compare trace --plot a.svg --report ./a.svg
    expect_refusal 2 '--csv and --report would both write to standard output' \
        splaycache compare trace --csv --report -
    splaycache compare trace --policy lru --csv -o rows.csv --plot - >plot.svg
    expect_equal "$(head -c 6 rows.csv) $(head -c 5 plot.svg)" 'policy <svg '
}

test_a_bad_destination_is_refused_before_the_trace_is_read() {
    expect_refusal 2 'end it in .svg, .png, .pdf or .tex' splaycache compare absent --plot plot.gif
    expect_refusal 1 'cannot write no/page.html' splaycache compare absent --report no/page.html
}

test_a_failed_run_leaves_the_old_files() {
    echo old | tee plot.svg page.html rows.csv >/dev/null
    expect_refusal 1 absent splaycache compare absent --plot plot.svg --report page.html -o rows.csv
    expect_refusal 1 absent splaycache compare --each absent --plot plot.svg --report page.html -o rows.csv
    expect_equal "$(cat plot.svg page.html rows.csv | paste -sd' ')" 'old old old'
}

test_a_page_opens_with_a_broken_budget() {
    expect_refusal 3 'over the budget' splaycache revisit "$SC_SOURCE/data/demo.har" --max-requests 0 --report page.html
    expect_in <(sed '/<h2>/q' page.html) '<dd>the budget</dd>'
}

run_tests
