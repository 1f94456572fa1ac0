// A small game with two effects. docs/driving.md says how to run it.
import { loadEffect } from "particle-runtime";
import { ParticleCanvasPlayer } from "particle-runtime/canvas";

/** @typedef {{ x: number, y: number, vx: number, vy: number }} Body */

const WIDTH = 800;
const HEIGHT = 500;
const PAD = { left: 330, right: 470, y: 440 };
/** In pixels and seconds. */
const GRAVITY = 60;
const THRUST = 150;
const BULLET_SPEED = 520;
const METEOR_RADIUS = 18;
const SHIP_LEGS = 16;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** The ground's y, every 10 pixels. */
const heights = Float32Array.from({ length: WIDTH / 10 + 1 }, (_, column) => {
  const fromPad = Math.max(PAD.left - column * 10, column * 10 - PAD.right, 0);
  return PAD.y - Math.min(fromPad / 120, 1) * (45 + 35 * Math.sin(column / 4) + 12 * Math.sin(column * 0.9));
});
const ship = { x: WIDTH / 2, y: PAD.y - SHIP_LEGS, vx: 0, vy: 0, rotation: 0, throttle: 0 };
/** @type {Body[]} */
let meteors = [{ x: WIDTH / 2, y: 60, vx: 0, vy: 14 }];
/** @type {Body[]} */
let bullets = [];
/** The ids of the pieces of ore that have been counted, since each may bounce again. */
const counted = new Set();
const keys = new Set();
let score = 0;
let nextMeteor = 5;

/** @type {import("particle-runtime").WorldCollider[]} */
const ground = [{ shape: "heightField", heights, size: WIDTH }];
const [engineFx, hitsFx] = await Promise.all(["engine.json", "hits.json"].map((url) => loadEffect(url)));

const engine = new ParticleCanvasPlayer(engineFx.system, ctx, { placement: { scale: 0.8 }, params: { throttle: 0 } });
engine.follow(ship, { offset: [0, 8], inheritVelocity: 0.3 });
engine.setColliders(ground);

const hits = new ParticleCanvasPlayer(hitsFx.system, ctx, { fit: false, stopped: true });
hits.setColliders(ground, { replace: true });
hits.on("death", ({ id }) => counted.delete(id));
hits.on("collision", ({ emitter, id, position, normal }) => {
  if (emitter !== "ore" || counted.has(id)) return;
  counted.add(id);
  const isOnPad = position[0] > PAD.left && position[0] < PAD.right;
  hits.emit("dust", 3, { position, direction: normal, color: isOnPad ? "#60ffd0" : undefined });
  if (isOnPad) score++;
});

/** @param {number} x */
function groundAt(x) {
  return heights[Math.min(Math.max(Math.round(x / 10), 0), heights.length - 1)];
}

/** @param {Body} body @param {number} seconds */
function move(body, seconds) {
  body.x += body.vx * seconds;
  body.y += body.vy * seconds;
}

/** @param {Body} at @param {import("particle-runtime").Point} direction */
function explode(at, direction) {
  hits.emit("flash", 1, { position: at });
  hits.emit("sparks", 36, { position: at, direction });
}

function fire() {
  const [x, y] = [Math.sin(ship.rotation), -Math.cos(ship.rotation)];
  bullets.push({ x: ship.x + 16 * x, y: ship.y + 16 * y, vx: BULLET_SPEED * x, vy: BULLET_SPEED * y });
}

