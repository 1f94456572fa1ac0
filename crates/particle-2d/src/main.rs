//! Authors, simulates and previews 2D particle effects.

fn main() -> std::process::ExitCode {
    particle_cli::main_2d()
}
