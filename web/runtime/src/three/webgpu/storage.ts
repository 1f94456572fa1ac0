// Lends a computed play's buffers to the vertex stage of a material.
import { storage } from "three/tsl";
import { StorageBufferAttribute, type Node, type Renderer, type StorageBufferNode } from "three/webgpu";
import { vertexSource } from "../../compute/shaders.js";

/** Each one's name and its elements' type, in the order that a play gives them. */
const BUFFERS = {
  tables: "uint",
  surfaces: "float",
  bodies: "Body",
  extras: "uint",
  counts: "uint",
  lists: "uint",
  order: "uint",
};

const HOST = `
fn drawn_quad(turn: u32, is_computed: f32) -> f32 {
  if is_computed > 0.0 { return make_quad(turn); }
  return f32(turn);
}
fn drawn_instance(number: f32, is_computed: f32) -> f32 {
  if is_computed > 0.0 { return make_instance(u32(number)); }
  return number;
}
fn unless_hidden(item: f32, position: vec3f) -> vec3f { return select(position, vec3f(), item == NO_ITEM); }
`;

/** Room for one of the largest element. */
function newAttribute(): StorageBufferAttribute {
  return new StorageBufferAttribute(new Uint32Array(8), 1);
}

let shared: StorageNodes | undefined;

/** They are the same for all materials, as the other inputs are. */
export class StorageNodes {
  readonly #nothing = Object.keys(BUFFERS).map(newAttribute);
  readonly nodes = Object.entries(BUFFERS).map(([name, type], index) =>
    storage(this.#nothing[index], type as "uint")
      .toReadOnly()
      .setName(name),
  ) as (Node & StorageBufferNode<"uint">)[];
  /** It brings its own `table_at`. three.js puts each buffer's array in a struct. */
  readonly source =
    vertexSource().replaceAll(new RegExp(`\\b(${Object.keys(BUFFERS).join("|")})\\[`, "g"), "$1.value[") + HOST;
  readonly #attributes = new WeakMap<GPUBuffer, StorageBufferAttribute>();

  static shared(): StorageNodes {
    return (shared ??= new StorageNodes());
  }

  /** Binds these for the next draw. There are none if its play has nothing on the device. */
  take(buffers: readonly GPUBuffer[], renderer: Renderer): void {
    for (const [index, node] of this.nodes.entries()) {
      node.value = index < buffers.length ? this.#attributeOf(buffers[index], renderer) : this.#nothing[index];
    }
  }

  /** three.js has no way to be given a buffer, but it makes none for an attribute that has one. */
  #attributeOf(buffer: GPUBuffer, { backend }: Renderer): StorageBufferAttribute {
    let attribute = this.#attributes.get(buffer);
    if (!attribute) {
      attribute = newAttribute();
      (backend as unknown as { get(key: object): { buffer?: GPUBuffer } }).get(attribute).buffer = buffer;
      this.#attributes.set(buffer, attribute);
    }
    return attribute;
  }
}
