#!/usr/bin/env bash
# `make check-arm64` runs this in a folder of its own. It unpacks Debian's arm64 libraries there,
# changing nothing on the system, builds the unit tests against them, and runs those under QEMU.
# Needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
set -euo pipefail

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
host=aarch64-linux-gnu
root=$PWD/root

# With an empty list of what is installed, apt fetches the libraries and all that they depend on.
unpack_libraries() {
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State="$PWD/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD/apt"
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)") package link
    mkdir -p apt/{lists,archives}/partial
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "$@"
    for package in apt/archives/lib*.deb apt/archives/*-dev_*.deb apt/archives/zlib*.deb; do
        # The cross compiler has its own headers for the C library.
        [[ $package == */@(libc6-dev|linux-libc-dev)_* ]] || dpkg-deb -x "$package" "$root"
    done
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfn "$root$(readlink "$link")" "$link"
    done
    rm -rf apt
}

mapfile -t libraries < <(grep -oE '\b(lib|zlib)[a-z0-9.]*-dev\b' "$source_dir/debian/control")
if [[ ! -f unpacked || $(<unpacked) != "${libraries[*]}" ]]; then
    rm -rf "$root" Makefile
    unpack_libraries "${libraries[@]}"
    echo "${libraries[*]}" >unpacked
fi

[[ -f Makefile ]] || "$source_dir/configure" --quiet --host=$host --disable-shared \
    PKG_CONFIG="env PKG_CONFIG_SYSROOT_DIR=$root pkg-config" \
    PKG_CONFIG_LIBDIR="$root/usr/lib/$host/pkgconfig:$root/usr/share/pkgconfig" \
    GLIB_COMPILE_RESOURCES=glib-compile-resources CFLAGS=-O1 \
    CPPFLAGS="-idirafter $root/usr/include -idirafter $root/usr/include/$host" \
    LDFLAGS="-L$root/usr/lib/$host -L$root/lib/$host -Wl,-rpath-link,$root/usr/lib/$host:$root/lib/$host"
make -s -j "$(nproc)" tests/unit/run

# Emulation is about ten times as slow, so the suites share the cores, and WITHOUT="bloom quiz"
# leaves some out.
grep -ohP '^TEST\(\K\w+' "$source_dir"/tests/unit/*.c | sort -u | grep -vxF "$(tr ' ' '\n' <<<"${WITHOUT:-}")" |
    xargs -P "$(nproc)" -I SUITE qemu-aarch64 -L "$root" tests/unit/run SUITE/ |
    awk '{ print } /^ok/ { passed++ } /^not ok/ { failed++ } END { exit failed || !passed }'
