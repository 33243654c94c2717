#!/usr/bin/env bash
# `make check-servers`: seeded traffic goes through a real nginx cache, and a replay of its log must
# end each request as nginx did.
# shellcheck disable=SC2016
# shellcheck source=tests/servers/lib.sh
source "$(dirname "$0")/lib.sh"

format='$remote_addr [$time_local] "$request" $status $body_bytes_sent $upstream_cache_status'

# run_cache REQUESTS RATE DIRECTIVES: leaves the cache's log in cache.log.
run_cache() {
    local page
    mkdir site
    for page in {0..299}; do
        head -c $((4000 + page * 7919 % 60000)) /dev/zero >"site/$page"
    done
    start_nginx origin 'access_log off;' ''
    start_nginx cache "log_format cached '$format'; access_log cache.log cached;
        proxy_cache_path store keys_zone=store:1m;" \
        "location / { proxy_pass http://127.0.0.1:$port; proxy_cache store; $3 }"
    awk -v count="$1" -v port="$port" 'BEGIN {
        srand(16)
        while (count-- > 0)
            printf "url = \"http://127.0.0.1:%d/%d\"\noutput = /dev/null\n", port, rand() ^ 2 * 300
    }' >requests
    curl -sS --noproxy '*' --rate "$2" --config requests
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

run_tests
