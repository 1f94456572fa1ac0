// The atlas and the tables as three.js textures.
import { DataTexture, FloatType, LinearFilter, RGBAFormat, type Camera } from "three";
import { AtlasTextures, type AtlasImage } from "../gpu/atlas.js";
import { PerCamera } from "../gpu/per-camera.js";
import { ROW_FLOATS, TABLE_WIDTH, TableHeight, tableRows } from "../gpu/table.js";

export function newAtlasTexture({ data, width, height }: AtlasImage): DataTexture {
  const texture = new DataTexture(data, width, height);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export function newTableTexture(rows: number): DataTexture {
  const texture = new DataTexture(new Float32Array(rows * ROW_FLOATS), TABLE_WIDTH, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

export const atlasTextures = new AtlasTextures(newAtlasTexture, (texture) => texture.dispose());

interface Table {
  texture: DataTexture | undefined;
  readonly height: TableHeight;
}

/** A stage's table for each of the last few cameras. It is a copy, since three.js uploads it when it chooses. */
export class TableTextures {
  readonly #tables: PerCamera<Table>;

  constructor(cameras: number) {
    this.#tables = new PerCamera<Table>(cameras, () => ({ texture: undefined, height: new TableHeight() }));
  }

  /** Takes the table that has just been finished. */
  fill(camera: Camera, rows: number): DataTexture {
    const table = this.#tables.of(camera);
    if (table.height.fit(rows) || !table.texture) {
      table.texture?.dispose();
      table.texture = newTableTexture(table.height.rows);
    }
    (table.texture.image.data as Float32Array).set(tableRows(rows));
    table.texture.needsUpdate = true;
    return table.texture;
  }

  dispose(): void {
    for (const { texture } of this.#tables.items) texture?.dispose();
  }
}
