// The compute simulator's WGSL, which is particle-gpu's own.
import kernels from "particle-gpu/compute/wgsl/kernels/*.wgsl";
import readers from "particle-gpu/compute/wgsl/readers/*.wgsl";
import vertices from "particle-gpu/compute/wgsl/vertices.wgsl";
import records from "./records.wgsl";

/** The module that has every kernel. */
export function kernelSource(): string {
  return records + readers + kernels;
}

/** What a vertex stage adds to table.wgsl, to draw the particles that are on the device. */
export function vertexSource(): string {
  return records + readers + vertices;
}
