#!/bin/sh
# Run as the image is built. It prepares the demo, and fails unless an episode is voiced, drawn and encoded.
set -eu
kept=/usr/share/reelwright/cache
data=/var/tmp/rehearsal
mkdir $data
mv $kept $data/cache

# The voices are all that the appliance ever fetches. Not every builder can take the network away, so they are sought where nothing is.
export REELWRIGHT_VOICE_MODEL_URL=http://127.0.0.1:1 REELWRIGHT_VOICE_PACK_URL=http://127.0.0.1:1
# A build may not be allowed a sandbox, and nobody's content is here.
rwd-supervisor --data $data --dev --port 0 --isolation none >$data.log 2>&1 &
supervisor=$!
trap 'cat $data.log' EXIT
waited=0
until grep -q 'the demo is ready, in the natural voices' $data.log; do
    kill -0 $supervisor
    if grep -q 'draft voice speaks for now\|as it is opened' $data.log || [ $waited -gt 1200 ]; then exit 1; fi
    waited=$((waited + 1))
    sleep 1
done
rwctl --data $data check-live "$(sed -n 's/.*Reelwright is at //p' $data.log)" --render --natural

kill $supervisor
wait $supervisor
trap - EXIT
mv $data/cache $kept
rm -rf $data $data.log
