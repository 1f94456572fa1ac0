// Runs in the browser. Starts each 2D engine as a game does, behind one face, with a clock that a test turns by hand.
import * as ours from "particle-runtime/pixi";
import "particle-runtime/phaser";
import * as Phaser from "phaser";
import * as PIXI from "pixi.js";

export { Phaser, PIXI };

async function pixi(preference, { width, height, background, resolution = 1 }) {
  const app = new PIXI.Application();
  const backdrop = background ? { background } : { backgroundAlpha: 0 };
  await app.init({ width, height, preference, resolution, autoStart: false, ...backdrop });
  if (app.renderer.name !== preference) throw new Error(`PixiJS chose ${app.renderer.name}`);
  let time = 0;
  app.ticker.lastTime = time;
  const put = (object, parent) => (parent ?? app.stage).addChild(object);
  return {
    app,
    canvas: app.canvas,
    gl: app.renderer.gl,
    load: (url) => PIXI.Assets.load(url),
    add: (source, x, y, options, parent) => put(new ours.ParticleEffect(source, { x, y, ...options }), parent),
    group: (x, y, parent) => put(new PIXI.Container({ x, y }), parent),
    box: (x, y, side, tint, parent) =>
      put(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, x, y, width: side, height: side, tint }), parent),
    scale: (object, x, y) => object.scale.set(x, y),
    render: () => app.render(),
    tick: (ms) => app.ticker.update((time += ms)),
    isDestroyed: (object) => object.destroyed,
    close: () => app.destroy(true, { children: true }),
  };
}

async function phaser({ width, height, background }) {
  const backdrop = background ? { backgroundColor: background } : { transparent: true };
  const config = { type: Phaser.WEBGL, width, height, banner: false, audio: { noAudio: true }, ...backdrop };
  const { promise, resolve } = Promise.withResolvers();
  const game = new Phaser.Game({
    ...config,
    render: { antialiasGL: false },
    scene: {
      create() {
        resolve(this);
      },
    },
  });
  const scene = await promise;
  await new Promise(requestAnimationFrame);
  game.loop.sleep();
  let time = 0;
  const put = (object, parent) => (parent?.add(object), object);
  return {
    scene,
    canvas: game.canvas,
    gl: game.renderer.gl,
    load: (url) =>
      new Promise((done) =>
        scene.load
          .particleEffect(url, url)
          .once("complete", () => done(url))
          .start(),
      ),
    add: (source, x, y, options, parent) => put(scene.add.particleEffect(x, y, source, options), parent),
    group: (x, y, parent) => put(scene.add.container(x, y), parent),
    box: (x, y, side, tint, parent) => put(scene.add.rectangle(x, y, side, side, tint).setOrigin(0), parent),
    scale: (object, x, y) => object.setScale(x, y),
    render: () => game.step(time, 0),
    tick: (ms) => game.step((time += ms), ms),
    isDestroyed: (object) => !object.scene,
    close: () => (game.destroy(true), game.step(time, 0)),
  };
}

/** With no `background`, its canvas is transparent. */
export function startEngine(name, options) {
  return name === "phaser" ? phaser(options) : pixi(name === "pixi" ? "webgl" : "webgpu", options);
}
