#!/bin/sh
# Stands in for git-lfs inside a sandbox, so that git sees an LFS file as its pointer.
# Usage: lfs-filter.sh clean|smudge. It uses only the objects beside it, and no network.
set -eu
lfs=$(dirname -- "$0")
version='version https://git-lfs.github.com/spec/v1'
mkdir -p "$lfs/tmp"
input=$(mktemp "$lfs/tmp/filter.XXXXXX")
trap 'rm -f "$input"' EXIT
cat >"$input"

path_of() {
  echo "$lfs/objects/$(echo "$1" | cut -c1-2)/$(echo "$1" | cut -c3-4)/$1"
}

if [ "$(head -c ${#version} "$input" | tr -d '\000')" = "$version" ]; then
  object=$(path_of "$(sed -n 's/^oid sha256://p' "$input")")
  if [ "$1" = smudge ] && [ -f "$object" ]; then
    cat "$object"
    exit
  fi
elif [ "$1" = clean ] && [ -s "$input" ]; then
  oid=$(sha256sum <"$input" | cut -c1-64)
  printf '%s\noid sha256:%s\nsize %d\n' "$version" "$oid" "$(wc -c <"$input")"
  mkdir -p "$(dirname -- "$(path_of "$oid")")"
  mv -f "$input" "$(path_of "$oid")"
  exit
fi
cat "$input"
