# shellcheck shell=bash
# Installs what the scripts need into HEE_TOOLS, unless the machine has it already. Source this from a script.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

export HEE_TOOLS=${HEE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hee}
export HEE_DATA=${HEE_DATA:-../shared/data}
export PATH=$HEE_TOOLS/conda/bin:$HEE_TOOLS/tools/bin:$HEE_TOOLS/drivers/bin:$PATH
# Where macOS keeps its browsers, and the program inside Ubuntu's snap, whose launcher geckodriver cannot use.
for folder in /Applications/{Firefox,Google\ Chrome}.app/Contents/MacOS /snap/firefox/current/usr/lib/firefox; do
  if [[ -d $folder ]]; then PATH=$folder:$PATH; fi
done
# Trunk takes only "true" or "false" here.
if [[ -n ${NO_COLOR:-} ]]; then export NO_COLOR=true; else unset NO_COLOR; fi

has() { command -v "$1" > /dev/null; }
has_version() { [[ $("$1" --version 2> /dev/null) == *"$2"* ]]; }
fail() { echo "$1" >&2; exit 1; }

# from_conda FOLDER PACKAGE...
from_conda() {
  local folder=$HEE_TOOLS/$1 verb=create
  shift
  if [[ -d $folder/conda-meta ]]; then verb=install; fi
  micromamba "$verb" --yes --quiet --prefix "$folder" --channel conda-forge "$@"
  hash -r
}

from_cargo() { cargo install --locked --debug --root "$HEE_TOOLS/tools" "$@"; }

from_debian() {
  has apt-get || fail "Install these, or their equivalents, and run this again: $*"
  local as_root=()
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}

# from_pypi FOLDER PIP_ARGUMENT...
from_pypi() {
  local folder=$HEE_TOOLS/$1
  shift
  [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# from_npm FOLDER PACKAGE...
from_npm() {
  local folder=$HEE_TOOLS/$1
  shift
  has npm || from_debian npm
  npm install --silent --no-audit --no-fund --prefer-offline --prefix "$folder" "$@"
}

has_wasm_rust() {
  has rustc && [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] &&
    (($(rustc --version | cut -d . -f 2) >= 95))
}

need_site_tools() {
  if ! has_wasm_rust && has rustup; then
    rustup target add wasm32-unknown-unknown 2> /dev/null || true
  fi
  if ! has_wasm_rust; then
    has micromamba || fail "Hee needs Rust 1.95 or later with the wasm32 target. Install rustup (https://rustup.rs), or run: rustup update"
    from_conda conda rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
  fi
  if has micromamba; then
    has_version trunk 0.21 || from_conda conda trunk=0.21.14
    has_version wasm-opt 121 || from_conda conda binaryen=121
  else
    # GCC 16 rejects the AVX-512 code of Trunk's locked libdeflate, so that is left out. Trunk downloads wasm-opt itself.
    local without=-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT
    has_version trunk 0.21 ||
      CFLAGS="${CFLAGS:-} ${without}_AVX512VNNI ${without}_VPCLMULQDQ" from_cargo trunk --version 0.21.14
  fi
  has_version wasm-bindgen 0.2.132 || from_cargo wasm-bindgen-cli --version 0.2.132 --bin wasm-bindgen
}

need_chromium() {
  if ! has chromedriver || ! { has chromium || has google-chrome || has "Google Chrome"; }; then
    from_debian chromium chromium-driver fonts-noto-cjk
  fi
}

need_firefox() {
  # Firefox refuses to run as root in a home that belongs to someone else, as it does in a CI container.
  if ((EUID == 0)) && [[ ! -O $HOME ]]; then
    export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
    export HOME=$HEE_TOOLS/home
    mkdir -p "$HOME"
  fi
  has firefox-esr || has firefox || from_debian firefox-esr
  if ! has geckodriver; then
    if has micromamba; then from_conda drivers geckodriver; else from_cargo geckodriver; fi
  fi
}