/** @param {number} seconds */
function fly(seconds) {
  ship.throttle += (Number(keys.has("ArrowUp")) - ship.throttle) * Math.min(6 * seconds, 1);
  ship.rotation += (Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft"))) * 2.5 * seconds;
  ship.vx += Math.sin(ship.rotation) * THRUST * ship.throttle * seconds;
  ship.vy += (GRAVITY - Math.cos(ship.rotation) * THRUST * ship.throttle) * seconds;
  move(ship, seconds);
  if (ship.y < 0) Object.assign(ship, { y: 0, vy: 0 });
  if (ship.y > groundAt(ship.x) - SHIP_LEGS) Object.assign(ship, { y: groundAt(ship.x) - SHIP_LEGS, vx: 0, vy: 0 });
  if (ship.x < 0 || ship.x > WIDTH) {
    ship.x = (ship.x + WIDTH) % WIDTH;
    engine.teleport();
  }
  engine.set("throttle", ship.throttle);
}

/** Returns whether the bullet flies on. @param {Body} bullet */
function strike(bullet) {
  const meteor = meteors.find(({ x, y }) => Math.hypot(x - bullet.x, y - bullet.y) < METEOR_RADIUS + 8);
  if (!meteor && bullet.y < groundAt(bullet.x)) return bullet.y > 0 && Math.abs(bullet.x - WIDTH / 2) < WIDTH;
  explode(meteor ?? bullet, [-bullet.vx, -bullet.vy]);
  if (meteor) hits.emit("ore", 12, { position: meteor, velocity: [meteor.vx, meteor.vy] });
  meteors = meteors.filter((other) => other !== meteor);
  return false;
}

/** @param {number} seconds */
function update(seconds) {
  fly(seconds);
  for (const body of [...meteors, ...bullets]) move(body, seconds);
  bullets = bullets.filter(strike);
  const fallen = meteors.filter(({ x, y }) => y > groundAt(x) - METEOR_RADIUS);
  for (const meteor of fallen) explode(meteor, [0, -1]);
  meteors = meteors.filter((meteor) => !fallen.includes(meteor));
  nextMeteor -= seconds;
  if (nextMeteor > 0) return;
  nextMeteor = 3;
  const x = Math.random() * WIDTH;
  meteors.push({ x, y: -METEOR_RADIUS, vx: (WIDTH / 2 - x) / 7, vy: 25 + 20 * Math.random() });
}

/** @param {string} color @param {number[][]} points */
function polygon(color, points) {
  ctx.fillStyle = color;
  ctx.beginPath();
  for (const [x, y] of points) ctx.lineTo(x, y);
  ctx.fill();
}

/** @param {number} seconds */
function draw(seconds) {
  ctx.fillStyle = "#14162a";
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  engine.update(seconds);
  polygon("#3c3a52", [[0, HEIGHT], ...Array.from(heights, (y, column) => [column * 10, y]), [WIDTH, HEIGHT]]);
  ctx.fillStyle = "#2f9c80";
  ctx.fillRect(PAD.left, PAD.y, PAD.right - PAD.left, 5);
  ctx.fillStyle = "#ffe9a0";
  for (const { x, y } of bullets) ctx.fillRect(x - 2, y - 2, 4, 4);
  for (const { x, y } of meteors) {
    const corner = (/** @type {number} */ at) => [x + METEOR_RADIUS * Math.cos(at), y + METEOR_RADIUS * Math.sin(at)];
    polygon(
      "#7d7690",
      [0, 1, 1.9, 2.6, 3.7, 4.5, 5.5].map((at) => corner(at + y / 40)),
    );
  }
  ctx.translate(ship.x, ship.y);
  ctx.rotate(ship.rotation);
  polygon("#dfe4f4", [
    [0, -18],
    [9, 0],
    [14, 16],
    [6, 8],
    [-6, 8],
    [-14, 16],
    [-9, 0],
  ]);
  ctx.resetTransform();
  hits.update(seconds);
}

/** @param {string} id @param {number} value */
function show(id, value) {
  /** @type {HTMLElement} */ (document.getElementById(id)).textContent = String(Math.round(value));
}

addEventListener("keyup", ({ key }) => keys.delete(key));
addEventListener("keydown", (event) => {
  if (event.key !== " " && !event.key.startsWith("Arrow")) return;
  event.preventDefault();
  keys.add(event.key);
  if (event.key === " " && !event.repeat) fire();
});

let lastMs = performance.now();
requestAnimationFrame(function frame(nowMs) {
  const seconds = Math.min(Math.max(nowMs - lastMs, 0), 50) / 1000;
  lastMs = nowMs;
  update(seconds);
  draw(seconds);
  show("score", score);
  show("throttle", 100 * Number(engine.get("throttle")));
  requestAnimationFrame(frame);
});
document.body.dataset["ready"] = "true";
