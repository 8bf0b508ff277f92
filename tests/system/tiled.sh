#!/bin/bash
# Tiled's own renderer must draw an export exactly as gridward draws the map.
source tests/system/scratch.sh

build/gridward tiles >"$work/tiles.png"
build/gridward islands 40 70 6 --format tiled >"$work/map.tmj"
build/gridward islands 40 70 6 --format png --scale 16 >"$work/ours.png"
XDG_RUNTIME_DIR=$work QT_QPA_PLATFORM=offscreen tmxrasterizer "$work/map.tmj" "$work/theirs.png"
compare -metric AE "$work/ours.png" "$work/theirs.png" null:
echo ' pixels differ'
