//! The three.js player's copies of the shared shaders. `UPDATE_GENERATED=1 cargo test -p particle-gpu` writes them.

use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::path::Path;

const FOLDER: &str = "web/runtime/src/three";
const COMMAND: &str = "UPDATE_GENERATED=1 cargo test -p particle-gpu";

/// WGSL has no prototypes, so the host's functions get bodies, which are cut from the GLSL.
const HOST: [(&str, &str); 3] = [
    ("sprite_at", "(uv: vec2f, cell: vec4f, level: u32, nearest: bool) -> vec4f { return vec4f(); }"),
    ("map_at", "(uv: vec2f, level: u32) -> f32 { return 0.0; }"),
    ("ramp_stop", "(index: u32) -> vec4f { return vec4f(); }"),
];

/// The declarations alone: three.js writes the version and the precision, and the player has the `main`.
fn translate(source: &str) -> String {
    let source = format!("{source}\n@fragment fn main() {{}}");
    let module = naga::front::wgsl::parse_str(&source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(&source)));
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
    let (_, declarations) = text.split_once("precision highp int;").unwrap();
    declarations.split_once("void main()").unwrap().0.trim().to_owned()
}

fn assert_current(name: &str, glsl: &str) {
    let file = format!("{FOLDER}/{name}.glsl");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&file);
    let wanted = format!("// Generated from {name}.wgsl by `{COMMAND}`.\n\n{glsl}\n");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == wanted, "{file} is stale; run {COMMAND}");
}

#[test]
fn the_glsl_of_the_material_function_is_current() {
    let host = HOST.map(|(name, rest)| format!("fn {name}{rest}\n")).concat();
    let mut text = translate(&(host + include_str!("../src/material.wgsl")));
    for (name, _) in HOST {
        let start = text.find(&format!(" {name}(")).unwrap();
        let body = start + text[start..].find(" {\n").unwrap();
        let end = body + text[body..].find('}').unwrap();
        text.replace_range(body..=end, ";");
    }
    assert_current("material", &text);
}

#[test]
fn the_glsl_of_the_lighting_is_current() {
    assert_current("lighting", &translate(include_str!("../src/lighting.wgsl")));
}
