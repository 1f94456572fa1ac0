//! `particle-render`, `particle-gpu` and `particle-cli`.

use super::*;

implements!(Texture: Debug + Plain);
fn _levels(it: &Texture) -> impl ExactSizeIterator<Item = ([u32; 2], &[u8])> {
    Texture::levels(it)
}

const _: f32 = NEAR;

const _: f32 = VAST;

implements!(dyn particle_render::backend::Backend: Backend + Send + Sync);

implements!(Scene<'static>: Debug + Plain);
fn _scene(it: Scene<'static>) {
    let Scene { list, sprites, projection, size, region, background, .. } = it;
    is::<&DrawList>(list);
    is::<&Sprites>(sprites);
    is::<[[f32; 4]; 3]>(projection);
    is::<[u32; 2]>(size);
    is::<Region>(region);
    is::<[u8; 4]>(background);
}

implements!(Region: Copy + Eq + Plain + Value);
fn _region(it: Region) {
    let Region { left, top, width, height } = it;
    is::<u32>(left);
    is::<u32>(top);
    is::<u32>(width);
    is::<u32>(height);
}

implements!(dyn Backend: Send + Sync);

implements!(BakeOptions: Copy + Eq + Plain + Value);
fn _bake_options(it: BakeOptions) {
    let BakeOptions { frame_size, frames, columns, padding, premultiplied } = it;
    is::<[u32; 2]>(frame_size);
    is::<u32>(frames);
    is::<Option<u32>>(columns);
    is::<u32>(padding);
    is::<bool>(premultiplied);
}

implements!(Baked: Plain + Value);
fn _baked(it: Baked) {
    let Baked { image, columns, rows, cells, frame_ms, anchor, .. } = it;
    is::<Image>(image);
    is::<u32>(columns);
    is::<u32>(rows);
    is::<Vec<[u32; 4]>>(cells);
    is::<f64>(frame_ms);
    is::<[f32; 2]>(anchor);
}

implements!(Image: Eq + Plain + Value);
fn _image(it: Image) {
    let Image { width, height, rgba } = it;
    is::<u32>(width);
    is::<u32>(height);
    is::<Vec<u8>>(rgba);
}
const _: fn(&Image) -> Vec<u8> = Image::to_png;

implements!(RenderError: Debug + Display + From<std::io::Error> + Send + Sync + Unpin + std::error::Error);
fn _render_error(it: RenderError) {
    match it {
        RenderError::NoCells => {}
        RenderError::Io(field_0) => {
            is::<std::io::Error>(field_0);
        }
        RenderError::FrameSize(field_0) => {
            is::<u32>(field_0);
        }
        RenderError::SheetSize(field_0, field_1) => {
            is::<u64>(field_0);
            is::<u64>(field_1);
        }
        RenderError::Backend(field_0) => {
            is::<Box<dyn std::error::Error + Send + Sync>>(field_0);
        }
        _ => {}
    }
}

implements!(Frames: Copy + Eq + Plain + Value);
const _: fn(&System) -> Frames = Frames::of;
const _: fn(&Frames) -> u32 = Frames::count;
const _: fn(&Frames, u32) -> f64 = Frames::time_ms;

implements!(Angle: Copy + Default + Eq + Plain + Value);
fn _angle(it: Angle) {
    match it {
        Angle::Iso | Angle::Front | Angle::Side | Angle::Top => {}
    }
}
const _: () =
    assert!(Angle::Iso as u8 == 0 && Angle::Front as u8 == 1 && Angle::Side as u8 == 2 && Angle::Top as u8 == 3);

implements!(Options: Default + Plain + Value);
fn _options(it: Options) {
    let Options { size, background, seed, solo, guides, fit, angle, orbit } = it;
    is::<u32>(size);
    is::<Option<Color>>(background);
    is::<u64>(seed);
    is::<Option<usize>>(solo);
    is::<bool>(guides);
    is::<bool>(fit);
    is::<Angle>(angle);
    is::<bool>(orbit);
}

implements!(Preview: Debug + Plain);
const _: fn(&Preview, &mut dyn Backend, BakeOptions) -> Result<Baked, RenderError> = Preview::bake;
const _: fn(
    &Preview,
    &mut dyn Backend,
    &mut (dyn Write + Send),
    &(dyn Fn(u32, u32) + Sync),
) -> Result<(), RenderError> = Preview::write_gif;
const _: fn(
    &Preview,
    &mut dyn Backend,
    &mut (dyn Write + Send),
    &(dyn Fn(u32, u32) + Sync),
) -> Result<(), RenderError> = Preview::write_apng;
const _: fn(
    &Preview,
    &mut dyn Backend,
    &mut (dyn FnMut(u32, &[u8]) -> std::io::Result<()> + Send),
) -> Result<(), RenderError> = Preview::each_png;
const _: fn(&Effect, &Sprites, Options) -> Preview = Preview::new;
const _: fn(Preview, NonZero<usize>) -> Preview = Preview::with_threads;
const _: fn(&Preview, &mut dyn Backend, u32) -> Result<Image, RenderError> = Preview::still;
const _: fn(&Preview, &mut dyn Backend, f64) -> Result<Image, RenderError> = Preview::still_at;
const _: fn(&Preview) -> u32 = Preview::fullest_frame;
const _: fn(&Preview) -> View = Preview::view;
const _: fn(&Preview, &mut dyn Backend) -> Result<Image, RenderError> = Preview::sheet;

implements!(Software: Backend + Debug + Default + Plain);

implements!(SpriteProblem: Eq + Plain + Value);
fn _sprite_problem(it: SpriteProblem) {
    let SpriteProblem { name, missing, reason, .. } = it;
    is::<String>(name);
    is::<bool>(missing);
    is::<String>(reason);
}

implements!(Sprites: Clone + Debug + Plain);
const _: fn(&Effect, &Path) -> (Sprites, Vec<SpriteProblem>) = Sprites::load;
const _: fn(&Sprites, u32) -> Option<&Arc<Texture>> = Sprites::get;

const _: u32 = MAX_SIDE;

const _: u32 = MAX_SHEET_SIDE;

implements!(GpuError: Clone + Debug + Display + Plain + std::error::Error);
fn _gpu_error(it: GpuError) {
    match it {
        GpuError::NoAdapter => {}
        GpuError::Driver(field_0) => {
            is::<String>(field_0);
        }
        _ => {}
    }
}

implements!(Gpu: Backend + Debug + Send + Sync + Unpin);
const _: fn() -> Result<Gpu, GpuError> = Gpu::new;
const _: fn(&Gpu) -> &str = Gpu::adapter_name;

const _: fn(OpenGpu) -> fn() -> anyhow::Result<(Box<dyn Backend>, String)> = |it| it;

const _: fn() -> ExitCode = main_2d;

const _: fn(OpenGpu) -> ExitCode = main_3d;
