#!/bin/bash
# Installs from the tarball $1 outside the checkout, and uses the program and the library.
source tests/system/scratch.sh

tar -xzf "$1" -C "$work"
cd "$work"/gridward-*
unset MAKEFLAGS
make -s -j"$(nproc)" install DESTDIR="$work/stage" PREFIX=/opt/gridward >/dev/null
root=$work/stage/opt/gridward
[ "$(echo ... | "$root/bin/gridward" guardians)" = $'2\nG.G' ]

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```c$/,/^```$/p' docs/library.md | grep -v '```' >"$work/example.c"
flags=$(PKG_CONFIG_PATH=$root/lib/pkgconfig PKG_CONFIG_SYSROOT_DIR=$work/stage pkg-config --cflags --libs gridward)
# shellcheck disable=SC2086 # several words
cc -std=c11 -Wall -Wextra -Werror -o "$work/example" "$work/example.c" $flags
[ "$("$work/example")" = '4 guardians, proven' ]

# The library must not take names from the programs that link it.
[ -z "$(nm -g --defined-only "$root/lib/libgridward.a" | awk 'NF == 3 && $3 !~ /^gwi?_/')" ]

make -s uninstall DESTDIR="$work/stage" PREFIX=/opt/gridward
[ -z "$(find "$work/stage" -type f)" ]
echo 'installed, used and uninstalled'
