# shellcheck shell=bash
# What the scripts and CI share. Source it. Installing and building print only to stderr, and never read stdin.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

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

# Prints the command that installs what the build and the tests need, on a system without apt-get.
name_packages() {
    if command -v dnf >/dev/null; then
        echo sudo dnf install gcc-c++ cmake ninja-build boost-devel fmt-devel zlib-devel libicu-devel json-devel \
            doctest-devel eigen3-devel sqlite-devel libedit-devel python3-pytest python3-pytest-timeout
    elif command -v pacman >/dev/null; then
        echo sudo pacman -S --needed gcc cmake ninja boost fmt zlib icu nlohmann-json doctest eigen sqlite libedit \
            python-pytest python-pytest-timeout
    elif command -v brew >/dev/null; then
        echo brew install cmake ninja boost fmt icu4c nlohmann-json doctest eigen
    else
        echo "a C++20 compiler, CMake 3.22, Ninja, Boost 1.81 with Program_options and URL, {fmt}, zlib, ICU," \
            "nlohmann/json, doctest, Eigen, SQLite and libedit; and for the tests, pytest with pytest-timeout"
    fi
}

install_build_packages() {
    if ! command -v apt-get >/dev/null; then
        [[ -e $root/build/build.ninja ]] || printf 'Outflank needs these packages:\n    %s\n' "$(name_packages)" >&2
        return 0
    fi
    # The default Boost of Debian 12 is too old. Later systems have nothing but the default.
    local boost=""
    if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then boost=1.81; fi
    install_packages g++ cmake ninja-build libfmt-dev zlib1g-dev libicu-dev nlohmann-json3-dev doctest-dev \
        libeigen3-dev libsqlite3-dev libedit-dev \
        "libboost$boost-dev" "libboost-program-options$boost-dev" "libboost-url$boost-dev"
}

install_test_packages() {
    if command -v apt-get >/dev/null; then install_packages python3-pytest python3-pytest-timeout; fi
}

# install_node_modules FOLDER: installs the tools of a folder of this checkout, unless they are newer than its lock file.
install_node_modules() {
    local folder=$root/$1
    if ! command -v npm >/dev/null; then
        echo "The JavaScript package needs Node 20.19 or later, with npm."
        return 1
    fi
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        npm --prefix "$folder" ci --no-audit --no-fund
} >&2 </dev/null

# download_sources RELEASE PACKAGE...: downloads source packages of Debian into this folder. An empty release means this
# system's. They come by a private list, so apt's own is untouched.
download_sources() {
    mkdir -p apt/partial
    apt-get indextargets --format "deb-src \$(REPO_URI) ${1:-\$(RELEASE)} main" 'Label: Debian' 'Identifier: Packages' |
        sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/apt" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source --download-only "${@:2}"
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

# check_notices FILE LIBRARY...: fails unless a package's file of notices has a text for each library.
check_notices() {
    local library
    for library in Boost '{fmt}' nlohmann/json ICU zlib "${@:2}"; do
        grep -A 8 -xF "$library" "$1" | tail -n +4 | grep '[a-z]' >/dev/null || {
            echo "$1 has no notice for $library" >&2
            return 1
        }
    done
}
