#!/usr/bin/env bash
# `record`, `revisit URL` and `live` with the real Chromium, against nginx on loopback.
# `make check-recipe` runs this, with $VITE set to Vite's program.

# Where the system allows it, all of this runs in a network that has only loopback.
[[ -n ${SC_ISOLATED:-} ]] || SC_ISOLATED=1 exec "$(dirname "$0")/../loopback-only" bash "$0" "$@"
# shellcheck source=tests/servers/lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=tests/screen/lib.sh
source "$(dirname "$0")/../screen/lib.sh"

types='types { text/html html; text/javascript js; text/css css; application/json json; }'

# Our Chromium can look up no name, keeps its files in ./temporary-files, and notes its process id.
use_chromium() {
    mkdir site temporary-files home
    cat >chromium <<END
#!/bin/sh
echo \$\$ >"$PWD/browser.pid"
exec chromium --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --no-proxy-server "\$@"
END
    chmod +x chromium
    export CHROME_PATH=$PWD/chromium TMPDIR=$PWD/temporary-files HOME=$PWD/home
}

is_all_gone() {
    ! kill -0 "$(<browser.pid)" 2>/dev/null && ! find temporary-files -mindepth 1 -maxdepth 1 | grep .
}

# Two pages with a script that is kept, one that is checked, a redirect, and a cookie.
start_small_site() {
    local head='<!DOCTYPE html><link rel="icon" href="data:,">
        <script src="/kept.js"></script><script src="/moved.js"></script>'
    echo "$head${1:-}" >site/index.html
    echo "$head" >site/second.html
    printf '//%4998s' '' >site/kept.js
    printf '//%698s' '' >site/checked.js
    start_nginx site "$types log_format plain '\$status \$request_uri'; access_log log plain;" "
        add_header Cache-Control no-cache;
        add_header Set-Cookie id=SECRET;
        location = /kept.js { expires 10m; add_header X-Kept yes; }
        location = /moved.js { return 302 /checked.js; }"
    site=http://127.0.0.1:$port
}

# expect_log_in FILE.har: what it shows as reaching the network is what nginx logged.
expect_log_in() {
    jq -r '.log.entries[] | select(._fromCache | not) |
        "\(.response.status) \(.request.url | sub("http://[^/]*"; ""))"' "$1" | sort >recorded
    sort log | diff - recorded
    expect_not_in "$1" SECRET
}

test_record_agrees_with_the_log() {
    use_chromium
    start_small_site
    splaycache record "$site/" "$site/second.html" -o site.har
    is_all_gone
    expect_log_in site.har
    run splaycache replay site.har --json
    expect_json '[.requests, .hits, .revalidated, .browser.agreement] == [8, 1, 1, 1]'
    run splaycache revisit site.har --after 1h --json --set '*.js Cache-Control: no-store'
    expect_json '[.revisits[0].resources[] | select(.url | endswith("/kept.js")).network_bytes] == [10000]'
}

test_a_page_that_never_goes_quiet_ends_and_a_worker_is_no_all_clear() {
    use_chromium
    echo 'oninstall = (event) => event.waitUntil(fetch("/second.html"));' >site/offline.js
    start_small_site '<script>navigator.serviceWorker.register("/offline.js");
        setInterval(() => fetch("/checked.js"), 300); alert("hello")</script>'
    expect_refusal 3 'still busy' splaycache revisit "$site/" --timeout 4s --fail-on hazards --json
    expect_equal "$(jq -c '[.unknown[] | select(.cause == "service_worker").urls[]]' out)" \
        "[\"$site/offline.js\"]"
    expect_in log /second.html
    expect_not_in out second.html
}

test_a_site_that_is_down_is_an_error() {
    use_chromium
    start_small_site
    stop_servers
    expect_refusal 1 ERR_CONNECTION_REFUSED splaycache record "$site/" -o site.har
    [[ ! -e site.har ]]
    is_all_gone
}

start_live() {
    use_chromium
    start_small_site '<script>setTimeout(() => location = "/second.html", 1000)</script>'
    Xvfb -displayfd 1 -nolisten tcp >display 2>/dev/null &
    servers+=($!)
    wait_until test -s display
    size=120x50 start env "DISPLAY=:$(<display)" splaycache live "$site/" -o visit.har
    trap 'close_terminal; stop_servers' EXIT
    wait_for '8 of 8 agree'
}

