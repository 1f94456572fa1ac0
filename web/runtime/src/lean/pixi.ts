import { useFetchedModule } from "./fetched.js";
import { register } from "../pixi/register.js";

export * from "../pixi/api.js";

useFetchedModule();
register();
