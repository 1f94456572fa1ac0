import { useFetchedModule } from "./fetched.js";

export * from "../api.js";

useFetchedModule();
