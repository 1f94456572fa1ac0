//! The two ways to draw: discs alone, which is cheapest, and sprites with any discs among them.

use std::sync::OnceLock;
use wgpu::{BindGroupLayout, BindingType, BufferBindingType, Device, RenderPipeline, ShaderStages};

const SHADER: &str = include_str!("quads.wgsl");

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub frame_layout: BindGroupLayout,
    pub sprite_layout: BindGroupLayout,
    shader: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    /// Each is compiled when it is first needed.
    discs: OnceLock<RenderPipeline>,
    sprites: OnceLock<RenderPipeline>,
}

impl Pipelines {
    /// `format` is that of the targets.
    pub fn new(device: &Device, format: wgpu::TextureFormat) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let storage = buffer(BufferBindingType::Storage { read_only: true });
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        Self {
            frame_layout: layout(device, ShaderStages::VERTEX, &[buffer(BufferBindingType::Uniform), storage, storage]),
            sprite_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[texture, sampler]),
            shader: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            format,
            discs: OnceLock::new(),
            sprites: OnceLock::new(),
        }
    }

    pub fn discs(&self, device: &Device) -> &RenderPipeline {
        self.discs.get_or_init(|| self.compile(device, ["disc_vertex", "disc_fragment"], &[Some(&self.frame_layout)]))
    }

    pub fn sprites(&self, device: &Device) -> &RenderPipeline {
        let layouts = [Some(&self.frame_layout), Some(&self.sprite_layout)];
        self.sprites.get_or_init(|| self.compile(device, ["sprite_vertex", "sprite_fragment"], &layouts))
    }

    fn compile(&self, device: &Device, entries: [&str; 2], groups: &[Option<&BindGroupLayout>]) -> RenderPipeline {
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(entries[0]),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(entries[1]),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn layout(device: &Device, visibility: ShaderStages, types: &[BindingType]) -> BindGroupLayout {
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
mod tests {
    use wgpu::naga::{front::wgsl, valid};

    #[test]
    fn the_shader_is_valid_with_no_optional_capability() {
        let module = wgsl::parse_str(super::SHADER).unwrap_or_else(|e| panic!("{}", e.emit_to_string(super::SHADER)));
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty()).validate(&module).unwrap();
        let quad = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Quad")).unwrap().1;
        assert_eq!(quad.inner.size(module.to_ctx()) as usize, size_of::<particle_core::Quad>());
    }
}
