// The three.js player among what a real game has: passes, render targets, fog, clipping, shadows and other effects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { arch, burst, colors, dot, effect, in3d, opacity, size } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { recipe } from "../../test/support/tools.js";
import { page, stage } from "./stage.js";

/** A solid square, 20 a side. */
const square = (color, look = {}, overrides = {}) =>
  dot({ sprite: "square", blend: "alpha", ...colors(color), ...look }, overrides);
const BROWN = [128, 64, 32];

test("an opaque particle keeps its colour on the screen and through every kind of target", async () => {
  for (const blend of ["alpha", "additive"]) {
    const seen = await stage(square("#804020", { blend }), async ({ THREE, add, see, compose }, system) => {
      add(system);
      const targets = [undefined, { type: THREE.HalfFloatType, samples: 4 }, { colorSpace: THREE.SRGBColorSpace }, {}];
      const composers = await Promise.all(targets.map((target) => compose({ target })));
      return [see(), ...composers.map((composer) => see(composer)), see()];
    });
    for (const pixel of seen) assertNear(pixel, BROWN, 2);
  }
  const buffered = ({ add, see }, system) => (add(system), see());
  const halfFloat = await page.evaluate("game.THREE.HalfFloatType");
  assertNear(await stage(square("#804020"), buffered, { outputBufferType: halfFloat }), BROWN, 1);
});

test("through a composer it blends and is tone-mapped like a mesh, but not on the screen", async () => {
  const [particle, mesh, direct] = await stage(
    square("#804020", opacity(0.5)),
    async ({ THREE, renderer, scene, add, see, compose }, system) => {
      renderer.toneMapping = THREE.ACESFilmicToneMapping;
      scene.background = new THREE.Color("#204060");
      const material = new THREE.MeshBasicMaterial({ color: "#804020", opacity: 0.5, transparent: true });
      scene.add(new THREE.Mesh(new THREE.PlaneGeometry(20, 20), material).translateX(20).translateY(50));
      add(system);
      const composer = await compose();
      return [see(composer), see(composer, 20), see()];
    },
  );
  assertNear(particle, mesh, 1);
  assertNear(direct, [80, 64, 64], 1);
});

test("an intensity feeds a bloom, and alpha stays within 1 in a float target", async () => {
  const halos = [];
  for (const intensity of [1, 4]) {
    const system = square("#ff8040", { blend: "additive", intensity });
    const script = async ({ add, see, compose }, own) => (add(own), see(await compose({ bloom: 1 }), 68)[0]);
    halos.push(await stage(system, script));
  }
  assert.ok(halos[0] === 0 && halos[1] > 50, `${halos}`);

  const texel = await stage(
    square("#ffffff", { blend: "additive" }, burst(5)),
    ({ THREE, renderer, add, see }, own) => {
      const [target, floats] = [new THREE.WebGLRenderTarget(100, 100, { type: THREE.FloatType }), new Float32Array(4)];
      add(own);
      renderer.setRenderTarget(target);
      see();
      renderer.readRenderTargetPixels(target, 50, 50, 1, 1, floats);
      return [...floats];
    },
  );
  assertNear(texel, [5, 5, 5, 1], 0.01);
});

test("in a multisampled target, a strip seen edge on leaves no speck for a bloom to find", async () => {
  const look = { plane: "xz", blend: "alpha", ...opacity(1, 0), ...size(8) };
  const path = [0, 1].map((end) => ({ atMs: end * 500, position: [50, 50, end * 30] }));
  const system = { ...in3d(effect([])), emitters: [arch(look, { path, lifetimeMs: 500 })] };
  const [lowest, highest] = await stage(system, ({ THREE, renderer, camera, add, see }, own) => {
    const target = new THREE.WebGLRenderTarget(100, 100, { type: THREE.FloatType, samples: 4 });
    const floats = new Float32Array(100 * 100 * 4);
    add(own).update(0.5);
    renderer.setRenderTarget(target);
    camera.position.y = 50.2;
    const levels = [0.1, 0.4, 0.7].flatMap((roll) => {
      camera.rotation.z = roll;
      see();
      renderer.readRenderTargetPixels(target, 0, 0, 100, 100, floats);
      return [...new Set(floats.filter((_, at) => at % 4 === 0))];
    });
    return [Math.min(...levels), Math.max(...levels)];
  });
  assert.ok(lowest >= 0 && highest > 0.05 && highest <= 1.01, `${lowest} to ${highest}`);
});

