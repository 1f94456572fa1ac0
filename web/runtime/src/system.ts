// The `system.json` document. Times are in ms, angles in degrees, and speeds in field units a second.
// Generated from the field table by `UPDATE_GENERATED=1 cargo test -p particle-author`.

/** x across, y up, z in depth. z is 0 in 2D. */
export type Vec3 = [number, number, number];

/** A particle effect, as stored in `system.json`. */
export interface ParticleSystem {
  /** 2 or 3. */
  dimensions: 2 | 3;
  /** The space that the effect is made for. */
  field: Field;
  /** How long a one-shot emits, or the length of a loop's cycle. */
  durationMs: number;
  /** The preview's frame rate. The simulation does not depend on it. */
  fps: number;
  /** Whether the effect repeats for ever. */
  loop: boolean;
  /** Whether a loop starts in its steady state. */
  prewarm?: boolean;
  /** The emitters, in drawing order. */
  emitters: Emitter[];
  /** The forces on every emitter that does not replace them. */
  forces?: Forces;
  /** Emitters that other particles trigger. */
  subEmitters?: SubEmitter[];
  /** What a game may set, and what is derived from that. */
  params?: Param[];
  /** The global forces that follow expressions. */
  bindings?: Binding[];
  /** How it sits in a game's world. */
  placement?: Mounting;
}

/** The field spans 0..width, 0..height and 0..depth, so its origin is a corner. Particles may leave it. */
interface Field {
  /** The extent along x. */
  width: number;
  /** The extent along y. */
  height: number;
  /** The extent along z, in 3D. */
  depth?: number;
}

/** A source of particles. */
export interface Emitter {
  /** Names the emitter in links, and keys its random draws. */
  name: string;
  /** Where around `position` particles are born. */
  shape: Shape;
  /** The shape's centre. Unused by a child. */
  position: Vec3;
  /** The shape's measurements. */
  extent: Extent;
  /** When particles are born. */
  emission: Emission;
  /** How long a particle lives. */
  lifetimeMs: number;
  /** A uniform ± on the lifetime, in ms. */
  lifetimeSpread?: number;
  /** The launch speed, in field units a second. */
  speed: number;
  /** A uniform ± on the speed. */
  speedSpread?: number;
  /** The launch direction. Zero means up. */
  direction: Vec3;
  /** The full opening angle about the direction, in degrees. */
  coneAngle?: number;
  /** Pins this emitter's draws. */
  seed?: number;
  /** Launches away from the shape's centre instead of along `direction`. */
  outward?: boolean;
  /** Spaces its births evenly over the shape, or from a point, across the cone. */
  even?: boolean;
  /** Turns the shape and direction, in degrees a second from the start of each cycle. */
  spin?: number;
  /** The axis of `spin` in 3D; up if absent. */
  spinAxis?: Vec3;
  /** Moves the emitter through these keys each cycle, in place of `position`. */
  path?: PathKey[];
  /** Curves the path through its keys instead of joining them with lines. */
  pathSmooth?: boolean;
  /** Spaces a rate's births along the way that the emitter moves: this many in each field unit. The rate is then the most in a second. */
  perDistance?: number;
  /** Its particles go on moving with it once born, along its path, with its bindings and with the effect. */
  attached?: boolean;
  /** Makes each particle a beam. */
  beam?: Beam;
  /** Replaces the global forces, field by field. */
  forces?: Forces;
  /** How the particles look. */
  particle?: ParticleLook;
  /** How their pixels are shaded. */
  material?: Material;
  /** The lights that they carry. */
  light?: Light;
  /** Its fields that follow expressions. */
  bindings?: Binding[];
}

/** The region that particles are born in, uniformly. */
type Shape = "point" | "disc" | "sphere" | "cone" | "box" | "edge";

/** A shape's measurements, in field units. */
interface Extent {
  /** Of a disc, sphere or cone. */
  radius: number;
  /** A box's full extents. The first is an edge's length. */
  size: Vec3;
  /** Hollows a disc or sphere. Equal to `radius`, it gives a ring or shell. */
  innerRadius?: number;
  /** Radii along x, y and z that make a disc an ellipse, or a sphere an ellipsoid. */
  radii?: Vec3;
  /** Keeps the part of a disc or sphere between two angles, in degrees counter-clockwise from +x. */
  arc?: [number, number];
  /** The direction that a 3D disc, or a mesh's top, faces; up if absent. */
  normal?: Vec3;
  /** The direction that an edge, or a mesh's x, runs in; x if absent. */
  axis?: Vec3;
  /** A picture that fills a box's width and height. Particles are born where it is opaque, weighted by its alpha. */
  image?: Stencil;
  /** Multiplies each particle's colour by the picture's at its birthplace. */
  imageColor?: boolean;
  /** The way that births travel across the picture, from a rate's start to its stop. */
  sweep?: [number, number];
  /** A mesh in place of a sphere. Its longest side spans the diameter. */
  mesh?: MeshShape;
  /** The part of that mesh that particles are born in; its surface if absent. */
  meshFrom?: MeshFrom;
}

