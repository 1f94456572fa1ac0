use crate::support::{TRIANGLE, areas, assert_normals_match_winding, assert_refused, each, obj, png, read, uv_of};
use particle_mesh::MeshFile;

fn with_material(library: &str, faces: &str) -> MeshFile {
    let text = format!("mtllib a.mtl\nusemtl paint\n{faces}");
    let library = format!("newmtl paint\n{library}");
    read(&[("a.obj", text.as_bytes()), ("a.mtl", library.as_bytes()), ("maps/old wood.png", &png(2, 2))])
}

fn polygon(points: &[[f32; 2]], order: impl Iterator<Item = usize>) -> String {
    let vertices: String = points.iter().map(|[x, y]| format!("v {x} {y} 0\n")).collect();
    let corners: String = order.map(|index| format!(" {}", index % points.len() + 1)).collect();
    format!("{vertices}f{corners}")
}

#[test]
fn every_spelling_of_a_triangle_is_the_same_mesh() {
    for text in [
        "\u{feff}v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3",
        "  v\t0 0 0 # the corner\nv 1e0 0 +0 1\nv 0 1. 0\nf -3 -2 -1 # a face\nv 9 9 9",
        "f 1/ 2// 3\nv 0 0 0\nv 1 0 0\nv 0 1 0",
        "# C:\\models\\\nv 0 0 \\\r\n0\nv 1 0 0\nv 0 1 0\nf 1 \\\n2 3\nl 1 2\nf 1 2\nf\ns off\ncurv 0 1",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1/1 2/2/2 3/3/3",
        "v 5e30 0 0\nv 7e30 0 0\nv 5e30 2e30 0\nf 1 2 3",
        "v 0 0 0\nv 1e-30 0 0\nv 0 1e-30 0\nv 0 0 50\nf 1 2 3\nf 4 4 4",
    ] {
        let positions = each(&obj(text), |vertex| vertex.position.map(|part| (part * 1e4).round() / 1e4));
        assert_eq!(positions, [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, 1.0, 0.0]], "{text:?}");
    }
    assert_eq!(read(&[("a.OBJ", &[b"o caf\xe9\n", TRIANGLE.as_bytes()].concat())]).mesh, obj(TRIANGLE));
}

#[test]
fn a_concave_face_is_covered_once_from_any_corner_and_either_side() {
    let dart = [[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [1.0, 1.0]];
    let comb =
        [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [2.0, 2.0], [1.5, 2.0], [1.5, 0.5], [0.5, 0.5], [0.5, 2.0], [0.0, 2.0]];
    let outside = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0], [0.0, 0.0]];
    let frame = [outside, [[0.5, 0.5], [0.5, 1.5], [1.5, 1.5], [1.5, 0.5], [0.5, 0.5]]].concat();
    for (points, area) in [(&dart[..], 1.0), (&comb, 2.5), (&frame, 3.0)] {
        for first in 0..points.len() {
            let order = first..first + points.len();
            for (text, side) in [(polygon(points, order.clone()), 1.0), (polygon(points, order.rev()), -1.0)] {
                let areas: Vec<_> = areas(&obj(&text)).iter().map(|area| area.z * side).collect();
                assert!(areas.iter().all(|&area| area > 0.0), "{text}");
                assert_eq!(areas.iter().sum::<f32>(), area, "{text}");
            }
        }
    }
}

#[test]
fn a_face_that_crosses_itself_is_still_read() {
    let points: Vec<_> = (0..1021).map(|step| (step as f32 * 3.0).sin_cos().into()).collect();
    assert!(obj(&polygon(&points, 0..points.len())).triangles().len() > 1000);
}

#[test]
fn with_no_normals_or_uvs_faces_are_flat_and_each_side_shows_the_texture() {
    let corners: String = (0..8).map(|bits| format!("v {} {} {}\n", bits & 1, bits >> 1 & 1, bits >> 2)).collect();
    let cube = obj(&format!("{corners}f 5 6 8 7\nf 6 2 4 8\nf 2 1 3 4\nf 1 5 7 3\nf 7 8 4 3\nf 1 2 6 5"));
    assert_normals_match_winding(&cube);
    assert_eq!(each(&cube, uv_of), [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].repeat(6));
}

#[test]
fn only_some_vertices_need_have_colours_uvs_and_normals() {
    let mesh = obj("v 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0 0 128 255\nvt 0.25\nvn 0 3 0\nf 1 2/1 3//1");
    assert_eq!(each(&mesh, |vertex| vertex.color), [[255, 0, 0, 255], [255; 4], [0, 128, 255, 255]]);
    assert_eq!(each(&mesh, uv_of), [[0.0, 0.0], [0.25, 0.0], [0.0, 1.0]]);
    assert_eq!(each(&mesh, |vertex| vertex.normal), [[0.0, 0.0, 1.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]]);
}

