#!/bin/sh
# Makes dist/reelwright.deb from the release build. Run it with `make deb`.
set -eu
cd "$(dirname "$0")/.."
built=$(realpath "${CARGO_TARGET_DIR:-target}/release")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/reelwright
share=$root/usr/share
umask 022

for source in src/main.rs src/bin/*.rs; do
    program=$(basename "$source" .rs | sed 's/^main$/reelwright/')
    install -D "$built/$program" "$root/usr/bin/$program"
done
install -D -m 644 image/debian/reelwright.service "$root/lib/systemd/system/reelwright.service"
install -D -m 600 image/debian/reelwright.env "$root/etc/reelwright/reelwright.env"
install -D -m 644 -t "$share/doc/reelwright" docs/*.md
install -D -m 644 -t "$share/doc/reelwright/pictures" docs/pictures/*
node image/licences.mjs >"$share/doc/reelwright/copyright"
version=$("$built/reelwright" --version | cut -d' ' -f2)

# A page for a command, from its own help, and then one for each of its sub-commands.
manual() (
    name=$(echo "$*" | tr ' ' -)
    printf '#!/bin/sh\nexec "%s"/%s --help\n' "$built" "$*" >"$work/$name"
    chmod +x "$work/$name"
    help2man --no-info --version-string="$version" --source=Reelwright --name="$("$work/$name" | head -1)" "$work/$name" |
        gzip -9n >"$share/man/man1/$name.1.gz"
    for command in $("$work/$name" | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' | grep -vx help); do
        manual "$@" "$command"
    done
)
mkdir -p "$share/man/man1" "$share/bash-completion/completions" "$share/zsh/vendor-completions" "$share/fish/vendor_completions.d"
manual rwd-supervisor
for program in reelwright rwctl; do
    manual $program
    "$built/$program" completions bash >"$share/bash-completion/completions/$program"
    "$built/$program" completions zsh >"$share/zsh/vendor-completions/_$program"
    "$built/$program" completions fish >"$share/fish/vendor_completions.d/$program.fish"
done

install -D -t "$root/DEBIAN" image/debian/postinst image/debian/prerm
echo /etc/reelwright/reelwright.env >"$root/DEBIAN/conffiles"
touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root"/usr/bin/* | cut -d= -f2-)
cat >"$root/DEBIAN/control" <<END
Package: reelwright
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${MAINTAINER:-Reelwright <root@localhost>}
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: $libraries, ffmpeg, espeak-ng, git, ca-certificates, fonts-dejavu-core
Recommends: fonts-noto-core
Suggests: fonts-noto-cjk
Section: video
Priority: optional
Description: write a screenplay, get a voiced, lip-synced cartoon
 A service that you host yourself. People sign in by email and share shows,
 and each show runs in a sandbox of its own.
END
mkdir -p dist
dpkg-deb --root-owner-group -Zgzip --build "$root" dist/reelwright.deb
