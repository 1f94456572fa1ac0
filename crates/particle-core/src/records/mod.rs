//! What the compute kernels are told. They are in `particle-gpu/src/compute/wgsl`.
//!
//! A `Slice` or a `u32` that refers to something gives its first word: in *tables* if it never changes, and otherwise in
//! the *lists* that are sent with a job. 0 refers to nothing. Times are in µs and wrap, and angles are in turns. A time
//! that is a `u64` has 32 bits of fraction.

mod layout;

pub(crate) use layout::{Value, push};

use crate::transform::Transform;
use glam::Vec3;
use layout::records;

records! {
    /// The invocations in a workgroup that takes a particle each.
    const GROUP = 128;
    /// The parents whose children one invocation counts.
    const CHUNK = 64;
    /// The items that one workgroup sorts.
    const TILE = 4096;
    /// The steps of a curve's table.
    const STEPS = 1024;
    /// A share of births is in these parts, and a stream's births are numbered up to it.
    const MILLION = 1_000_000;
    /// Marks what is dead, in place of a word that is read back.
    const DEAD = u32::MAX;

    /// The levels of a kernel. Each adds to the last, and a lower one compiles and runs sooner.
    const PLAIN = 0;
    const FIELDS = 1;
    const SOLIDS = 2;
    const OBSTACLES = 3;

    const PLANE = 0;
    const SPHERE = 1;
    const BOX = 2;
    const OUTSIDE = 3;
    /// This and those after it have an [`Obstacle`].
    const TURNED_BOX = 4;
    const TURNED_OUTSIDE = 5;
    const CAPSULE = 6;
    const HEIGHTS = 7;
    const DEPTHS = 8;

    const IN_POINT = 0;
    const IN_BOX = 1;
    const IN_DISC = 2;
    const IN_SPHERE = 3;

    const AIM_NONE = 0;
    const AIM_VELOCITY = 1;
    const AIM_OUTWARD = 2;
    const AIM_LAUNCH = 3;
    const AIM_FIXED = 4;
    const AIM_TUMBLING = 5;

    const PLANE_NONE = 0;
    const PLANE_XY = 1;
    const PLANE_XZ = 2;
    const PLANE_YZ = 3;

    const ON_BIRTH = 0;
    const ON_DEATH = 1;
    const ON_STEP = 2;

    const CPU_QUADS = 0;
    const GLOWS = 1;
    const QUADS = 2;
    const MESHES = 3;
    ---
    struct Slice {
        first: u32,
        len: u32,
    }

    /// A [`Transform`].
    struct Placing {
        x: Vec3,
        y: Vec3,
        z: Vec3,
        origin: Vec3,
        scale: f32,
    }

    /// Where one emitter's particles are kept, in birth order. Each has a body, and `stride` extra words.
    struct Ring {
        first_body: u32,
        capacity: u32,
        first_word: u32,
        stride: u32,
        oldest: u32,
        len: u32,
        /// Where the device keeps the next slot and the length, if it counts the births itself.
        counter: u32,
        /// Where each is among the extra words, if it is kept.
        centre: u32,
        launch: u32,
        heading: u32,
        tint: u32,
        turn: u32,
        spin: u32,
        key: u64,
        /// Every particle's centre, if none is kept.
        home: Vec3,
    }

    struct Attractor {
        position: Vec3,
        strength: f32,
        /// Zero for a point.
        radii: Vec3,
        is_inverse_square: bool,
    }

    struct Solid {
        /// A plane's point and normal, a sphere's centre, or a box's least and greatest corners.
        point: Vec3,
        kind: u32,
        vector: Vec3,
        /// A sphere's, or how far an obstacle is inflated.
        radius: f32,
        magnitude: f32,
        bounce: f32,
        friction: f32,
        particle_radius: f32,
        spin_damping: f32,
        kills: bool,
        obstacle: u32,
    }

    struct Obstacle {
        placed: Placing,
        /// A box's half extents, or a capsule's second end.
        vector: Vec3,
        /// A capsule's radius, or a depth image's thickness.
        radius: f32,
        lens_x: Vec3,
        is_perspective: bool,
        lens_y: Vec3,
        /// Its first among the *surfaces*.
        samples: u32,
        grid: [u32; 2],
        density: [f32; 2],
    }

    /// What moves an emitter's particles through one window.
    struct Motion {
        start: i32,
        length: i32,
        previous_length: i32,
        is_planar: bool,
        steady: Vec3,
        drag: f32,
        vortex_axis: Vec3,
        vortex: f32,
        turbulence_shift: Vec3,
        turbulence: f32,
        orbit_axis: Vec3,
        orbit: f32,
        drag_spread: f32,
        radial: f32,
        centre_pull: f32,
        vortex_falloff: f32,
        turbulence_scale: f32,
        is_spiral: bool,
        sway: f32,
        sway_frequency: f32,
        speeds: u32,
        speed_integral: u32,
        /// At a size of 1.
        contact_radius: f32,
        overhang: f32,
        attractors: Slice,
        solids: Slice,
    }

    /// A picture that particles are born from. A pixel is its running alpha, its index and its colour.
    struct Picture {
        pixels: Slice,
        grid: [u32; 2],
        /// The start and the length of a rate's sweep.
        sweep: [f32; 2],
        size: Vec3,
        is_ordered: bool,
        is_colored: bool,
    }

    /// A mesh that particles are born from. A column is its bottom, its top, and its slice of the triangles' indices.
    struct MeshRegion {
        /// Each has a position and a normal. There are none unless births are among them.
        vertices: Slice,
        triangles: Slice,
        /// The quantile at which each triangle gives way to the next, and the same for the columns.
        triangle_quantiles: u32,
        column_quantiles: u32,
        columns: u32,
        side: u32,
        low: [f32; 2],
        size: [f32; 2],
        remap: Placing,
    }

    struct Launch {
        /// The axes of a box or a disc, or in the first a sphere's radii.
        a: Vec3,
        region: u32,
        b: Vec3,
        inner_ratio: f32,
        c: Vec3,
        is_planar: bool,
        spin_axis: Vec3,
        spin: f32,
        heading: Vec3,
        is_outward: bool,
        arc: [f32; 2],
        /// Half its angle, and that one's cosine.
        cone: [f32; 2],
        speed: f32,
        speed_spread: f32,
        shortest_life: u64,
        life_range: u64,
        is_even: bool,
        /// The step between the evenly spaced births of a rate.
        stride: u32,
        palette: Slice,
        picture: Picture,
        mesh: MeshRegion,
    }

    /// Where the emitter stands for one birth.
    struct Stand {
        placed: Placing,
        velocity: Vec3,
    }

    /// A burst, or births of a rate that are evenly spaced along a straight move.
    struct Run {
        /// The index of its first among the window's births.
        first: u32,
        count: u32,
        is_burst: bool,
        /// Whether it is of a rate. One birth of a rate may come as a burst.
        is_of_stream: bool,
        /// Whether a rate's ids are hashed with `cycle`.
        is_cyclic: bool,
        /// That of a burst, or the number of a rate's first birth.
        id: u64,
        cycle: u64,
        time: u64,
        interval: u64,
        /// That of its first birth.
        phase: i32,
        late: i32,
        /// That birth's number, and the share that is kept, both in [`MILLION`].
        ordinal: u32,
        share: u32,
        tint: Vec3,
        splashes: bool,
        start: Stand,
        end: Stand,
    }

    struct Link {
        event: u32,
        /// The children of a birth or a death.
        count: u32,
        key: u64,
        /// Between the children along a path.
        interval: u64,
        share: u32,
        probability: f32,
        inherit_velocity: f32,
        inherits_color: bool,
        /// Whether a game's collider may end the parent.
        may_end_early: bool,
    }

    struct Look {
        pose: Placing,
        gain: [f32; 4],
        /// The start and its spread, and the rate and its spread.
        turn: [f32; 4],
        /// The sprite's, and then the map's, in repeats a second.
        scrolls: [f32; 4],
        aim_direction: Vec3,
        aim: u32,
        hull_scale: Vec3,
        is_round: bool,
        hull_reach: Vec3,
        has_tip: bool,
        sizes: u32,
        colors: u32,
        erosions: u32,
        size_gain: f32,
        size_spread: f32,
        stretch: f32,
        streak_seconds: f32,
        tumble: f32,
        proportions: [f32; 2],
        /// The depth, and cycles a second.
        twinkle: [f32; 2],
        sheet: [u32; 2],
        /// 0 if there is no flipbook.
        cells: u32,
        /// Negative if the cells play over life.
        fps: f32,
        is_random_cell: bool,
        blends_cells: bool,
        plane: u32,
        /// That of a level quad in a 2D effect.
        foreshortening: f32,
        /// Whether it is a quad that turns in 3D.
        is_card: bool,
        has_spin: bool,
        spin: f32,
        warp: f32,
        is_continuous: bool,
        is_planar: bool,
    }

    /// What one dispatch works on. Each kernel reads only its own part.
    struct Job {
        ring: Ring,
        motion: Motion,
        look: Look,
        /// Where births go, how they start, and the solids that they must not start behind.
        nursery: Ring,
        launch: Launch,
        nursery_solids: Slice,
        link: Link,
        runs: Slice,
        items: Slice,
        next_slot: u32,
        /// Where the sums of the chunks of parents go.
        sums: u32,
        /// From the window's start, but for `cancel`.
        time: i32,
        factor: f32,
        emitter: u32,
        /// A sort's digit, and where its items come from and go, and its histograms are.
        shift: u32,
        source: u32,
        destination: u32,
        histograms: u32,
        /// The words of each item that is read back.
        stride: u32,
    }

    /// A run of a frame's items: some of the CPU's quads, or one emitter's glows, quads or meshes.
    struct Segment {
        kind: u32,
        first_quad: u32,
        tier: u32,
        /// Whether it sorts just behind whatever is at the same depth.
        is_behind: bool,
        /// Among the looks of the batcher's table.
        style: u32,
        glow_size: f32,
        glow_color: [f32; 4],
        solids: Slice,
        ring: Ring,
        look: Look,
    }

    /// One frame. The first word of its lists refers to this.
    struct Viewer {
        eye: Vec3,
        has_eye: bool,
        right: Vec3,
        pixel: f32,
        up: Vec3,
        unit_radius: f32,
        forward: Vec3,
        /// From the window's start.
        elapsed: i32,
        tint: [f32; 4],
        now: i32,
        /// The items that are quads. Meshes follow them.
        quads: u32,
        is_sorted: bool,
        /// Where the sorted items are.
        order: u32,
        /// For each of the CPU's quads before sorting, its key and its index after.
        sorted_quads: u32,
        segments: u32,
        /// Whether the table has another space than the play, and the rows of the matrix that leads there.
        is_moved: bool,
        to_table_x: [f32; 4],
        to_table_y: [f32; 4],
        to_table_z: [f32; 4],
        /// Each segment's first item.
        firsts: Slice,
    }
}

impl Slice {
    /// Adds values one after another. Those that refer to others must have been made first.
    pub fn of<T: Value>(words: &mut Vec<u32>, values: impl IntoIterator<Item = T>) -> Self {
        let first = words.len().next_multiple_of(T::ALIGN) as u32;
        Self { first, len: values.into_iter().map(|value| push(words, &value)).count() as u32 }
    }
}

impl From<Transform> for Placing {
    fn from(Transform { axes: [x, y, z], origin, scale }: Transform) -> Self {
        Self { x, y, z, origin, scale }
    }
}

/// A time with 32 bits of fraction. Its whole part wraps.
pub(crate) fn fixed(micros: f64) -> u64 {
    let whole = micros.floor();
    (whole as i64 as u64) << 32 | ((micros - whole) * (1_u64 << 32) as f64) as u64
}