test_live_agrees_with_the_log() {
    start_live
    matches 'revalidated +revalidated +.*checked.js'
    matches 'hit +hit +.*kept.js'
    expect_equal "$(grep -cE '(miss +miss|revalidated +revalidated) ' screen)" "$(wc -l <log)"
    press q
    expect_end
    is_all_gone
    expect_log_in visit.har
}

test_live_ends_with_its_browser() {
    start_live
    kill "$(<browser.pid)"
    expect_end
    is_all_gone
    expect_log_in visit.har
}

test_nothing_is_left_when_live_is_killed() {
    start_live
    kill -KILL "$(<pid)"
    wait_until is_all_gone
}

# build_app RELEASE: a page that says which release its lazy chunk and its data are from.
build_app() {
    mkdir -p app/public
    echo '<!DOCTYPE html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>' >app/index.html
    echo 'Promise.all([import("./lazy.js"), fetch("/data.json").then((answer) => answer.json())])
        .then(([lazy, data]) => document.body.textContent = "code " + lazy.release + ", data " + data)' >app/main.js
    echo "export const release = $1" >app/lazy.js
    echo "$1" >app/public/data.json
    "${VITE:?}" build app --outDir "$PWD/release$1" --logLevel error
}

deploy() {
    rm -rf site
    cp -R "release$1" site
    find site -type f -exec touch -d "$2" {} +
}

# visit PROFILE: the page as a visitor sees it, with nothing of ours in the way.
visit() {
    ./chromium --headless --no-sandbox --user-data-dir="$PWD/$1" --virtual-time-budget=5000 \
        --dump-dom "$SITE" 2>/dev/null | grep -o 'code [0-9], data [0-9]'
}

# serve_app HTTP_DIRECTIVES
serve_app() {
    stop_servers
    start_nginx app "$types access_log off; $1" "try_files \$uri /index.html;"
    export SITE=http://127.0.0.1:$port/
}

test_a_vite_app_fails_takes_our_block_passes_and_survives_a_deploy() {
    use_chromium
    build_app 1
    build_app 2
    # shellcheck disable=SC2016
    sed -n '/^```bash$/,/^```$/{/^```/!p}' "$SC_SOURCE/docs/revisit.md" >recipe

    deploy 1 '5 days ago'
    serve_app ''
    expect_refusal 3 'Pages that stay stale' bash -e recipe
    expect_in err /data.json
    expect_in revisit.html 'For caddy'
    sed -n '/^    map /,/^    add_header /p' out >block
    expect_equal "$(visit before)" 'code 1, data 1'
    deploy 2 now
    expect_equal "$(visit before)" 'code 1, data 1' 'without our block'

    deploy 1 '5 days ago'
    serve_app "$(<block)"
    run bash -e recipe
    expect_status 0
    expect_in <(tr -s ' ' <out) 'back after 7d 2 2 0 2 0 B'
    expect_equal "$(visit after)" 'code 1, data 1'
    deploy 2 now
    expect_equal "$(visit after)" 'code 2, data 2' 'with our block'
}

test_apache_takes_our_block() {
    use_chromium
    mkdir site/assets
    echo '<link rel="icon" href="data:,"><script src="/assets/a-DqWzRtkp.js"></script>' >site/index.html
    echo // >site/assets/a-DqWzRtkp.js
    local modules
    modules="$(printf 'LoadModule %s_module /usr/lib/apache2/modules/mod_%s.so\n' {headers,mime}{,})
        TypesConfig /etc/mime.types
        KeepAlive Off
        Timeout 1"
    start_apache before "$modules"
    expect_refusal 3 stale splaycache revisit "http://127.0.0.1:$port/index.html" --fail-on hazards \
        --versioned '/assets/*' --server apache
    start_apache after "$modules
        $(grep '^    Header ' out)"
    run splaycache revisit "http://127.0.0.1:$port/index.html" --fail-on hazards --after 7d --json
    expect_json '.revisits[0] | [.hits, .revalidated] == [1, 1]'
}

run_tests
