//! A game's depth buffer as a collider, with no trip through the CPU.

use super::runner::submit;
use super::{Kernels, shaders};
use crate::Error;
use crate::camera::Camera;
use crate::pipelines::{UNIFORM, bind, layout, storage, texture};
use glam::Mat4;
use particle_core::{DepthImage, SurfaceError, WorldCollider};
use std::sync::{Arc, Weak};
use wgpu::{BindGroupLayout, BindingResource, Buffer, BufferUsages, ComputePipeline, Device, TextureView};

/// The side of scene_depth.wgsl's workgroup.
const GROUP_SIDE: u32 = 8;

struct SceneDepth {
    image: Weak<DepthImage>,
    view: TextureView,
    /// The z and w of the projection's last two columns.
    terms: [f32; 4],
}

/// Those whose colliders are still held.
#[derive(Default)]
pub(super) struct SceneDepths(Vec<SceneDepth>);

impl SceneDepths {
    pub fn collider(&mut self, camera: &Camera, thickness: f32) -> Result<Option<WorldCollider>, SurfaceError> {
        let Some(view) = camera.scene_depth.clone() else { return Ok(None) };
        let size = [view.texture().width(), view.texture().height()].map(|side| side as usize);
        let image = Arc::new(DepthImage::on_device(size, bytemuck::cast(camera.projection), thickness)?);
        let [.., z, w] = camera.projection;
        self.0.retain(|depth| depth.image.strong_count() > 0);
        self.0.push(SceneDepth { image: Arc::downgrade(&image), view, terms: [z[2], z[3], w[2], w[3]] });
        let (_, rotation, position) = Mat4::from_cols_array_2d(&camera.view).inverse().to_scale_rotation_translation();
        Ok(Some(WorldCollider::depth_image(position.into(), rotation.into(), image)))
    }

    fn find(&self, image: &Arc<DepthImage>) -> Option<&SceneDepth> {
        self.0.iter().find(|depth| depth.image.as_ptr() == Arc::as_ptr(image))
    }

    pub fn holds(&self, image: &Arc<DepthImage>) -> bool {
        self.find(image).is_some()
    }

    /// Writes an image's distances from the sample `first` on.
    pub fn copy(
        &self,
        kernels: &Kernels,
        image: &Arc<DepthImage>,
        surfaces: &Buffer,
        first: usize,
    ) -> Result<(), Error> {
        let Some(SceneDepth { view, terms, .. }) = self.find(image) else { return Ok(()) };
        let settings = [terms.map(f32::to_bits), [first as u32; 4]];
        let uniform = kernels.buffer(size_of_val(&settings) as u64, BufferUsages::UNIFORM)?;
        kernels.queue.write_buffer(&uniform, 0, bytemuck::bytes_of(&settings));
        let (layout, pipeline) = kernels.program().depth_copier.get_or_init(|| compile(&kernels.device));
        let resources = [uniform.as_entire_binding(), BindingResource::TextureView(view), surfaces.as_entire_binding()];
        submit(kernels, |encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bind(&kernels.device, layout, &resources), &[]);
            let size = view.texture().size();
            pass.dispatch_workgroups(size.width.div_ceil(GROUP_SIDE), size.height.div_ceil(GROUP_SIDE), 1);
        });
        Ok(())
    }
}

fn compile(device: &Device) -> (BindGroupLayout, ComputePipeline) {
    let group = layout(device, wgpu::ShaderStages::COMPUTE, &[UNIFORM, texture(false), storage(false)]);
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&group)], ..Default::default() };
    let source = wgpu::ShaderSource::Wgsl(shaders::SCENE_DEPTH.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("scene depth"),
        layout: Some(&device.create_pipeline_layout(&layout)),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    (group, pipeline)
}
