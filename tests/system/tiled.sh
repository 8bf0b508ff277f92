#!/bin/bash
# Tiled's own renderer must draw an export exactly as gridward draws the map.
source tests/system/scratch.sh

build/gridward tiles >"$work/tiles.png"
build/gridward islands 40 70 6 --format tiled >"$work/map.tmj"
build/gridward islands 40 70 6 --format png --scale 16 >"$work/ours.png"
XDG_RUNTIME_DIR=$work QT_QPA_PLATFORM=offscreen tmxrasterizer "$work/map.tmj" "$work/theirs.png"
compare -metric AE "$work/ours.png" "$work/theirs.png" null:
echo ' pixels differ'

# Terrain: the middle of each tile must be water exactly where the map has it.
build/gridward tiles terrain >"$work/terrain.png"
world=(islands 40 70 6 --style terrain --land 0.4 --starts 2)
build/gridward "${world[@]}" --format tiled >"$work/world.tmj"
export XDG_RUNTIME_DIR=$work QT_QPA_PLATFORM=offscreen
tmxrasterizer --show-layer coast "$work/world.tmj" "$work/world.png"
convert "$work/world.png" -alpha off -sample 70x40 -fx 'b < r + 0.2' -compress none pbm:- |
    tail -n +3 | tr -d ' \n' | tr 01 '#.' | fold -w 70 >"$work/seen"
diff <(cat "$work/seen" && echo) <(build/gridward "${world[@]}")

# Biomes and rivers lie over the land, and leave the water as it is.
tmxrasterizer --hide-layer islands --hide-layer starts "$work/world.tmj" "$work/all.png"
convert "$work/world.png" "$work/all.png" -alpha off -sample 70x40 -compose difference -composite \
    -fx 'r + g + b > 0' -compress none pbm:- | tail -n +3 | tr -d ' \n' | fold -w 1 >"$work/unchanged"
paste -d '' "$work/unchanged" <(fold -w 1 "$work/seen") >"$work/pairs"
if grep -q '0\.' "$work/pairs"; then false; fi
[ "$(grep -c '0#' "$work/pairs")" -gt 800 ]

# Tiled must read the Wang set, the objects and the collision shapes, and so write them again.
HOME=$work tiled --export-map tmx "$work/world.tmj" "$work/world.tmx"
[ "$(grep -c '<wangcolor ' "$work/world.tmx")" = 7 ]
[ "$(grep -c '<wangtile ' "$work/world.tmx")" = 283 ]
[ "$(grep -c '<point/>' "$work/world.tmx")" = 8 ]
[ "$(grep -c '<polygon ' "$work/world.tmx")" = 20 ]
echo 'Tiled draws the terrain, and keeps its Wang set, objects and collision shapes'
