#!/bin/sh
# The image's entry point. A new volume is given the voices and the demo's pictures, so that nobody waits for them.
set -eu
if [ ! -d /data/cache/models ]; then
    rm -rf /data/cache /data/cache.new
    cp -a /usr/share/reelwright/cache /data/cache.new
    mv /data/cache.new /data/cache
fi
exec /usr/bin/rwd-supervisor --data /data --listen 0.0.0.0 "$@"
