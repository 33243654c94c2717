# shellcheck shell=bash
# tests/scenario/lib.sh, plus a real terminal to type into: a tmux server for each test, with its
# size, locale and time zone pinned. Keys act later than they are sent, so wait for what they do.

# shellcheck source=tests/scenario/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scenario/lib.sh"

unset TMUX NO_COLOR LINES COLUMNS ESCDELAY
patience=${SC_PATIENCE:-60} # seconds before a wait fails
terminals=0

on_tmux() {
    tmux -u -f /dev/null -S "$scratch/tmux$terminals" "$@"
}

close_terminal() {
    on_tmux kill-server 2>/dev/null || true
}

# [size=160x50] start COMMAND...: runs it in a new terminal, by default of 80x24, which stays when
# it has ended. Its standard error goes to ./err, and its process id to ./pid. The shell
# around it survives the signals in $outlived.
start() {
    local size=${size:-80x24}
    command -v tmux >/dev/null || skip "no tmux"
    close_terminal
    terminals=$((terminals + 1))
    trap close_terminal EXIT
    rm -f pid ended
    echo "trap : INT QUIT ${outlived:-}" >"$scratch/watch"
    cat >>"$scratch/watch" <<'END'
stty -g >modes-before
TERM=screen bash -c 'echo $$ >pid; exec "$@"' - "$@" 2>err
echo $? >ending
stty -g >modes-after
mv ending ended
exec cat
END
    on_tmux new-session -d -x "${size%x*}" -y "${size#*x}" -c "$PWD" bash "$scratch/watch" "$@" \
        \; set-option -g status off
    wait_until test -s pid
}

# press KEY...: by tmux's names, as in: press Escape n n Space Enter C-z
press() {
    on_tmux send-keys -- "$@"
}

type_text() {
    on_tmux send-keys -l -- "${1/%;/\\;}" # tmux takes a last ; for the end of its command
}

# enter TEXT: types it and presses Enter.
enter() {
    type_text "$1"
    press Enter
}

# Pastes standard input, in brackets.
paste_input() {
    on_tmux load-buffer - \; paste-buffer -d -p
}

# resize 160x50
resize() {
    on_tmux resize-window -x "${1%x*}" -y "${1#*x}"
}

# Keeps the terminal's text in ./screen. With -e, its colours too.
# shellcheck disable=SC2120
capture() {
    on_tmux capture-pane -p "$@" >screen
}

# wait_until COMMAND...
wait_until() {
    local deadline=$((SECONDS + patience))
    until "$@"; do
        ((SECONDS < deadline)) ||
            fail "never true: $*"$'\n'"$(on_tmux capture-pane -p; head -c 4000 err)"
        sleep 0.02
    done
}

# shows TEXT...: whether all of them are on the screen at once.
shows() {
    local text
    capture
    for text; do
        grep -aqF -- "$text" screen || return 1
    done
}

lacks() {
    ! shows "$1"
}

# matches REGEX
matches() {
    capture
    grep -aqE -- "$1" screen
}

# wait_for TEXT...: leaves the screen that had them all in ./screen. The top of a picture can arrive
# before the rest, so it looks again until the screen is still or has moved on.
wait_for() {
    local tries seen
    wait_until shows "$@"
    for ((tries = 0; tries < 5; tries++)); do
        seen=$(<screen)
        sleep 0.03
        shows "$@" || printf '%s\n' "$seen" >screen
        [[ $(<screen) != "$seen" ]] || break
    done
}

is_restored() {
    [[ $(on_tmux display-message -p '#{alternate_on}#{cursor_flag}#{keypad_cursor_flag}#{mouse_any_flag}') == 0100 ]]
}

# expect_end [STATUS]: the command ends, by default with 0, and leaves the terminal as it found it.
expect_end() {
    wait_until test -e ended
    status=$(<ended)
    expect_status "${1:-0}"
    expect_equal "$(<modes-after)" "$(<modes-before)" "the terminal's modes"
    wait_until is_restored
}

# Leaves the address bar, if it has the focus, and quits.
quit() {
    press Escape q
    expect_end 0
}
