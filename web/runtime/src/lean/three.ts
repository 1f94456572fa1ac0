import { useFetchedModule } from "./fetched.js";

export * from "../three/webgl/api.js";

useFetchedModule();
