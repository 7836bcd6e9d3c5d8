#!/bin/sh
# Runs the release build behind nginx, under /app with its socket on a second origin, and then behind Caddy, over HTTPS.
. "$(dirname "$0")/common.sh"
front=$((port + 1))
sockets=$((port + 2))

serve() {
    name=$1
    shift
    start "$name" env -i REELWRIGHT_VOICES=draft HOST_TRUST_PROXY=1 "$@" \
        "$target/release/rwd-supervisor" --data "$name" --port $port --dev-mail
    await is_ready "$name"
}

serve under-app "PUBLIC_URL=http://127.0.0.1:$front/app" BASE_PATH=/app "WS_ORIGIN=ws://127.0.0.1:$sockets"
cat >nginx.conf <<END
daemon off;
pid nginx.pid;
events {}
http {
    access_log $work/requests.log;
    client_body_temp_path $work/bodies;
    proxy_temp_path $work/answers;
$(sed "s/:8080/:$port/; s/:8081/:$front/; s/:8082/:$sockets/" "$checkout/image/nginx.conf")
}
END
start nginx nginx -e stderr -p "$work" -c nginx.conf
await curl --fail "http://127.0.0.1:$front/.well-known/oauth-authorization-server/app"
"$target/release/rwctl" --data under-app check-live "http://127.0.0.1:$front/app" --render
await grep '/app/ws?ticket=.* 101 ' requests.log
# shellcheck disable=SC2086 # It is a list.
kill $started && wait
started=

serve at-root "PUBLIC_URL=https://localhost:$front"
printf '{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\nimport %s\n' "$checkout/image/Caddyfile" >Caddyfile
start caddy env -i "HOME=$work" "DOMAIN=localhost:$front" "UPSTREAM=127.0.0.1:$port" "$(command -v caddy)" run --config Caddyfile
export SSL_CERT_FILE="$work/.local/share/caddy/pki/authorities/local/root.crt"
await curl --fail --cacert "$SSL_CERT_FILE" "https://localhost:$front/healthz"
"$target/release/rwctl" --data at-root check-live "https://localhost:$front" --render
echo "Both proxies work."
