// A scene with a WebGPURenderer, in the browser.

/**
 * Gives a function that runs a script as stage.js does, with the renderer's defaults and a black background. `see` takes
 * any way to render.
 */
export function nodeStage({ page, reload }) {
  return async (name, given, script, rendererOptions = {}) => {
    // After several WebGPU devices have come and gone in a page, Chromium reads their canvases as blank.
    await reload();
    return page.evaluate(`(async () => {
    const [THREE, TSL, ours] = await Promise.all(["three/webgpu", "three/tsl", "particle-runtime/three-webgpu"].map((path) => import(path)));
    const renderer = await (await game.hosts()).nodeRenderer("${name}", ${JSON.stringify(rendererOptions)});
    renderer.setSize(100, 100, false);
    const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(90)];
    scene.background = new THREE.Color(0);
    camera.position.set(50, 50, 50);
    const players = [];
    const add = (system, options) => {
      players.push(new ours.ParticleSystemPlayer(system, options));
      scene.add(players.at(-1).points);
      return players.at(-1);
    };
    // Passes and shadows are drawn once for each of the renderer's own frames.
    const see = async (x = 50, y = 50, render = () => renderer.render(scene, camera)) => {
      await new Promise(requestAnimationFrame);
      render();
      return game.pixel(renderer.domElement, x, y).slice(0, 3);
    };
    const each = async (items, act) => {
      const results = [];
      for (const item of items) results.push(await act(item));
      return results;
    };
    const wall = (material, z) => scene.add(new THREE.Mesh(new THREE.PlaneGeometry(999, 999), material).translateZ(z)).children.at(-1);
    try {
      return await (${script})({ THREE, TSL, ours, renderer, scene, camera, add, see, each, wall }, ${JSON.stringify(given)});
    } finally {
      for (const player of players) player.dispose();
      await renderer.dispose();
    }
  })()`);
  };
}
