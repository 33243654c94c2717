#!/usr/bin/env bash
# The installed library, as a program outside the project meets it.
# shellcheck source=tests/scenario/lib.sh
source "$(dirname "$0")/lib.sh"

install_library() {
    env -u MAKEFLAGS make -s -C "$SC_BUILD" install prefix="$PWD/usr" DESTDIR= >/dev/null
    export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig LD_LIBRARY_PATH=$PWD/usr/lib
}

# compile SOURCE PROGRAM [FLAG...]: with the build's own flags, since a sanitized library needs them.
compile() {
    local static=() build library
    [[ -e usr/lib/libsplaycache-filter.so ]] || static=(--static)
    read -ra build < <(sed -n 's/^\(CC\|CFLAGS\|LDFLAGS\) = //p' "$SC_BUILD/Makefile" | paste -sd ' ')
    read -ra library < <(pkg-config "${static[@]}" --cflags --libs splaycache-filter)
    "${build[@]}" -std=c11 -Wall -Wextra -Werror "${@:3}" "$1" "${library[@]}" -o "$2"
}

test_an_outside_program_shares_files_with_the_commands() {
    install_library
    compile "$SC_SOURCE/tests/scenario/outside.c" outside
    expect_refusal 3 "in.bf: No such file" ./outside
    splaycache filter add in.bf ada >/dev/null
    install -m 666 /dev/null real.bf
    ln -s real.bf out.bf
    ln -s new.iblt out.iblt
    expect_equal "$(umask 077 && ./outside)" "1 0"
    expect_equal "$(readlink out.bf out.iblt | paste -sd ' ') $(stat -c %a real.bf)" 'real.bf new.iblt 666'
    expect_equal "$(splaycache filter exists out.bf ada bob eve | paste -sd ' ')" "1 1 0"
    expect_equal "$(splaycache iblt list out.iblt)" $'1\ta\\x00b\tvalue'
}

test_a_program_built_against_the_released_header_still_runs() {
    local release=$SC_SOURCE/tests/fixtures/release-0.1.0
    install_library
    compile "$SC_SOURCE/tests/scenario/outside.c" outside -I"$release/include"
    cat "$release/filter.bf" >in.bf
    expect_equal "$(./outside)" "0 0"
    expect_equal "$(splaycache filter exists out.bf 100 bob | paste -sd ' ')" "1 1"

    # Each function that it declared still links, and is declared as it was.
    { echo '#include <splaycache-filter.h>'
        cc -E -P -fpreprocessed "$release/include/splaycache-filter.h" 2>/dev/null | tr '\n' ' ' |
            grep -oE '(const )?\w+ \*?sc_\w+\([^)]*\);'
        echo 'void (*const functions[])(void) = {'
        grep -oE '\bsc_[a-z_]+\(' "$release/include/splaycache-filter.h" | sed 's/\(.*\)(/(void (*)(void))\1,/'
        echo '}; int main(void) { return 0; }'; } >all.c
    expect_in all.c 'bool sc_iblt_save(const ScIblt *table'
    compile all.c all
}

test_the_manuals_example_builds_and_runs() {
    install_library
    awk '/^```/ { inside = /c$/; next } inside' "$SC_SOURCE/docs/filter-library.md" >example.c
    compile example.c example
    expect_equal "$(./example)" "ada: maybe, bob: no"
}

test_it_exports_the_headers_functions_and_nothing_else() {
    install_library
    [[ -e usr/lib/libsplaycache-filter.so ]] || skip "built without shared libraries"
    expect_equal "$(nm -D --defined-only usr/lib/libsplaycache-filter.so.1 | awk '{ print $3 }' | sort)" \
        "$(grep -oE '\bsc_[a-z_]+\(' usr/include/splaycache-filter.h | tr -d '(' | sort -u)"
    objdump -p usr/lib/libsplaycache-filter.so >out
    grep -E 'SONAME +libsplaycache-filter\.so\.1$' out
}

run_tests
