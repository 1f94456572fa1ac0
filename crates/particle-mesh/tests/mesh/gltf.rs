use crate::support::*;
use glam::Vec3;
use serde_json::{Value, json};

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];

fn changed(mut document: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    document.pointer_mut(parent).unwrap()[key] = value;
    document
}

#[test]
fn lists_strips_and_fans_are_wound_alike() {
    for (mode, indices) in [(4, &[0_u8, 1, 2, 2, 1, 3, 0][..]), (5, &[0, 1, 2, 3]), (6, &[0, 1, 3, 2])] {
        let mut square = document(&SQUARE);
        let indices = add(&mut square, BYTE, indices.as_chunks::<1>().0);
        *primitive(&mut square) = json!({"attributes": {"POSITION": 0}, "indices": indices, "mode": mode});
        assert_eq!(areas(&gltf(&square).mesh), [Vec3::Z * 2.0; 2], "mode {mode}");
    }
}

#[test]
fn nodes_place_each_use_of_a_mesh() {
    let nodes = json!([
        {"children": [1, 2], "rotation": [0, 0, 2, 2], "translation": [1e9, 0, 0]},
        {"mesh": 0},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]},
    ]);
    let mut document = changed(triangle(), "/nodes", nodes);
    for scenes in [json!([{"nodes": [0]}]), json!([])] {
        document["scenes"] = scenes;
        let places = each(&gltf(&document).mesh, |vertex| [0, 1].map(|axis| (vertex.position[axis] * 4.0).round()));
        assert_eq!(places, [[1.0, -4.0], [1.0, -2.0], [-1.0, -4.0], [1.0, 2.0], [1.0, 4.0], [-1.0, 2.0]]);
    }
}

