#!/bin/bash
# Installs from the tarball $1 outside the checkout, and uses the program and the library as
# docs/library.md says to.
source tests/system/scratch.sh

root=$work/prefix
strict=(-Wall -Wextra -Wpedantic -Werror)
export PKG_CONFIG_PATH=$root/lib/pkgconfig
unset MAKEFLAGS LD_LIBRARY_PATH

# example LANGUAGE N: the page's Nth block in that language.
example() {
    awk -v fence="\`\`\`$1" -v n="$2" '/^```/ { inside = $0 == fence && ++seen == n; next } inside' \
        "$source/docs/library.md" | grep .
}

# prints_example N COMMAND...: the command prints the page's Nth block of output.
prints_example() {
    example text "$1" >expected
    "${@:2}" >actual
    diff expected actual
}

needed_by() { objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }'; }

# Staged and then moved, as a packager does.
install_staged() {
    make -s -C "$source" -j"$(nproc)" install CFLAGS=-O0 DESTDIR="$work/stage" PREFIX="$root" >/dev/null
    [ ! -e "$root" ]
    mv "$work/stage$root" "$root"
    read -ra flags < <(pkg-config --cflags --libs gridward)
}

check_program() {
    [ "$(echo ... | "$root/bin/gridward" guardians)" = $'2\nG.G' ]
    local page=$root/share/man/man1/gridward.1
    # The page has no date, so that every build gives the same bytes.
    { mandoc -T lint -W warning "$page" || true; } | sed '/missing date/d' | diff /dev/null -
    mandoc -T html "$page" >manual.html
    grep -q -- --time-limit manual.html
}

check_symbols() {
    local shared=$root/lib/libgridward.so
    [ "$(objdump -p "$shared" | awk '$1 == "SONAME" { print $2 }')" = libgridward.so.1 ]
    [ "$(needed_by "$shared")" = libc.so.6 ]
    # gcc lists a header's prototypes, one a line.
    gcc -fsyntax-only -aux-info prototypes -x c "$root/include/gridward.h"
    sed -n 's/.*gridward\/[a-z]*\.h:[^(]*[ *]\([a-z_0-9]*\) (.*/\1/p' prototypes | sort >declared
    grep -qx gw_solve declared
    nm -D --defined-only "$shared" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort | diff declared -
    # The static library cannot hide names, so it must not take any from the programs that link it.
    nm -g --defined-only "$root/lib/libgridward.a" | awk 'NF == 3 && $3 !~ /^gwi?_/' | diff /dev/null -
}

use_with_pkg_config() {
    for n in 1 2; do
        example c $n >example.c
        cc -std=c11 "${strict[@]}" example.c "${flags[@]}"
        [[ $(needed_by a.out) == *libgridward.so.1* ]]
        prints_example $n ./a.out
    done
    echo '#include <gridward.h>
          int main() { return !gw_status_text(GW_OK); }' | c++ "${strict[@]}" -x c++ - "${flags[@]}"
    ./a.out
}

# cmake_example FOLDER EDIT: builds the page's project, changed by a sed command.
cmake_example() {
    mkdir "$1"
    example c 1 >"$1/example.c"
    example cmake 1 | sed "$2" >"$1/CMakeLists.txt"
    cmake -S "$1" -B "$1" -DCMAKE_PREFIX_PATH="$root" >/dev/null && cmake --build "$1" >/dev/null
}

finds_version() {
    rm -rf asker && mkdir asker
    printf 'cmake_minimum_required(VERSION 3.19)\nproject(asker NONE)\nfind_package(gridward %s REQUIRED)\n' \
        "$1" >asker/CMakeLists.txt
    cmake -S asker -B asker -DCMAKE_PREFIX_PATH="$root" >/dev/null
}

use_with_cmake() {
    cmake_example shared ''
    [[ $(needed_by shared/example) == *libgridward.so.1* ]]
    prints_example 1 shared/example
    cmake_example static 's/gridward::gridward/gridward::static/'
    [ "$(needed_by static/example)" = libc.so.6 ]
    prints_example 1 static/example
    local own
    own=$(pkg-config --modversion gridward)
    for version in 0.9 1.99 2.0 1.0...1.1 "1.0...<$own" 1.99...3; do
        finds_version "$version" 2>refusal || true
        grep -Eq "requested version (range )?\"$version\"" <(tr -s '\n ' ' ' <refusal)
    done
    for version in 1.0 "1.0...$own" '0.9...<2'; do
        finds_version "$version"
    done
}

use_from_python() {
    example python 1 >example.py
    prints_example 3 env LD_LIBRARY_PATH="$root/lib" python3 example.py
}

# The old header shows that compiled programs keep working, and the new one that sources do.
use_as_release_1_0_0() {
    local old=$source/tests/install/1.0.0
    for headers in "$old" "$root/include"; do
        cc -std=c11 -Wall -Werror -I"$headers" "$old/program.c" "${flags[@]}"
        ./a.out | diff "$old/answers.txt" -
    done
}

uninstall() {
    make -s -C "$source" uninstall PREFIX="$root" LDCONFIG=true
    find "$root" ! -type d -o -name '*gridward*' | diff /dev/null -
}

tar -xzf "$1" -C "$work"
cd "$work"
source=$(echo "$work"/gridward-*)
install_staged
check_program
check_symbols
use_with_pkg_config
use_with_cmake
use_from_python
use_as_release_1_0_0
uninstall
echo 'installed, used from C, C++, CMake, Python and a 1.0.0 program, and uninstalled'
