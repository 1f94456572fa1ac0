//! The ways to draw. Each shader and each pipeline is compiled when it is first needed.

use crate::lock;
use particle_core::mesh::Vertex;
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};
use wgpu::{BindGroupLayout, BindingType, BufferBindingType, Device, Face, RenderPipeline, ShaderModule, ShaderStages};

const PLAIN_SHADER: &str = include_str!("quads.wgsl");
const MATERIAL_SHADER: &str =
    concat!(include_str!("quads.wgsl"), include_str!("material.wgsl"), include_str!("shaded.wgsl"));
const SCENE_SHADER: &str = concat!(
    include_str!("quads.wgsl"),
    include_str!("material.wgsl"),
    include_str!("shaded.wgsl"),
    include_str!("lighting.wgsl"),
    include_str!("scene.wgsl"),
    include_str!("meshes.wgsl"),
);

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) const MESH_VERTEX: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4],
};

/// A way to draw. Every one for quads takes plain discs as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// The cheapest.
    Discs,
    /// Sprites that are shown whole, and whose sides are powers of two.
    WholeSprites,
    Sprites,
    Materials,
    /// Sprites that opaque meshes hide and soften.
    SceneSprites,
    /// The same for materials, which may also be lit.
    SceneMaterials,
    /// These two leave out the faces that are given.
    OpaqueMeshes(Option<Face>),
    BlendedMeshes(Option<Face>),
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    /// The frame, and the quads and their styles.
    pub frame_layout: BindGroupLayout,
    /// The same for quads or meshes, then the environment and the depth.
    pub scene_layout: BindGroupLayout,
    pub sprite_layout: BindGroupLayout,
    pub material_layout: BindGroupLayout,
    format: wgpu::TextureFormat,
    plain_shader: OnceLock<ShaderModule>,
    material_shader: OnceLock<ShaderModule>,
    scene_shader: OnceLock<ShaderModule>,
    compiled: Mutex<HashMap<Kind, RenderPipeline>>,
}

impl Pipelines {
    /// `format` is that of the targets.
    pub fn new(device: &Device, format: wgpu::TextureFormat) -> Self {
        let (uniform, storage, sprite) = (UNIFORM, storage(true), texture(true));
        let depth = sampled(wgpu::TextureSampleType::Depth);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let material =
            BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
        Self {
            frame_layout: layout(device, ShaderStages::VERTEX, &[uniform, storage, storage]),
            scene_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[uniform, storage, storage, uniform, depth]),
            sprite_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[sprite, sampler]),
            material_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[material, storage, sampler]),
            format,
            plain_shader: OnceLock::new(),
            material_shader: OnceLock::new(),
            scene_shader: OnceLock::new(),
            compiled: Mutex::default(),
        }
    }

    pub fn get(&self, device: &Device, kind: Kind) -> RenderPipeline {
        lock(&self.compiled).entry(kind).or_insert_with(|| self.compile(device, kind)).clone()
    }

    fn shader(&self, device: &Device, kind: Kind) -> &ShaderModule {
        let (shader, source) = match kind {
            Kind::Discs | Kind::WholeSprites | Kind::Sprites => (&self.plain_shader, PLAIN_SHADER),
            Kind::Materials => (&self.material_shader, MATERIAL_SHADER),
            _ => (&self.scene_shader, SCENE_SHADER),
        };
        let source = wgpu::ShaderSource::Wgsl(source.into());
        shader.get_or_init(|| device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }))
    }

    /// Its groups are the first few of: the frame or the scene, the sprite, the map and the material.
    fn layout(&self, device: &Device, kind: Kind) -> wgpu::PipelineLayout {
        let (first, count) = match kind {
            Kind::Discs => (&self.frame_layout, 1),
            Kind::WholeSprites | Kind::Sprites => (&self.frame_layout, 2),
            Kind::Materials => (&self.frame_layout, 4),
            Kind::SceneSprites => (&self.scene_layout, 2),
            _ => (&self.scene_layout, 4),
        };
        let groups = [first, &self.sprite_layout, &self.sprite_layout, &self.material_layout].map(Some);
        let bind_group_layouts = &groups[..count];
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
    }

    fn compile(&self, device: &Device, kind: Kind) -> RenderPipeline {
        let [vertex, fragment] = match kind {
            Kind::Discs => ["disc_vertex", "disc_fragment"],
            Kind::WholeSprites => ["whole_vertex", "whole_fragment"],
            Kind::Sprites => ["sprite_vertex", "sprite_fragment"],
            Kind::Materials => ["shaded_vertex", "shaded_fragment"],
            Kind::SceneSprites => ["scene_sprite_vertex", "scene_sprite_fragment"],
            Kind::SceneMaterials => ["scene_shaded_vertex", "scene_shaded_fragment"],
            Kind::OpaqueMeshes(_) => ["mesh_vertex", "opaque_mesh_fragment"],
            Kind::BlendedMeshes(_) => ["mesh_vertex", "blended_mesh_fragment"],
        };
        let (buffers, cull_mode) = match kind {
            Kind::OpaqueMeshes(culled) | Kind::BlendedMeshes(culled) => (&[Some(MESH_VERTEX)][..], culled),
            _ => (&[][..], None),
        };
        let is_opaque = matches!(kind, Kind::OpaqueMeshes(_));
        let blend = (!is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let module = self.shader(device, kind);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout(device, kind)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: is_opaque.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(crate) const UNIFORM: BindingType = buffer_binding(BufferBindingType::Uniform);

pub(crate) const fn storage(read_only: bool) -> BindingType {
    buffer_binding(BufferBindingType::Storage { read_only })
}

const fn buffer_binding(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

pub(crate) const fn texture(filterable: bool) -> BindingType {
    sampled(wgpu::TextureSampleType::Float { filterable })
}

const fn sampled(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub(crate) fn layout(device: &Device, visibility: ShaderStages, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// Binds each resource to the slot of its index.
pub(crate) fn bind(device: &Device, layout: &BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
    let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = resources.iter().cloned().zip(0..).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use particle_core::{MaterialParams, MeshInstance, Quad, Shading};
    use wgpu::naga::{Module, front::wgsl, valid};

    pub(crate) fn validated(source: &str) -> Module {
        let module = wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
        let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
        validator.validate(&module).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
        module
    }

    fn size_in(module: &Module, name: &str) -> usize {
        let ty = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap().1;
        ty.inner.size(module.to_ctx()) as usize
    }

    #[test]
    fn the_shaders_are_valid_with_no_optional_capability() {
        assert_eq!(size_in(&validated(PLAIN_SHADER), "Quad"), size_of::<Quad>());
        let module = validated(MATERIAL_SHADER);
        assert_eq!(size_in(&module, "Shading"), size_of::<Shading>());
        assert_eq!(size_in(&module, "Material"), size_of::<MaterialParams>());
        assert_eq!(size_in(&validated(SCENE_SHADER), "Instance"), size_of::<MeshInstance>());
    }
}
