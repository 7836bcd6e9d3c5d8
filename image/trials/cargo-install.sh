#!/bin/sh
# Installs what is committed with cargo, and runs it: as an ordinary user, if this is root.
. "$(dirname "$0")/common.sh"
# In a shared build folder, cargo would take the checkout's old programs for these. Arguments, such as --debug, go to cargo.
cargo install --quiet --locked --git "file://$checkout" --root "$work" --target-dir "$work/build" "$@" reelwright

as_user=
[ "$(id -u)" != 0 ] || as_user="setpriv --reuid nobody --regid nogroup --clear-groups"
mkdir -m 777 home
# shellcheck disable=SC2086 # It is a command.
start appliance $as_user env -i REELWRIGHT_VOICES=draft bin/rwd-supervisor --data home/data --port $port --dev
await is_ready appliance
grep isolation: appliance.log
$as_user bin/rwctl --data home/data check-live "http://127.0.0.1:$port" --render
echo "cargo install works."