#[test]
fn a_material_gives_its_colour_and_opacity() {
    for (library, color) in [
        ("Kd 1 0.2158605 0\r\nd 0.2", [255, 128, 0, 51]),
        ("Kd 0.2158605\nKs 1\nillum x", [128, 128, 128, 255]),
        ("Kd spectral a.rfl\nd nan\nmap_Kd .", [255; 4]),
        ("Kd 0 0 0\nmap_Kd maps/old wood.png", [255; 4]),
    ] {
        let file = with_material(library, TRIANGLE);
        assert_eq!((file.mesh.vertices()[0].color, file.warnings), (color, vec![]), "{library}");
    }
}

#[test]
fn a_map_may_have_options_spaces_and_backslashes() {
    let faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/1 3/1";
    for (map, uv) in [
        ("maps\\\\old wood.png", [1.0, 1.0]),
        ("\"./maps/old wood.png\"  ", [1.0, 1.0]),
        ("-o 0.5 -1 0 -s 2 3 1 maps/old wood.png", [2.5, 2.0]),
        ("-clamp on -s 4 -mm 0 1 -imfchan l maps\\old wood.png", [4.0, 1.0]),
    ] {
        let file = with_material(&format!("map_Kd {map}"), faces);
        assert_eq!(file.pictures[0].as_ref().map(|picture| picture.size), Some([2, 2]), "{map}");
        assert_eq!(uv_of(&file.mesh.vertices()[0]), uv, "{map}");
    }
}

#[test]
fn a_pictures_alpha_counts_only_if_it_is_the_opacity_map() {
    for (more, is_opaque) in [("", true), ("map_d maps/old wood.png", false), ("map_d other.png", true)] {
        let file = with_material(&format!("map_Kd maps/old wood.png\n{more}"), TRIANGLE);
        assert_eq!(file.pictures[0].as_ref().unwrap().is_opaque, is_opaque, "{more}");
    }
}

#[test]
fn faces_are_gathered_into_a_part_for_each_picture() {
    let faces: String = ["a", "b", "c", "a", "None"].map(|name| format!("g {name}\nusemtl {name}\nf 1 2 3\n")).concat();
    let text = format!("mtllib one.mtl lib/two.mtl # both\n{TRIANGLE}{faces}");
    let file = read(&[
        ("fx/a.obj", text.as_bytes()),
        ("fx/one.mtl", b"newmtl a\nmap_Kd p.png\nnewmtl b\nKd 1 0 0"),
        ("fx/lib/two.mtl", b"newmtl c\nmap_Kd ../p.png"),
        ("fx/p.png", &png(1, 1)),
    ]);
    let parts: Vec<_> = file.mesh.parts().iter().map(|part| (part.triangles.len(), part.texture)).collect();
    assert_eq!((parts, file.warnings), (vec![(3, None), (3, Some(0))], vec![]));
}

#[test]
fn a_missing_library_material_or_texture_is_one_warning() {
    let text = format!("mtllib my lib.mtl\nusemtl paint\n{TRIANGLE}");
    let warnings = |more: &[(&str, &[u8])]| {
        let file = read(&[&[("a.obj", text.as_bytes())], more].concat());
        assert_eq!(file.mesh.triangles().len(), 1);
        assert_eq!(file.warnings.len(), 1);
        file.warnings.concat()
    };
    assert!(warnings(&[]).contains(r#"since "my lib.mtl" does not exist"#));
    assert!(warnings(&[("my lib.mtl", b"newmtl other")]).contains(r#"its material "paint""#));
    assert!(warnings(&[("my lib.mtl", b"newmtl paint\nmap_Kd a.png")]).contains(r#""a.png", which does not exist"#));
}

#[test]
fn what_is_no_mesh_says_why() {
    for (text, words) in [
        ("", "has no faces"),
        ("v 0 0 0\nv 1 1 1\nl 1 2", "has no faces"),
        ("v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3", "is degenerate"),
        ("v 0 0 0\nf 1 1 1 1 1", "is degenerate"),
        ("v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3 3", "not a finite number"),
        ("v 0 0 0\nv 1 0 0\nv 0 1e39 0\nf 1 2 3", "not a finite number"),
        ("v 0,5 0 0\nf 1 1 1", r#"the vertex "0,5 0 0" is not numbers"#),
        ("v 0 0\nf 1 1 1", "is not numbers"),
        ("v 0 0 0\nf 1 1 2", r#"corner "2" names no vertex"#),
        ("v 0 0 0\nf 0 1 1", "names no vertex"),
        ("v 0 0 0\nvt 0 0\nf 1/-9223372036854775808 1 1", "names no UV"),
        ("v 0 0 0\nvn 0 0 1\nf 1//-2 1 1", "names no normal"),
        ("version https://git-lfs.github.com/spec/v1\n", "run git lfs pull"),
    ] {
        assert_refused(&[("a.obj", text.as_bytes())], words);
    }
}
