// A three.js scene in Chromium, for each test to fill. A test fails if it leaves a warning or an error unread.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { openGame } from "../../test/support/browser.js";

const opened = await openGame();
export const { page } = opened;
after(opened.close);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

/**
 * Runs `script` with a renderer of its own, and a camera that sees the field's front from 50 away at 100×100 pixels.
 * `add` puts an effect in the scene, and `see` renders, through a composer if it is given one, and returns a pixel.
 */
export const stage = (given, script, rendererOptions = {}) =>
  page.evaluate(`(async () => {
    const { THREE } = game;
    const renderer = new THREE.WebGLRenderer(${JSON.stringify(rendererOptions)});
    renderer.setSize(100, 100, false);
    const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(90)];
    camera.position.set(50, 50, 50);
    const players = [];
    const add = (system, options) => {
      const player = new game.ParticleSystemPlayer(system, options);
      scene.add(player.points);
      players.push(player);
      return player;
    };
    const see = (composer, x = 50, y = 50) => {
      if (composer) composer.render();
      else renderer.render(scene, camera);
      return game.pixel(renderer.domElement, x, y).slice(0, 3);
    };
    const compose = (options) => game.composer(renderer, scene, camera, options);
    try {
      return await (${script})({ THREE, renderer, scene, camera, add, see, compose }, ${JSON.stringify(given)});
    } finally {
      for (const player of players) player.dispose();
      renderer.dispose();
      renderer.forceContextLoss();
    }
  })()`);
