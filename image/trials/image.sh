#!/bin/sh
# Builds the image with no registry, and runs it as Docker would: as PID 1, with Docker's default capabilities. Needs root.
. "$(dirname "$0")/common.sh"
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run" "$@"; }

empty=$(buildah from scratch)
buildah add --quiet "$empty" "$(base_system)" /
buildah commit --quiet --rm "$empty" base
buildah build --pull-never --network host --build-arg BASE=localhost/base --tag reelwright "$checkout/dist"
root=$(buildah mount "$(buildah from --pull-never localhost/reelwright)")
entry=$(buildah inspect --type image --format '{{index .OCIv1.Config.Entrypoint 0}}' localhost/reelwright)
mkdir -p "$root/data"

docker=+chown,+dac_override,+fowner,+fsetid,+kill,+setgid,+setuid,+setpcap,+net_bind_service,+net_raw,+sys_chroot,+mknod,+audit_write,+setfcap
start_boxed "$root" setpriv --bounding-set "-all,$docker" "$entry" --port $port --dev-mail
grep 'isolation: uid' box.log
inside grep -qa rwd-supervisor /proc/1/cmdline
await grep 'the demo is ready, in the natural voices' box.log
! grep 'fetching the natural voices' box.log || exit 1
inside rwctl check-live "http://127.0.0.1:$port" --render --natural
stop_boxed

# With its voices damaged, the image's own test must fail.
find "$root/usr/share/reelwright/cache/models" -type f -size +10M -delete
! (boxed "$root" /usr/share/reelwright/rehearse.sh) >broken.log 2>&1 || exit 1
grep 'draft voice speaks for now' broken.log
echo "The image works, and holds $(du -sm "$root/usr" | cut -f1) MB besides its voices."
