//! The ways to draw: discs alone, which is cheapest; sprites; and a material. The last two take plain discs as well.

use std::sync::OnceLock;
use wgpu::{BindGroupLayout, BindingType, BufferBindingType, Device, RenderPipeline, ShaderStages};

const PLAIN_SHADER: &str = include_str!("quads.wgsl");
const MATERIAL_SHADER: &str =
    concat!(include_str!("quads.wgsl"), include_str!("material.wgsl"), include_str!("shaded.wgsl"));

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub frame_layout: BindGroupLayout,
    pub sprite_layout: BindGroupLayout,
    pub material_layout: BindGroupLayout,
    format: wgpu::TextureFormat,
    /// Each is compiled when it is first needed.
    discs: OnceLock<RenderPipeline>,
    sprites: OnceLock<RenderPipeline>,
    materials: OnceLock<RenderPipeline>,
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
        let material =
            BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
        Self {
            frame_layout: layout(device, ShaderStages::VERTEX, &[buffer(BufferBindingType::Uniform), storage, storage]),
            sprite_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[texture, sampler]),
            material_layout: layout(device, ShaderStages::VERTEX_FRAGMENT, &[material, storage, sampler]),
            format,
            discs: OnceLock::new(),
            sprites: OnceLock::new(),
            materials: OnceLock::new(),
        }
    }

    pub fn discs(&self, device: &Device) -> &RenderPipeline {
        let layouts = [Some(&self.frame_layout)];
        self.discs.get_or_init(|| self.compile(device, PLAIN_SHADER, ["disc_vertex", "disc_fragment"], &layouts))
    }

    pub fn sprites(&self, device: &Device) -> &RenderPipeline {
        let layouts = [Some(&self.frame_layout), Some(&self.sprite_layout)];
        self.sprites.get_or_init(|| self.compile(device, PLAIN_SHADER, ["sprite_vertex", "sprite_fragment"], &layouts))
    }

    /// Its groups are the frame, the sprite, the map and the material.
    pub fn materials(&self, device: &Device) -> &RenderPipeline {
        let layouts = [&self.frame_layout, &self.sprite_layout, &self.sprite_layout, &self.material_layout].map(Some);
        let entries = ["shaded_vertex", "shaded_fragment"];
        self.materials.get_or_init(|| self.compile(device, MATERIAL_SHADER, entries, &layouts))
    }

    fn compile(
        &self,
        device: &Device,
        source: &str,
        entries: [&str; 2],
        groups: &[Option<&BindGroupLayout>],
    ) -> RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &shader,
                entry_point: Some(entries[0]),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &shader,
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
    use super::*;
    use particle_core::{MaterialParams, Quad, Shading};
    use wgpu::naga::{Module, front::wgsl, valid};

    fn validated(source: &str) -> Module {
        let module = wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty()).validate(&module).unwrap();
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
    }
}
