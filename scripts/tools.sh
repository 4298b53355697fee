# shellcheck shell=bash
# Installs, on first use, the tools that the tests, the checks and the benchmarks need.
#
#     source scripts/tools.sh
#     need dotnet mono nunit
#
# Each name is a `need_NAME` function below. Debian's packages need root or sudo. The rest go under $NAVI_TOOLS, which
# can be deleted at any time, and are put on the PATH.

NAVI_TOOLS=${NAVI_TOOLS:-$HOME/.cache/navi-tools}
navi_scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

fail() {
    echo "error: $*" >&2
    exit 1
}

have() { command -v "$1" >/dev/null; }

# Scripts that run side by side set NAVI_INSTALL_LOCK to a file, and then install in turn.
need() {
    local tool lock
    if [[ ${NAVI_INSTALL_LOCK:-} ]]; then
        exec {lock}>"$NAVI_INSTALL_LOCK"
        flock "$lock"
        NAVI_INSTALL_LOCK='' need "$@"
        flock --unlock "$lock"
        exec {lock}>&-
        return
    fi
    for tool in "$@"; do
        declare -F "need_$tool" >/dev/null || fail "scripts/tools.sh does not know the tool '$tool'"
        "need_$tool"
    done
}

# from_debian PACKAGE...
from_debian() {
    have apt-get || fail "install your system's equivalents of these Debian packages, then run this again: $*"
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        have sudo || fail "run this as root, then try again: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One broken source fails the update, though the others may still have the packages.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" \
        >/dev/null || fail "could not install these Debian packages: ${missing[*]}"
}

# from_pypi MODULE REQUIREMENT: into the virtual environment $NAVI_TOOLS/python.
from_pypi() {
    local venv=$NAVI_TOOLS/python
    if [[ ! -x $venv/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || from_debian python3 python3-venv
        python3 -m venv "$venv" || fail "could not make a Python environment in $venv"
    fi
    if ! "$venv/bin/python" -c "import $1" 2>/dev/null; then
        echo "Installing $2" >&2
        "$venv/bin/pip" install -q --disable-pip-version-check "$2" >&2 || fail "pip could not install $2"
    fi
    [[ :$PATH: == *:$venv/bin:* ]] || export PATH=$venv/bin:$PATH
}

# from_conda FOLDER PROGRAM SPEC...: from conda-forge into $NAVI_TOOLS/FOLDER, unless FOLDER/PROGRAM is there.
from_conda() {
    local prefix=$NAVI_TOOLS/$1 program=$2
    shift 2
    [[ -x $prefix/$program ]] && return 0
    echo "Installing $* into $prefix" >&2
    if have micromamba; then
        micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
    else
        need_rattler
        python "$navi_scripts/conda_install.py" "$prefix" "$@" >&2
    fi || fail "could not install $* from conda-forge"
}

need_cargo() {
    have cargo || fail "Rust 1.93 or later is needed. Install it with rustup, then run this again."
    have cc || from_debian gcc libc6-dev
}

need_cxx() { have c++ || from_debian g++; }
need_cmake() { { have cmake && have make; } || from_debian cmake make; }
need_pkgconfig() { have pkg-config || from_debian pkg-config; }
need_mono() { have mono || from_debian mono-devel; }
need_shellcheck() { have shellcheck || from_debian shellcheck; }
need_libclang() { from_debian libclang1-14 libclang-common-14-dev; }
need_recast() { from_debian g++ librecast-dev nlohmann-json3-dev; }
need_numpy() { from_pypi numpy numpy; }
need_rattler() { from_pypi rattler py-rattler; }
need_ruff() { from_pypi ruff ruff; }
need_mypy() { from_pypi mypy mypy; }

# Sets NUNIT_FRAMEWORK to the assembly that tests compile against.
need_nunit() {
    from_debian mono-devel nunit-console libnunit-framework2.6.3-cil
    NUNIT_FRAMEWORK=$(dpkg -L libnunit-framework2.6.3-cil | grep 'cli/.*dll$')
    export NUNIT_FRAMEWORK
}

# Puts `dotnet` on the PATH, and sets NETSTANDARD to the folder of netstandard2.1's reference assemblies.
need_dotnet() {
    from_conda dotnet lib/dotnet/dotnet dotnet-sdk=8
    export DOTNET_ROOT=$NAVI_TOOLS/dotnet/lib/dotnet
    export NETSTANDARD=$DOTNET_ROOT/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1
    export PATH=$DOTNET_ROOT:$PATH DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
}

# Roslyn, set to Unity's language version and class library. It needs `need dotnet` first.
csc() {
    dotnet "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -nostdlib -langversion:9 \
        -r:"$NETSTANDARD/netstandard.dll" "$@"
}

# Sets PHYSX to a folder with `libPhysX.a` and `include`. Nobody ships it built, but a crate has NVIDIA's sources.
need_physx() {
    export PHYSX=$NAVI_TOOLS/physx-5.1.3
    need cxx
    [[ -f $PHYSX/libPhysX.a ]] && return 0
    need cargo
    have make || from_debian make
    echo "Building PhysX in $PHYSX, once" >&2
    local work=$PHYSX/work sdk=vendor/physx-sys/physx/physx
    rm -rf "$PHYSX"
    mkdir -p "$work"
    (
        cd "$work" && cargo init -q --vcs none --lib && cargo add -q physx-sys@=0.11.5 && cargo vendor -q >/dev/null &&
            make -s -j "$(nproc)" -f "$navi_scripts/../tests/unity/PhysX/sdk.mk" SDK=$sdk &&
            mv $sdk/include libPhysX.a ..
    ) >&2 || fail "could not build PhysX in $work"
    rm -r "$work"
}

# Sets OLDEST_RUST to the folder with `cargo` and `rustc` of the oldest Rust that Navi supports.
need_oldest_rust() {
    from_conda rust-1.93 bin/cargo rust=1.93.1
    export OLDEST_RUST=$NAVI_TOOLS/rust-1.93/bin
}
