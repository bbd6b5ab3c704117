# Sourced by the scripts that write target/dist: the release's names, and a folder to work in.
cd "$(dirname "$0")/.."
umask 022
version=$(sed -n 's,^  <version>\(.*\)</version>.*,\1,p' pom.xml)
os=$(uname -s | tr '[:upper:]' '[:lower:]' | sed 's/^mingw.*/windows/; s/^msys.*/windows/')
arch=$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')
dist=$PWD/target/dist
mkdir -p "$dist"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
