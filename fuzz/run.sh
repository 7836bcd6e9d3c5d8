#!/bin/sh
# Runs one fuzz target for so many seconds: fuzz/run.sh TARGET SECONDS. It starts from the demo show.
set -eu
cd "$(dirname "$0")/.."
corpus=fuzz/corpus/$1
script=lib/engine/demo/episodes/tea/tea.fountain
reelwright=${CARGO_TARGET_DIR:-target}/debug/reelwright
mkdir -p "$corpus"
case $1 in
fountain) cp $script "$corpus" ;;
fdx) "$reelwright" export $script -o "$corpus/tea.fdx" ;;
packs)
    printf 'show.json\nepisodes/a/a.fountain\n__MACOSX/._a\n' >"$corpus/names"
    "$reelwright" pack lib/engine/demo -o "$corpus/demo.zip" >/dev/null
    ;;
esac
# The code is safe Rust, so it needs no sanitizer, and no nightly compiler.
exec cargo fuzz run --sanitizer none --debug-assertions "$1" -- -max_total_time="$2" -max_len=16384 -timeout=10 -print_final_stats=1
