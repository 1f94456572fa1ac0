//! The shared shaders, compiled for a game's attachments.

use super::Target;
use crate::compute::shaders;
use crate::pipelines::{MESH_VERTEX, UNIFORM, layout, storage, texture};
use particle_core::Faces;
use std::sync::OnceLock;
use wgpu::{BindGroupLayout, BindingType, CompareFunction, Device, Face, RenderPipeline, ShaderModule, ShaderStages};

const SHADER: &str = concat!(
    include_str!("../material.wgsl"),
    include_str!("../lighting.wgsl"),
    include_str!("../table.wgsl"),
    include_str!("../pixel.wgsl"),
    include_str!("game.wgsl"),
);

const MESH_PICTURE: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 4,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![4 => Float32],
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    PlainQuads,
    ShadedQuads,
    OpaqueMeshes,
    /// With the faces that are left out.
    BlendedMeshes(Face),
}

const KINDS: [Kind; 5] = [
    Kind::PlainQuads,
    Kind::ShadedQuads,
    Kind::OpaqueMeshes,
    Kind::BlendedMeshes(Face::Front),
    Kind::BlendedMeshes(Face::Back),
];

/// Where the quads and instances that a pipeline draws are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Set {
    Stored,
    Computed,
}

pub(super) struct Pipelines {
    pub frame_layout: BindGroupLayout,
    pub depth_layout: BindGroupLayout,
    device: Device,
    target: Target,
    module: ShaderModule,
    /// The module of the computed set's vertex stages, and the layout of the buffers that those read.
    computed: OnceLock<(ShaderModule, BindGroupLayout)>,
    /// For each set, in the order of `KINDS`.
    compiled: [[OnceLock<RenderPipeline>; KINDS.len()]; 2],
}

impl Pipelines {
    /// Compiles the stored set. The computed one takes far longer, so each of those waits until it is needed.
    pub fn new(device: &Device, target: Target) -> Self {
        let frame = [UNIFORM, texture(false), texture(true), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)];
        let pipelines = Self {
            frame_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &frame),
            depth_layout: layout(device, ShaderStages::FRAGMENT, &[texture(false)]),
            device: device.clone(),
            target,
            module: module(device, stored_shader()),
            computed: OnceLock::new(),
            compiled: Default::default(),
        };
        KINDS.into_iter().for_each(|kind| _ = pipelines.get(Set::Stored, kind));
        pipelines
    }

    pub fn storage_layout(&self) -> &BindGroupLayout {
        &self.computed().1
    }

    pub fn for_quads(&self, set: Set, has_materials: bool) -> &RenderPipeline {
        self.get(set, if has_materials { Kind::ShadedQuads } else { Kind::PlainQuads })
    }

    pub fn for_meshes(&self, set: Set, faces: Faces) -> &RenderPipeline {
        let kind = match faces {
            Faces::Back => Kind::BlendedMeshes(Face::Front),
            Faces::Front => Kind::BlendedMeshes(Face::Back),
            _ => Kind::OpaqueMeshes,
        };
        self.get(set, kind)
    }

    fn computed(&self) -> &(ShaderModule, BindGroupLayout) {
        let device = &self.device;
        self.computed.get_or_init(|| {
            (module(device, computed_shader()), layout(device, ShaderStages::VERTEX, &[storage(true); 7]))
        })
    }

    fn get(&self, set: Set, kind: Kind) -> &RenderPipeline {
        let index = KINDS.iter().position(|&other| other == kind).unwrap_or_default();
        self.compiled[set as usize][index].get_or_init(|| self.compile(set, kind))
    }

    fn compile(&self, set: Set, kind: Kind) -> RenderPipeline {
        let Self { device, module, target, .. } = self;
        let computed = (set == Set::Computed).then(|| self.computed());
        let is_opaque = kind == Kind::OpaqueMeshes;
        let is_mesh = !matches!(kind, Kind::PlainQuads | Kind::ShadedQuads);
        let switches = [("MATERIALS", kind != Kind::PlainQuads), ("MESH", is_mesh), ("LINEAR", target.is_linear)];
        let constants = &switches.map(|(name, is_on)| (name, f64::from(is_on)));
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        // An opaque draw writes the depth buffer, so it must not also have it bound.
        let depth_layout = (!is_opaque).then_some(&self.depth_layout);
        let bind_group_layouts = &[Some(&self.frame_layout), depth_layout, computed.map(|(_, layout)| layout)];
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let blend = (!is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let cull_mode = if let Kind::BlendedMeshes(face) = kind { Some(face) } else { None };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("particles"),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: computed.map_or(module, |(module, _)| module),
                entry_point: Some(if is_mesh { "mesh_main" } else { "quad_main" }),
                compilation_options: options.clone(),
                buffers: if is_mesh { &[Some(MESH_VERTEX), Some(MESH_PICTURE)] } else { &[] },
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(if is_opaque { "opaque_main" } else { "blended_main" }),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..target.color.into() })],
            }),
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: depth_state(*target, is_opaque, is_mesh),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn stored_shader() -> String {
    [SHADER, include_str!("stored.wgsl")].concat()
}

fn computed_shader() -> String {
    [SHADER, &shaders::vertices(), include_str!("computed.wgsl")].concat()
}

fn module(device: &Device, source: String) -> ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("particles"), source })
}

fn depth_state(target: Target, is_opaque: bool, is_mesh: bool) -> Option<wgpu::DepthStencilState> {
    let (compare, nearer) =
        if target.is_depth_reversed { (CompareFunction::GreaterEqual, 1) } else { (CompareFunction::LessEqual, -1) };
    // A ripple or a scorch mark is born exactly on the surface that its parent met.
    let bias = wgpu::DepthBiasState { constant: nearer, slope_scale: nearer as f32, clamp: 0.0 };
    Some(wgpu::DepthStencilState {
        format: target.depth?,
        depth_write_enabled: Some(is_opaque),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: if is_mesh { Default::default() } else { bias },
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shaders_are_valid_with_no_optional_capability() {
        for source in [super::stored_shader(), super::computed_shader(), super::shaders::kernels()] {
            crate::pipelines::tests::validated(&source);
        }
    }
}
