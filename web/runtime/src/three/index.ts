import { useInlineModule } from "../inline.js";

export * from "./webgl/api.js";

useInlineModule();
