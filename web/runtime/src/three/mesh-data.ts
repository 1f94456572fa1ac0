// Reads a game's own three.js geometries and objects as meshes.
import {
  Color,
  Matrix3,
  Matrix4,
  SRGBColorSpace,
  Vector2,
  Vector3,
  type BufferGeometry,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Texture,
} from "three";
import { mistake, warnOnce } from "../complaints.js";
import { meshPicture, Vertex, VERTEX_FLOATS, type MeshData, type MeshPart } from "../meshes.js";
import type { SpritePixels } from "../sprites.js";

/** Triangles, a geometry, or an object with the meshes below it, such as a glTF's scene. It is read once. */
export type MeshSource = MeshData | BufferGeometry | Object3D;

/** What is read of any kind of material. */
type Surface = Partial<
  Pick<MeshStandardMaterial, "flatShading" | "color" | "map" | "vertexColors" | "transparent" | "opacity" | "alphaTest">
>;

const PLAIN: Surface = { vertexColors: true };
const read = new WeakMap<MeshSource, MeshData>();

const point = new Vector3();
const uv = new Vector2();
const color = new Color();
const shade = new Color();

/** Undefined if its faces are flat. Each then gets vertices of its own, whose normals the core works out. */
function normalsOf(geometry: BufferGeometry, surface: Surface): BufferGeometry["attributes"][string] | undefined {
  return surface.flatShading ? undefined : geometry.attributes["normal"];
}

/** Gathers triangles from one geometry after another. */
class Gatherer {
  readonly #name: string;
  readonly #floats: number[] = [];
  /** Four bytes a vertex. */
  readonly #colors: number[] = [];
  readonly #indices: number[] = [];
  readonly #parts: MeshPart[] = [];
  readonly #pictures = new Map<Texture, SpritePixels | null>();

  constructor(name: string) {
    this.#name = name;
  }

  addObject(object: Object3D, parent: Matrix4): void {
    if (object.matrixAutoUpdate) object.updateMatrix();
    const matrix = parent.clone().multiply(object.matrix);
    const { isMesh, geometry, material } = object as Mesh;
    if (isMesh && Array.isArray(material)) {
      for (const { start, count, materialIndex = 0 } of geometry.groups) {
        if (material[materialIndex]) this.addGeometry(geometry, material[materialIndex], matrix, start, count);
      }
    } else if (isMesh) {
      this.addGeometry(geometry, material as Material, matrix);
    }
    for (const child of object.children) if (child.visible) this.addObject(child, matrix);
  }

