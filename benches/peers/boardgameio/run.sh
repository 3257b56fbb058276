#!/usr/bin/env bash
# run.sh DATABASE_URL [load|idle|crash|leak]    Prints one JSON line. See README.md.
set -euo pipefail
: "${1:?usage: run.sh DATABASE_URL [load|idle|crash|leak]}"
here=$(cd "$(dirname "$0")" && pwd)

# Dependencies are installed in a copy, so this folder stays clean.
if [ -n "${WORK_DIR:-}" ]; then
  work=$WORK_DIR
  mkdir -p "$work"
else
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
fi
cp "$here"/*.js "$here"/package*.json "$work"
if ! cmp -s "$here/package-lock.json" "$work/node_modules/.installed"; then
  (cd "$work" && npm ci --ignore-scripts --no-audit --no-fund >&2)
  cp "$here/package-lock.json" "$work/node_modules/.installed"
fi

ulimit -n "$(ulimit -Hn)" 2>/dev/null || true
node "$work/bench.js" "$@"
