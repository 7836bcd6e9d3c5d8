#!/bin/sh
# Deploys to Fly: image/deploy.sh APP [flags for fly deploy]. docs/installing.md has what must be made once beforehand.
set -eu
cd "$(dirname "$0")/.."
app=${1:?name the Fly app}
shift

secrets=$(fly secrets list --app "$app")
for needed in ADMIN_EMAILS 'SMTP_URL\|RESEND_API_KEY' KEY_ENCRYPTION_KEY; do
    echo "$secrets" | grep -qw "$needed" || {
        echo "deploy: $app has no secret $needed. Set it with: fly secrets import --app $app" >&2
        exit 1
    }
done

make image-context
cp image/fly.toml dist/
cd dist
# A second machine would have a second, empty volume.
fly deploy --app "$app" --remote-only --ha=false --env "PUBLIC_URL=${PUBLIC_URL:-https://$app.fly.dev}" \
    --env "BASE_PATH=${BASE_PATH:-}" --env "WS_ORIGIN=${WS_ORIGIN:-}" "$@"
fly ssh console --app "$app" --command "rwctl check-live ${PUBLIC_URL:-https://$app.fly.dev}"