type Stencil = string;

type MeshShape = string;

/** The part of a mesh that particles are born in. */
type MeshFrom = "surface" | "volume" | "vertices";

/** When an emitter's particles are born. Times count from the start of each cycle. */
export type Emission = {
  mode: "rate";
  /** Births a second. */
  rate: number;
  /** When the births start. */
  startMs?: number;
  /** When the births stop. */
  stopMs?: number;
} | {
  mode: "burst";
  /** Births in each firing. */
  count: number;
  /** When it fires. */
  atMs: number;
  /** Fires again after this long, until the duration ends. */
  intervalMs?: number;
  /** The most firings in a cycle, the first included. */
  repeat?: number;
};

/** Where a moving emitter is at one time. */
interface PathKey {
  /** The time, from the start of the cycle. */
  atMs: number;
  /** The emitter's position then. */
  position: Vec3;
}

/** Draws each of an emitter's particles as a strip between two points. The emitter's shape, launch and forces are unused, and stay as a stand-in for base players. */
interface Beam {
  /** Where it starts. A child starts at its parent instead, and keeps its length and direction. */
  from: Vec3;
  /** Where it ends. */
  to: Vec3;
  /** Its full width, in field units. The look's size multiplies it. */
  width: number;
  /** Bows it, so that its middle is this far from the straight line. */
  bend?: Vec3;
  /** Each beam ends at a random point within this distance of `to`. */
  toSpread?: number;
  /** The furthest that it zigzags from its line, in field units. */
  jitter?: number;
  /** It takes a new zigzag and new forks this often; never if absent. */
  rejitterMs?: number;
  /** How many thinner branches leave it. */
  forks?: number;
}

/** What moves particles after their launch. Accelerations are in field units a second squared. The centre is where the particle's emitter, or its parent, was at its birth. */
export interface Forces {
  /** An acceleration along `gravityDir`. */
  gravity?: number;
  /** The direction of `gravity`; down if absent. */
  gravityDir?: Vec3;
  /** Slows particles by this multiple of their velocity a second. */
  drag?: number;
  /** An acceleration away from the centre. */
  radial?: number;
  /** An acceleration around the centre. */
  vortex?: number;
  /** A swirling acceleration that varies from place to place. */
  turbulence?: Turbulence;
  /** A constant acceleration. */
  wind?: Vec3;
  /** The axis of `vortex` in 3D; up if absent. */
  vortexAxis?: Vec3;
  /** The distance from the axis at which `vortex` has half its strength. */
  vortexFalloff?: number;
  /** Moves the turbulence pattern, in its cells a second. */
  turbulenceDrift?: number;
  /** Carries particles around the centre at a fixed distance, in degrees a second. */
  orbit?: number;
  /** The axis of `orbit` in 3D; up if absent. */
  orbitAxis?: Vec3;
  /** Turns a particle's velocity with `orbit`, so that an outward push or launch widens it into a spiral. */
  orbitSpiral?: boolean;
  /** Rocks each particle from side to side, with its own phase. */
  sway?: Sway;
  /** A uniform ± on each particle's drag, as a fraction of `drag` from 0 to 1. */
  dragSpread?: number;
  /** Multiplies a particle's speed over its life. */
  speedCurve?: Curve;
  /** Particles die on leaving this box. */
  bounds?: Bounds;
  /** Places that pull particles. An emitter's add to the global ones. */
  attractors?: Attractor[];
  /** Solids that particles hit. An emitter's add to the global ones. */
  colliders?: Collider[];
}

/** Curl noise. */
interface Turbulence {
  /** The typical acceleration. */
  amplitude: number;
  /** Cells of the pattern in a field unit. */
  scale: number;
}

/** A level swing about the path that a particle would otherwise take: along x in 2D, and in a direction of its own in 3D. */
interface Sway {
  /** How far it swings to each side, in field units. */
  amplitude: number;
  /** Whole swings a second. Each particle's is within 25% of this. */
  frequency: number;
}

