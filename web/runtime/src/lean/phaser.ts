import { useFetchedModule } from "./fetched.js";
import { register } from "../phaser/register.js";

export * from "../phaser/api.js";

useFetchedModule();
register();
