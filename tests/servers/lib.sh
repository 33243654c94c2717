# shellcheck shell=bash
# Real servers for a test, each on a free port of 127.0.0.1 with its files in the test's folder.
# Each start_* function sets $port. A server that is missing fails the test; none is skipped.
# shellcheck source=tests/scenario/reading-lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scenario/reading-lib.sh"

PATH=$PATH:/usr/sbin
servers=()

# Ends the servers and waits for them, so that their logs are whole.
stop_servers() {
    ((${#servers[@]} == 0)) || kill "${servers[@]}" 2>/dev/null || true
    ((${#servers[@]} == 0)) || wait "${servers[@]}" || true
    servers=()
}

# The kernel's tables list sockets as ADDRESS:PORT in hexadecimal; state 0A is listening.
port_is_in_state() {
    grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$port") [0-9A-F:]+ $1" /proc/net/tcp{,6}
}

choose_port() {
    port=$((20000 + RANDOM % 10000))
    while port_is_in_state ''; do port=$((port + 1)); done
}

# serve NAME COMMAND...: runs it until it listens on $port, with its output in NAME.out.
serve() {
    command -v "$2" >/dev/null || fail "$2 is missing; install nginx-light, apache2-bin and haproxy"
    "${@:2}" >"$1.out" 2>&1 &
    servers+=($!)
    trap stop_servers EXIT
    until port_is_in_state 0A; do
        kill -0 $! 2>/dev/null || fail "$1 did not start: $(<"$1.out")"
        sleep 0.05
    done
}

# start_nginx NAME HTTP_DIRECTIVES SERVER_DIRECTIVES: serves ./site; paths are relative to here.
start_nginx() {
    choose_port
    cat >"$1.conf" <<END
daemon off;
master_process ${master_process:-off};
user $(id -un) $(id -gn);
pid $1.pid;
error_log stderr;
events {}
http {
    $(printf '%s_temp_path temporary;\n' client_body proxy fastcgi uwsgi scgi)
    $2
    server { listen 127.0.0.1:$port; root site; $3 }
}
END
    serve "$1" nginx -e stderr -p "$PWD" -c "$1.conf"
}

# start_apache NAME DIRECTIVES: likewise.
start_apache() {
    choose_port
    cat >"$1.conf" <<END
ServerRoot $PWD
ServerName shop.example:80
Listen 127.0.0.1:$port
$(printf 'LoadModule %s_module /usr/lib/apache2/modules/mod_%s.so\n' {mpm_prefork,authz_core}{,})
PidFile $1.pid
ErrorLog $1.errors
DocumentRoot site
$2
END
    # Under root, Apache serves as another user, who must be able to reach the files.
    chmod o+x .. .
    serve "$1" apache2 -X -f "$PWD/$1.conf"
}

# start_haproxy NAME BACKEND_PORT DIRECTIVES: its log is NAME.out.
start_haproxy() {
    choose_port
    cat >"$1.conf" <<END
listen web
    bind 127.0.0.1:$port
    mode http
    $(printf 'timeout %s 10s\n' connect client server)
    server origin 127.0.0.1:$2
    $3
END
    serve "$1" haproxy -db -f "$1.conf"
}

# ask HOST PATH CURL_OPTION...: asks the last server started, and prints the sizes of the
# response's body and of its header.
ask() {
    curl -sS --noproxy '*' -o /dev/null -w '%{size_download} %{size_header}\n' -H "Host: $1" \
        "${@:3}" "http://127.0.0.1:$port$2"
}
