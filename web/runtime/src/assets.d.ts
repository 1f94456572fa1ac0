// What the build turns these imports into.

declare module "*.wasm" {
  const base64: string;
  export default base64;
}

declare module "*.glsl" {
  const source: string;
  export default source;
}

declare module "*.wgsl" {
  const source: string;
  export default source;
}
