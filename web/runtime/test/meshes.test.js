// Mesh particles in the three.js player.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ParticleSimulator } from "particle-runtime";
import { ParticleSystemPlayer } from "particle-runtime/three";
import { BoxGeometry, BufferGeometry, Group, SphereGeometry } from "three";
import { burst, colors, opacity, size, solid, together } from "../../test/support/effects.js";
import { assertNear } from "../../test/support/pictures.js";
import { page, stage } from "./stage.js";

/** A cube, 20 a side, in its own colour. */
const cube = (color, look = {}, overrides = {}) =>
  solid({ mesh: "cube", ...colors(color), ...look }, { ...overrides, material: { lit: 0, ...overrides.material } });
const GLASS = { blend: "alpha", sprite: "square", ...opacity(0.5) };
const BROWN = [128, 64, 32];

test("a frame has instances only if it is asked, and bounds that hold them", () => {
  const simulator = new ParticleSimulator(cube("#804020"));
  assert.deepEqual([simulator.frame().quadCount, simulator.frame().instances], [1, undefined]);
  const meshes = simulator.meshes();
  const { quadCount, instanceCount, instanceColors, meshBatches, bounds } = simulator.frame({ meshes: true });
  assert.deepEqual([quadCount, instanceCount, ...instanceColors.subarray(48, 52)], [0, 1, ...BROWN, 255]);
  assert.equal(meshes[meshBatches[4]].indices.length, 36);
  assertNear([...bounds], [40, 40, -10, 60, 60, 10], 1e-4);
  simulator.place({ position: [0, 0, 0], anchor: [50, 50, 0], scale: [4, 1, 2] });
  assertNear([...simulator.frame({ meshes: true }).bounds], [-40, -10, -20, 40, 10, 20], 1e-3);
});

test("a supplied mesh is centred and scaled, and is found by any name for its file", () => {
  const vertices = new Float32Array(27);
  for (const [index, point] of [
    [5, 5, 5],
    [9, 5, 5],
    [5, 7, 5],
  ].entries())
    vertices.set(point, index * 9);
  const simulator = new ParticleSimulator(solid({ mesh: "fx/flag.obj" }));
  const fitted = simulator.meshes({ "./fx\\flag.obj": { vertices, indices: Uint32Array.of(0, 1, 2) } }).at(-1);
  assertNear([...fitted.vertices.subarray(0, 6)], [-1, -0.5, 0, 0, 0, 1], 1e-6);
});

test("a mesh that cannot be drawn, or an option of the wrong kind, is refused in words", () => {
  const refuses = (options, message) =>
    assert.throws(() => new ParticleSystemPlayer(solid({ mesh: "a.glb" }), options), message);
  const [vertices, indices] = [new Float32Array(27), Uint32Array.of(0, 1, 2)];
  for (const [mesh, message] of [
    [{ vertices, indices }, /The mesh "a.glb" is degenerate/],
    [{ vertices, indices: Uint32Array.of(0, 1, 3) }, /vertex does not exist/],
    [{ vertices: vertices.map(() => NaN), indices }, /not a finite number/],
    [{ vertices: [0, 0, 0], indices }, /"vertices" as a Float32Array/],
    [{ vertices, indices: [0, 1, 2] }, /"indices" as a Uint32Array/],
    [{ vertices, indices, parts: [{ first: 0, count: 2 }] }, /runs of its 1 triangles/],
    [{ vertices, indices, pictures: [{ width: 0, height: 0 }] }, /A picture of the mesh "a.glb" has no size/],
    [new Group(), /has no faces/],
    [new BufferGeometry(), /has no faces/],
    [new SphereGeometry(1, 300, 200), /over the limit of 100000/],
    [{ scene: new Group() }, /such as gltf.scene/],
    ["a.glb", /must be a BufferGeometry/],
  ]) {
    refuses({ meshes: { "a.glb": mesh } }, message);
  }
  const meshes = { "a.glb": new BoxGeometry() };
  refuses({ meshes, soft: -1 }, /"soft" must be a distance/);
  refuses({ meshes, lighting: "sun" }, /"scene" or "preview"/);
  refuses({ meshes, depthTexture: true }, /must be a THREE.DepthTexture/);
});

test("an emitter of meshes is one instanced draw, or two if it is translucent, and none off screen", async () => {
  const script = ({ renderer, camera, add, see }, system) => {
    add(system);
    return [50, 500].flatMap((x) => {
      camera.position.x = x;
      see();
      return [renderer.info.render.calls, renderer.info.render.triangles];
    });
  };
  assert.deepEqual(await stage(cube("#804020", {}, burst(700)), script), [1, 700 * 12, 0, 0]);
  assert.deepEqual(await stage(cube("#804020", GLASS, burst(700)), script), [2, 700 * 24, 0, 0]);
});

