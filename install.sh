#!/bin/sh
# Installs one version of crdbook: its release binary or, if there is none, from its source.
#
#   sh install.sh [--no-compile] REPOSITORY REF FILE
#
# REPOSITORY is crdbook's address, REF a tag, a branch or a whole commit hash, and FILE the program to write.
# With --no-compile, it exits with 3 where it would compile.
set -eu

NO_RELEASE=3

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

# Prints the target whose binary runs here, or nothing.
target() {
  case $(uname -m) in
    x86_64 | amd64) processor=x86_64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) return ;;
  esac
  case $(uname -s) in
    Linux) echo "$processor-unknown-linux-musl" ;;
    Darwin) echo "$processor-apple-darwin" ;;
    MINGW* | MSYS* | CYGWIN*) echo "$processor-pc-windows-msvc" ;;
  esac
}

is_commit() {
  printf '%s\n' "$ref" | grep -Eq '^[0-9a-f]{40}$'
}

# Prints the tag of the release. Workflows often name an action by the commit of its tag.
release_tag() {
  if ! is_commit; then
    printf '%s\n' "$ref"
    return
  fi
  GIT_TERMINAL_PROMPT=0 git ls-remote --tags -- "$repository" 2>/dev/null |
    sed -n "s|^${ref}[[:space:]]*refs/tags/\(v[0-9]*\.[0-9]*\.[^^]*\).*|\1|p" | head -n 1
}

# Returns 1 if the release has no such file. Any other failure must not pass for that.
download() {
  status=$(curl --silent --show-error --location --retry 2 --connect-timeout 30 \
    --output "$scratch/$1" --write-out '%{http_code}' -- "$release/$1") || fail "cannot download $1"
  case $status in
    200) return 0 ;;
    404) return 1 ;;
    *) fail "cannot download $1: the server answered $status" ;;
  esac
}

checksum_of() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

# Sets $archive and $expected. Returns 1 if there is no release for this ref and this machine.
find_release() {
  case $repository in
    http://* | https://*) ;;
    *) return 1 ;;
  esac
  tag=$(release_tag)
  [ -n "$tag" ] || return 1

  release=${repository%.git}/releases/download/$tag
  download SHA256SUMS || return 1

  name=crdbook-$tag-$(target)
  case $name in
    *-windows-*) archive=$name.zip ;;
    *) archive=$name.tar.gz ;;
  esac
  expected=$(awk -v file="$archive" '$2 == file { print $1 }' "$scratch/SHA256SUMS")
  [ -n "$expected" ]
}

unpack_release() {
  download "$archive" || fail "SHA256SUMS lists $archive, but the release lacks it"
  found=$(checksum_of "$scratch/$archive")
  [ "$found" = "$expected" ] || fail "the checksum of $archive is $found, but SHA256SUMS says $expected"

  case $archive in
    *.zip) unzip -q "$scratch/$archive" -d "$scratch" ;;
    *) (cd "$scratch" && tar -xzf "$archive") ;;
  esac
  program=$scratch/$name/crdbook
}

compile() {
  command -v cargo >/dev/null || fail "$ref has no release for this machine, and compiling it needs Rust's cargo"
  printf 'install.sh: %s has no release for this machine, so it is compiled, which takes some minutes\n' "$ref" >&2

  export GIT_TERMINAL_PROMPT=0
  git init --quiet "$scratch/source"
  git -C "$scratch/source" fetch --quiet --depth 1 -- "$repository" "$ref" || fail "cannot fetch $ref"
  git -C "$scratch/source" checkout --quiet FETCH_HEAD
  CRDBOOK_REPOSITORY=$repository cargo install --locked --path "$scratch/source" --root "$scratch"
  program=$scratch/bin/crdbook
}

may_compile=true
if [ "${1:-}" = --no-compile ]; then
  may_compile=false
  shift
fi
if [ $# -ne 3 ] || [ -z "$1" ] || [ -z "$2" ] || [ -z "$3" ]; then
  fail "usage: sh install.sh [--no-compile] REPOSITORY REF FILE"
fi
repository=${1%/}
ref=$2
file=$3
[ ! -d "$file" ] || fail "$file is a folder; name the file to write, such as $file/crdbook"

# In a git hook, these would lead the commands above to the user's own repository.
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if find_release; then
  unpack_release
elif $may_compile; then
  compile
else
  exit $NO_RELEASE
fi

# A Makefile takes any file of that name for the finished program, so it comes whole or not at all.
[ -f "$program" ] || program=$program.exe
mkdir -p -- "$(dirname -- "$file")"
cp -- "$program" "$file.part"
mv -- "$file.part" "$file"
printf 'Installed crdbook %s as %s\n' "$ref" "$file" >&2
