import { useInlineModule } from "../inline.js";

export * from "./api.js";

useInlineModule();