test("fire through a composer stays near what is drawn direct", async () => {
  const [direct, composed] = await stage(
    recipe(3, "fire"),
    async ({ THREE, scene, camera, add, see, compose, renderer }, own) => {
      scene.background = new THREE.Color("#202430");
      camera.position.z = 110;
      add(own, { seed: 0, periodic: true });
      const [plain, passed] = [undefined, await compose()].map(
        (composer) => (see(composer), game.pixels(renderer.domElement)),
      );
      const flames = [...plain.keys()].filter((at) => at % 4 === 0 && plain[at] > 200);
      const mean = (data, channel) => flames.reduce((sum, at) => sum + data[at + channel], 0) / flames.length;
      return [plain, passed].map((data) => [0, 1, 2].map((channel) => mean(data, channel)));
    },
  );
  assertNear(composed, direct, 25);
});

test("fog takes alpha-blended particles to its colour as it does a mesh, and additive ones to nothing", async () => {
  const systems = ["alpha", "additive"].map((blend) => square("#804020", { blend }));
  const seen = await stage(systems, async ({ THREE, scene, add, see, compose }, [covering, adding]) => {
    const material = new THREE.MeshBasicMaterial({ color: "#804020" });
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(20, 20), material).translateX(20).translateY(50));
    add(covering);
    const light = add(adding, { placement: { position: [80, 50] } });
    const composer = await compose();
    const fogs = [new THREE.Fog("#4080c0", 0, 100), new THREE.FogExp2("#4080c0", 0.02), new THREE.Fog("#4080c0", 0, 9)];
    const results = fogs.map((fog) => {
      scene.fog = fog;
      return {
        alpha: [...see(), ...see(composer)],
        mesh: [...see(null, 20), ...see(composer, 20)],
        added: see(null, 80),
      };
    });
    Object.assign(light.points.material, { fog: false, needsUpdate: true });
    return { results, unfogged: see(null, 80) };
  });
  for (const [index, left] of [0.5, Math.exp(-1), 0].entries()) {
    const { alpha, mesh, added } = seen.results[index];
    assertNear(alpha, mesh, 1);
    assertNear(
      added,
      BROWN.map((level) => level * left),
      1,
    );
  }
  assertNear(seen.unfogged, BROWN, 1);
});

test("fog takes a partly additive material to that much of its colour, on the screen and in linear light", async () => {
  const system = square("#804020", {}, { material: { additive: 0.5, cutoff: 0.5 } });
  const seen = await stage(system, async ({ THREE, scene, add, see, compose }, own) => {
    add(own);
    scene.background = new THREE.Color("#4080c0");
    const clear = see();
    scene.fog = new THREE.Fog("#4080c0", 0, 9);
    return [clear, see(), see(await compose())];
  });
  assertNear(seen.flat(), [160, 128, 128, 64, 128, 192, 64, 128, 192], 1);
});

test("global and local clipping planes cut it, with or without a material", async () => {
  const script = ({ THREE, renderer, add, see }, system) => {
    const { material } = add(system).points;
    const extent = () => (see(), game.extent(renderer.domElement));
    const whole = extent();
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), -50)];
    const half = extent();
    renderer.localClippingEnabled = true;
    material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0), -50)];
    return [whole, half, extent()];
  };
  for (const material of [{}, { cutoff: 0.1 }]) {
    const extents = await stage(square("#ffffff", {}, { material }), script);
    assertNear(extents.flat(), [40, 40, 60, 60, 50, 40, 60, 60, 50, 40, 60, 50], 1);
  }
});

