//! From the bytes of a mesh's files to a frame, and to particles that are born from the mesh. Run it as `system` is
//! run, with `fuzz/seeds/mesh`, `crates/particle-mesh/tests/blender` and `fuzz/mesh.dict`.
//!
//! An input is up to three files with [`DIVIDER`] between them: the mesh, what it calls `a.mtl` or `a.bin`, and what it
//! calls `a.png`.

#![no_main]

use particle_core::mesh::Mesh;
use particle_core::model::MeshShape;
use particle_core::{Effect, PlayOptions, Simulator};
use particle_render::{Options, Preview, Software, Sprites};

const DIVIDER: &[u8] = b"\n--8<--\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mesh, rest) = divided(bytes);
    let (side_file, picture) = divided(rest);
    let name = if mesh.starts_with(b"glTF") || mesh.starts_with(b"{") { "a.glb" } else { "a.obj" };
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [(name, mesh), ("a.mtl", side_file), ("a.bin", side_file), ("a.png", picture)] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }

    // The length picks the look and the part to be born from, so that the whole input stays files.
    let blend = ["alpha", "additive"][bytes.len() % 2];
    let look = format!(
        r#""extent": {{"radius": 1, "size": [1, 1, 1]}}, "particle": {{"mesh": "{name}", "spin3d": 500,
        "blend": "{blend}", "sizeCurve": {{"interp": "constant", "from": 12, "to": 12}}}}"#
    );
    let drawn = effect(2, &look);
    let (sprites, _) = Sprites::load(&drawn, folder.path());
    if !sprites.mesh_problems().is_empty() {
        return;
    }
    let mesh = sprites.mesh(drawn.meshes().len() as u32 - 1).mesh();
    check(mesh);
    let preview = Preview::new(&drawn, &sprites, Options { size: 24, ..Options::default() });
    preview.with_threads(1.try_into().unwrap()).still_at(&mut Software::default(), 100.0).unwrap();

    let Some(shape) = MeshShape::copy_of(mesh) else { return };
    let part = ["surface", "volume", "vertices"][bytes.len() % 3];
    let source = format!(
        r#""outward": true, "extent": {{"radius": 9, "size": [1, 1, 1], "mesh": "{shape}", "meshFrom": "{part}"}}"#
    );
    let mut simulator = Simulator::new(&effect(16, &source), PlayOptions::default());
    simulator.seek(100.0);
    assert_eq!(simulator.live_count(), 16);
    for particle in simulator.particles() {
        // Its corner is 9 × √3 from the centre, and a particle has gone 1 unit.
        assert!(particle.position.iter().all(|part| (part - 50.0).abs() < 17.0), "{particle:?}");
    }
});

fn divided(bytes: &[u8]) -> (&[u8], &[u8]) {
    let at = bytes.windows(DIVIDER.len()).position(|window| window == DIVIDER);
    at.map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + DIVIDER.len()..]))
}

/// One burst from an emitter that has these keys as well.
fn effect(count: u32, keys: &str) -> Effect {
    let system = format!(
        r#"{{"dimensions": 3, "field": {{"width": 100, "height": 100, "depth": 100}}, "durationMs": 500, "fps": 30,
        "loop": false, "emitters": [{{"name": "a", "shape": "sphere", "position": [50, 50, 50], "lifetimeMs": 400,
        "emission": {{"mode": "burst", "count": {count}, "atMs": 0}}, "speed": 10, "direction": [0, 1, 0], {keys}}}]}}"#
    );
    Effect::from_json(&system).unwrap()
}

fn check(mesh: &Mesh) {
    for vertex in mesh.vertices() {
        let length: f32 = vertex.normal.iter().map(|part| part * part).sum();
        let is_within = vertex.position.iter().all(|part| part.abs() <= 1.0);
        assert!(
            is_within && (length - 1.0).abs() < 1e-3 && vertex.uv.iter().all(|part| part.is_finite()),
            "{vertex:?}"
        );
    }
}
