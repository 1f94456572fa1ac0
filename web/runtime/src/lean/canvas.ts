import { useFetchedModule } from "./fetched.js";

export * from "../canvas/api.js";

useFetchedModule();