test("a mesh that is not supplied gets one warning, and is a cube", async () => {
  const triangles = await stage(cube("#804020", { mesh: "gone.glb" }), ({ renderer, add, see }, system) => {
    add(system);
    add(system);
    return (see(), renderer.info.render.triangles);
  });
  assert.equal(triangles, 24);
  assert.deepEqual(page.problems.splice(0), [
    'particle-runtime: the mesh "gone.glb" is not in "meshes", so it is drawn as a cube',
  ]);
});

test("a game's own object keeps its shape, its colours and its pictures, the right way up", async () => {
  const seen = await stage(cube("#ffffff", { mesh: "sign.glb", ...size(20) }), ({ THREE, scene, add, see }, system) => {
    const ctx = game.context(16, 16, "#0000ff");
    ctx.fillStyle = "#ff0000";
    ctx.fillRect(0, 0, 16, 8);
    const panel = (x, options) =>
      new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(options)).translateX(x);
    const map = (flipY) =>
      Object.assign(new THREE.CanvasTexture(ctx.canvas), { flipY, colorSpace: THREE.SRGBColorSpace });
    const sign = new THREE.Group().add(
      panel(-1, { map: map(true) }),
      panel(0, { color: "#804020" }),
      panel(1, { map: map(false) }),
    );
    sign.position.set(50, 50, 0);
    sign.scale.setScalar(80 / 3);
    const look = () => [23, 50, 77].flatMap((x) => [42, 58].flatMap((y) => see(null, x, y)));
    const player = add(system, { meshes: { "sign.glb": sign } });
    const played = look();
    player.visible = false;
    scene.add(sign);
    return [played, look()];
  });
  assertNear(seen[0], seen[1], 1);
  assertNear(seen[0].slice(0, 9), [255, 0, 0, 0, 0, 255, ...BROWN], 1);
});

test("a play draws no more than the limit of triangles, and warns once", async () => {
  const system = cube("#804020", { mesh: "ball.obj", ...size(0.1) }, burst(60));
  const counts = await stage(system, ({ THREE, renderer, add, see }, own) => {
    const ball = new THREE.SphereGeometry(1, 250, 101);
    add(own, { meshes: { "ball.obj": ball } });
    return (see(), see(), [ball.index.count / 3, renderer.info.render.triangles]);
  });
  assert.deepEqual(counts, [50_000, 2_000_000]);
  assert.match(page.problems.splice(0).join("|"), /^[^|]*over the limit of 2,000,000 triangles[^|]*$/);
});

test("an opaque one hides what is behind it, and takes a composer, fog and a tint as quads do", async () => {
  const seen = await stage(cube("#804020"), async ({ THREE, scene, add, see, compose }, system) => {
    const wall = new THREE.MeshBasicMaterial({ color: "lime", transparent: true });
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(999, 999), wall).translateZ(5));
    const player = add(system);
    const steps = [
      () => {},
      () => (player.tint = [0.5, 1, 1]),
      () => (scene.fog = new THREE.Fog("#4080c0", 0, 9)),
      () => (player.points.material.fog = false),
      () => ((scene.fog = null), (player.hidden = [true])),
      () => ((player.hidden = undefined), (player.visible = false)),
      () => ((player.visible = true), player.points.layers.set(1)),
    ];
    const composer = await compose();
    return steps.map((step) => (step(), [...see(), ...see(composer)]));
  });
  const [tinted, lime] = [
    [64, 64, 32],
    [0, 255, 0],
  ];
  const expected = [BROWN, tinted, [64, 128, 192], tinted, lime, lime, lime];
  assertNear(
    seen.flat(),
    expected.flatMap((color) => [...color, ...color]),
    1,
  );
});

test("clipping planes cut it, and a parent moves, scales and mirrors it", async () => {
  for (const look of [{}, GLASS]) {
    const seen = await stage(
      solid({ mesh: "cube", ...look }, { material: { lit: 1 } }),
      ({ THREE, renderer, add, see }, system) => {
        const { points } = add(system);
        const steps = [
          () => {},
          () => (points.position.set(100, 0, 0), points.scale.set(-1, 1, 1)),
          () => (points.position.set(25, 25, 5), points.scale.setScalar(0.5)),
          () => (renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), -50)]),
          () => {
            renderer.localClippingEnabled = true;
            points.material.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0), -50)];
          },
        ];
        return steps.map((step) => (step(), { color: see(null, 52, 48), extent: game.extent(renderer.domElement) }));
      },
    );
    const extents = [
      [38, 38, 62, 62],
      [38, 38, 62, 62],
      [44, 44, 56, 56],
      [50, 44, 56, 56],
      [50, 44, 56, 50],
    ];
    assertNear(
      seen.flatMap(({ extent }) => extent),
      extents.flat(),
      1,
    );
    for (const { color } of seen) assertNear(color, seen[0].color, 1);
  }
});

