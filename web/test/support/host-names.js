// The names by which hosts.js and engines.js know each player, and each of its back ends.

export const ENGINES = ["pixi", "pixi-webgpu", "phaser"];
export const NODE_RENDERERS = ["three-webgpu", "three-webgpu-on-webgl"];
export const FLAT_HOSTS = ["canvas", "canvas-gpu", ...ENGINES];
export const SPATIAL_HOSTS = ["three", "three-batch", ...NODE_RENDERERS];
