#!/usr/bin/env bash
# `make check-servers`: seeded traffic goes through a real nginx cache, and a replay of its log must
# end each request as nginx did.
# shellcheck disable=SC2016
# shellcheck source=tests/servers/lib.sh
source "$(dirname "$0")/lib.sh"

format='$remote_addr [$time_local] "$request" $status $body_bytes_sent $upstream_cache_status'

# run_cache REQUESTS RATE DIRECTIVES [PATH_OPTIONS]: leaves the cache's log in cache.log. With
# PATH_OPTIONS, the traffic also has missing pages, and ranges of the page that was just fetched.
run_cache() {
    local page
    mkdir site
    for page in {0..299}; do
        head -c $((4000 + page * 7919 % 60000)) /dev/zero >"site/$page"
    done
    start_nginx origin 'access_log off;' ''
    start_nginx cache "log_format cached '$format'; access_log cache.log cached;
        proxy_cache_path store keys_zone=store:1m ${4:-};" \
        "location / { proxy_pass http://127.0.0.1:$port; proxy_cache store; $3 }"
    awk -v count="$1" -v port="$port" -v mixed="${4:+1}" 'BEGIN {
        srand(16)
        while (count-- > 0) {
            kind = mixed ? rand() : 1
            page = kind < 0.1 ? "missing" int(rand() * 5) : kind < 0.2 ? page + 0 : int(rand() ^ 2 * 300)
            printf "url = \"http://127.0.0.1:%d/%s\"\noutput = /dev/null\nnoproxy = *\n", port, page
            if (kind >= 0.1 && kind < 0.2) print "range = 0-99"
            if (count > 0) print "next"
        }
    }' >requests
    curl -sS --rate "$2" --config requests
    stop_servers
}

# nginx counts whole seconds and serves through the last one, so its 2 s are 3 of ours.
test_expiry_agrees_with_nginx() {
    run_cache 3000 250/s 'proxy_cache_valid 200 2s;'
    run splaycache replay cache.log --log-format "$format" --ttl 3s --json
    expect_json ".observed.requests == 3000 and .observed.hits == $(grep -c ' HIT$' cache.log)"
    expect_json '.expired > 300 and .observed.agreed >= 0.99 * .observed.requests'
    run splaycache replay cache.log --log-format "$format" --ttl 2s --json
    expect_json '.observed.agreed < 0.99 * .observed.requests'
}

# Only nginx's cache manager removes inactive entries, so the server needs its master process.
test_inactivity_errors_and_ranges_agree_with_nginx() {
    master_process=on run_cache 3000 100/s 'proxy_cache_valid 200 1h;' inactive=4s
    local replay=(splaycache replay cache.log --log-format "$format" --json)
    run "${replay[@]}" --inactive 4s
    expect_json ".uncacheable == $(grep -c '" 404 ' cache.log) and .ranges == $(grep -c '" 206 ' cache.log)"
    expect_json '.uncacheable > 200 and .ranges > 200 and .expired > 300'
    expect_json '.observed.agreement >= 0.94 and .hits <= .observed.hits'
    # The manager wakes once a second, so an entry may stay a little longer.
    run "${replay[@]}" --inactive 6s
    expect_json '.hits >= .observed.hits'
    run "${replay[@]}"
    expect_json '.observed.agreement < 0.9'
    run "${replay[@]}" --inactive 4s --cache-status all
    expect_json '.observed.agreement < 0.9'
}

run_tests
