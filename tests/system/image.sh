#!/bin/bash
# Builds and runs the Dockerfile with buildah, which needs root but no engine and no registry.
source tests/system/scratch.sh

export TMPDIR=$work BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$work/store" --runroot "$work/run" --storage-driver vfs "$@"; }

# A stand-in for the base image, from this machine's own apt sources.
make_base() {
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' 'Origin: Debian' |
        sort -u >"$work/sources.list"
    apt-config dump --no-empty --format '%f "%v";%n' | grep -E '^Acquire::(Check-|https?::)' >"$work/apt.conf" || true
    mmdebstrap --quiet --mode=root --variant=apt --aptopt="$work/apt.conf" bookworm "$work/base.tar" "$work/sources.list"
    local base
    base=$(buildah from scratch)
    buildah add --quiet "$base" "$work/base.tar" /
    buildah config --env PATH=/usr/sbin:/usr/bin:/sbin:/bin "$base"
    buildah commit --quiet --rm "$base" stand-in >/dev/null
}

setting() { buildah inspect --type image gridward | jq -r ".Docker.config | $1"; }

await_health() {
    for _ in $(seq 100); do
        "$@" 2>/dev/null && return
        sleep 0.1
    done
    return 1
}

# Sends standard input as a board to port $1.
solve() { curl --noproxy '*' -sS --data-binary @- "http://127.0.0.1:$1/guardians?format=text"; }

# Asks the server under the job $1 for a map and placements on port $2, and stops it by a signal to itself.
use_and_stop() {
    local server=$1 child
    [ "$(curl --noproxy '*' -fsS "http://127.0.0.1:$2/islands?h=1&w=3&k=2&format=text")" = '#.#' ]
    [ "$(echo ... | iconv -t UTF-16 | solve "$2")" = $'2\nG.G' ]
    [ "$(convert -size 3x1 xc:white jpeg:- | solve "$2")" = $'2\nG.G' ]
    [ "$(convert -size 3x1 xc:white -compress group4 tiff:- | solve "$2")" = $'2\nG.G' ]
    while child=$(pgrep -o -P "$server"); do server=$child; done
    [ "$(ps -o uid= -p "$server")" -eq 65532 ]
    kill -TERM "$server"
    wait "$1"
}

make_base
buildah build --quiet --pull-never --format docker --build-arg BASE=localhost/stand-in -t gridward . >"$work/build.log" 2>&1 ||
    { cat "$work/build.log"; exit 1; }
container=$(buildah from --pull-never gridward)
files=$(buildah mount "$container")
bytes=$(du -sb "$files" | cut -f1)
echo "the image holds $bytes bytes"
[ "$bytes" -le 20000000 ]
[ -z "$(find "$files" -name '*sh' -o -name busybox)" ]
[ "$(setting .User)" = 65532:65532 ]
setting '.Env[]' | grep -qx GRIDWARD_LISTEN=0.0.0.0
mapfile -t start < <(setting '(.Entrypoint + .Cmd)[]')
mapfile -t probe < <(setting '.Healthcheck.Test[1:][]')

# The machine's network is shared, so the test narrows the image's address to loopback.
for port in 8080 18473; do
    inside=(buildah run --env GRIDWARD_LISTEN=127.0.0.1)
    [ $port = 8080 ] || inside+=(--env "PORT=$port")
    inside+=("$container" --)
    if "${inside[@]}" "${probe[@]}" 2>/dev/null; then
        echo "something already answers on port $port" >&2
        exit 1
    fi
    "${inside[@]}" "${start[@]}" </dev/null &
    await_health "${inside[@]}" "${probe[@]}"
    use_and_stop $! $port
done

# As PID 1, with the image's files mounted read-only.
export GRIDWARD_LISTEN=127.0.0.1 PORT=18473
# shellcheck disable=SC2016 # the inner shell expands these
unshare --pid --fork --mount sh -ec '[ $$ = 1 ]; mount --bind -o ro "$0" "$0"; exec chroot --userspec=65532:65532 "$0" "$@"' \
    "$files" "${start[@]}" &
await_health chroot "$files" "${probe[@]}"
use_and_stop $! $PORT
echo 'the image serves, is healthy and stops cleanly'
