//! Gives the shared library its own name, so that a program finds it by that and not by the path it was linked from.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libparticle.so"),
        Ok("macos") => println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libparticle.dylib"),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
