#!/bin/sh
# Installs the package on a minimal system, and starts it as its unit says. systemd checks the unit, and does not run it. Needs root.
. "$(dirname "$0")/common.sh"
cp -a "$(base_system)" root
cp "$checkout/dist/reelwright.deb" root/tmp/
(boxed "$work/root" sh -ec '
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/reelwright.deb systemd man-db') >install.log 2>&1

cat >>root/etc/reelwright/reelwright.env <<END
ADMIN_EMAILS=owner@example.test
REELWRIGHT_VOICES=draft
FLAGS="--port $port --dev-mail"
END
command=$(sed -n 's/^ExecStart=//p' root/lib/systemd/system/reelwright.service)
start_boxed "$work/root" sh -c "set -a && . /etc/reelwright/reelwright.env && exec $command"
inside systemd-analyze verify /lib/systemd/system/reelwright.service
inside man rwctl-backup | grep -qi backup
inside bash -c '. /usr/share/bash-completion/completions/reelwright && complete -p reelwright'
inside grep -q '^tokio ' /usr/share/doc/reelwright/copyright
inside rwctl --data /var/lib/reelwright check-live "http://127.0.0.1:$port" --render
stop_boxed

(boxed "$work/root" dpkg --purge reelwright) >purge.log 2>&1
test -e root/var/lib/reelwright/auth/reelwright.db
test -e root/etc/reelwright/sealing-secret
echo "The package works, and a purge keeps people's data."
