# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2034  # used by the scripts that source this
build_dir=${LAMBENT_BUILD_DIR:-build}
jobs=${LAMBENT_JOBS:-$(nproc)}

# Installs those of the named Debian 12 packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian; assuming that you have the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")

    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# Builds the program and every test, with warnings as errors. The build folder keeps these settings.
build_with_tests() {
    install_packages chromium-headless-shell libembree-dev libgmock-dev libgtest-dev vulkan-validationlayers xclip xdotool xvfb
    scripts/build -DLAMBENT_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
    cmake --build "$build_dir" --parallel "$jobs"
}
