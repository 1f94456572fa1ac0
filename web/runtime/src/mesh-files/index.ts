// All that only an effect with a mesh file needs. The runtime imports it on demand, and the viewer bundles it.
export { decodeMeshes } from "./decode.js";
export { download } from "./download.js";
export type { Answer } from "./module.js";
export { readMeshes, readMeshesSync, type EncodedPicture, type FileRequest, type FoundMesh } from "./read.js";
