import { useFetchedModule } from "./fetched.js";

export * from "../three/webgpu/api.js";

useFetchedModule();
