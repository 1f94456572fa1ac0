//! Authors, simulates and previews 3D particle effects.

mod mesa;

fn main() -> std::process::ExitCode {
    mesa::quieten();
    particle_cli::main_3d(|| {
        let gpu = particle_gpu::Gpu::new()?;
        let name = gpu.adapter_name().to_owned();
        Ok((Box::new(gpu), name))
    })
}