test("quads are seen through a translucent mesh's front and over its back, wherever the effect has moved", async () => {
  const inside = solid({ sprite: "square", blend: "alpha", ...colors("#0000ff"), ...size(2) });
  const seen = await stage(together(cube("#ff0000", GLASS), inside), ({ add, see }, system) => {
    const player = add(system);
    return [0, -0.5, 0.5, -30].map((z) => (player.place({ position: [50, 50, z], anchor: [50, 50, 0] }), see()));
  });
  for (const color of seen) assertNear(color, [128, 0, 127], 1);
});

test("an opaque one has its place in a pass with an override material, and a translucent one has none", async () => {
  const script = ({ THREE, renderer, scene, add, see }, system) => {
    add(system);
    scene.overrideMaterial = new THREE.MeshNormalMaterial();
    return [see(), game.extent(renderer.domElement)];
  };
  assertNear((await stage(cube("#804020", {}, burst(300)), script)).flat(), [128, 128, 255, 38, 38, 62, 62], 1);
  assert.deepEqual(await stage(cube("#804020", GLASS), script), [[0, 0, 0], null]);
});

test("it is whole when drawn over the depth that a game's own pre-pass left", async () => {
  const system = solid({ mesh: "rock", spin3d: 200 }, { ...burst(12), speed: 60 });
  const changed = await stage(system, ({ THREE, renderer, scene, add, see }, own) => {
    add(own).update(0.4);
    see();
    const plain = game.pixels(renderer.domElement);
    scene.overrideMaterial = new THREE.MeshDepthMaterial();
    see();
    scene.overrideMaterial = null;
    renderer.autoClearDepth = false;
    see();
    return game.pixels(renderer.domElement).filter((level, at) => level !== plain[at]).length;
  });
  assert.equal(changed, 0);
});

test("an opaque one casts a shadow, from off screen too, and takes one", async () => {
  const seen = await stage(
    [solid({ mesh: "cube" }), cube("#ffffff", GLASS)],
    ({ THREE, renderer, scene, add, see }, systems) => {
      const wall = new THREE.Mesh(new THREE.PlaneGeometry(999, 999), new THREE.MeshLambertMaterial()).translateZ(-20);
      const sun = new THREE.DirectionalLight(0xffffff, 3).translateZ(200);
      Object.assign(sun.shadow.camera, { left: -200, right: 200, top: 200, bottom: -200 });
      renderer.shadowMap.enabled = wall.receiveShadow = sun.castShadow = true;
      scene.add(wall, sun);
      const [caster, glass] = systems.map((system) => add(system).points.translateZ(90));
      glass.castShadow = true;
      const steps = [
        () => {},
        () => (caster.castShadow = true),
        () => add(systems[0]),
        () => (scene.children.at(-1).receiveShadow = true),
      ];
      return steps.map((step) => (step(), see()[0] > 200));
    },
  );
  assert.deepEqual(seen, [true, false, true, false]);
});

test("players share a mesh, dispose gives it all back, and a lost context is survived", async () => {
  const system = together(cube("#804020"), cube("#000000", { blend: "additive" }, { material: { soft: 5 } }));
  const seen = await stage(system, async ({ renderer, add, see }, own) => {
    const { memory } = renderer.info;
    const players = [0, 1].map(() => add(own, { depthTexture: "auto" }));
    const before = see();
    const geometries = memory.geometries;
    for (const player of players) player.dispose();
    see();
    const left = [memory.geometries, memory.textures, renderer.info.programs.length];

    add(own, { depthTexture: "auto" });
    see();
    for (const [act, event] of [
      ["forceContextLoss", "webglcontextlost"],
      ["forceContextRestore", "webglcontextrestored"],
    ]) {
      renderer[act]();
      await new Promise((resolve) => renderer.domElement.addEventListener(event, () => setTimeout(resolve)));
    }
    return { geometries, left, colors: [...before, ...see()] };
  });
  assert.deepEqual(seen, { geometries: 3, left: [0, 0, 0], colors: [...BROWN, ...BROWN] });
  // three.js itself then tries to delete what it had in the old context.
  assert.deepEqual(
    page.problems.splice(0).filter((problem) => !/delete.*does not belong/.test(problem)),
    [],
  );
});
