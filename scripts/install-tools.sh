#!/usr/bin/env bash
# Installs the programs that the tests and checks use, from conda-forge and npm, into the ignored folder .tools/.
set -euo pipefail

tools="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.tools"
packages=(gitea=1.25.5 act=0.2.87 actionlint=1.7.12 nodejs=24.16.0 zizmor=1.23.1 lychee=0.23.0)
programs=(gitea act actionlint node zizmor lychee)
# Site generators, whose built pages the tests of broken-links are held against.
packages+=(mkdocs=1.6.1 pymdown-extensions=10.21 hugo=0.162.1 mdbook=0.5.2)
programs+=(mkdocs hugo mdbook)
# The proofs of the code tasks are tested on Go projects too.
packages+=(go-nocgo=1.26.3)
programs+=(go)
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

install_programs() {
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is not on PATH. Install it, then run 'npm run tools' again." >&2
    echo "Until then, the tests that need one of these are skipped: ${programs[*]} claude mcp-server-everything vitepress." >&2
    exit 1
  fi
  echo "Installing ${packages[*]} into .tools/."
  rm -rf "$tools"
  micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${packages[@]}"
  # Written last, so that an interrupted installation is done again.
  echo "$wanted" >"$tools/installed"
}

# Not in package.json, since only tests run them, and Claude Code alone is over 300 MB.
from_npm=(@anthropic-ai/claude-code@2.1.358 @modelcontextprotocol/server-everything@2026.8.31 vitepress@1.6.4)

install_from_npm() {
  echo "Installing ${from_npm[*]} into .tools/npm/."
  rm -rf "$tools/npm"
  mkdir "$tools/npm"
  npm install --prefix "$tools/npm" --silent --no-audit --no-fund --no-package-lock --ignore-scripts "${from_npm[@]}"
  # Puts this system's build of the program in place.
  node "$tools/npm/node_modules/@anthropic-ai/claude-code/install.cjs"
  echo "${from_npm[*]}" >"$tools/npm/installed"
}

# The package is over 400 MB unpacked, and the tests need one file of it.
openapi_version=24.0.0

install_openapi() {
  echo "Installing GitHub's OpenAPI description $openapi_version into .tools/openapi/."
  rm -rf "$tools/openapi"
  mkdir "$tools/openapi"
  local archive
  archive="$tools/openapi/$(npm pack --silent --pack-destination "$tools/openapi" "@octokit/openapi@$openapi_version")"
  tar -xzf "$archive" -C "$tools/openapi" --strip-components=2 package/generated/api.github.com.json
  rm "$archive"
  echo "$openapi_version" >"$tools/openapi/installed"
}

is_installed || install_programs
[[ -f "$tools/openapi/installed" && "$(<"$tools/openapi/installed")" == "$openapi_version" ]] || install_openapi
[[ -f "$tools/npm/installed" && "$(<"$tools/npm/installed")" == "${from_npm[*]}" ]] || install_from_npm
echo "The tools are in .tools/."
