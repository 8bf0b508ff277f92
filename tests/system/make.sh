#!/bin/bash
# What the Makefile promises: other flags rebuild, the same flags do not, the core links with libc
# alone, a PREFIX may begin with ~, and an old libmicrohttpd is refused by name.
source tests/system/scratch.sh

unset MAKEFLAGS CC CFLAGS CPPFLAGS LDFLAGS LDLIBS DEBUG
build() { make -s BUILD="$work/build" CFLAGS=-O0 "$@"; }

# One small file of each layer.
objects=()
for file in core/base/grid api/base/buffer server/main tests/support/families; do
    objects+=("$work/build/obj/$file.o")
done
compiles() { build "${objects[@]}" "$@" | wc -l; }

[ "$(compiles)" = ${#objects[@]} ]
changes=()
for change in CC=gcc CFLAGS=-O1 CPPFLAGS=-DX 'CPPFLAGS=-DX=\\c' 'CPPFLAGS=-DX=\\cY' LDFLAGS=-s LDLIBS=-lc DEBUG=1 \
    WARNINGS=-Wall PIC=-fPIC 'core_FLAGS=-Icore/include -Icore' 'tests_FLAGS=-Itests -Icore/include'; do
    changes+=("$change")
    if [ "$(compiles "${changes[@]}")" != ${#objects[@]} ] || [ "$(compiles "${changes[@]}")" != 0 ]; then
        echo "$change must rebuild everything, once" >&2
        exit 1
    fi
done

# The optimiser may inline a function of libm, so that only a build without it fails to link.
build -j"$(nproc)" library PKG_CONFIG=false >/dev/null

# shellcheck disable=SC2088 # as dash passes it
HOME=$work/home build -n uninstall 'PREFIX=~/my place' >"$work/commands"
grep -qF "'$work/home/my place/bin/gridward'" "$work/commands"

mkdir "$work/old"
printf 'Name: libmicrohttpd\nDescription: too old\nVersion: 0.9.70\n' >"$work/old/libmicrohttpd.pc"
PKG_CONFIG_PATH=$work/old build "$work/build/obj/server/main.o" >/dev/null 2>"$work/refusal" && exit 1
grep -q 'libmicrohttpd.*0\.9\.71' "$work/refusal"
echo 'make rebuilds when flags change, and checks its libraries'
