//! The files that a mesh may and may not name.

use crate::support::*;
use particle_mesh::{Reader, Unavailable};
use serde_json::json;

const REFUSED: [(&str, &str); 10] = [
    ("../", "outside its folder"),
    ("maps\\..\\..\\fx\\", "outside its folder"),
    ("/home/artist/", "an absolute path"),
    ("C:\\Users\\artist\\", "an absolute path"),
    ("./C:/", "an absolute path"),
    ("\\\\server\\share\\", "an absolute path"),
    ("//example.invalid/", "an absolute path"),
    ("https://example.invalid/", "a URL"),
    ("file:///", "a URL"),
    ("blob:", "a URL"),
];

#[test]
fn whatever_leads_out_of_the_meshs_folder_is_refused_and_never_asked_for() {
    let uses_library = format!("mtllib a.mtl\n{TRIANGLE}");
    for (start, cause) in REFUSED {
        let encoded: String = start.bytes().map(|byte| format!("%{byte:02x}")).collect();
        let mut cases = vec![
            ("fx/a.obj", format!("mtllib {start}b.mtl\n{TRIANGLE}"), String::new()),
            ("fx/a.obj", uses_library.clone(), format!("newmtl a\nmap_Kd -s 1 1 1 {start}b.png")),
            ("fx/a.obj", uses_library.clone(), format!("newmtl a\nmap_Bump -bm 1 {start}b.png")),
        ];
        for start in [start, &encoded] {
            let mut buffer = triangle();
            buffer["buffers"][0]["uri"] = json!(format!("{start}b.bin"));
            let image = textured(json!({"uri": format!("{start}b.png")}));
            cases.extend([buffer, image].map(|document| ("fx/a.gltf", document.to_string(), String::new())));
        }
        for (name, text, library) in cases {
            let files = [(name, text.as_bytes()), ("fx/a.mtl", library.as_bytes())];
            let (result, asked) = read_with(&mut Reader::default(), &files);
            let message = result.unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains("Path Mode: Copy"), "{start}: {message}");
            assert!(asked.iter().all(|path| path.starts_with("fx/a.")), "{asked:?}");
        }
    }
}

#[test]
fn a_buffer_or_a_library_must_be_named_as_one() {
    let mut document = triangle();
    document["buffers"][0]["uri"] = json!(".env");
    assert_refused(&[("a.gltf", document.to_string().as_bytes()), (".env", &[1; 36])], "not the name of a .bin file");
    assert_refused(&[("a.obj", format!("mtllib .env\n{TRIANGLE}").as_bytes())], "not the name of a .mtl file");
}

#[test]
fn a_files_text_cannot_command_a_terminal_or_flood_it() {
    let text = format!("mtllib /\x1b[2J{}.mtl\n{TRIANGLE}", "a".repeat(3000));
    assert_refused(&[("a.obj", text.as_bytes())], r#""/\u{1b}[2Jaaa"#);
}

#[test]
fn the_callers_refusal_is_passed_on_and_geometry_asks_for_no_picture() {
    let document = textured(json!({"uri": "a%20b.png"})).to_string();
    let fetch = async |path: &str, _: usize| match path {
        "a.gltf" => Ok(document.clone().into_bytes()),
        "lost.gltf" => Err(Unavailable::Missing),
        _ => Err(Unavailable::Refused("is a link".into())),
    };
    let error = |name| pollster::block_on(Reader::default().read(name, fetch)).unwrap_err();
    assert_eq!(error("a.gltf").to_string(), r#"needs "a b.png", which is a link"#);
    assert_eq!(["lost.gltf", "a.gltf", "../a.gltf"].map(|name| error(name).is_missing()), [true, false, false]);
    assert!(pollster::block_on(Reader::default().read_geometry("a.gltf", fetch)).is_ok());
}
