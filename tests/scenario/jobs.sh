#!/usr/bin/env bash
# Many traces: compare --each, its jobs under GNU parallel, and merge.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

settings=(--policy 'lru,fifo,opt' --capacity '3,4')

# LRU hits 2 and 4 of a's 12 requests, and FIFO 3 and 2. Both hit 0 and 4 of b's 8, and 3 of c's 4.
write_traces() {
    printf '%s\n' 1 2 3 4 1 2 5 1 2 3 4 5 >a
    printf '%s\n' 1 2 3 4 1 2 3 4 >b
    printf '%s\n' 1 1 1 1 >c
}

in_parallel() {
    PARALLEL_HOME=$scratch PARALLEL='' parallel --jobs 2
}

result_of() {
    echo "jobs/results/$(jq -r ".jobs[$1 - 1].result" jobs/splaycache.json).json"
}

test_each_summarises_across_traces() {
    write_traces
    run splaycache compare --each a b c "${settings[@]}" --json
    expect_json '.traces == 3 and .missing == [] and (.results | length == 18)'
    expect_json '[.results[] | select(.policy == "fifo") | .trace, .hits]
        == ["a", 3, "a", 2, "b", 0, "b", 4, "c", 3, "c", 3]'
    expect_json '.summary[] | select(.policy == "fifo" and .capacity == 3)
        | [.min_hit_ratio, .median_hit_ratio, .max_hit_ratio, .mean_hit_ratio, .wins]
        == [0, 0.25, 0.75, 1 / 3, 3]'
    splaycache compare --each a b c "${settings[@]}" >out
    expect_in out 'The mean of 3 traces'
    expect_in out 'fifo    40.28%           2.78     16.67   5 of 6'
}

test_each_gives_each_trace_its_own_shares() {
    seq 1000 >small
    seq 5000 >large
    run splaycache compare --each small large --policy lru --json
    expect_json '[.results[].capacity] == [1, 10, 100, 5, 50, 500]'
    expect_json '[.summary[].capacity_share] == [0.001, 0.01, 0.1]'
}

test_each_goes_on_past_a_bad_trace() {
    write_traces
    expect_refusal 1 absent splaycache compare --each a absent b "${settings[@]}" --json
    expect_equal "$(jq -c '[.traces, .missing]' out)" '[2,["absent"]]'
}

