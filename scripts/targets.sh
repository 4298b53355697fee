# shellcheck shell=bash
# Builds the library for each platform on one Linux x64 machine. Source it from the project's root, after tools.sh.
#
#     build_linux    # and so on. Each installs its tools, and sets BUILT to the folder that has the libraries.
#
# The folder also has system-libraries.txt, the linker flags that the static library needs.

CROSS_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/cross
cross_rust=$NAVI_TOOLS/rust-cross
rust_tools=$cross_rust/lib/rustlib/x86_64-unknown-linux-gnu/bin

# 1.93.1 is the newest Rust for which conda-forge has Android's standard library.
need_cross_rust() {
    from_conda rust-cross bin/cargo rust=1.93.1 rust-src=1.93.1 rust-std-x86_64-apple-darwin \
        rust-std-aarch64-{apple-darwin,apple-ios,linux-android,unknown-linux-gnu}
    have cc || from_debian gcc libc6-dev
}

# Sets ZIG to the folder with zig, which links for old glibc and has the unwinder's source and macOS's symbol list.
need_zig() {
    from_pypi ziglang ziglang==0.17.1
    [[ -x $NAVI_TOOLS/python/bin/cargo-zigbuild ]] || "$NAVI_TOOLS/python/bin/pip" install -q cargo-zigbuild==0.24.1 >&2
    ZIG=$(echo "$NAVI_TOOLS"/python/lib/python3*/site-packages/ziglang)
}

need_llvm() {
    from_debian llvm-14
    [[ :$PATH: == *:/usr/lib/llvm-14/bin:* ]] || export PATH=$PATH:/usr/lib/llvm-14/bin
}

need_mingw() { have x86_64-w64-mingw32-gcc || from_debian gcc-mingw-w64-x86-64-win32; }
need_arm64() { from_debian gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user; }

# Debian 12's Valgrind cannot decode a form of `vmovq` that the AVX2 kernel has. Any Valgrind needs the loader's symbols.
need_valgrind() {
    from_debian libc6-dbg
    from_conda valgrind bin/valgrind valgrind=3.27.1
    export PATH=$NAVI_TOOLS/valgrind/bin:$PATH
}

# Sets EMSCRIPTEN_PREFIX to the folder whose bin has emcc and node.
need_emscripten() {
    from_conda emscripten bin/emcc emscripten=4.0.9
    export EMSCRIPTEN_PREFIX=$NAVI_TOOLS/emscripten
}

# Wine 8 lacks the system DLL that Rust takes random numbers from, so the tests supply that one function.
need_wine() {
    have wine || from_debian wine wine64
    need mingw
    export WINEPREFIX=$NAVI_TOOLS/wine WINEPATH=$NAVI_TOOLS/wine-dlls WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    [[ -f $WINEPATH/bcryptprimitives.dll ]] && return
    mkdir -p "$WINEPATH"
    x86_64-w64-mingw32-gcc -shared -xc - -o "$WINEPATH/bcryptprimitives.dll" -ladvapi32 <<'C'
char SystemFunction036(void *bytes, long count);
int ProcessPrng(void *bytes, long long count) { return SystemFunction036(bytes, (long)count); }
C
}

# cross_cargo ARGUMENT...: the cross toolchain's cargo, with this machine's paths kept out of what it builds.
# Building the standard library needs RUSTC_BOOTSTRAP. It is always set, because changing it rebuilds every macro.
cross_cargo() {
    need cross_rust
    local flags=("--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$NAVI_TOOLS=tools"
        "--remap-path-prefix=$PWD=navi" "--remap-path-prefix=$CROSS_TARGET_DIR=target" ${EXTRA_RUSTFLAG:+"$EXTRA_RUSTFLAG"})
    PATH=$cross_rust/bin:$PATH CARGO_TARGET_DIR=$CROSS_TARGET_DIR RUSTC_BOOTSTRAP=1 \
        CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") "${CARGO_PROGRAM:-cargo}" "$@"
}

