#!/bin/bash
# maps.sh BUILD: the same requests must give the same bytes, whichever compiler builds the code that
# draws maps. The rest of the program comes from BUILD. The Check suite pins the hashes.
source tests/system/scratch.sh

for cc in gcc clang; do
    for level in O0 O3; do
        build=build/maps-$cc-$level
        make -s -j"$(nproc)" BUILD="$build" CC=$cc CFLAGS=-$level SHARED_BUILD="$1" "$build/map-drawer" >/dev/null
        for k in 1 7 25 120 900 8000; do
            for flags in '--seed 1' '--seed 2 --land 0.24' '--sizes equal --gap 3 --border 2'; do
                # shellcheck disable=SC2086 # several words
                "$build/map-drawer" islands 150 240 $k --style natural $flags
            done
        done >"$work/$cc-$level"
        for k in 1 12 300 8000; do
            for flags in '--layout chain' '--layout clusters --roughness 1' '--land 0.24 --sizes equal'; do
                # shellcheck disable=SC2086 # several words
                "$build/map-drawer" islands 150 240 $k --style terrain --format json --include heights $flags
            done
        done >>"$work/$cc-$level"
        for k in 1 3 20; do
            "$build/map-drawer" islands 150 240 $k --style terrain --format json --starts 5 --include heights,biomes,rivers
        done >>"$work/$cc-$level"
        cmp "$work/gcc-O0" "$work/$cc-$level"
        echo "$cc -$level: $(cksum <"$work/$cc-$level")"
    done
done
