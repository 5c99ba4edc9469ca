# shellcheck shell=bash
# Sourced by the other scripts, which then run in the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
export CARGO_TARGET_DIR=$target
# scripts/setup installs it.
export gradle=$target/tools/gradle/bin/gradle
[[ -z ${JAVA_HOME:-} ]] || PATH=$JAVA_HOME/bin:$PATH

fail() {
  printf 'error: %s\n' "$1" >&2
  exit 2
}

has() {
  command -v "$1" >/dev/null
}

# The feature release of a javac, such as 17, or 0 if it does not run.
release_of() {
  local version
  version=$("$1" --version 2>/dev/null) || version='javac 0'
  version=${version#javac }
  echo "${version%%[!0-9]*}"
}

need_toolchains() {
  has cargo || fail 'Rust is missing. Install it from https://rustup.rs.'
  has cc || fail 'A C compiler is missing. On Debian or Ubuntu: sudo apt-get install build-essential'
  (($(release_of javac) >= 17)) || fail "A JDK of version 17 or newer is missing from PATH and JAVA_HOME.
On Debian or Ubuntu: sudo apt-get install default-jdk-headless. For other systems see https://adoptium.net."
}