#[test]
fn normals_and_winding_survive_any_scale() {
    let mut slope = document(&[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    primitive(&mut slope)["attributes"]["NORMAL"] = json!(add(&mut slope, FLOAT, &[[0.577_f32; 3]; 3]));
    for scale in [[1.0, 2.0, 5.0], [-1.0, 2.0, 5.0], [-1.0, -1.0, -1.0], [1e-30, 1e-30, 1e-30], [1.0, 1.0, 0.0]] {
        let mesh = gltf(&changed(slope.clone(), "/nodes/0/scale", json!(scale))).mesh;
        assert_normals_match_winding(&mesh);
        assert_eq!(mesh.vertices()[0].normal[0].signum(), f32::signum(scale[0]), "{scale:?}");
    }
}

#[test]
fn the_base_colour_and_the_vertices_multiply_in_linear_light() {
    let mut document = textured(json!({"uri": data_uri(&png(1, 1))}));
    let colors = add(&mut document, BYTE, &[[255_u8, 255, 0, 255], [0, 110, 255, 102], [255; 4]]);
    primitive(&mut document)["attributes"]["COLOR_0"] = json!(colors);
    document["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 0.5, 0.2158605, 0.5]);
    for (mode, [first, second]) in [("OPAQUE", [255, 255]), ("BLEND", [128, 51]), ("MASK", [255, 0])] {
        let file = gltf(&changed(document.clone(), "/materials/0/alphaMode", json!(mode)));
        assert_eq!(each(&file.mesh, |vertex| vertex.color)[..2], [[255, 188, 0, first], [0, 128, 128, second]]);
        assert_eq!(file.pictures[0].as_ref().unwrap().is_opaque, mode == "OPAQUE");
    }
}

#[test]
fn a_texture_chooses_its_uvs_whose_v_is_flipped() {
    let mut document = textured(json!({"uri": data_uri(&png(1, 1))}));
    for (set, uv) in [[0.0_f32, 0.0], [0.5, 0.25]].into_iter().enumerate() {
        primitive(&mut document)["attributes"][format!("TEXCOORD_{set}")] = json!(add(&mut document, FLOAT, &[uv; 3]));
    }
    let transform = json!({"KHR_texture_transform": {"texCoord": 1, "offset": [1, 0], "scale": [2, 2]}});
    for (info, uv) in [
        (json!({"index": 0}), [0.0, 1.0]),
        (json!({"index": 0, "texCoord": 1}), [0.5, 0.75]),
        (json!({"index": 0, "extensions": transform}), [2.0, 0.5]),
    ] {
        let document = changed(document.clone(), "/materials/0/pbrMetallicRoughness/baseColorTexture", info);
        assert_eq!(uv_of(&gltf(&document).mesh.vertices()[0]), uv);
    }
}

#[test]
fn sparse_interleaved_and_quantized_positions_are_read() {
    let mut sparse = triangle();
    let indices = add_view(&mut sparse, &[1_u16, 2]);
    let values = add_view(&mut sparse, &[1.0_f32, 0.0, 0.0, 0.0, 1.0, 0.0]);
    sparse["accessors"][0] = json!({"count": 3, "type": "VEC3", "componentType": FLOAT, "sparse": {
        "count": 2, "indices": {"bufferView": indices, "componentType": 5123}, "values": {"bufferView": values},
    }});
    let mut quantized = changed(triangle(), "/extensionsRequired", json!(["KHR_mesh_quantization"]));
    let view = add_view(&mut quantized, &[[7_i16, -5, -5, 0], [7, 5, -5, 0], [7, -5, 5, 0]]);
    quantized["bufferViews"][view]["byteStride"] = json!(8);
    quantized["accessors"][0] =
        json!({"bufferView": view, "byteOffset": 2, "count": 3, "type": "VEC3", "componentType": 5122});
    assert_eq!(gltf(&sparse), gltf(&triangle()));
    assert_eq!(gltf(&quantized), gltf(&triangle()));
}

#[test]
fn what_is_not_drawn_is_not_checked() {
    let mut document = changed(triangle(), "/animations", json!([{"channels": [{"target": {"path": "pointer"}}]}]));
    document["extensionsUsed"] = json!(["KHR_draco_mesh_compression"]);
    document["extensionsRequired"] = json!(["KHR_materials_unlit", "KHR_lights_punctual"]);
    primitive(&mut document)["attributes"]["_HEAT"] = json!(99);
    let text = format!("\u{feff} {document}");
    assert_eq!(read(&[("a.glb", text.as_bytes())]), gltf(&triangle()));
}

#[test]
fn compression_and_other_formats_name_the_setting_to_change() {
    for (extension, cure) in [
        ("KHR_draco_mesh_compression", "with Compression off"),
        ("EXT_meshopt_compression", "Meshopt Compression off"),
        ("EXT_mesh_gpu_instancing", "GPU Instances off"),
        ("ACME_voxels", r#"uses "ACME_voxels", which is not supported"#),
    ] {
        assert_gltf_refused(&changed(triangle(), "/extensionsRequired", json!([extension])), cure);
    }
    for extension in ["EXT_texture_webp", "KHR_texture_basisu"] {
        let mut document = textured(json!({"uri": data_uri(b"RIFF....WEBP")}));
        document["extensionsRequired"] = json!([extension]);
        for texture in [json!({"extensions": {extension: {"source": 0}}}), json!({"source": 0})] {
            document["textures"][0] = texture;
            let file = gltf(&document);
            assert_eq!(file.pictures, [None]);
            assert!(file.warnings.concat().contains("Images: Automatic or JPEG"), "{:?}", file.warnings);
        }
    }
}

#[test]
fn a_damaged_document_says_where() {
    for (pointer, value, words) in [
        ("/accessors/0/count", json!(4_000_000_000_u64), "/accessors/0 claims 4000000000 elements"),
        ("/accessors/0/count", json!(u64::MAX), "/accessors/0 claims"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "/accessors/0 claims"),
        ("/accessors/0/count", json!(0), "has no faces"),
        ("/accessors/0/type", json!("MAT4"), "/accessors/0 is of the wrong type"),
        ("/accessors/0/type", json!("VEC2"), "wrong type"),
        ("/accessors/0/componentType", json!(1), "wrong type"),
        ("/bufferViews/0/byteLength", json!(37), "/bufferViews/0 runs past the end"),
        ("/bufferViews/0/byteStride", json!(u32::MAX), "/accessors/0 claims"),
        ("/bufferViews/0/buffer", json!(1), "/buffers/1 does not exist"),
        ("/buffers/0/uri", json!("data:;base64,!"), "not base64"),
        ("/buffers/0/uri", json!("lost.bin"), r#"needs "lost.bin", which does not exist"#),
        ("/buffers/0/uri", Value::Null, "runs past the end"),
        ("/meshes/0/primitives/0/material", json!(0), "/materials/0 does not exist"),
        ("/meshes/0/primitives/0/mode", json!(1), "has no faces"),
        ("/nodes/0/children", json!([0]), "/nodes/0 is inside itself"),
        ("/nodes/0/scale", json!([0, 0, 1]), "is degenerate"),
        ("/nodes", json!([{"mesh": 0, "scale": [3e38, 1, 1], "translation": [3e38, 0, 0]}]), "not a finite number"),
        ("/scene", json!(3), "/scenes/3 does not exist"),
        ("/nodes", json!("x".repeat(5000)), "invalid type"),
    ] {
        assert_gltf_refused(&changed(triangle(), pointer, value), words);
    }
    let mut wild = triangle();
    primitive(&mut wild)["indices"] = json!(add(&mut wild, BYTE, &[[0_u8], [1], [3]]));
    assert_gltf_refused(&wild, "a face whose vertex does not exist");
    for bytes in [&b""[..], b"[]", b"glTF", b"glTF\x02\0\0\0\0\0\0\0", b"glTF\x01\0\0\0\x0c\0\0\0"] {
        assert_refused(&[("a.glb", bytes)], "is not a whole glTF 2 file");
    }
}
