//! A scale along each axis. The simulator takes one factor, so a mirror becomes a half turn, and what is uneven is
//! applied to its results.

use crate::Pose;
use glam::{Affine3A, Mat3, Quat, Vec3};

/// The smallest ratio of an axis to the longest one, which keeps the stretch invertible.
const LEAST_RATIO: f32 = 1e-3;

/// Scales a pose of scale 1 along its own axes. Also returns the stretch that is left to do, if the scale is uneven.
pub(super) fn apply(mut pose: Pose, scale: Vec3, planar: bool) -> (Pose, Option<Affine3A>) {
    let mut signs = scale.signum();
    let mut lengths = scale.abs();
    if planar {
        // Depth is free in 2D, so a mirror can be a turn, which flips the sprites too.
        signs.z = signs.x * signs.y;
        lengths.z = lengths.x;
    }
    let rotation = Quat::from_array(pose.rotation);
    let handedness = signs.element_product();
    let turn = signs * handedness;
    if turn != Vec3::ONE {
        let axis = turn.max(Vec3::ZERO);
        pose.rotation = (rotation * Quat::from_xyzw(axis.x, axis.y, axis.z, 0.0)).to_array();
    }
    let longest = lengths.max_element();
    pose.scale = handedness * longest;
    if lengths.min_element() == longest {
        return (pose, None);
    }

    // The geometric mean sizes the particles, as it does when three.js scales the whole object.
    let mut ratios = (lengths / longest).max(Vec3::splat(LEAST_RATIO));
    if planar {
        ratios.z = (ratios.x * ratios.y).sqrt();
    }
    let mean = libm::cbrtf(ratios.element_product());
    pose.scale *= mean;
    let axes =
        if rotation.length_squared().is_normal() { Mat3::from_quat(rotation.normalize()) } else { Mat3::IDENTITY };
    let matrix = axes * Mat3::from_diagonal(ratios / mean) * axes.transpose();
    let position = Vec3::from(pose.position);
    (pose, Some(Affine3A::from_mat3_translation(matrix, position - matrix * position)))
}
