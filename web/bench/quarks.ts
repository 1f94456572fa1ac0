// A step and the draw list, against three.quarks doing the same work in the same run.
import { ParticleSimulator, type ParticleSystem } from "particle-runtime";
import { BoxGeometry, MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";
import { plume, race, report, type Contender } from "./race.js";

const COUNT = 10_000;
const MESH_COUNT = 2000;
const WARM_UP_FRAMES = 240;
const GRAVITY = 120;
const BOUNCE = 0.4;
/** Under this, most of the plume lands about halfway through its life. */
const HEAVY = 300;
const TRAIL_FRAMES = 8;

const { Vector3, ConstantValue, IntervalValue } = quarks;

/** Cubes that are thrown up and bounce, with the plume's size and colour over life. */
function cubes(particleRadius: number): ParticleSystem {
  const system = plume(MESH_COUNT / 2, 3, false);
  const [emitter] = system.emitters;
  const contact = { bounce: BOUNCE, friction: 0.3, particleRadius };
  return {
    ...system,
    field: { width: 50, height: 50, depth: 50 },
    forces: { gravity: GRAVITY, colliders: [{ shape: "plane", position: [0, -4, 0], ...contact }] },
    emitters: [
      {
        ...emitter,
        position: [0, 0, 0],
        lifetimeMs: 2000,
        speed: 50,
        speedSpread: 10,
        particle: { ...emitter.particle, mesh: "cube", spin3d: 400 },
      },
    ],
  };
}

function plumeThatLooks(look: ParticleSystem["emitters"][number]["particle"]): ParticleSystem {
  const system = plume(COUNT, 3, false);
  const [emitter] = system.emitters;
  return { ...system, emitters: [{ ...emitter, particle: { ...emitter.particle, ...look } }] };
}

function plumeOverFloor(height: number): ParticleSystem {
  return {
    ...plume(COUNT, 3, false),
    forces: { gravity: HEAVY, colliders: [{ shape: "plane", position: [0, height, 0], bounce: BOUNCE, friction: 0 }] },
  };
}

function ours(system: ParticleSystem): Contender {
  const simulator = new ParticleSimulator(system, { seed: 1 });
  const view = { pixelsPerUnit: 4, meshes: true };
  return () => {
    simulator.step(1000 / 60);
    const frame = simulator.frame(view);
    return frame.quadCount + (frame.instanceCount ?? 0);
  };
}

function theirs(parameters: Omit<quarks.ParticleSystemParameters, "material">): Contender {
  const material = new MeshBasicMaterial();
  const system = new quarks.ParticleSystem({ duration: 1, looping: true, worldSpace: true, material, ...parameters });
  const renderer = new quarks.BatchedRenderer();
  new Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return () => {
    renderer.update(1 / 60);
    return system.particleNum;
  };
}

/** The plume's size and colour over life. */
function overLife(): quarks.Behavior[] {
  const falling = new quarks.PiecewiseBezier([[new quarks.Bezier(1.2, 0.9, 0.6, 0.4), 0]]);
  const fading = new quarks.Gradient(
    [
      [new Vector3(1, 1, 1), 0],
      [new Vector3(1, 0.6, 0.1), 0.4],
      [new Vector3(0.5, 0.1, 0), 1],
    ],
    [
      [1, 0],
      [0.1, 1],
    ],
  );
  return [new quarks.SizeOverLife(falling), new quarks.ColorOverLife(fading)];
}

type Changes = Partial<quarks.ParticleSystemParameters>;

function theirPlume(behaviors: quarks.Behavior[], changes: Changes = {}): Contender {
  return theirs({
    startLife: new ConstantValue(1),
    startSpeed: new IntervalValue(60, 110),
    emissionOverTime: new ConstantValue(COUNT),
    shape: new quarks.ConeEmitter({ radius: 20, angle: Math.PI / 6 }),
    renderMode: quarks.RenderMode.BillBoard,
    behaviors: [...behaviors, ...overLife()],
    ...changes,
  });
}

function theirTurbulence(): quarks.Behavior {
  return new quarks.TurbulenceField(new Vector3(16, 16, 16), 1, new Vector3(90, 90, 90), new Vector3(0, 0, 0));
}

/** Its cone points along z, so that is up. Its collisions only turn the velocity round: nothing settles or stops. */
function theirFloor(): quarks.Behavior {
  const floor = {
    resolve(position: quarks.Vector3, normal: quarks.Vector3): boolean {
      if (position.z >= -4) return false;
      position.z = -4;
      normal.set(0, 0, 1);
      return true;
    },
  };
  return new quarks.ApplyCollision(floor, BOUNCE);
}

function theirFall(gravity: number): quarks.Behavior {
  return new quarks.ApplyForce(new Vector3(0, 0, -1), new ConstantValue(gravity));
}

function theirCubes(): Contender {
  return theirs({
    startLife: new ConstantValue(2),
    startSpeed: new IntervalValue(40, 60),
    startRotation: new quarks.RandomQuatGenerator(),
    emissionOverTime: new ConstantValue(MESH_COUNT / 2),
    shape: new quarks.ConeEmitter({ radius: 20, angle: Math.PI / 6 }),
    renderMode: quarks.RenderMode.Mesh,
    instancingGeometry: new BoxGeometry(2, 2, 2),
    behaviors: [
      theirFall(GRAVITY),
      new quarks.Rotation3DOverLife(new quarks.AxisAngleGenerator(new Vector3(0.6, 0.8, 0), new IntervalValue(5, 9))),
      theirFloor(),
      ...overLife(),
    ],
  });
}

const races: Record<string, [peer: () => Contender, own: Record<string, ParticleSystem>]> = {
  plain: [() => theirPlume([theirFall(40)]), { "particle-runtime": plume(COUNT, 3, false) }],
  turbulence: [() => theirPlume([theirFall(40), theirTurbulence()]), { "particle-runtime": plume(COUNT, 3, true) }],
  stretch: [
    () =>
      theirPlume([theirFall(40)], {
        renderMode: quarks.RenderMode.StretchedBillBoard,
        rendererEmitterSettings: { speedFactor: 0, lengthFactor: 3 },
      }),
    { "particle-runtime": plumeThatLooks({ stretch: 3 }), "  with no stretch": plume(COUNT, 3, false) },
  ],
  collision: [
    () => theirPlume([theirFall(HEAVY), theirFloor()]),
    { "particle-runtime": plumeOverFloor(10), "  with a floor out of reach": plumeOverFloor(-1000) },
  ],
  trails: [
    () =>
      theirPlume([theirFall(40)], {
        renderMode: quarks.RenderMode.Trail,
        rendererEmitterSettings: { startLength: new ConstantValue(TRAIL_FRAMES), followLocalOrigin: false },
      }),
    { "particle-runtime": plumeThatLooks({ trailMs: (TRAIL_FRAMES * 1000) / 60, trailOnly: true }) },
  ],
  "spinning, colliding meshes": [
    theirCubes,
    {
      "particle-runtime": cubes(0),
      "  with edges, settling": cubes(1),
      "  with no floor": { ...cubes(0), forces: { gravity: GRAVITY } },
    },
  ],
};

// An argument picks the races whose titles hold it.
for (const [title, [peer, own]] of Object.entries(races).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  // The first system of each kind that three.quarks plays stays up to 60% slower than later ones, so it is thrown away.
  const first = peer();
  for (let frame = 0; frame < WARM_UP_FRAMES; frame++) first();
  const contenders = Object.entries(own).map(([name, system]) => [name, ours(system)]);
  report(title, race({ "three.quarks": peer(), ...Object.fromEntries(contenders) }, WARM_UP_FRAMES));
}
