//! The shared shaders, compiled for a game's attachments.

use super::Target;
use crate::pipelines::{MESH_VERTEX, layout};
use particle_core::Faces;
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

pub(super) struct Pipelines {
    pub frame_layout: BindGroupLayout,
    pub depth_layout: BindGroupLayout,
    /// In the order of `KINDS`.
    compiled: Vec<RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &Device, target: Target) -> Self {
        let texture = |filterable| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniforms = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let frame =
            [uniforms, texture(false), texture(true), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)];
        let mut pipelines = Self {
            frame_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &frame),
            depth_layout: layout(device, ShaderStages::FRAGMENT, &[texture(false)]),
            compiled: Vec::new(),
        };
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("particles"), source });
        pipelines.compiled = KINDS.iter().map(|&kind| pipelines.compile(device, &module, target, kind)).collect();
        pipelines
    }

    pub fn for_quads(&self, has_materials: bool) -> &RenderPipeline {
        self.get(if has_materials { Kind::ShadedQuads } else { Kind::PlainQuads })
    }

    pub fn for_meshes(&self, faces: Faces) -> &RenderPipeline {
        self.get(match faces {
            Faces::Back => Kind::BlendedMeshes(Face::Front),
            Faces::Front => Kind::BlendedMeshes(Face::Back),
            _ => Kind::OpaqueMeshes,
        })
    }

    fn get(&self, kind: Kind) -> &RenderPipeline {
        &self.compiled[KINDS.iter().position(|&other| other == kind).unwrap_or_default()]
    }

    fn compile(&self, device: &Device, module: &ShaderModule, target: Target, kind: Kind) -> RenderPipeline {
        let is_opaque = kind == Kind::OpaqueMeshes;
        let is_mesh = !matches!(kind, Kind::PlainQuads | Kind::ShadedQuads);
        let switches = [("MATERIALS", kind != Kind::PlainQuads), ("MESH", is_mesh), ("LINEAR", target.is_linear)];
        let constants = &switches.map(|(name, is_on)| (name, f64::from(is_on)));
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        // An opaque draw writes the depth buffer, so it must not also have it bound.
        let groups = [Some(&self.frame_layout), Some(&self.depth_layout)];
        let bind_group_layouts = &groups[..if is_opaque { 1 } else { 2 }];
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let blend = (!is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let cull_mode = if let Kind::BlendedMeshes(face) = kind { Some(face) } else { None };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("particles"),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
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
            depth_stencil: depth_state(target, is_opaque, is_mesh),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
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
