#!/bin/sh
# Installs the Debian or Ubuntu packages that Reelwright needs and this machine lacks.
# With --tests, --packaging or --trials, also those that these need.
set -eu

fail() {
    echo "setup: $*" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Sandboxes look only here, so a copy in someone's home folder does not count.
has_for_sandbox() {
    (PATH=/usr/local/bin:/usr/bin:/bin && has "$1")
}

has cargo || fail "Rust is missing: install it from https://rustup.rs"
has npm || fail "Node is missing: install Node 20.19 or later, with npm"
printf 'v20.19\n%s\n' "$(node --version)" | sort -CV || fail "Node $(node --version) is too old: install 20.19 or later"

missing=
has cc || missing="$missing build-essential"
for program in ffmpeg espeak-ng git; do
    has_for_sandbox "$program" || missing="$missing $program"
done
[ -e /etc/ssl/certs/ca-certificates.crt ] || missing="$missing ca-certificates"
# Lettering in other scripts falls back on these. Chinese, Japanese and Korean also need fonts-noto-cjk, which is large.
for font in dejavu:fonts-dejavu-core noto:fonts-noto-core; do
    [ -d "/usr/share/fonts/truetype/${font%:*}" ] || ! has apt-get || missing="$missing ${font#*:}"
done
if [ "${1:-}" = --tests ]; then
    has nats-server || [ -x /usr/sbin/nats-server ] || missing="$missing nats-server"
    has pdftotext || missing="$missing poppler-utils"
    has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome || missing="$missing chromium"
fi
if [ "${1:-}" = --packaging ]; then
    has help2man || missing="$missing help2man"
    has dpkg-shlibdeps || missing="$missing dpkg-dev"
fi
if [ "${1:-}" = --trials ]; then
    for program in buildah caddy curl debootstrap nginx python3; do
        has $program || missing="$missing $program"
    done
fi
[ -n "$missing" ] || exit 0

has apt-get || fail "install these with your system's package manager:$missing"
as_root=
if [ "$(id -u)" != 0 ]; then
    has sudo || fail "ask root to run: apt-get install$missing"
    as_root=sudo
fi
echo "Installing:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # $missing is a list.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
