#!/bin/sh
# Runs the deploy script against a stand-in for `fly`, which checks what it is given. Nothing reaches Fly.
. "$(dirname "$0")/common.sh"
cat >fly <<'END'
#!/bin/sh
set -eu
echo "$*" >>"$(dirname "$0")/fly.log"
[ "$1" != secrets ] || echo "$SECRETS"
[ "$1" = deploy ] || exit 0
for file in $(sed -n 's/^COPY \(.*\) [^ ]*$/\1/p' Dockerfile); do test -e "$file"; done
python3 -c '
import tomllib
settings, image = tomllib.load(open("fly.toml", "rb")), open("Dockerfile").read()
assert "EXPOSE %d" % settings["http_service"]["internal_port"] in image
assert "VOLUME " + settings["mounts"]["destination"] in image'
END
chmod +x fly
export PATH="$work:$PATH"

! SECRETS='ADMIN_EMAILS SMTP_URL' "$checkout/image/deploy.sh" toons 2>refusal.log || exit 1
grep 'no secret KEY_ENCRYPTION_KEY' refusal.log
SECRETS='ADMIN_EMAILS SMTP_URL KEY_ENCRYPTION_KEY' "$checkout/image/deploy.sh" toons >deploy.log 2>&1
grep 'deploy --app toons .*PUBLIC_URL=https://toons.fly.dev' fly.log
echo "The deploy script works, as far as it can without Fly."
