# shellcheck shell=bash
# Sourced by the other scripts: finds the checkout, installs what is missing, and builds.
# macOS has bash 3.2, where `set -u` takes an empty array for an unset one, and BSD's tools.

root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
build=${ECMATH_BUILD_DIR:-$root/build}

note() { echo "$(basename "$0"): $*" >&2; }

on_macos() { [[ $OSTYPE == darwin* ]]; }

# A requirement is PACKAGE=EVIDENCE: a Debian package, and the programs, <headers>, /files or Python
# modules.py, separated by "|", of which any one shows that it is there, however it was installed.
# shellcheck disable=SC2034
tool_requirements=(
    "g++=${CXX:-c++}" meson=meson ninja-build=ninja pkg-config=pkg-config
    'libboost-dev=<boost/multiprecision/gmp.hpp>' 'libgmp-dev=<gmp.h>' 'libmpfr-dev=<mpfr.h>'
    'libntl-dev=<NTL/ZZ.h>' 'libssl-dev=<openssl/evp.h>'
    'nlohmann-json3-dev=<nlohmann/json.hpp>' 'libcli11-dev=<CLI/CLI.hpp>' 'libecm-dev=<ecm.h>'
)
# shellcheck disable=SC2034
test_requirements=('catch2=<catch2/catch.hpp>|<catch2/catch_all.hpp>' python3=python3)
# shellcheck disable=SC2034
benchmark_requirements=('libbenchmark-dev=<benchmark/benchmark.h>')

is_present() {
    local evidence choices compiler
    IFS='|' read -ra choices <<<"$1"
    read -ra compiler <<<"${CXX:-c++} ${CPPFLAGS:-} ${CXXFLAGS:-}"
    if on_macos && command -v brew >/dev/null; then
        compiler+=(-idirafter "$(brew --prefix)/include")
    fi
    for evidence in "${choices[@]}"; do
        case $evidence in
        '<'*)
            printf '#if !__has_include(%s)\n#error\n#endif\n' "$evidence" |
                "${compiler[@]}" -E -x c++ -
            ;;
        /*) [[ -e $evidence ]] ;;
        *.py) python3 -c "import ${evidence%.py}" ;;
        *) command -v "${evidence%% *}" ;;
        esac &>/dev/null && return
    done
    return 1
}

# Prints Homebrew's name for a Debian package. Fails if it has none that serves.
homebrew_formula() {
    case $1 in
    catch2 | cmake | git | meson | openssl | parallel | pari-seadata | shellcheck) echo "$1" ;;
    libboost-dev) echo boost ;;
    libbenchmark-dev) echo google-benchmark ;;
    libcli11-dev) echo cli11 ;;
    libecm-dev) echo gmp-ecm ;;
    libgmp-dev) echo gmp ;;
    libmpfr-dev) echo mpfr ;;
    libntl-dev) echo ntl ;;
    libpari-dev | pari-gp) echo pari ;;
    libsecp256k1-dev) echo secp256k1 ;;
    libsodium-dev) echo libsodium ;;
    libssl-dev) echo openssl ;;
    ninja-build) echo ninja ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    openmpi-bin) echo open-mpi ;;
    pkg-config) echo pkgconf ;;
    python3 | python3-dev | python3-venv) echo python ;;
    xz-utils) echo xz ;;
    *) return 1 ;;
    esac
}

install_with_homebrew() {
    local package formula formulae=() status=0
    for package in "$@"; do
        if formula=$(homebrew_formula "$package"); then
            formulae+=("$formula")
        elif [[ $package == g++ ]]; then
            note "please install Apple's compiler: xcode-select --install"
            status=1
        else
            note "Homebrew has nothing in place of Debian's $package"
            status=1
        fi
    done
    ((${#formulae[@]})) || return "$status"
    if ! command -v brew >/dev/null; then
        note "please install Homebrew, and then: brew install ${formulae[*]}"
        return 1
    fi
    note "installing with brew: ${formulae[*]}"
    brew install "${formulae[@]}" </dev/null >&2 && return "$status"
    note "could not install: ${formulae[*]}"
    return 1
}

install_with_apt() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq) how=apt-get
    ((EUID == 0)) || apt=(sudo "${apt[@]}") how='sudo apt-get'
    if ! command -v apt-get >/dev/null || ! command -v "${apt[0]}" >/dev/null; then
        note "please install these packages (Debian's names): $*"
        return 1
    fi
    note "installing with $how: $*"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update </dev/null >&2 || note "apt-get update failed; trying the lists at hand"
    "${apt[@]}" install -y --no-install-recommends "$@" </dev/null >&2 && return
    note "could not install: $*"
    return 1
}

# Installs the packages of those requirements that are not met. Fails if it cannot.
install_missing() {
    local requirement missing=()
    for requirement in "$@"; do
        is_present "${requirement#*=}" || missing+=("${requirement%%=*}")
    done
    ((${#missing[@]})) || return 0
    if on_macos; then install_with_homebrew "${missing[@]}"; else install_with_apt "${missing[@]}"; fi
}

# Installs Python packages for $python, which has an environment of its own in the build directory.
python=$build/venv/bin/python
install_python_packages() {
    install_missing python3-venv=ensurepip.py &&
        { [[ -x $python ]] || python3 -m venv "$build/venv"; } &&
        "$python" -m pip install --quiet --disable-pip-version-check "$@" >&2
}

# Installs what the Python package needs to be built.
install_for_bindings() {
    local include
    include=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))') &&
        install_missing "python3-dev=$include/Python.h" &&
        install_python_packages nanobind==3.1.0
}

# Configures the build directory with these -D options, in addition to those that it has.
configure() {
    if [[ -f $build/build.ninja ]]; then
        meson configure "$build" "$@"
    else
        meson setup "$build" "$root" --buildtype=release -Dtests=disabled -Dbenchmarks=disabled "$@"
    fi
}

# Compilers take up to three gigabytes each, so ninja's default of more jobs than cores is too many.
build_jobs() {
    local by_memory cores
    if on_macos; then
        by_memory=$(($(sysctl -n hw.memsize) / 3000000000))
    else
        by_memory=$(awk '/^MemAvailable/ { print int($2 / 3000000) }' /proc/meminfo 2>/dev/null)
    fi
    cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    by_memory=${by_memory:-$cores}
    echo $((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))
}

# Waits until no other script is building here, as when two stand in one pipeline. The lock lasts
# until the calling shell or subshell ends.
lock_build() {
    mkdir -p "$build"
    exec 9>"$build/.lock"
    # macOS has the system call, but no program for it.
    if command -v flock >/dev/null; then
        flock 9
    elif command -v perl >/dev/null; then
        perl -MFcntl=:flock -e 'flock STDOUT, LOCK_EX' >&9
    fi
}

# Runs one step of several. A failure is remembered, so that one run shows every problem.
failed_steps=()
step() {
    local started=$SECONDS title="${*:1:2}"
    note "$title"
    "$@" || failed_steps+=("$title")
    note "$title took $((SECONDS - started)) s"
}

report_steps() {
    local title
    ((${#failed_steps[@]})) || return 0
    for title in "${failed_steps[@]}"; do note "FAILED: $title"; done
    return 1
}
