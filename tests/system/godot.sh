#!/bin/bash
# godot.sh GRIDWARD: Godot runs the manual's script on a world, and godot.gd checks what it built.
source tests/system/scratch.sh

world=("$1" islands 60 90 3 --style terrain --starts 2 --lakes 2 --roughness 0.8)
"${world[@]}" --format tiled >"$work/world.tmj"
"${world[@]}" --format raw >"$work/heights.raw"
"${world[@]}" --format json --include heights >"$work/world.json"
"$1" tiles terrain >"$work/terrain.png"
awk '/^```/ { inside = /gdscript/; next } inside' docs/world.md >"$work/world.gd"
cp tests/system/godot.gd "$work"
echo 'config_version=4' >"$work/project.godot"

# Godot goes on after an error in a script, so only the last line of the check counts as success.
HOME=$work timeout 18 godot3-server --path "$work" --script godot.gd >"$work/log" 2>&1 || true
if grep -q 'SCRIPT ERROR' "$work/log" || ! grep '^Godot agrees' "$work/log"; then
    cat "$work/log" >&2
    exit 1
fi