test_jobs_under_parallel_equal_each_whatever_the_names() {
    # shellcheck disable=SC2016
    local names=('two words' "it's" '"quoted"' '$(touch owned)' '`touch owned`' $'line\nbreak'
        $'\xff\t%s\\' '{} {1}' -dash '*' 'é;&' 'wow!x' '!!' "\\'\\\\" '~' '#') name seed=0 form shell
    mkdir "the 'place'!s"
    cd "the 'place'!s"
    for name in "${names[@]}"; do
        splaycache generate --requests 300 --seed $((seed++)) >"./$name"
    done
    splaycache generate --requests 20 | tail -n +2 | cut -d, -f3 >'block list'
    local given=(--policy 'lru,s3fifo:small=0.3' --policy random --capacity '10%,200KB' --seed 3
        --per-client --blocklist 'block list' --filter bloom)

    splaycache compare --each --jobs 'my "jobs"' "${given[@]}" -- "${names[@]}" >out
    expect_in out "Wrote ${#names[@]} jobs"
    expect_equal "$(wc -l <'my "jobs"/jobs.txt')" ${#names[@]} lines
    for shell in tcsh zsh fish sh; do
        [[ $shell == @(zsh|fish) ]] && ! command -v $shell && continue
        rm -f 'my "jobs"'/results/*
        (cd .. && PATH=/usr/bin:/bin PARALLEL_SHELL=$shell in_parallel) <'my "jobs"/jobs.txt'
        run splaycache merge 'my "jobs"' --json
        expect_json '.missing == []'
    done
    [[ ! -e owned ]]
    for form in --csv --json --metric=miss-ratio; do
        splaycache compare --each $form "${given[@]}" -- "${names[@]}" >each
        splaycache merge 'my "jobs"' $form | diff each -
    done
}

test_one_line_is_one_job_in_any_shell() {
    write_traces
    splaycache compare --each --jobs jobs a b c "${settings[@]}" >out
    sed -n 2p jobs/jobs.txt | sh
    expect_refusal 1 'results are missing for 2 of 3 traces' splaycache merge jobs --json
    expect_in err 'a: no result yet (job 1)'
    expect_in err 'c: no result yet (job 3)'
    expect_equal "$(jq -c '[.missing, ([.results[].trace] | unique)]' out)" '[["a","c"],["b"]]'
    expect_refusal 1 'no result yet' splaycache merge jobs --report page.html
    expect_in page.html 'The mean of 1 out of 3 traces'
}

test_a_killed_run_resumes() {
    write_traces
    splaycache compare --each --jobs jobs a b "${settings[@]}" >out
    sed -n 1p jobs/jobs.txt | sh
    local first
    first=$(stat -c '%i %y' "$(result_of 1)")

    # The second job reads from a pipe, and is killed when it has taken more than a pipe holds.
    mv b saved
    mkfifo b
    sh -c "exec $(sed -n '2s/ || / || exec /p' jobs/jobs.txt)" &
    { seq 100000 && kill -KILL $!; } >b
    wait $! || true
    expect_equal "$(find jobs/results -name '*.json')" "$(result_of 1)"

    mv saved b
    in_parallel <jobs/jobs.txt
    expect_equal "$(stat -c '%i %y' "$(result_of 1)")" "$first" 'the first result'
    run splaycache merge jobs --json
    expect_json '.traces == 2 and .missing == []'
}

test_only_results_that_still_hold_are_kept() {
    write_traces
    splaycache compare --each --jobs jobs a b "${settings[@]}" >out
    sh jobs/jobs.txt
    splaycache compare --each --jobs jobs c b a "${settings[@]}" --threads 2 >out
    expect_in out '(2 done already)'
    echo 9 >>b
    splaycache compare --each --jobs jobs a b "${settings[@]}" >out
    expect_refusal 1 'b: no result yet' splaycache merge jobs
    splaycache compare --each --jobs jobs a b "${settings[@]}" --seed 1 >out
    expect_refusal 1 'missing for 2 of 2' splaycache merge jobs
}

test_a_damaged_result_is_named_and_left_out() {
    write_traces
    splaycache compare --each --jobs jobs a b "${settings[@]}" >out
    sh jobs/jobs.txt
    cp "$(result_of 2)" whole
    local damage
    for damage in '"text"' '.schema = 2' '.results = []' '.results[1] = 5' 'del(.results[0])' \
        'del(.results[2].hits)' '.results[0].hit_ratio = 7' '.results[0].policy = "arc"'; do
        jq "$damage" whole >"$(result_of 2)"
        expect_refusal 1 "b: $(result_of 2) is damaged" splaycache merge jobs --json
        expect_equal "$(jq -c '[.traces, .missing]' out)" '[1,["b"]]' "$damage"
    done
    head -c 300 whole >"$(result_of 2)"
    expect_refusal 1 'is damaged; delete it and run job 2 again' splaycache merge jobs
}

test_refusals() {
    write_traces
    local write=(splaycache compare --each --jobs jobs)
    expect_refusal 1 'cannot read absent' "${write[@]}" a absent
    expect_refusal 2 'name files' "${write[@]}" -
    expect_refusal 2 'give --plot to merge' "${write[@]}" a --plot plot.svg
    expect_refusal 2 'no policy "lur"' "${write[@]}" a --policy lur
    cp a $'a\n'
    expect_refusal 2 'ends in a line break' "${write[@]}" $'a\n'
    [[ ! -e jobs ]]
    expect_refusal 1 'a folder that compare --each --jobs wrote' splaycache merge .

    local file
    for file in jobs.txt splaycache.json; do
        echo mine >$file
        expect_refusal 2 "$file is not from an earlier --jobs" splaycache compare --each --jobs . a
        expect_equal "$(cat $file)" mine
    done

    "${write[@]}" a >out
    sh jobs/jobs.txt
    expect_refusal 2 'also an input' splaycache merge jobs --json -o "$(result_of 1)"
    expect_refusal 2 'also an input' splaycache merge jobs --report a
}

run_tests
