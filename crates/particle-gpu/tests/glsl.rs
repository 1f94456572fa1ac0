//! The three.js player's copy of the material function. `UPDATE_GENERATED=1 cargo test -p particle-gpu` writes it.

use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::path::Path;

const FILE: &str = "web/runtime/src/three/material.glsl";
const COMMAND: &str = "UPDATE_GENERATED=1 cargo test -p particle-gpu";

/// WGSL has no prototypes, so the host's functions get bodies, which are cut from the GLSL.
const HOST: [(&str, &str); 3] = [
    ("sprite_at", "(uv: vec2f, cell: vec4f, level: u32, nearest: bool) -> vec4f { return vec4f(); }"),
    ("map_at", "(uv: vec2f, level: u32) -> f32 { return 0.0; }"),
    ("ramp_stop", "(index: u32) -> vec4f { return vec4f(); }"),
];

fn translate(source: &str) -> String {
    let module = naga::front::wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::INCLUDE_UNUSED_ITEMS,
        ..Default::default()
    };
    let entry = glsl::PipelineOptions {
        shader_stage: naga::ShaderStage::Fragment,
        entry_point: "main".into(),
        multiview: None,
    };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &entry, Default::default()).unwrap().write().unwrap();
    text
}

/// The structs and functions alone: three.js writes the version and the precision, and the player has the `main`.
fn material_glsl() -> String {
    let host = HOST.map(|(name, rest)| format!("fn {name}{rest}\n")).concat();
    let whole = translate(&format!("{host}{}\n@fragment fn main() {{}}", include_str!("../src/material.wgsl")));
    let mut text = whole[whole.find("struct ").unwrap()..whole.find("void main()").unwrap()].to_owned();
    for (name, _) in HOST {
        let start = text.find(&format!(" {name}(")).unwrap();
        let body = start + text[start..].find(" {\n").unwrap();
        let end = body + text[body..].find('}').unwrap();
        text.replace_range(body..=end, ";");
    }
    format!("// Generated from material.wgsl by `{COMMAND}`.\n\n{}\n", text.trim_end())
}

#[test]
fn the_glsl_of_the_material_function_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(FILE);
    let wanted = material_glsl();
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == wanted, "{FILE} is stale; run {COMMAND}");
}