# build_library TARGET CRATE_TYPES [CARGO_ARGUMENT...] -- [RUSTC_ARGUMENT...]
build_library() {
    local target=$1 types=$2 profile=${PROFILE:-dist}
    shift 2
    BUILT=$CROSS_TARGET_DIR/${target%.2.17}/${profile/dev/debug}
    need cross_rust
    # A standard library that is not installed is built too.
    [[ -d $cross_rust/lib/rustlib/${target%.2.17} || $* == *-Zbuild-std* ]] || set -- -Zbuild-std=std,panic_unwind "$@"
    cross_cargo rustc --quiet --locked --lib --profile "$profile" --target "$target" --crate-type "$types" "$@" \
        --print "native-static-libs=$BUILT/system-libraries.txt"
}

build_linux() {
    need zig
    CARGO_PROGRAM=cargo-zigbuild build_library x86_64-unknown-linux-gnu.2.17 cdylib,staticlib -- \
        -Clink-arg=-Wl,-soname,libnavi.so
}

build_windows() {
    need mingw
    build_library x86_64-pc-windows-gnu cdylib,staticlib -- -Clink-arg=-Wl,--no-insert-timestamp
}

# Debian has no MinGW for ARM, but zig has. The unwinder is linked in, as Windows has none.
build_windows_arm64() {
    need zig
    # Without a list of its own, zig's linker exports parts of the runtime too.
    mkdir -p "$CROSS_TARGET_DIR"
    export_list >"$CROSS_TARGET_DIR/navi.def"
    EXTRA_RUSTFLAG=-Ctarget-feature=+crt-static CARGO_PROGRAM=cargo-zigbuild \
        build_library aarch64-pc-windows-gnullvm cdylib -- -Clink-arg="$CROSS_TARGET_DIR/navi.def"
}

# Rust leaves bitcode in a static library, which tools from an older LLVM fail to read.
strip_bitcode() { "$rust_tools/llvm-objcopy" --strip-debug --remove-section=__LLVM,__{bitcode,cmdline} "$1" "$2"; }

build_macos() {
    need zig llvm
    local sdk=$NAVI_TOOLS/macos-sdk name parts=()
    if [[ ! -f $sdk/usr/lib/libiconv.tbd ]]; then
        mkdir -p "$sdk/usr/lib"
        # Rust names all four, but Navi uses only what libSystem has.
        for name in System c m iconv; do
            sed 's/arm64e\.x1/arm64/g' "$ZIG/lib/libc/darwin/libSystem.tbd" >"$sdk/usr/lib/lib$name.tbd"
        done
    fi
    for name in aarch64 x86_64; do
        SDKROOT=$sdk MACOSX_DEPLOYMENT_TARGET=11.0 build_library "$name-apple-darwin" cdylib,staticlib -- \
            -Clinker=rust-lld -Clink-args="-adhoc_codesign -install_name @rpath/libnavi.dylib"
        strip_bitcode "$BUILT/libnavi.a" "$BUILT/stripped.a"
        parts+=("$BUILT")
    done
    BUILT=$CROSS_TARGET_DIR/macos
    mkdir -p "$BUILT"
    cp "${parts[0]}/system-libraries.txt" "$BUILT"
    llvm-lipo -create "${parts[@]/%//libnavi.dylib}" -output "$BUILT/libnavi.dylib"
    llvm-lipo -create "${parts[@]/%//stripped.a}" -output "$BUILT/libnavi.a"
}

build_ios() {
    IPHONEOS_DEPLOYMENT_TARGET=12.0 build_library aarch64-apple-ios staticlib --
    install -D -m 644 -t "$CROSS_TARGET_DIR/ios" "$BUILT/system-libraries.txt"
    strip_bitcode "$BUILT/libnavi.a" "$CROSS_TARGET_DIR/ios/libnavi.a"
    BUILT=$CROSS_TARGET_DIR/ios
}

