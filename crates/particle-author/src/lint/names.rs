//! `missing-sprite`, `missing-map`, `missing-mesh`, `missing-texture` and `duplicate-name`: names that lead nowhere,
//! or to two places.

use super::Finding;
use super::advice;
use super::analysis::Analysis;
use particle_core::Resolved;
use particle_core::model::Emitter;
use particle_render::{SpriteProblem, Sprites};

/// One way that an emitter uses a file.
struct Use {
    name: fn(&Emitter, Resolved) -> Option<&String>,
    code: &'static str,
    key: &'static str,
    /// What becomes of one emitter without it, and of several.
    result: [&'static str; 2],
    /// The flags of `set-material` that do without it.
    cure: Option<&'static str>,
}

const MESH: Use = Use {
    name: |emitter, resolved| emitter.particle.mesh.as_ref().filter(|_| resolved.is_mesh),
    code: "missing-mesh",
    key: "particle/mesh",
    result: ["is drawn as cubes", "are drawn as cubes"],
    cure: None,
};

const MESH_TEXTURE: Use = Use {
    // A sprite replaces the file's textures.
    name: |emitter, resolved| (MESH.name)(emitter, resolved).filter(|_| emitter.particle.sprite.is_none()),
    code: "missing-texture",
    result: ["lacks part of its mesh's look", "lack part of their mesh's look"],
    ..MESH
};

const PICTURES: [Use; 4] = [
    Use {
        name: |emitter, resolved| emitter.particle.sprite.as_ref().filter(|_| resolved.is_mesh),
        code: "missing-sprite",
        key: "particle/sprite",
        result: ["has no texture on its meshes", "have no texture on their meshes"],
        cure: None,
    },
    Use {
        name: |emitter, resolved| emitter.particle.sprite.as_ref().filter(|_| !resolved.is_mesh),
        code: "missing-sprite",
        key: "particle/sprite",
        result: ["is drawn as the default disc", "are drawn as the default disc"],
        cure: None,
    },
    Use {
        name: |emitter, _| emitter.particle.trail_sprite.as_ref().filter(|_| emitter.particle.trail_ms > Some(0.0)),
        code: "missing-sprite",
        key: "particle/trailSprite",
        result: ["has the default disc on its trail", "have the default disc on their trails"],
        cure: None,
    },
    Use {
        name: |emitter, _| emitter.material.erode_map.as_ref().filter(|_| emitter.material.erode_curve.is_some()),
        code: "missing-map",
        key: "material/erodeMap",
        result: ["erodes evenly, with no map", "erode evenly, with no map"],
        cure: Some("--erode-map noise"),
    },
];

pub fn check(analysis: &Analysis, pictures: &[SpriteProblem], sprites: &Sprites) -> Vec<Finding> {
    let emitters = &analysis.system.emitters;
    let mut findings = Vec::new();
    for problem in pictures {
        findings.extend(PICTURES.iter().filter_map(|usage| missing(analysis, problem, usage)));
    }
    for (problems, usage) in [(sprites.mesh_problems(), MESH), (sprites.mesh_warnings(), MESH_TEXTURE)] {
        findings.extend(problems.iter().filter_map(|problem| missing(analysis, problem, &usage)));
    }
    for (index, emitter) in emitters.iter().enumerate() {
        if emitters[..index].iter().any(|earlier| earlier.name == emitter.name) {
            let message = "is the name of two emitters, and links reach only the first; rename one";
            findings.push(analysis.warn("duplicate-name", index, "name", message));
        }
    }
    findings
}

fn missing(analysis: &Analysis, problem: &SpriteProblem, usage: &Use) -> Option<Finding> {
    let emitters = &analysis.system.emitters;
    let uses = |&index: &usize| (usage.name)(&emitters[index], analysis.resolved[index]) == Some(&problem.name);
    let users: Vec<_> = (0..emitters.len()).filter(uses).collect();
    let first = *users.first()?;
    let mut message = match users.len() - 1 {
        0 => format!("{}: {}", usage.result[0], problem.reason),
        more => format!("and {more} more {}: {}", usage.result[1], problem.reason),
    };
    let cure = usage.cure.map(|flags| {
        advice::for_each(emitters, &users, &vec![1.0; emitters.len()], |user| analysis.reshade(&emitters[user], flags))
    });
    message.extend(cure.as_ref().map(|cure| format!(". To do without it, try {cure}")));
    Some(analysis.warn(usage.code, first, usage.key, &message).cured_by(cure))
}