  addGeometry(geometry: BufferGeometry, surface: Surface, matrix: Matrix4, start = 0, count = Infinity): void {
    const { index, drawRange } = geometry;
    const length = index?.count ?? geometry.getAttribute("position")?.count ?? 0;
    const end = Math.min(start + count, drawRange.start + drawRange.count, length);
    const corners = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const normalMatrix = new Matrix3().getNormalMatrix(matrix);
    const picture = surface.map ? this.#picture(surface.map, surface) : undefined;
    const first = this.#indices.length / 3;
    const added = new Map<number, number>();
    for (let at = Math.max(start, drawRange.start); at + 3 <= end; at += 3) {
      for (const corner of corners) {
        const vertex = index ? index.getX(at + corner) : at + corner;
        const number = added.get(vertex) ?? this.#addVertex(geometry, vertex, surface, matrix, normalMatrix);
        if (normalsOf(geometry, surface)) added.set(vertex, number);
        this.#indices.push(number);
      }
    }
    // Each part is a draw call, so those that show the same picture are joined.
    const last = this.#parts.at(-1);
    const from = last && last.picture === picture ? (this.#parts.pop() as MeshPart).first : first;
    this.#parts.push({ first: from, count: this.#indices.length / 3 - from, picture });
  }

  finish(): MeshData {
    const vertices = Float32Array.from(this.#floats);
    const bytes = new Uint8ClampedArray(vertices.buffer);
    for (const [at, byte] of this.#colors.entries())
      bytes[((at >> 2) * VERTEX_FLOATS + Vertex.color) * 4 + (at & 3)] = byte;
    const pictures = [...this.#pictures.values()];
    return { vertices, indices: Uint32Array.from(this.#indices), parts: this.#parts, pictures };
  }

  /** Returns its index. */
  #addVertex(
    geometry: BufferGeometry,
    vertex: number,
    surface: Surface,
    matrix: Matrix4,
    normalMatrix: Matrix3,
  ): number {
    const { position, color: colors } = geometry.attributes;
    const normal = normalsOf(geometry, surface);
    const { map } = surface;
    const uvs = geometry.attributes[map?.channel ? `uv${map.channel}` : "uv"];
    this.#floats.push(...point.fromBufferAttribute(position, vertex).applyMatrix4(matrix));
    this.#floats.push(...(normal ? point.fromBufferAttribute(normal, vertex).applyMatrix3(normalMatrix) : [0, 0, 0]));
    uv.set(uvs?.getX(vertex) ?? 0, uvs?.getY(vertex) ?? 0);
    if (map) uv.applyMatrix3(map.matrix);
    this.#floats.push(uv.x, map && startsAtTop(map) ? 1 - uv.y : uv.y, 0);

    const isPainted = colors && surface.vertexColors;
    color.set(surface.color ?? 0xffffff);
    if (isPainted) color.multiply(shade.fromBufferAttribute(colors, vertex));
    const painted = isPainted && colors.itemSize === 4 ? colors.getW(vertex) : 1;
    const opacity = surface.transparent ? (surface.opacity ?? 1) * painted : 1;
    const { r, g, b } = color.getRGB(shade, SRGBColorSpace);
    this.#colors.push(r * 255, g * 255, b * 255, opacity * 255);
    return this.#colors.length / 4 - 1;
  }

  /** Returns its index. */
  #picture(map: Texture, { transparent, alphaTest }: Surface): number {
    if (map.matrixAutoUpdate) map.updateMatrix();
    if (!this.#pictures.has(map)) this.#pictures.set(map, this.#pixels(map, Boolean(transparent || alphaTest)));
    return [...this.#pictures.keys()].indexOf(map);
  }

  #pixels(map: Texture, hasAlpha: boolean): SpritePixels | null {
    if ((map as { isCompressedTexture?: true }).isCompressedTexture) {
      warnOnce(
        `the mesh ${JSON.stringify(this.#name)} has a compressed texture, which is left white; use a PNG or a JPEG`,
      );
      return null;
    }
    const pixels = meshPicture(this.#name, map);
    if (hasAlpha) return pixels;
    const data = Uint8Array.from(pixels.data);
    for (let at = 3; at < data.length; at += 4) data[at] = 255;
    return { width: pixels.width, height: pixels.height, data };
  }
}

/** Whether its V runs down its picture, as in glTF. WebGL never flips a bitmap. */
function startsAtTop(map: Texture): boolean {
  return !map.flipY || (typeof ImageBitmap === "function" && map.image instanceof ImageBitmap);
}

export function toMeshData(name: string, source: MeshSource): MeshData {
  if (typeof source === "object" && "vertices" in source) return source;
  const known = read.get(source);
  if (known) return known;
  const gatherer = new Gatherer(name);
  if ((source as Object3D).isObject3D) gatherer.addObject(source as Object3D, new Matrix4());
  else if ((source as BufferGeometry).isBufferGeometry)
    gatherer.addGeometry(source as BufferGeometry, PLAIN, new Matrix4());
  else
    throw mistake(
      `meshes.${name}`,
      source,
      "a BufferGeometry, an Object3D such as gltf.scene, or { vertices, indices }",
    );
  const mesh = gatherer.finish();
  read.set(source, mesh);
  return mesh;
}
