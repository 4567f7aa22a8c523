#!/usr/bin/env bash
# Turns a title into the last part of a URL.
set -euo pipefail

slug=$(printf '%s' "$1" | tr '[:upper:]' '[:lower:]' | tr -c '[:alnum:]' '-')
slug=${slug#-}
echo "${slug%-}"