test("an override material draws nothing of it, and it casts no stray shadow", async () => {
  const seen = await stage(square("#ffffff"), ({ THREE, renderer, scene, add, see }, system) => {
    // Were its own quad drawn, it would fill the view.
    const { points } = add(system, { placement: { position: [0.5, 0.5], scale: 0.01 } });
    points.scale.setScalar(100);
    points.castShadow = renderer.shadowMap.enabled = true;
    const before = see();
    scene.overrideMaterial = new THREE.MeshNormalMaterial();
    see();
    const overridden = game.extent(renderer.domElement);
    scene.overrideMaterial = null;

    const wall = new THREE.Mesh(new THREE.PlaneGeometry(999, 999), new THREE.MeshLambertMaterial()).translateZ(-9);
    const sun = new THREE.DirectionalLight().translateZ(99).translateY(-1);
    Object.assign(sun.shadow.camera, { left: -200, right: 200, top: 200, bottom: -200 });
    wall.receiveShadow = sun.castShadow = true;
    scene.add(wall, sun);
    see();
    const lit = see(null, 20);
    points.visible = false;
    return { before, overridden, lit, alone: see(null, 20) };
  });
  assert.deepEqual([seen.before, seen.overridden, seen.lit], [[255, 255, 255], null, seen.alone]);
  assert.ok(seen.lit[0] > 100);
});

test("with a logarithmic depth buffer, only what is nearer hides it", async () => {
  const script = ({ THREE, scene, add, see }, system) => {
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(999, 999), new THREE.MeshBasicMaterial({ color: "lime" }));
    scene.add(wall);
    add(system);
    return [-1, 1].flatMap((z) => ((wall.position.z = z), see()));
  };
  assertNear(await stage(square("#804020"), script, { logarithmicDepthBuffer: true }), [...BROWN, 0, 255, 0], 1);
});

test("effects are ordered on their first frame, on their first particle, and after a jump", async () => {
  const systems = [square("#ff0000"), square("#0000ff"), square("#00ff00", {}, burst(1, 50))];
  const seen = await stage(systems, ({ add, see }, own) => {
    const at = (z) => ({ position: [50, 50, z] });
    const [red, blue, green] = [10, -10, 20].map((z, index) => add(own[index], { placement: at(z) }));
    const steps = [() => {}, () => blue.teleport(at(15)), () => green.update(0.06), () => red.place(at(30))];
    return steps.map((step) => (step(), see().indexOf(255)));
  });
  assert.deepEqual(seen, [0, 2, 1, 0]);
});

test("a long, thin sprite takes an atlas near its own size, and never runs into its neighbour", async () => {
  const system = square("#ffffff", { sprite: "strip" });
  system.emitters.push({ ...system.emitters[0], name: "other", position: [-99, 0, 0], particle: { sprite: "other" } });
  for (const sides of [
    [4096, 128],
    [100, 4096],
    [1024, 3],
  ]) {
    const { bytes, near, far } = await stage({ system, sides }, ({ add, see }, given) => {
      const fill = (width, height, rgba) => ({
        width,
        height,
        data: new Uint8Array(new Uint32Array(width * height).fill(rgba).buffer),
      });
      const sprites = { strip: fill(...given.sides, 0xff0000ff), other: fill(128, 128, 0xff00ff00) };
      const player = add(given.system, { sprites });
      const whole = see();
      player.place({ position: [50, 50], scale: 0.1 });
      return { bytes: player.points.material.uniforms.particleAtlas.value.image.data.length, near: whole, far: see() };
    });
    // That counts its mip levels.
    assert.ok(bytes <= 6 << 20, `${bytes} bytes`);
    assertNear([...near, ...far], [255, 0, 0, 255, 0, 0], 1);
  }
});
