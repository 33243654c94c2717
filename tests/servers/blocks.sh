#!/usr/bin/env bash
# The block that `revisit` gives to paste, in the real nginx, Apache and Caddy.

# Where the system allows it, all of this runs in a network that has only loopback.
[[ -n ${SC_ISOLATED:-} ]] || SC_ISOLATED=1 exec "$(dirname "$0")/../loopback-only" bash "$0" "$@"
# shellcheck source=tests/servers/lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tests/scenario/har-lib.sh
source "$(dirname "$0")/../scenario/har-lib.sh"

year='max-age=31536000, immutable'

# A path as a browser sends it, and the header that it was recorded with and must keep.
# shellcheck disable=SC2016
recorded=(
    /assets/a-DqWzRtkp.js "$year"
    /app/%5Bslug%5D/a-DqWzRtkp.js "$year"
    '/x%22;root/%7B$a%7D%23/a-DqWzRtkp.js' "$year"
    /my%20logo.png max-age=600
    /caf%C3%A9%F0%9F%98%80.png max-age=700
    "/it's(1)+[a]|b*.png" max-age=800
    /100%25.png max-age=900
    //twice//a.png max-age=1000
    /pay:slip.txt no-store
    /two%0Alines.txt no-store
)

# Files that were not recorded: one of the next release, and those that a rule must not reach.
others=(
    /app/%5Bslug%5D/b-B_x9QaZk.js "$year"
    /app/s/a-DqWzRtkp.js no-cache
    /Assets/menu.js no-cache
    /my%20logoXpng no-cache
    /cafe.png no-cache
    /index.html no-cache
)

# write_block SERVER: ./block, and the files in ./site.
write_block() {
    local i path all=("${recorded[@]}" "${others[@]}")
    entry 0 https://site.example/ 'Content-Type: text/html' 'Cache-Control: max-age=86400'
    for ((i = 0; i < ${#all[@]}; i += 2)); do
        ((i >= ${#recorded[@]})) || entry 1 "https://site.example${all[i]}" "Cache-Control: ${all[i + 1]}"
        printf -v path %b "site${all[i]//%/\\x}"
        mkdir -p "${path%/*}"
        echo text >"$path"
    done
    har >site.har
    splaycache revisit site.har --json | jq -r ".config.$1[]" >block
}

# answer PATH CURL_OPTION...: the status and the Cache-Control that the last server started gives.
answer() {
    curl -sS --noproxy '*' --globoff -o /dev/null -w '%{http_code} %header{cache-control}' \
        "${@:2}" "http://127.0.0.1:$port$1"
}

expect_headers() {
    local i all=("${recorded[@]}" "${others[@]}")
    for ((i = 0; i < ${#all[@]}; i += 2)); do
        expect_equal "$(answer "${all[i]}")" "200 ${all[i + 1]}" "${all[i]}"
    done
    # The page that is sent in place of a missing script must not be kept.
    expect_equal "$(answer /assets/gone-DqWzRtkp.js)" '200 no-cache' 'a missing file'
}

test_nginx() {
    write_block nginx
    # shellcheck disable=SC2016
    start_nginx site "access_log off; $(<block)" 'try_files $uri /index.html;'
    expect_headers
}

test_apache() {
    write_block apache
    start_apache site "$(printf 'LoadModule %s_module /usr/lib/apache2/modules/mod_%s.so\n' {headers,mime,dir}{,})
        TypesConfig /etc/mime.types
        FallbackResource /index.html
        $(<block)"
    expect_headers
}

test_caddy() {
    command -v caddy >/dev/null || skip 'caddy is not on the path'
    write_block caddy
    choose_port
    cat >Caddyfile <<END
{
    admin off
}
http://127.0.0.1:$port {
    bind 127.0.0.1
    root * site
    try_files {path} /index.html
    file_server
    $(<block)
}
END
    XDG_CONFIG_HOME=$PWD XDG_DATA_HOME=$PWD serve site caddy run --config Caddyfile
    expect_headers
    expect_equal "$(answer /assets/a-DqWzRtkp.js -X POST)" '405 ' 'an error'
}

run_tests
