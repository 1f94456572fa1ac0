import { useInlineModule } from "../inline.js";

export * from "../three/webgpu/api.js";

useInlineModule();
