#!/bin/sh
# Writes a row of the table in http/assets.c for each file given. The bytes are a string literal,
# which compilers and analysers read far faster than a list of numbers.
set -eu
for file; do
    case $file in
    */index.html) path=/ ;;
    */web/*) path=/playground/${file#*/web/} ;;
    *) path=/$file ;;
    esac
    printf '{"%s", TYPE_%s, BYTES(\n' "$path" "${file##*.}"
    od -An -v -tx1 "$file" | sed 's/ /\\x/g; s/.*/"&"/'
    echo ')},'
done