/** A value over a particle's life. */
export interface Curve {
  /** The way from `from` to `to`. */
  interp: Interp;
  /** The value at birth. */
  from: number;
  /** The value at death. */
  to: number;
  /** Replaces the other three fields, which stay as a stand-in for base players. */
  keys?: Key[];
}

/** How a value moves from one key to the next. */
type Interp = "constant" | "linear" | "bezier" | "ease-in" | "ease-out" | "ease-in-out";

/** One key of a curve. The curve holds its first and last values beyond its keys. */
interface Key {
  /** 0 at birth to 1 at death. */
  at: number;
  /** The value there. */
  value: number;
  /** The way to the next key; linear if absent. */
  interp?: Interp;
  /** x1, y1, x2, y2 of a CSS `cubic-bezier` to the next key. Replaces `interp`. */
  handles?: [number, number, number, number];
}

/** An axis-aligned box. */
interface Bounds {
  /** The lowest corner. */
  min: Vec3;
  /** The highest corner. */
  max: Vec3;
}

/** Pulls particles to a point, or to the surface of an ellipsoid. */
interface Attractor {
  /** The point, or the ellipsoid's centre. */
  position: Vec3;
  /** The acceleration. Negative repels. */
  strength: number;
  /** How the pull weakens with distance. */
  falloff?: Falloff;
  /** The ellipsoid's radii along x, y and z. */
  radii?: Vec3;
}

/** How a pull weakens with distance. */
type Falloff = "constant" | "inverse-square";

/** A solid that particles hit. */
interface Collider {
  /** The kind of solid. */
  shape: ColliderShape;
  /** A point on a plane, or the centre of a sphere or box. */
  position: Vec3;
  /** The open side of a plane; up if absent. */
  normal?: Vec3;
  /** Of a sphere; 1 if absent. */
  radius?: number;
  /** A box's full extents; 1 if absent. */
  size?: Vec3;
  /** The share of the speed into the surface that comes back, 0 to 1. */
  bounce?: number;
  /** The share of the speed along the surface that each contact takes, 0 to 1. */
  friction?: number;
  /** Particles die on contact. */
  kill?: boolean;
  /** Particles touch with this share of their own thickness, and not with their centres. */
  particleRadius?: number;
  /** The share of a particle's spin that each contact takes, 0 to 1. If absent, it is 0.3 with `particleRadius` and otherwise 0. */
  spinDamping?: number;
}

/** The kinds of solid. */
type ColliderShape = "plane" | "sphere" | "box";

