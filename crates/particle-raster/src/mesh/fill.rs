//! Shades the pixels of one instance's triangles.

use super::Draw;
use super::placement::{Placement, to_world};
use super::triangle::{Triangle, clip};
use crate::depth::{DepthBuffer, dither};
use crate::float_blend::{FloatBlend, blender_of};
use crate::lighting::{Body, Gain, Lighting, LitSurface};
use crate::material::{Fragments, MaterialShader};
use crate::pixmap::Pixmap;
use crate::simd::{Uv, Vec3x4, saturate};
use glam::{Mat3A, Mat4, Vec2, Vec3A, Vec4};
use particle_core::mesh::Vertex;
use particle_core::{MeshInstance, MeshPass, Shading};
use wide::f32x4;

/// The band that meshes are drawn into, and the memory that they are shaded in.
pub(crate) struct Target<'a> {
    pub pixmap: &'a mut Pixmap,
    pub depths: &'a mut DepthBuffer,
    pub fragments: &'a mut Fragments,
    pub surfaces: &'a mut Surfaces,
}

/// One for each queued fragment. It is empty until a mesh is drawn.
#[derive(Default)]
pub(crate) struct Surfaces(Vec<Surface>);

/// What four pixels need beside the material's own passes. Only the fields that their instance reads are set.
#[derive(Clone, Copy, Default)]
struct Surface {
    depth: f32x4,
    position: Vec3x4,
    /// Not yet a unit vector.
    normal: Vec3x4,
    /// The vertices' straight colour and opacity, unless those are all white.
    color: Option<[f32x4; 4]>,
}

/// One copy of a part of a mesh.
pub(super) struct Instance<'a> {
    draw: &'a Draw<'a>,
    shader: MaterialShader<'a>,
    lit: Option<LitSurface<'a>>,
    to_world: Mat4,
    normal_matrix: Mat3A,
    is_opaque: bool,
    opacity: f32,
    float: Option<FloatBlend>,
}

/// Up to four values at a triangle's first vertex, and their changes from there to its second and its third.
#[derive(Clone, Copy, Default)]
struct Varying([Vec4; 3]);

impl Varying {
    #[inline(always)]
    fn of<T: Copy>([a, b, c]: [T; 3], value: impl Fn(T) -> Vec4) -> Self {
        let first = value(a);
        Self([first, value(b) - first, value(c) - first])
    }

    #[inline(always)]
    fn at(&self, index: usize, [second, third]: [f32x4; 2]) -> f32x4 {
        second * self.0[1][index] + third * self.0[2][index] + self.0[0][index]
    }

    #[inline(always)]
    fn vector_at(&self, weights: [f32x4; 2]) -> Vec3x4 {
        Vec3x4 { x: self.at(0, weights), y: self.at(1, weights), z: self.at(2, weights) }
    }
}

/// What varies over a triangle. Each is `None` if nothing reads it.
struct Attributes {
    uv: Option<Varying>,
    normal: Option<Varying>,
    position: Option<Varying>,
    color: Option<Varying>,
}

impl<'a> Instance<'a> {
    /// `None` if all of it has eroded.
    #[inline]
    pub fn new(
        draw: &'a Draw<'a>,
        instance: &MeshInstance,
        shading: &'a Shading,
        lighting: &'a Lighting<'a>,
        float: Option<FloatBlend>,
    ) -> Option<Self> {
        let is_opaque = draw.batch.pass == MeshPass::Opaque;
        let [red, green, blue, alpha] = instance.color;
        let tint = [red, green, blue, if is_opaque { 255 } else { alpha }];
        let to_world = to_world(instance);
        let axes = Mat3A::from_mat4(to_world);
        let squares = Vec3A::from([axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3A::length_squared));
        // Times the shortest axis, which keeps normals near a length of 1 at any scale.
        let normal_matrix = axes * Mat3A::from_diagonal((squares.min_element().sqrt() / squares).into());
        let params = &draw.batch.material;
        let body = if is_opaque { Body::OpaqueMesh } else { Body::TranslucentMesh };
        let lit = || LitSurface::new(lighting, params, body, to_world.w_axis.truncate(), squares.element_sum().sqrt());
        Some(Self {
            draw,
            shader: MaterialShader::of_mesh(tint, shading, &draw.material)?,
            lit: params.needs_normal().then(lit),
            to_world,
            normal_matrix,
            is_opaque,
            opacity: f32::from(alpha) / 255.0,
            float,
        })
    }

    /// `triangles` are indices into its mesh's, and `size` is the picture's.
    pub fn fill(
        &self,
        target: &mut Target,
        placement: &Placement,
        triangles: impl Iterator<Item = usize>,
        size: [u32; 2],
    ) {
        target.surfaces.0.resize(Fragments::CAPACITY, Surface::default());
        let mesh = self.draw.mesh;
        let extent = Vec2::new(size[0] as f32, size[1] as f32);
        for index in triangles {
            let [a, b, c] = mesh.triangles()[index];
            let [a, b, c] = [&mesh.vertices()[a as usize], &mesh.vertices()[b as usize], &mesh.vertices()[c as usize]];
            let projected =
                [placement.project(a.position), placement.project(b.position), placement.project(c.position)];
            clip(
                projected,
                #[inline(always)]
                |corners| {
                    if let Some(triangle) = Triangle::new(corners, self.draw.batch.faces, extent) {
                        self.queue(target, &triangle, [a, b, c], Varying::of(projected, |corner| corner));
                    }
                },
            );
        }
        self.flush(target);
    }

