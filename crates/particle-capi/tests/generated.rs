//! The C header and the C# declarations. `UPDATE_GENERATED=1 cargo test -p particle-capi` writes them.

use std::path::{Path, PathBuf};

const COMMAND: &str = "UPDATE_GENERATED=1 cargo test -p particle-capi";

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn check(path: &str, wanted: &str) {
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(in_crate(path), wanted).unwrap();
    }
    assert!(std::fs::read_to_string(in_crate(path)).unwrap() == wanted, "{path} is stale; run {COMMAND}");
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(in_crate("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(in_crate("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    check("include/particle.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_c_sharp_is_current() {
    let mut sources: Vec<_> = ["src", "src/play"]
        .iter()
        .flat_map(|it| in_crate(it).read_dir().unwrap())
        .map(|entry| entry.unwrap().path())
        .collect();
    sources.retain(|path| path.is_file());
    sources.sort();
    let written = Path::new(env!("CARGO_TARGET_TMPDIR")).join("NativeMethods.g.cs");
    let builder = sources.into_iter().fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file);
    builder
        .csharp_dll_name("particle")
        .csharp_namespace("ParticleFx.Native")
        .csharp_class_accessibility("public")
        .csharp_generate_const_filter(|name| name.starts_with("PARTICLE_"))
        // Unity's compiler has neither.
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .generate_csharp_file(&written)
        .unwrap();
    check("../../integrations/csharp/src/NativeMethods.g.cs", &std::fs::read_to_string(written).unwrap());
}
