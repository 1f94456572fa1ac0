//! Having a test here also makes `cargo test --workspace` build the binary that the end-to-end tests run.

#[test]
fn it_gives_its_name_and_version() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_particle-3d")).arg("--version").output().unwrap();
    assert_eq!(output.stdout, concat!("particle-3d ", env!("CARGO_PKG_VERSION"), "\n").as_bytes());
}