build_ios_simulator() {
    need llvm
    local target parts=()
    for target in aarch64-apple-ios-sim x86_64-apple-ios; do
        IPHONEOS_DEPLOYMENT_TARGET=12.0 build_library "$target" staticlib --
        strip_bitcode "$BUILT/libnavi.a" "$BUILT/stripped.a"
        parts+=("$BUILT/stripped.a")
    done
    BUILT=$CROSS_TARGET_DIR/ios-simulator
    mkdir -p "$BUILT"
    llvm-lipo -create "${parts[@]}" -output "$BUILT/libnavi-simulator.a"
}

# android_libraries FOLDER LINKER_EMULATION COMPILER_FLAG...
# In place of the NDK: LLVM's unwinder, and empty libraries that only give the system's names to the linker.
android_libraries() {
    need zig cross_rust
    local folder=$1 name silent
    [[ -f $folder/libunwind.a ]] && return
    mkdir -p "$folder"
    for name in c m dl log; do
        "$rust_tools/rust-lld" -flavor gnu -m "$2" -shared -soname "lib$name.so" /dev/null -o "$folder/lib$name.so"
    done
    # Android has no `stderr` symbol before API 23, so the unwinder must not print.
    printf '#include <stdio.h>\n#define fprintf(...) 0\n#define fflush(file) 0\n' >"$folder/silent.h"
    for name in {libunwind,Unwind-EHABI}.cpp UnwindLevel1{,-gcc-ext}.c UnwindRegisters{Save,Restore}.S; do
        [[ $name == *.S ]] && silent=() || silent=(-include "$folder/silent.h" -Wno-unused-value)
        "$ZIG/zig" cc "${silent[@]}" "${@:3}" -c -O2 -g0 -fPIC -DNDEBUG -fno-exceptions -fno-rtti \
            -funwind-tables -fno-stack-protector -D__errno_location=__errno -D_LIBUNWIND_IS_NATIVE_ONLY \
            -D_LIBUNWIND_HIDE_SYMBOLS -ffile-prefix-map="$ZIG"=zig -I"$ZIG/lib/libunwind/include" \
            "$ZIG/lib/libunwind/src/$name" -o "$folder/$name.o"
    done
    "$rust_tools/llvm-ar" rcs "$folder/libunwind.a" "$folder"/*.o
}

# build_for_android TARGET LINKER_EMULATION COMPILER_FLAG...
build_for_android() {
    android_libraries "$NAVI_TOOLS/$1" "${@:2}"
    build_library "$1" cdylib,staticlib -- -Clinker=rust-lld -L"$NAVI_TOOLS/$1" \
        -Clink-args="-z max-page-size=16384 -z common-page-size=16384 -soname libnavi.so --no-as-needed -lc -lm -ldl"
}

build_android() { build_for_android aarch64-linux-android aarch64linux -target aarch64-linux-musl -ffixed-x18; }
build_android_armv7() { build_for_android armv7-linux-androideabi armelf_linux_eabi -target arm-linux-musleabi -mcpu=cortex_a9; }
build_android_x64() { build_for_android x86_64-linux-android elf_x86_64 -target x86_64-linux-musl; }

# Not shipped: it lets the tests run the code that Android, iOS and Apple silicon get, and the build without threads.
build_linux_arm64() { build_library aarch64-unknown-linux-gnu staticlib --no-default-features --; }

# Unity links it with an Emscripten of its own, and with whichever kind of exceptions the game has chosen. To suit them all
# it uses no exceptions, and nothing newer than WebAssembly 1.0.
build_webgl() {
    EXTRA_RUSTFLAG=-Ctarget-cpu=mvp CARGO_PROFILE_DIST_PANIC=abort \
        build_library wasm32-unknown-emscripten staticlib --no-default-features -Zbuild-std=std,panic_abort --
}

navi_version() { sed -n '0,/^version = /s/^version = "\(.*\)"/\1/p' Cargo.toml; }
declared_functions() { grep -oP '^\w[^(]*\b\Knavi_\w+' include/navi.h; }
export_list() { echo EXPORTS && declared_functions; }
