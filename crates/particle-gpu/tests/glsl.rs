//! The shared shaders in GLSL and in Godot's language, and the web's copy of the kernels' structs.
//! `UPDATE_GENERATED=1 cargo test -p particle-gpu` writes them.

use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::path::Path;

const COMMAND: &str = "UPDATE_GENERATED=1 cargo test -p particle-gpu";

const SOURCES: [&str; 4] = [
    include_str!("../src/material.wgsl"),
    include_str!("../src/lighting.wgsl"),
    include_str!("../src/table.wgsl"),
    include_str!("../src/pixel.wgsl"),
];

/// WGSL has no prototypes, so the host's functions get bodies, which are cut from the GLSL.
const HOST: [(&str, &str); 5] = [
    ("table_at", "(texel: vec2f) -> vec4f { return vec4f(); }"),
    ("atlas_at", "(position: vec2f) -> vec4f { return vec4f(); }"),
    ("has_materials", "() -> bool { return true; }"),
    ("has_normals", "() -> bool { return true; }"),
    ("is_mesh", "() -> bool { return true; }"),
];

/// What makes it GLSL ES 1.00 as well as 3.00. No loop has more than 8 turns.
const FOR_WEBGL_1: [(&str, &str); 6] = [
    ("while(true)", "for (int turn = 0; turn < 9; turn++)"),
    ("roundEven(", "floor(0.5 + "),
    ("mat4x4", "mat4"),
    ("uint", "int"),
    ("0u", "0"),
    ("1u", "1"),
];

/// Names that Godot's language keeps for itself.
const GODOT_KEYWORDS: [(&str, &str); 2] = [("instance", "copy"), ("source_color(", "shaded_color(")];

/// The declarations alone: a player writes the version, the precision and the `main`.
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

fn glsl() -> String {
    let host = HOST.map(|(name, rest)| format!("fn {name}{rest}\n")).concat();
    let mut text = translate(&(host + &SOURCES.concat()));
    for (name, _) in HOST {
        let start = text.find(&format!(" {name}(")).unwrap();
        let body = start + text[start..].find(" {\n").unwrap();
        let end = body + text[body..].find('}').unwrap();
        text.replace_range(body..=end, ";");
    }
    FOR_WEBGL_1.iter().fold(text, |text, (from, to)| text.replace(from, to))
}

/// Godot has no prototypes and no global variables, so each function that needs `surface` is passed it.
fn for_godot(glsl: &str) -> String {
    let mut takers: Vec<String> = Vec::new();
    let mut items = Vec::new();
    let is_prototype =
        |item: &str| HOST.iter().any(|(name, _)| item.contains(&format!(" {name}(")) && !item.contains('{'));
    for item in glsl.split("\n\n").map(str::trim).filter(|it| !is_prototype(it) && !it.starts_with("Surface surface")) {
        let mut item = takers.iter().fold(item.to_owned(), |item, taker| with_argument(&item, taker, "surface"));
        if item.contains("surface.") || item.contains("(surface") {
            let name = item.split([' ', '(']).nth(1).unwrap().to_owned();
            item = with_argument(&item, &name, "inout Surface surface");
            takers.push(name);
        }
        items.push(item);
    }
    GODOT_KEYWORDS.iter().fold(items.join("\n\n"), |text, (from, to)| text.replace(from, to))
}

/// Puts an argument first wherever a function is named.
fn with_argument(code: &str, function: &str, argument: &str) -> String {
    let code = code.replace(&format!(" {function}("), &format!(" {function}({argument}, "));
    code.replace(", )", ")")
}

fn check(file: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    let wanted = format!("// Generated from the WGSL of particle-gpu by `{COMMAND}`.\n\n{text}\n");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == wanted, "{file} is stale; run {COMMAND}");
}

#[test]
fn the_glsl_is_current() {
    check("web/runtime/src/gpu/shading.glsl", &glsl());
}

#[test]
fn the_webs_records_are_current() {
    check("web/runtime/src/compute/records.wgsl", particle_core::offload::declarations().trim_end());
}

#[test]
fn godots_copy_is_current() {
    check("integrations/godot/addons/particle_fx/shaders/shading.gdshaderinc", &for_godot(&glsl()));
}

#[test]
fn no_loop_of_the_shaders_can_outgrow_its_bound_in_glsl() {
    use particle_core::limits::{LIGHTS, RAMP_STOPS};
    assert_eq!(LIGHTS.max(RAMP_STOPS), 8);
}
