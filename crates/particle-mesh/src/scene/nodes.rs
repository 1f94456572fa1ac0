//! Walks a glTF scene's nodes.

use super::document::{Document, damaged, get};
use crate::error::{Fault, at_most};
use crate::limits;
use glam::{DAffine3, DQuat, Mat4, Quat, Vec3};
use gltf::json::mesh::Primitive;
use gltf::json::{Index, Node};

/// Each use of a primitive in the file's scene, and what takes it into the scene's space.
pub fn placements(document: &Document) -> Result<Vec<(&Primitive, DAffine3)>, Fault> {
    if document.nodes.is_empty() {
        let primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
        return Ok(primitives.map(|primitive| (primitive, DAffine3::IDENTITY)).collect());
    }
    let mut placements = Vec::new();
    let mut stack: Vec<_> = roots(document)?.into_iter().rev().map(|root| (root, DAffine3::IDENTITY, 0)).collect();
    let mut uses = stack.len();
    while let Some((index, parent, depth)) = stack.pop() {
        if depth > document.nodes.len() {
            return Err(damaged(format!("/nodes/{index} is inside itself")));
        }
        let node = get(&document.nodes, index, "nodes")?;
        let transform = parent * local_transform(node);
        let mesh = node.mesh.map(|mesh| get(&document.meshes, mesh, "meshes")).transpose()?;
        let primitives = mesh.map_or(&[][..], |mesh| &mesh.primitives);
        uses += primitives.len() + children(node).len();
        at_most(uses, limits::NODES, "nodes and primitives in its scene", "join its objects")?;
        // A skinned mesh is in the scene's space already, in its rest pose.
        let placed = if node.skin.is_some() { DAffine3::IDENTITY } else { transform };
        placements.extend(primitives.iter().map(|primitive| (primitive, placed)));
        stack.extend(children(node).iter().rev().map(|&child| (child, transform, depth + 1)));
    }
    Ok(placements)
}

fn children(node: &Node) -> &[Index<Node>] {
    node.children.as_deref().unwrap_or_default()
}

/// With no scene, they are the nodes that have no parent.
fn roots(document: &Document) -> Result<Vec<Index<Node>>, Fault> {
    if !document.scenes.is_empty() {
        return Ok(get(&document.scenes, document.scene.unwrap_or(Index::new(0)), "scenes")?.nodes.clone());
    }
    let mut roots: Vec<_> = (0..document.nodes.len() as u32).map(|index| Some(Index::new(index))).collect();
    for child in document.nodes.iter().flat_map(children) {
        if let Some(root) = roots.get_mut(child.value()) {
            *root = None;
        }
    }
    Ok(roots.into_iter().flatten().collect())
}

fn local_transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(Mat4::from_cols_array(matrix).as_dmat4());
    }
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |rotation| Quat::from_array(rotation.0).as_dquat());
    DAffine3::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
        if rotation.length() > 0.0 { rotation.normalize() } else { DQuat::IDENTITY },
        node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
    )
}
