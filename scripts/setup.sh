# shellcheck shell=bash
# What the scripts and CI share. Source it. Installing and building print only to stderr, and never read stdin.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=()
    for package in "$@"; do is_installed "$package" || missing+=("$package"); done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

install_build_packages() {
    if ! command -v apt-get >/dev/null; then
        [[ -e $root/build/build.ninja ]] ||
            echo "Outflank needs g++ 12 or later, CMake 3.22, Ninja, {fmt}, zlib, ICU, doctest, and Boost 1.81 or later" \
                "with Program_options, Eigen, libcsv, nlohmann/json, SQLite and libedit." \
                "Install any that are missing." >&2
        return 0
    fi
    # The default Boost of Debian 12 is too old. Later systems have nothing but the default.
    local boost=""
    if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then boost=1.81; fi
    install_packages g++ cmake ninja-build libfmt-dev zlib1g-dev libicu-dev nlohmann-json3-dev doctest-dev \
        libeigen3-dev libsqlite3-dev libedit-dev \
        "libboost$boost-dev" "libboost-program-options$boost-dev" "libboost-url$boost-dev"
}

# Installs the tools of bindings/javascript, unless they are newer than their lock file.
install_node_modules() {
    local folder=$root/bindings/javascript
    if ! command -v npm >/dev/null; then
        echo "The JavaScript package needs Node 20.19 or later, with npm."
        return 1
    fi
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        npm --prefix "$folder" ci --no-audit --no-fund
} >&2 </dev/null

# Downloads the named source packages of Debian into this folder. They come by a private list, so apt's own is untouched.
download_sources() {
    mkdir -p apt/partial
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Identifier: Packages' |
        sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/apt" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source --download-only "$@"
}

# build TARGET: brings it up to date in build/. A GUI may start several engines at once, hence the lock.
build() {
    mkdir -p "$root/build"
    (
        cd "$root" || exit
        if command -v flock >/dev/null; then flock 9; fi
        [[ -e build/build.ninja ]] || cmake --preset release || exit
        ninja -C build -n "$1" | grep -q 'no work to do' || cmake --build build --target "$1" --parallel "$cores"
    ) 9>"$root/build/.lock"
} >&2 </dev/null

# bench_nodes PROGRAM: the count that every build must agree on.
bench_nodes() {
    "$1" bench | awk '$1 == "total" { print $2 }'
}