/** How an emitter's particles look. */
export interface ParticleLook {
  /** Size over life; 1 if absent. Size 1 is a radius of 2% of the field's largest extent. */
  sizeCurve?: Curve;
  /** Opacity over life; 1 if absent. */
  opacityCurve?: Curve;
  /** Colour over life; white if absent. */
  colorGradient?: ColorStop[];
  /** Spins the sprite counter-clockwise, in degrees a second. */
  rotation?: number;
  /** Above 1, multiplies the length along the velocity on screen. */
  stretch?: number;
  /** A PNG beside `system.json`, or else a built-in sprite. */
  sprite?: string;
  /** Makes the built-in `ring` a solid band of this thickness, as a fraction of its radius. */
  ringThickness?: number;
  /** The sprite's columns and rows of cells, which play in reading order over the particle's life. */
  spriteGrid?: [number, number];
  /** How many of the grid's cells are used, in reading order; all if absent. */
  spriteCells?: number;
  /** Plays the cells at this rate instead, repeating. */
  spriteFps?: number;
  /** Picks each particle's cell at random. It stays there, unless `spriteFps` plays on from it. */
  spriteRandom?: boolean;
  /** How particles combine with what is behind them; the player's choice if absent. */
  blend?: Blend;
  /** A uniform ± on the size, as a share of it from 0 to 1. */
  sizeSpread?: number;
  /** The sprite's angle at birth, in degrees. */
  angle?: number;
  /** A uniform ± on `angle`. */
  angleSpread?: number;
  /** A uniform ± on `rotation`. */
  rotationSpread?: number;
  /** Each particle picks one of these, which multiplies its gradient. */
  palette?: Color[];
  /** The quad's width over its height. */
  aspect?: number;
  /** Flips the quad about its upright axis, in degrees a second. */
  tumble?: number;
  /** The share of its opacity that a particle loses at the bottom of a twinkle, 0 to 1. */
  twinkle?: number;
  /** Twinkles a second; 8 if absent. */
  twinkleRate?: number;
  /** Multiplies the colour. Above 1 it burns towards white. */
  intensity?: number;
  /** The opacity of an additive halo behind each particle, 0 to 1. */
  glow?: number;
  /** The halo's size as a multiple of the particle's; 3 if absent. */
  glowSize?: number;
  /** Lengthens the quad backwards by the distance that it moves in this many ms. */
  streakMs?: number;
  /** Draws a ribbon along the last this many ms of the particle's path. */
  trailMs?: number;
  /** The ribbon's width at its head, as a multiple of the particle's; 1 if absent. */
  trailWidth?: number;
  /** The ribbon's sprite, whose top is at its head; a soft line if absent. */
  trailSprite?: string;
  /** Draws the ribbon without the particle at its head. */
  trailOnly?: boolean;
  /** Joins the particles in birth order into one strip, which is drawn in their place. */
  strip?: boolean;
  /** Leaves a strip's sprite where it was laid, instead of stretching it between the strip's ends. */
  stripPinned?: boolean;
  /** Multiplies the width along a ribbon, strip or beam, from head to tail. A ribbon's is 1 to 0 if absent. */
  trailWidthCurve?: Curve;
  /** Multiplies the opacity in the same way. A ribbon's is 1 to 0 if absent. */
  trailOpacityCurve?: Curve;
  /** Multiplies the colour in the same way. */
  trailGradient?: ColorStop[];
  /** Lays the quad flat in a plane instead of facing the viewer. */
  plane?: Plane;
  /** Draws each particle as a built-in mesh, or as an OBJ or glTF file beside `system.json`. */
  mesh?: string;
  /** How far a file's mesh reaches along its x, y and z, as shares of its radius, so that colliders need no file. */
  meshExtents?: Vec3;
  /** Multiplies the size along the particle's own x, y and z. */
  scale3d?: Vec3;
  /** Turns each particle over about a random axis, from a random start, in degrees a second ± 25%. With `face`, it turns about that direction. */
  spin3d?: number;
  /** What a mesh's top, or a quad's front, points along. It replaces `plane`. */
  face?: Face;
  /** The direction for a `face` of `direction`; up if absent. */
  faceDirection?: Vec3;
}

/** A colour at one point of a particle's life. */
interface ColorStop {
  /** The colour there. */
  color: Color;
  /** 0 at birth to 1 at death. */
  at: number;
}

type Color = string;

/** How a particle combines with what is behind it. */
type Blend = "additive" | "alpha";

/** A plane that quads lie in. In 2D, `xz` and `yz` are drawn foreshortened, as a floor and a wall. */
type Plane = "xz" | "xy" | "yz";

/** What a particle points along. */
type Face = "velocity" | "outward" | "direction";

/** How the pixels of an emitter's particles, meshes, trails, strips and beams are shaded. */
interface Material {
  /** How much of the sprite has eroded, over life: 0 keeps all of it, and 1 none. */
  erodeCurve?: Curve;
  /** A built-in sprite or a PNG, whose dark parts erode first; `noise` if absent. */
  erodeMap?: string;
  /** The width of the fade at the eroding edge, from 0 to 1. */
  erodeSoftness?: number;
  /** A rim of another colour along the eroding edge. */
  erodeEdge?: Rim;
  /** The way that erosion travels across the sprite. Its length, up to 1, is how far it overrules the map. */
  erodeSweep?: [number, number];
  /** Repeats of the map across the sprite and along it; `tile` if absent. */
  erodeTile?: [number, number];
  /** Moves the map, in repeats a second; `scroll` if absent. */
  erodeScroll?: [number, number];
  /** Colours each texel by its brightness, from 0 to 1. The particle's colour multiplies the result. */
  ramp?: ColorStop[];
  /** Holds each stop of the ramp until the next. */
  rampSteps?: boolean;
  /** Makes the sprite solid where its alpha is above this, and clear elsewhere. */
  cutoff?: number;
  /** How the sprite is sampled between its texels; `linear` if absent. */
  filter?: Filter;
  /** Moves the sprite within its quad, in repeats a second. */
  scroll?: [number, number];
  /** Repeats of the sprite across its quad and along it. */
  tile?: [number, number];
  /** Distorts the sprite with a noise that moves towards its top. */
  warp?: Warp;
  /** Blends each cell of a flipbook into the next, as slices of a volume. */
  cellBlend?: boolean;
  /** From 0, which covers as `alpha` does, to 1, which adds light. It replaces the look's `blend`. */
  additive?: number;
  /** A higher layer draws over a lower one, whatever their depth and order. */
  layer?: number;
  /** How far it is shaded by a sun, ambient light and lights, from 0 to 1. If absent, it is 1 for an opaque mesh and otherwise 0. */
  lit?: number;
  /** Brightens what is seen edge-on, and unless it is opaque, thins the rest. A higher power is a narrower rim. */
  fresnel?: number;
  /** It fades out over this distance as it nears what is behind it. */
  soft?: number;
}

