#!/bin/sh
# Downloads a released bootgate, checks its sum, and unpacks it into a folder.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: install.sh URL-OF-THE-RELEASE'S-FILES FOLDER" >&2
    exit 2
fi
case $(uname -m) in arm64 | aarch64) machine=aarch64 ;; *) machine=$(uname -m) ;; esac
case $(uname -s) in Darwin) system=apple-darwin ;; *) system=unknown-linux-musl ;; esac
archive=bootgate-$machine-$system.tar.gz work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for file in "$archive" SHA256SUMS; do
    curl --fail --silent --show-error --location --retry 3 --output "$work/$file" "$1/$file"
done
sum=$({ sha256sum "$work/$archive" 2>/dev/null || shasum -a 256 "$work/$archive"; } | cut -d ' ' -f 1)
if ! grep -qxF "$sum  $archive" "$work/SHA256SUMS"; then
    echo "error: $archive does not have the sum that its release states, so it is not installed" >&2
    exit 2
fi
mkdir -p "$2"
tar -xzf "$work/$archive" -C "$2" --strip-components 1
