#!/usr/bin/env bash
# Installs the programs that the tests and checks use, from conda-forge, into the ignored folder .tools/.
set -euo pipefail

tools="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.tools"
packages=(gitea=1.25.5 act=0.2.87 actionlint=1.7.12 nodejs=24.16.0 zizmor=1.23.1 lychee=0.23.0)
programs=(gitea act actionlint node zizmor lychee)
if [[ "$(uname -s)" == Linux ]]; then
  packages+=(bubblewrap=0.11.1)
  programs+=(bwrap)
fi

# The programs have their folder's path built in, so a checkout that has moved needs them afresh.
wanted="$tools ${packages[*]}"

is_installed() {
  [[ -f "$tools/installed" && "$(<"$tools/installed")" == "$wanted" ]] || return 1
  for program in "${programs[@]}"; do
    [[ -x "$tools/bin/$program" ]] || return 1
  done
}

if is_installed; then
  echo "The tools are already in .tools/."
  exit 0
fi

if ! command -v micromamba >/dev/null; then
  echo "micromamba is not on PATH. Install it, then run 'npm run tools' again." >&2
  echo "Until then, the tests that need one of these are skipped: ${programs[*]}." >&2
  exit 1
fi

echo "Installing ${packages[*]} into .tools/."
rm -rf "$tools"
micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${packages[@]}"
# Written last, so that an interrupted installation is done again.
echo "$wanted" >"$tools/installed"
echo "The tools are in .tools/bin."
