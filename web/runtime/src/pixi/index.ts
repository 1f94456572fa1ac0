import { useInlineModule } from "../inline.js";
import { register } from "./register.js";

export * from "./api.js";

useInlineModule();
register();
