#!/usr/bin/env bash
# fetch-sources.sh DIR: unpacks into DIR the sources of the libraries that the page is linked with.
# They come from the Debian archives that this machine already uses, checked by apt against the
# same keys. apt keeps its lists inside DIR, so this needs no root and changes nothing else.
set -euo pipefail

mkdir -p "$1"
cd "$1"
mkdir -p apt/lists/partial apt/cache/archives/partial apt/parts

# A deb-src line for each archive of Debian's own.
# shellcheck disable=SC2016 # apt fills these in
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Origin: Debian' 'Component: main' | sort -u >apt/sources.list
if [[ ! -s apt/sources.list ]]; then
    echo "apt knows no Debian archive; on Debian, run apt-get update and try again" >&2
    exit 1
fi

apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list"
    -o "Dir::Etc::SourceParts=$PWD/apt/parts" -o "Dir::State::Lists=$PWD/apt/lists"
    -o "Dir::Cache=$PWD/apt/cache" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
"${apt[@]}" update

# With Debian's patches, which hold the security fixes.
for package in glib2.0 yajl libcsv libarchive; do
    "${apt[@]}" source --download-only "$package"
    rm -rf "$package"
    dpkg-source --no-check --no-copy --extract "$package"_*.dsc "$package" >/dev/null
done

# As their authors released them, in the versions of this release of Debian.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
for package in pcre2 libpsl zlib; do
    "${apt[@]}" source --download-only --tar-only "$package/$release"
    mkdir -p "$package"
    tar -xf "$package"_*.orig.tar.*[z2] -C "$package" --strip-components=1
done

rm -rf apt ./*.dsc ./*.tar.*
