use crate::support::*;
use particle_mesh::{Reader, limits};
use serde_json::{Value, json};

fn triangles(count: usize) -> String {
    TRIANGLE.to_owned() + &"f 1 2 3\n".repeat(count - 1)
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn an_obj_file_past_a_limit_says_which() {
    let pictures = numbered(17, |index| format!("newmtl {index}\nmap_Kd {index}.png\n"));
    let materials = |count| numbered(count, |index| format!("usemtl {index}\nf 1 2 3\n"));
    for (more, library, words) in [
        (triangles(100_000), "", "has 100001 triangles, over the limit of 100000"),
        (format!("f{}", " 1".repeat(1025)), "", "more corners on one face than the limit of 1024"),
        ("vt 0\n".repeat(limits::POINTS + 1), "", "more vertices than the limit"),
        (materials(4097), "", "more materials than the limit of 4096"),
        (String::new(), &numbered(4097, |index| format!("newmtl {index}\n")), "more materials than the limit"),
        ("mtllib a.mtl\n".repeat(limits::REFERENCES), "", "more references to other files than the limit"),
        (String::new(), &"bump a\n".repeat(limits::REFERENCES + 1), "more references to other files"),
        (materials(17), &pictures, "more textures than the limit of 16"),
        (numbered(16, |index| format!("mtllib {index}.mtl\n")), "", "more material libraries than the limit of 16"),
    ] {
        let text = format!("mtllib a.mtl\n{TRIANGLE}{more}");
        assert_refused(&[("a.obj", text.as_bytes()), ("a.mtl", library.as_bytes())], words);
    }
}

#[test]
fn a_small_gltf_file_cannot_ask_for_much() {
    let doubling = |levels: usize, document: &mut Value| {
        let parents = (1..=levels).map(|child| json!({"children": [child, child]}));
        document["nodes"] = parents.chain([json!({"mesh": 0})]).collect();
    };
    let mut document = triangle();
    doubling(64, &mut document);
    assert_gltf_refused(&document, "more nodes and primitives in its scene than the limit");

    // With no buffer, an accessor is all zeros.
    document["accessors"][0] = json!({"count": 3000, "type": "VEC3", "componentType": FLOAT});
    doubling(10, &mut document);
    assert_gltf_refused(&document, "has 1024000 triangles");
    document["accessors"][0]["count"] = json!(u64::MAX);
    assert_gltf_refused(&document, "triangles, over the limit");

    document["nodes"] = vec![json!({}); 250_000].into();
    assert_gltf_refused(&document, "more JSON items than the limit");
    document["nodes"] = "\x7f".repeat(limits::JSON_ITEMS).into();
    assert_gltf_refused(&document, "more JSON items than the limit");

    let mut document = triangle();
    document["buffers"] = vec![json!({"uri": "a.bin"}); 17].into();
    assert_refused(&[("a.gltf", document.to_string().as_bytes()), ("a.bin", b"")], "more buffer files than the limit");
}

#[test]
fn an_effects_meshes_share_their_triangles() {
    let mut reader = Reader::default();
    let mut read = |count| read_with(&mut reader, &[("a.obj", triangles(count).as_bytes())]).0;
    for _ in 0..4 {
        assert_eq!(read(100_000).unwrap().mesh.triangles().len(), 100_000);
    }
    assert!(read(1).unwrap_err().to_string().contains("past the limit of 400000 triangles in all"));
}

#[test]
fn and_their_bytes() {
    let mut reader = Reader::default();
    let mut document = triangle();
    document["buffers"].as_array_mut().unwrap().push(json!({"uri": "a.bin"}));
    let document = document.to_string();
    let buffer = vec![0; limits::BYTES / 2];
    let mut read = || read_with(&mut reader, &[("a.gltf", document.as_bytes()), ("a.bin", &buffer)]).0;
    assert!(read().is_ok());
    assert!(read().unwrap_err().to_string().starts_with(r#"needs "a.bin", which is past the limit of 64 MiB"#));
}
