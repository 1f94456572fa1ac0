// Calls the shared shaders from three.js's nodes. A call reads the same in WGSL and in GLSL, so one serves both.
import { code } from "three/tsl";
import { Node, NodeUpdateType, WebGPUCoordinateSystem, type NodeBuilder, type NodeFrame } from "three/webgpu";
import { isInterpolated, varyingsOf, type Features } from "../../gpu/features.js";
import { glslLibrary } from "../../gpu/glsl.js";
import { wgslLibrary } from "../../gpu/wgsl.js";
import { draws, inputs } from "./inputs.js";
import type { StorageNodes } from "./storage.js";

/** What three.js's types leave out of a builder. */
export interface Builder extends NodeBuilder {
  readonly shaderStage: "vertex" | "fragment";
  readonly fogNode: Node<"vec4"> | null;
  readonly context: { getOutput?: ((color: Node, builder: Builder) => Node<"vec4">) | undefined };
  addLineFlowCode(line: string, node: Node): void;
  format(snippet: string, type: string, output: string | null | undefined): string;
  getPropertyName(variable: object): string;
  getVaryingFromNode(
    node: Node,
    name: string,
    type: string,
    interpolation: string | null,
    sampling: string | null,
  ): { needsInterpolation: boolean };
}

class Call extends Node {
  readonly parts: readonly string[];
  readonly values: Node[];

  constructor(type: string, parts: readonly string[], values: Node[]) {
    super(type);
    this.parts = parts;
    this.values = values;
  }

  override generate(builder: NodeBuilder, output?: string | null): string {
    const type = this.nodeType as string;
    const text = String.raw(
      { raw: this.parts },
      ...this.values.map((node) => node.build(builder, node.getNodeType(builder))),
    );
    if (type !== "void") return (builder as Builder).format(text, type, output);
    (builder as Builder).addLineFlowCode(text, this);
    return "";
  }
}

/** A tag for shader text of this type, with nodes in it. The library's functions have state, so it is run at once. */
export function native<Type extends string>(type: Type): (parts: readonly string[], ...values: Node[]) => Node<Type> {
  return (parts, ...values) => {
    const call = new Call(type, parts, values) as unknown as Node<"float">;
    return call.toVar().toStack() as unknown as Node<Type>;
  };
}

/** The same for a statement. */
export function run(parts: readonly string[], ...values: Node[]): void {
  new Call("void", parts, values).toStack();
}

export function isWgsl(builder: NodeBuilder): boolean {
  return builder.renderer.coordinateSystem === WebGPUCoordinateSystem;
}

/** A statement that brings the library into its stage, and gives each draw its inputs. */
export class Library extends Node {
  readonly textures = [inputs().table, inputs().atlas];
  readonly #features: Features;
  readonly #storage: StorageNodes | undefined;

  /** Only a vertex stage in WGSL can have `storage`. */
  constructor(features: Features, storage?: StorageNodes) {
    super("void");
    this.#features = features;
    this.#storage = storage;
    this.updateType = NodeUpdateType.OBJECT;
  }

  override update({ object, renderer }: NodeFrame): undefined {
    if (!object || !renderer) return;
    inputs().takeFrom(object);
    this.#storage?.take(draws.get(object)?.shared.frame?.buffers ?? [], renderer);
  }

  override generate(builder: NodeBuilder, _output?: string | null): string {
    const features = this.#features;
    for (const input of [...this.textures, ...(this.#storage?.nodes ?? [])]) input.build(builder, "property");
    code(isWgsl(builder) ? wgslLibrary(features, this.#storage?.source) : glslLibrary(features)).build(builder, "void");
    return "";
  }
}

/** A statement that copies `surface` to the varyings in the vertex stage, and from them in the fragment stage. */
export class PassSurface extends Node {
  readonly #features: Features;
  /** three.js keeps each varying by a node. */
  readonly #keys: Map<string, Node>;

  constructor(features: Features) {
    super("void");
    this.#features = features;
    this.#keys = new Map(varyingsOf(features).map((field) => [field, Object.assign(new Node(), { global: true })]));
  }

  override generate(given: NodeBuilder, _output?: string | null): string {
    const builder = given as Builder;
    for (const [field, key] of this.#keys) {
      let [interpolation, sampling]: (string | null)[] = [null, null];
      // Multisampling would read a tint outside a strip's thin quads, where it can be far too bright, or negative.
      if (field === "tint") [interpolation, sampling] = ["perspective", "centroid"];
      if (!isInterpolated(field, this.#features)) [interpolation, sampling] = ["flat", "either"];
      const varying = builder.getVaryingFromNode(key, `v_surface_${field}`, "vec4", interpolation, sampling);
      varying.needsInterpolation = true;
      const name = builder.getPropertyName(varying);
      const isVertex = builder.shaderStage === "vertex";
      builder.addLineFlowCode(isVertex ? `${name} = surface.${field}` : `surface.${field} = ${name}`, this);
    }
    return "";
  }
}
