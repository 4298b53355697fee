//! With the `bindings` feature, generates the C header and the C# declarations from `src/ffi` into `OUT_DIR`.
//!
//! `tests/bindings.rs` compares them with the committed copies, and `scripts/refresh` updates those. Other builds leave
//! the feature off, since the generators are slow to compile.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "bindings")]
    bindings::generate().expect("src/ffi can be turned into bindings");
}

#[cfg(feature = "bindings")]
mod bindings {
    use std::error::Error;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    const FFI: &str = "src/ffi";
    const LIMITS: &str = "src/base/limits.rs";

    pub fn generate() -> Result<(), Box<dyn Error>> {
        println!("cargo::rerun-if-changed={FFI}");
        println!("cargo::rerun-if-changed={LIMITS}");
        let out = PathBuf::from(env::var("OUT_DIR")?);
        write_header(&out.join("navi.h"))?;
        write_csharp(&out.join("NativeMethods.cs"))
    }

    fn write_header(path: &Path) -> Result<(), Box<dyn Error>> {
        let config = cbindgen::Config::from_file(Path::new(FFI).join("cbindgen.toml"))?;
        let sources = cbindgen::Builder::new().with_src(Path::new(FFI).join("mod.rs")).with_src(LIMITS);
        sources.with_config(config).generate()?.write_to_file(path);
        Ok(())
    }

    fn write_csharp(path: &Path) -> Result<(), Box<dyn Error>> {
        let mut sources = fs::read_dir(FFI)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        sources.retain(|source| source.extension().is_some_and(|extension| extension == "rs"));
        sources.sort();
        sources
            .iter()
            .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
            .csharp_namespace("NaviPathfinding.Native")
            .csharp_dll_name("navi")
            // A console build that names a library which is not there fails to link, with no clear message.
            .csharp_dll_name_if("!UNITY_EDITOR && (UNITY_IOS || UNITY_WEBGL || NAVI_STATIC_LIBRARY)", "__Internal")
            .csharp_generate_const_filter(|name| name.starts_with("NAVI_"))
            .generate_csharp_file(path)
    }
}
