// Generated from the WGSL of particle-gpu by `UPDATE_GENERATED=1 cargo test -p particle-gpu`.

const GROUP = 128u;
const CHUNK = 64u;
const TILE = 4096u;
const STEPS = 1024u;
const MILLION = 1000000u;
const DEAD = 4294967295u;
const PLAIN = 0u;
const FIELDS = 1u;
const SOLIDS = 2u;
const OBSTACLES = 3u;
const PLANE = 0u;
const SPHERE = 1u;
const BOX = 2u;
const OUTSIDE = 3u;
const TURNED_BOX = 4u;
const TURNED_OUTSIDE = 5u;
const CAPSULE = 6u;
const HEIGHTS = 7u;
const DEPTHS = 8u;
const IN_POINT = 0u;
const IN_BOX = 1u;
const IN_DISC = 2u;
const IN_SPHERE = 3u;
const AIM_NONE = 0u;
const AIM_VELOCITY = 1u;
const AIM_OUTWARD = 2u;
const AIM_LAUNCH = 3u;
const AIM_FIXED = 4u;
const AIM_TUMBLING = 5u;
const PLANE_NONE = 0u;
const PLANE_XY = 1u;
const PLANE_XZ = 2u;
const PLANE_YZ = 3u;
const ON_BIRTH = 0u;
const ON_DEATH = 1u;
const ON_STEP = 2u;
const CPU_QUADS = 0u;
const GLOWS = 1u;
const QUADS = 2u;
const MESHES = 3u;
struct Slice { @align(4) @size(4) first: u32, @align(4) @size(4) len: u32, }
const Slice_WORDS = 4u;
fn load_Slice(at: u32) -> Slice { return Slice(load_u32(at + 0u), load_u32(at + 1u), ); }
struct Placing { @align(16) @size(12) x: vec3f, @align(16) @size(12) y: vec3f, @align(16) @size(12) z: vec3f, @align(16) @size(12) origin: vec3f, @align(4) @size(4) scale: f32, }
const Placing_WORDS = 16u;
fn load_Placing(at: u32) -> Placing { return Placing(load_vec3f(at + 0u), load_vec3f(at + 4u), load_vec3f(at + 8u), load_vec3f(at + 12u), load_f32(at + 15u), ); }
struct Ring { @align(4) @size(4) first_body: u32, @align(4) @size(4) capacity: u32, @align(4) @size(4) first_word: u32, @align(4) @size(4) stride: u32, @align(4) @size(4) oldest: u32, @align(4) @size(4) len: u32, @align(4) @size(4) counter: u32, @align(4) @size(4) centre: u32, @align(4) @size(4) launch: u32, @align(4) @size(4) heading: u32, @align(4) @size(4) tint: u32, @align(4) @size(4) turn: u32, @align(4) @size(4) spin: u32, @align(8) @size(8) key: vec2u, @align(16) @size(12) home: vec3f, }
const Ring_WORDS = 20u;
fn load_Ring(at: u32) -> Ring { return Ring(load_u32(at + 0u), load_u32(at + 1u), load_u32(at + 2u), load_u32(at + 3u), load_u32(at + 4u), load_u32(at + 5u), load_u32(at + 6u), load_u32(at + 7u), load_u32(at + 8u), load_u32(at + 9u), load_u32(at + 10u), load_u32(at + 11u), load_u32(at + 12u), load_vec2u(at + 14u), load_vec3f(at + 16u), ); }
struct Attractor { @align(16) @size(12) position: vec3f, @align(4) @size(4) strength: f32, @align(16) @size(12) radii: vec3f, @align(4) @size(4) is_inverse_square: u32, }
const Attractor_WORDS = 8u;
fn load_Attractor(at: u32) -> Attractor { return Attractor(load_vec3f(at + 0u), load_f32(at + 3u), load_vec3f(at + 4u), load_u32(at + 7u), ); }
struct Solid { @align(16) @size(12) point: vec3f, @align(4) @size(4) kind: u32, @align(16) @size(12) vector: vec3f, @align(4) @size(4) radius: f32, @align(4) @size(4) magnitude: f32, @align(4) @size(4) bounce: f32, @align(4) @size(4) friction: f32, @align(4) @size(4) particle_radius: f32, @align(4) @size(4) spin_damping: f32, @align(4) @size(4) kills: u32, @align(4) @size(4) obstacle: u32, }
const Solid_WORDS = 16u;
fn load_Solid(at: u32) -> Solid { return Solid(load_vec3f(at + 0u), load_u32(at + 3u), load_vec3f(at + 4u), load_f32(at + 7u), load_f32(at + 8u), load_f32(at + 9u), load_f32(at + 10u), load_f32(at + 11u), load_f32(at + 12u), load_u32(at + 13u), load_u32(at + 14u), ); }
struct Obstacle { @align(16) @size(64) placed: Placing, @align(16) @size(12) vector: vec3f, @align(4) @size(4) radius: f32, @align(16) @size(12) lens_x: vec3f, @align(4) @size(4) is_perspective: u32, @align(16) @size(12) lens_y: vec3f, @align(4) @size(4) samples: u32, @align(8) @size(8) grid: vec2u, @align(8) @size(8) density: vec2f, }
const Obstacle_WORDS = 32u;
fn load_Obstacle(at: u32) -> Obstacle { return Obstacle(load_Placing(at + 0u), load_vec3f(at + 16u), load_f32(at + 19u), load_vec3f(at + 20u), load_u32(at + 23u), load_vec3f(at + 24u), load_u32(at + 27u), load_vec2u(at + 28u), load_vec2f(at + 30u), ); }
struct Motion { @align(4) @size(4) start: i32, @align(4) @size(4) length: i32, @align(4) @size(4) previous_length: i32, @align(4) @size(4) is_planar: u32, @align(16) @size(12) steady: vec3f, @align(4) @size(4) drag: f32, @align(16) @size(12) vortex_axis: vec3f, @align(4) @size(4) vortex: f32, @align(16) @size(12) turbulence_shift: vec3f, @align(4) @size(4) turbulence: f32, @align(16) @size(12) orbit_axis: vec3f, @align(4) @size(4) orbit: f32, @align(4) @size(4) drag_spread: f32, @align(4) @size(4) radial: f32, @align(4) @size(4) centre_pull: f32, @align(4) @size(4) vortex_falloff: f32, @align(4) @size(4) turbulence_scale: f32, @align(4) @size(4) is_spiral: u32, @align(4) @size(4) sway: f32, @align(4) @size(4) sway_frequency: f32, @align(4) @size(4) speeds: u32, @align(4) @size(4) speed_integral: u32, @align(4) @size(4) contact_radius: f32, @align(4) @size(4) overhang: f32, @align(16) @size(16) attractors: Slice, @align(16) @size(16) solids: Slice, }
const Motion_WORDS = 40u;
fn load_Motion(at: u32) -> Motion { return Motion(load_i32(at + 0u), load_i32(at + 1u), load_i32(at + 2u), load_u32(at + 3u), load_vec3f(at + 4u), load_f32(at + 7u), load_vec3f(at + 8u), load_f32(at + 11u), load_vec3f(at + 12u), load_f32(at + 15u), load_vec3f(at + 16u), load_f32(at + 19u), load_f32(at + 20u), load_f32(at + 21u), load_f32(at + 22u), load_f32(at + 23u), load_f32(at + 24u), load_u32(at + 25u), load_f32(at + 26u), load_f32(at + 27u), load_u32(at + 28u), load_u32(at + 29u), load_f32(at + 30u), load_f32(at + 31u), load_Slice(at + 32u), load_Slice(at + 36u), ); }
struct Picture { @align(16) @size(16) pixels: Slice, @align(8) @size(8) grid: vec2u, @align(8) @size(8) sweep: vec2f, @align(16) @size(12) size: vec3f, @align(4) @size(4) is_ordered: u32, @align(4) @size(4) is_colored: u32, }
const Picture_WORDS = 16u;
fn load_Picture(at: u32) -> Picture { return Picture(load_Slice(at + 0u), load_vec2u(at + 4u), load_vec2f(at + 6u), load_vec3f(at + 8u), load_u32(at + 11u), load_u32(at + 12u), ); }
struct MeshRegion { @align(16) @size(16) vertices: Slice, @align(16) @size(16) triangles: Slice, @align(4) @size(4) triangle_quantiles: u32, @align(4) @size(4) column_quantiles: u32, @align(4) @size(4) columns: u32, @align(4) @size(4) side: u32, @align(8) @size(8) low: vec2f, @align(8) @size(8) size: vec2f, @align(16) @size(64) remap: Placing, }
const MeshRegion_WORDS = 32u;
fn load_MeshRegion(at: u32) -> MeshRegion { return MeshRegion(load_Slice(at + 0u), load_Slice(at + 4u), load_u32(at + 8u), load_u32(at + 9u), load_u32(at + 10u), load_u32(at + 11u), load_vec2f(at + 12u), load_vec2f(at + 14u), load_Placing(at + 16u), ); }
struct Launch { @align(16) @size(12) a: vec3f, @align(4) @size(4) region: u32, @align(16) @size(12) b: vec3f, @align(4) @size(4) inner_ratio: f32, @align(16) @size(12) c: vec3f, @align(4) @size(4) is_planar: u32, @align(16) @size(12) spin_axis: vec3f, @align(4) @size(4) spin: f32, @align(16) @size(12) heading: vec3f, @align(4) @size(4) is_outward: u32, @align(8) @size(8) arc: vec2f, @align(8) @size(8) cone: vec2f, @align(4) @size(4) speed: f32, @align(4) @size(4) speed_spread: f32, @align(8) @size(8) shortest_life: vec2u, @align(8) @size(8) life_range: vec2u, @align(4) @size(4) is_even: u32, @align(4) @size(4) stride: u32, @align(16) @size(16) palette: Slice, @align(16) @size(64) picture: Picture, @align(16) @size(128) mesh: MeshRegion, }
const Launch_WORDS = 84u;
fn load_Launch(at: u32) -> Launch { return Launch(load_vec3f(at + 0u), load_u32(at + 3u), load_vec3f(at + 4u), load_f32(at + 7u), load_vec3f(at + 8u), load_u32(at + 11u), load_vec3f(at + 12u), load_f32(at + 15u), load_vec3f(at + 16u), load_u32(at + 19u), load_vec2f(at + 20u), load_vec2f(at + 22u), load_f32(at + 24u), load_f32(at + 25u), load_vec2u(at + 26u), load_vec2u(at + 28u), load_u32(at + 30u), load_u32(at + 31u), load_Slice(at + 32u), load_Picture(at + 36u), load_MeshRegion(at + 52u), ); }
struct Stand { @align(16) @size(64) placed: Placing, @align(16) @size(12) velocity: vec3f, }
const Stand_WORDS = 20u;
fn load_Stand(at: u32) -> Stand { return Stand(load_Placing(at + 0u), load_vec3f(at + 16u), ); }
struct Run { @align(4) @size(4) first: u32, @align(4) @size(4) count: u32, @align(4) @size(4) is_burst: u32, @align(4) @size(4) is_of_stream: u32, @align(4) @size(4) is_cyclic: u32, @align(8) @size(8) id: vec2u, @align(8) @size(8) cycle: vec2u, @align(8) @size(8) time: vec2u, @align(8) @size(8) interval: vec2u, @align(4) @size(4) phase: i32, @align(4) @size(4) late: i32, @align(4) @size(4) ordinal: u32, @align(4) @size(4) share: u32, @align(16) @size(12) tint: vec3f, @align(4) @size(4) splashes: u32, @align(16) @size(80) start: Stand, @align(16) @size(80) end: Stand, }
const Run_WORDS = 64u;
fn load_Run(at: u32) -> Run { return Run(load_u32(at + 0u), load_u32(at + 1u), load_u32(at + 2u), load_u32(at + 3u), load_u32(at + 4u), load_vec2u(at + 6u), load_vec2u(at + 8u), load_vec2u(at + 10u), load_vec2u(at + 12u), load_i32(at + 14u), load_i32(at + 15u), load_u32(at + 16u), load_u32(at + 17u), load_vec3f(at + 20u), load_u32(at + 23u), load_Stand(at + 24u), load_Stand(at + 44u), ); }
struct Link { @align(4) @size(4) event: u32, @align(4) @size(4) count: u32, @align(8) @size(8) key: vec2u, @align(8) @size(8) interval: vec2u, @align(4) @size(4) share: u32, @align(4) @size(4) probability: f32, @align(4) @size(4) inherit_velocity: f32, @align(4) @size(4) inherits_color: u32, @align(4) @size(4) may_end_early: u32, }
const Link_WORDS = 12u;
fn load_Link(at: u32) -> Link { return Link(load_u32(at + 0u), load_u32(at + 1u), load_vec2u(at + 2u), load_vec2u(at + 4u), load_u32(at + 6u), load_f32(at + 7u), load_f32(at + 8u), load_u32(at + 9u), load_u32(at + 10u), ); }
struct Look { @align(16) @size(64) pose: Placing, @align(16) @size(16) gain: vec4f, @align(16) @size(16) turn: vec4f, @align(16) @size(16) scrolls: vec4f, @align(16) @size(12) aim_direction: vec3f, @align(4) @size(4) aim: u32, @align(16) @size(12) hull_scale: vec3f, @align(4) @size(4) is_round: u32, @align(16) @size(12) hull_reach: vec3f, @align(4) @size(4) has_tip: u32, @align(4) @size(4) sizes: u32, @align(4) @size(4) colors: u32, @align(4) @size(4) erosions: u32, @align(4) @size(4) size_gain: f32, @align(4) @size(4) size_spread: f32, @align(4) @size(4) stretch: f32, @align(4) @size(4) streak_seconds: f32, @align(4) @size(4) tumble: f32, @align(8) @size(8) proportions: vec2f, @align(8) @size(8) twinkle: vec2f, @align(8) @size(8) sheet: vec2u, @align(4) @size(4) cells: u32, @align(4) @size(4) fps: f32, @align(4) @size(4) is_random_cell: u32, @align(4) @size(4) blends_cells: u32, @align(4) @size(4) plane: u32, @align(4) @size(4) foreshortening: f32, @align(4) @size(4) is_card: u32, @align(4) @size(4) has_spin: u32, @align(4) @size(4) spin: f32, @align(4) @size(4) warp: f32, @align(4) @size(4) is_continuous: u32, @align(4) @size(4) is_planar: u32, }
const Look_WORDS = 68u;
fn load_Look(at: u32) -> Look { return Look(load_Placing(at + 0u), load_vec4f(at + 16u), load_vec4f(at + 20u), load_vec4f(at + 24u), load_vec3f(at + 28u), load_u32(at + 31u), load_vec3f(at + 32u), load_u32(at + 35u), load_vec3f(at + 36u), load_u32(at + 39u), load_u32(at + 40u), load_u32(at + 41u), load_u32(at + 42u), load_f32(at + 43u), load_f32(at + 44u), load_f32(at + 45u), load_f32(at + 46u), load_f32(at + 47u), load_vec2f(at + 48u), load_vec2f(at + 50u), load_vec2u(at + 52u), load_u32(at + 54u), load_f32(at + 55u), load_u32(at + 56u), load_u32(at + 57u), load_u32(at + 58u), load_f32(at + 59u), load_u32(at + 60u), load_u32(at + 61u), load_f32(at + 62u), load_f32(at + 63u), load_u32(at + 64u), load_u32(at + 65u), ); }
struct Job { @align(16) @size(80) ring: Ring, @align(16) @size(160) motion: Motion, @align(16) @size(272) look: Look, @align(16) @size(80) nursery: Ring, @align(16) @size(336) launch: Launch, @align(16) @size(16) nursery_solids: Slice, @align(16) @size(48) link: Link, @align(16) @size(16) runs: Slice, @align(16) @size(16) items: Slice, @align(4) @size(4) next_slot: u32, @align(4) @size(4) sums: u32, @align(4) @size(4) time: i32, @align(4) @size(4) factor: f32, @align(4) @size(4) emitter: u32, @align(4) @size(4) shift: u32, @align(4) @size(4) source: u32, @align(4) @size(4) destination: u32, @align(4) @size(4) histograms: u32, @align(4) @size(4) stride: u32, }
const Job_WORDS = 268u;
fn load_Job(at: u32) -> Job { return Job(load_Ring(at + 0u), load_Motion(at + 20u), load_Look(at + 60u), load_Ring(at + 128u), load_Launch(at + 148u), load_Slice(at + 232u), load_Link(at + 236u), load_Slice(at + 248u), load_Slice(at + 252u), load_u32(at + 256u), load_u32(at + 257u), load_i32(at + 258u), load_f32(at + 259u), load_u32(at + 260u), load_u32(at + 261u), load_u32(at + 262u), load_u32(at + 263u), load_u32(at + 264u), load_u32(at + 265u), ); }
struct Segment { @align(4) @size(4) kind: u32, @align(4) @size(4) first_quad: u32, @align(4) @size(4) tier: u32, @align(4) @size(4) is_behind: u32, @align(4) @size(4) style: u32, @align(4) @size(4) glow_size: f32, @align(16) @size(16) glow_color: vec4f, @align(16) @size(16) solids: Slice, @align(16) @size(80) ring: Ring, @align(16) @size(272) look: Look, }
const Segment_WORDS = 104u;
fn load_Segment(at: u32) -> Segment { return Segment(load_u32(at + 0u), load_u32(at + 1u), load_u32(at + 2u), load_u32(at + 3u), load_u32(at + 4u), load_f32(at + 5u), load_vec4f(at + 8u), load_Slice(at + 12u), load_Ring(at + 16u), load_Look(at + 36u), ); }
struct Viewer { @align(16) @size(12) eye: vec3f, @align(4) @size(4) has_eye: u32, @align(16) @size(12) right: vec3f, @align(4) @size(4) pixel: f32, @align(16) @size(12) up: vec3f, @align(4) @size(4) unit_radius: f32, @align(16) @size(12) forward: vec3f, @align(4) @size(4) elapsed: i32, @align(16) @size(16) tint: vec4f, @align(4) @size(4) now: i32, @align(4) @size(4) quads: u32, @align(4) @size(4) is_sorted: u32, @align(4) @size(4) order: u32, @align(4) @size(4) sorted_quads: u32, @align(4) @size(4) segments: u32, @align(4) @size(4) is_moved: u32, @align(16) @size(16) to_table_x: vec4f, @align(16) @size(16) to_table_y: vec4f, @align(16) @size(16) to_table_z: vec4f, @align(16) @size(16) firsts: Slice, }
const Viewer_WORDS = 44u;
fn load_Viewer(at: u32) -> Viewer { return Viewer(load_vec3f(at + 0u), load_u32(at + 3u), load_vec3f(at + 4u), load_f32(at + 7u), load_vec3f(at + 8u), load_f32(at + 11u), load_vec3f(at + 12u), load_i32(at + 15u), load_vec4f(at + 16u), load_i32(at + 20u), load_u32(at + 21u), load_u32(at + 22u), load_u32(at + 23u), load_u32(at + 24u), load_u32(at + 25u), load_u32(at + 26u), load_vec4f(at + 28u), load_vec4f(at + 32u), load_vec4f(at + 36u), load_Slice(at + 40u), ); }