/** A band of colour along an eroding edge. */
interface Rim {
  /** Its colour, which the particle's does not tint. */
  color: Color;
  /** How far ahead of the erosion it reaches, from 0 to 1. */
  width: number;
}

/** How a sprite is sampled between its texels. */
type Filter = "linear" | "nearest";

/** A moving distortion of a sprite. */
interface Warp {
  /** The furthest that it moves a texel, as a fraction of the sprite. */
  amount: number;
  /** Cycles a second. A negative speed moves it towards the bottom. */
  speed: number;
}

/** Point lights that some of an emitter's particles carry. They shade what is `lit`, and a game's scene. */
interface Light {
  /** The distance at which it has faded to nothing. */
  radius: number;
  /** Multiplies its brightness; 1 if absent. */
  intensity?: number;
  /** Multiplies the intensity over its particle's life. If absent, the particle's opacity and erosion do. */
  intensityCurve?: Curve;
  /** Its colour; its particle's if absent. */
  color?: Color;
  /** The share of its brightness that it loses at the bottom of a flicker, 0 to 1. */
  flicker?: number;
  /** Flickers a second; 7 if absent. */
  flickerRate?: number;
  /** The most of these lights at once; 2 if absent. */
  max?: number;
}

/** Makes a field follow an expression. The field's own value stays in the file, as its value at the defaults. */
interface Binding {
  /** A JSON pointer from the object that holds the binding, such as `/speed` or `/forces/wind`. A look's `sizeCurve`, `opacityCurve` and `colorGradient` are multiplied, and any other field is replaced. */
  field: string;
  /** The expression. */
  to: string;
}

/** Makes each particle of `parent` trigger `emitter`, centred on that particle. */
export interface SubEmitter {
  /** The emitter whose particles trigger. */
  parent: string;
  /** When they trigger. */
  on: On;
  /** The child. */
  emitter: string;
  /** Replaces `on`, which stays as a stand-in for base players. */
  trigger?: Trigger;
  /** The share of the parent's velocity that is added to each child's. */
  inheritVelocity?: number;
  /** Multiplies each child's colour by the parent's at that moment. */
  inheritColor?: boolean;
  /** Multiplies each child's size by the parent's random factor, and on a step or a collision also by the share of its greatest size that the parent then has. */
  inheritSize?: boolean;
  /** Adds the angle of the parent's sprite at that moment to each child's. */
  inheritAngle?: boolean;
  /** The chance that a trigger fires, 0 to 1. */
  probability?: number;
  /** How many of a particle's collisions trigger; 1 if absent. */
  maxCollisions?: number;
  /** Where on a parent that is a beam the children are born; along it if absent. */
  place?: Place;
}

/** The triggers of the base vocabulary. */
type On = "death" | "step";

/** The triggers that refine `on`. */
type Trigger = "birth" | "collision";

/** Where on a beam its children are born. */
type Place = "along" | "start" | "end";

/** A named value that expressions read. It has just one of `default`, `point`, `vector`, `color` and `expr`. */
export interface Param {
  /** Letters, digits and underscores. */
  name: string;
  /** Makes it a number, which is this until a game sets it. */
  default?: number;
  /** The least that a number can be. */
  min?: number;
  /** The greatest. */
  max?: number;
  /** Makes it a place, which is here in the field until a game gives one in its own world. */
  point?: Vec3;
  /** Makes it three numbers, such as a wind, which no placement changes. */
  vector?: Vec3;
  /** Makes it a colour. */
  color?: Color;
  /** Derives it from other parameters and the time, so that it cannot be set. */
  expr?: string;
}

/** How an effect sits in a game's world. Previews do not read it. */
interface Mounting {
  /** Particles stay in the world once born, and gravity and wind do not turn with the effect. */
  worldSpace?: boolean;
  /** The point of the field that goes where a game places the effect; the field's centre if absent. */
  anchor?: Vec3;
  /** The direction that goes where a game aims the effect; up if absent. */
  forward?: Vec3;
  /** How long the field's largest extent is in a game's units, once placed; as in field units if absent. */
  worldSize?: number;
}
