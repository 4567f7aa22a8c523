#!/usr/bin/env bash
status=0

expect() {
  local got
  got=$(bash "$(dirname "$0")/slug.sh" "$1")
  if [[ $got == "$2" ]]; then
    echo "ok    '$1' -> $got"
  else
    echo "FAIL  '$1' -> $got, not $2"
    status=1
  fi
}

expect 'Release notes' release-notes
expect 'Hello, world!' hello-world
expect '  Why... and how?  ' why-and-how
exit "$status"