    /// Queues the blocks in which a triangle is not hidden.
    #[inline(always)]
    fn queue(&self, target: &mut Target, triangle: &Triangle, vertices: [&Vertex; 3], projected: Varying) {
        let band = target.pixmap.region();
        // Many a small triangle turns out to be hidden, or to slip between the pixels.
        let mut attributes = None;
        for row in triangle.rows(band.top..band.bottom()) {
            let span = triangle.span(row);
            let weights_at = triangle.interpolator(row);
            let (first, columns) = target.pixmap.block_span(row, span.columns());
            for (block, column) in (first..).zip(columns) {
                let x = target.pixmap.centres(column);
                let [second, third] = weights_at(x);
                let depth = projected.at(3, [second, third]);
                let mut inside = span.contains(x) & target.depths.test(block, depth);
                if !inside.any() {
                    continue;
                }
                let attributes = attributes.get_or_insert_with(|| self.attributes(vertices, triangle.is_front));
                // Outside the triangle, these may not be finite.
                let weights = [saturate(second & inside), saturate(third & inside)];
                let surface = &mut target.surfaces.0[target.fragments.count()];
                surface.depth = depth & inside;
                let uv = attributes.interpolate(weights, surface);
                if self.is_opaque && (self.opacity < 1.0 || surface.color.is_some()) {
                    let opacity = surface.color.map_or(f32x4::ONE, |[.., alpha]| alpha) * self.opacity;
                    inside &= opacity.simd_gt(dither(x, row));
                }
                target.fragments.extend(block, std::iter::once((uv, inside)));
                if target.fragments.count() == Fragments::CAPACITY {
                    self.flush(target);
                }
            }
        }
    }

    #[inline(always)]
    fn attributes(&self, vertices: [&Vertex; 3], is_front: bool) -> Attributes {
        let side = if is_front { 1.0 } else { -1.0 };
        let uv = |vertex: &Vertex| Vec4::new(vertex.uv[0], vertex.uv[1], 0.0, 0.0);
        let normal = |vertex: &Vertex| {
            ((self.normal_matrix * Vec3A::from(vertex.normal)).normalize_or_zero() * side).extend(0.0)
        };
        let position = |vertex: &Vertex| self.to_world * Vec3A::from(vertex.position).extend(1.0);
        let color = |vertex: &Vertex| Vec4::from(vertex.color.map(f32::from)) / 255.0;
        Attributes {
            uv: self.draw.material.reads_uv().then(|| Varying::of(vertices, uv)),
            normal: self.lit.is_some().then(|| Varying::of(vertices, normal)),
            position: self
                .lit
                .as_ref()
                .is_some_and(LitSurface::needs_position)
                .then(|| Varying::of(vertices, position)),
            color: vertices.iter().any(|vertex| vertex.color != [255; 4]).then(|| Varying::of(vertices, color)),
        }
    }

    /// Shades the queue, and empties it.
    #[inline(never)]
    fn flush(&self, Target { pixmap, depths, fragments, surfaces }: &mut Target) {
        if fragments.count() == 0 {
            return;
        }
        self.shader.cover(fragments);
        let soft = self.draw.batch.soft;
        fragments.retain_indexed(|index, fragment| {
            let Surface { depth, ref color, .. } = surfaces.0[index];
            if self.is_opaque {
                // Only now is it known what the material cuts away, and the queue's own triangles may overlap.
                let shows = fragment.coverage.simd_ge(f32x4::splat(0.5)) & depths.test(fragment.target, depth);
                let nearest = &mut depths.blocks[fragment.target];
                *nearest = shows.select(depth, *nearest);
                fragment.coverage = shows & f32x4::ONE;
            } else if soft > 0.0 {
                fragment.coverage *= depths.fade(fragment.target, depth, soft);
            }
            if let &Some([red, green, blue, alpha]) = color {
                fragment.scale(Gain {
                    color: [red, green, blue],
                    opacity: if self.is_opaque { f32x4::ONE } else { alpha },
                });
            }
            fragment.coverage.simd_gt(f32x4::ZERO)
        });
        if let Some(lit) = &self.lit {
            fragments.each_indexed(|index, fragment| {
                let surface = &surfaces.0[index];
                fragment.scale(lit.gain(surface.position, surface.normal.normalize()));
            });
        }
        let blocks = pixmap.blocks_mut();
        let covers = self.shader.covers();
        let blend = blender_of(self.float);
        self.shader.tint(fragments, |block, color| blend(&mut blocks[block], color, covers));
    }
}

impl Attributes {
    /// Fills in a surface, and returns the UVs.
    #[inline(always)]
    fn interpolate(&self, weights: [f32x4; 2], surface: &mut Surface) -> Uv {
        if let Some(normal) = &self.normal {
            surface.normal = normal.vector_at(weights);
        }
        if let Some(position) = &self.position {
            surface.position = position.vector_at(weights);
        }
        surface.color = self.color.as_ref().map(|color| std::array::from_fn(|channel| color.at(channel, weights)));
        self.uv.as_ref().map_or_else(Uv::default, |uv| Uv { u: uv.at(0, weights), v: uv.at(1, weights) })
    }
}
