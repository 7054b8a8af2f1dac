#!/bin/sh
# Installs those of the named system packages that are missing, from Debian or Homebrew.
set -eu
PATH="$PATH:/usr/sbin"

present() {
    case $1 in
    postgresql)
        for initdb in /usr/lib/postgresql/*/bin/initdb /opt/homebrew/opt/postgresql@*/bin/initdb \
            /usr/local/opt/postgresql@*/bin/initdb; do
            [ -x "$initdb" ] && return 0
        done
        command -v initdb ;;
    *) command -v "$1" ;;
    esac >/dev/null
}

missing=
for package; do present "$package" || missing="$missing $package"; done
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
if command -v apt-get >/dev/null; then
    [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing >/dev/null
elif command -v brew >/dev/null; then
    # shellcheck disable=SC2046
    brew install $(echo "$missing" | sed 's/postgresql/postgresql@15/')
else
    echo "Neither apt-get nor brew is here. Install$missing with your package manager, then try again." >&2
    exit 1
fi
