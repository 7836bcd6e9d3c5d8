# shellcheck shell=sh
# What the trials share. Each works in a folder of its own, outside the checkout, and ends what it started.
set -eu
checkout=$(cd "$(dirname "$0")/../.." && pwd)
target=$(realpath -m "${CARGO_TARGET_DIR:-$checkout/target}")
work=$(mktemp -d /var/tmp/reelwright-trial.XXXXXX)
chmod 755 "$work"
cd "$work"
started=
# shellcheck disable=SC2034 # The trials use it.
port=$((20000 + $$ % 3000 * 3))

finish() {
    status=$?
    # shellcheck disable=SC2086 # It is a list.
    [ -z "$started" ] || kill $started 2>/dev/null || true
    wait
    [ $status = 0 ] || tail -n 40 "$work"/*.log
    rm -rf --one-file-system "$work"
    exit $status
}
trap finish EXIT

# Starts a program in the background, with its output in NAME.log.
start() {
    name=$1
    shift
    "$@" >"$work/$name.log" 2>&1 &
    started="$started $!"
}

await() {
    for _ in $(seq 600); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

is_ready() {
    grep -q 'every service is ready' "$work/$1.log"
}

# Prints the folder of a minimal Debian or Ubuntu, of this machine's own release. It is made once.
base_system() {
    if [ ! -d "$target/base-system" ]; then
        # shellcheck disable=SC1091
        debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$target/base-system.new" >&2
        mv "$target/base-system.new" "$target/base-system"
    fi
    echo "$target/base-system"
}

# Runs a command as PID 1 of a machine whose root is the folder given. It shares only this machine's network.
boxed() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    exec unshare --mount --pid --fork --kill-child=TERM sh -ec '
        mount --bind "$0" "$0" && cd "$0"
        mount -t proc proc proc
        mount -t tmpfs -o mode=755 dev dev
        for device in null zero random urandom; do touch dev/$device && mount --bind /dev/$device dev/$device; done
        ln -s /proc/self/fd dev/fd && mkdir -m 1777 dev/shm
        cp /etc/resolv.conf /etc/hosts etc/
        pivot_root . mnt && umount --lazy /mnt
        exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"' "$@"
}

# Starts a command as `boxed` does, and waits for the appliance in it. `inside` then runs other commands there.
start_boxed() {
    start box boxed "$@"
    outer=$!
    await is_ready box
    first=$(tr -d ' ' <"/proc/$outer/task/$outer/children")
    started="$started $first"
}

inside() {
    nsenter --target "$first" --mount --pid env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"
}

stop_boxed() {
    kill "$first"
    wait "$outer"
    grep -q '] stopped' "$work/box.log"
}
