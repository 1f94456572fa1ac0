// A step and the draw list at 10,000 live particles, against three.quarks doing the same work in the same run.
import { ParticleSimulator, type ParticleSystem } from "particle-runtime";
import { MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";
import { plume, race, report, type Contender } from "./race.js";

const COUNT = 10_000;

function ours(system: ParticleSystem): Contender {
  const simulator = new ParticleSimulator(system, { seed: 1 });
  const view = { pixelsPerUnit: 4 };
  return () => {
    simulator.step(1000 / 60);
    return simulator.frame(view).quadCount;
  };
}

function theirs(turbulence: boolean): Contender {
  const { Vector3, ConstantValue } = quarks;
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
  const behaviors: quarks.Behavior[] = [
    new quarks.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(40)),
    new quarks.SizeOverLife(falling),
    new quarks.ColorOverLife(fading),
  ];
  if (turbulence) {
    behaviors.push(
      new quarks.TurbulenceField(new Vector3(16, 16, 16), 1, new Vector3(90, 90, 90), new Vector3(0, 0, 0)),
    );
  }
  const system = new quarks.ParticleSystem({
    duration: 1,
    looping: true,
    startLife: new ConstantValue(1),
    startSpeed: new quarks.IntervalValue(60, 110),
    emissionOverTime: new ConstantValue(COUNT),
    shape: new quarks.ConeEmitter({ radius: 20, angle: Math.PI / 6 }),
    material: new MeshBasicMaterial(),
    renderMode: quarks.RenderMode.BillBoard,
    worldSpace: true,
    behaviors,
  });
  const renderer = new quarks.BatchedRenderer();
  new Scene().add(renderer, system.emitter);
  renderer.addSystem(system);
  return () => {
    renderer.update(1 / 60);
    return system.particleNum;
  };
}

for (const turbulence of [false, true]) {
  const contenders = { "three.quarks": theirs(turbulence), "particle-runtime": ours(plume(COUNT, 3, turbulence)) };
  report(turbulence ? "with turbulence" : "without turbulence", race(contenders, 120));
}
