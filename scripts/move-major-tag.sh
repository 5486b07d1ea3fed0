#!/usr/bin/env bash
# Given a release's tag such as v1.2.3, which is checked out, points v1 on origin at it.
set -euo pipefail
tag=$1
major=${tag%%.*}

version=$(node -p 'require("./package.json").version')
if [ "$tag" != "v$version" ]; then
  echo "The tag is $tag, but package.json says $version." >&2
  exit 1
fi

# Running an old release's workflow again must not move everyone back.
newest=$(git ls-remote --tags --refs --sort=version:refname origin "$major.*" | grep -oE 'v[0-9]+\.[0-9]+\.[0-9]+$' | tail -n 1)
if [ "$newest" != "$tag" ]; then
  echo "$newest is newer than $tag, so $major stays where it is."
  exit 0
fi
git push --force origin "HEAD:refs/tags/$major"
