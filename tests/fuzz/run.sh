#!/bin/sh
# run.sh SECONDS TARGET...: fuzzes each target from seeds.txt, with a fixed seed. The corpus and any
# finding stay beside the target.
set -eu
seconds=$1
shift
for target; do
    mkdir -p "$target.corpus"
    count=0
    while IFS= read -r seed; do
        count=$((count + 1))
        printf %b "$seed" >"$target.corpus/seed-$count"
    done <tests/fuzz/seeds.txt
    "$target" -seed=1 -max_total_time="$seconds" -max_len=600 -timeout=20 -artifact_prefix="$target-" \
        "$target.corpus" 2>"$target.log" || { tail -40 "$target.log"; exit 1; }
    echo "${target##*/}: $(tail -1 "$target.log")"
done
