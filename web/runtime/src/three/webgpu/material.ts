// Wraps the shared shaders in what a WebGPURenderer asks of a material: fog, clipping, depth, lights and shadows.
import {
  attribute,
  bool,
  cameraProjectionMatrix,
  cameraViewMatrix,
  diffuseColor,
  float,
  Fn,
  frontFacing,
  instanceIndex,
  lightViewPosition,
  max,
  mix,
  modelViewMatrix,
  normalGeometry,
  normalLocal,
  positionGeometry,
  positionLocal,
  screenCoordinate,
  transformNormalToView,
  uv,
  vec3,
  vec4,
} from "three/tsl";
import { LightingModel, NodeMaterial, CustomBlending } from "three/webgpu";
import type { LightingModelDirectInput, Node, NodeBuilder, OrthographicCamera, PointLightNode } from "three/webgpu";
import type { Features } from "../../gpu/features.js";
import { inputs } from "./inputs.js";
import { isWgsl, Library, native, PassSurface, run, type Builder } from "./native.js";
import type { StorageNodes } from "./storage.js";

/** What a material writes. */
export type Output =
  /** Opaque colour. */
  | "solid"
  /** Colour that dims the picture by its alpha, or that is only added to it. */
  | "dimming"
  | "adding"
  /** Only the alpha of added light, for a transparent target. */
  | "lightAlpha";

/** Less than any alpha that shows. */
const LEAST_ALPHA = 1e-4;

/** Starts a vertex stage, and returns the number by which the library finds its quad or its instance. */
function beginVertex(features: Features, storage: StorageNodes | undefined): Node<"float"> {
  const { firstInstance, isComputed } = inputs();
  new Library(features, storage).toStack();
  if (!features.mesh)
    return storage ? native("float")`drawn_quad(${instanceIndex}, ${isComputed})` : float(instanceIndex);
  const index = float(instanceIndex).add(firstInstance).toVar();
  return storage ? native("float")`drawn_instance(${index}, ${isComputed})` : index;
}

/** The device draws all its slots, so the vertices of one that has nothing to show are put in one place. */
function unlessHidden(item: Node<"float">, position: Node<"vec3">, storage: StorageNodes | undefined): Node<"vec3"> {
  return storage ? native("vec3")`unless_hidden(${item}, ${position})` : position;
}

const solidPositions = new Map<StorageNodes | undefined, Node>();

/** Where a mesh's vertex is for the materials of shadows and other passes, which cannot dither or erode it. */
function positionForOtherPasses(features: Features, given: StorageNodes | undefined): Node {
  const position =
    solidPositions.get(given) ??
    Fn((builder: NodeBuilder) => {
      const storage = isWgsl(builder) ? given : undefined;
      const index = beginVertex(features, storage);
      const placing = native("mat4")`placing_of(${index})`;
      normalLocal.assign(native("vec3")`placed_normal(${placing}, ${normalGeometry})`.normalize());
      const shrunk = positionGeometry.mul(native("float")`paint_of(${index}).w`);
      return unlessHidden(index, placing.mul(vec4(shrunk, 1)).xyz, storage);
    })();
  solidPositions.set(given, position);
  return position;
}

/** Gathers the scene's lights as an irradiance, less those that the effect itself has lent it. */
class Irradiance extends LightingModel {
  readonly #normal: Node<"vec3">;

  constructor(normal: Node<"vec3">) {
    super();
    this.#normal = normal;
  }

  override direct({ lightDirection, lightColor, lightNode, reflectedLight }: LightingModelDirectInput): void {
    let share = native("float")`diffuse(${this.#normal}, ${lightDirection}, light_wrap())`;
    const { light, cutoffDistanceNode } = lightNode as PointLightNode;
    if (light?.isPointLight) {
      const isOwn = native("bool")`is_own_light(${lightViewPosition(light)}, ${cutoffDistanceNode})`;
      share = isOwn.select(0, share);
    }
    (reflectedLight.directDiffuse as Node<"vec3">).addAssign((lightColor as Node<"vec3">).mul(share));
  }

  override indirect({ context }: NodeBuilder): void {
    const { reflectedLight, irradiance } = context as {
      reflectedLight: { indirectDiffuse: Node<"vec3"> };
      irradiance: Node<"vec3">;
    };
    reflectedLight.indirectDiffuse.addAssign(irradiance);
  }
}

export class ParticleMaterial extends NodeMaterial {
  /** three.js updates a material for every draw only if it holds a node. */
  readonly tableNode = inputs().table;
  readonly #features: Features;
  readonly #output: Output;
  readonly #storage: StorageNodes | undefined;
  #depth: Node<"vec4"> | undefined;
  // The steps of a build hand these on.
  #pass: PassSurface | undefined;
  #toViewer: Node<"vec3"> = vec3(0, 0, 1);
  #normal = this.#toViewer;

  constructor(features: Features, output: Output, usesSceneLights: boolean, storage?: StorageNodes) {
    super();
    this.#storage = storage;
    this.#features = features;
    this.#output = output;
    this.lights = features.normals && usesSceneLights;
    if (output === "solid") this.positionNode = positionForOtherPasses(features, storage);
  }

  /** Builds its shader again if that is another node. */
  useDepth(depth: Node<"vec4"> | undefined): void {
    if (!this.#features.soft || depth === this.#depth) return;
    this.#depth = depth;
    this.needsUpdate = true;
  }

  override customProgramCacheKey(): string {
    const own = [Object.values(this.#features), this.#output, this.#depth?.id, Boolean(this.#storage)];
    return [super.customProgramCacheKey(), ...own].join();
  }

  override setupPosition(builder: NodeBuilder): Node {
    const storage = isWgsl(builder) ? this.#storage : undefined;
    this.#pass = new PassSurface(this.#features);
    const index = beginVertex(this.#features, storage);
    if (this.#features.mesh) {
      const placing = native("mat4")`placing_of(${index})`;
      positionLocal.assign(unlessHidden(index, placing.mul(vec4(positionGeometry, 1)).xyz, storage));
      const position = modelViewMatrix.mul(vec4(positionLocal, 1)).xyz;
      const normal = transformNormalToView(native("vec3")`placed_normal(${placing}, ${normalGeometry})`);
      const [color, picture] = [attribute("partColor", "vec4"), attribute("partPicture", "float")];
      run`mesh_vertex(${index}, ${position}, ${normal}, ${uv()}, ${color}, ${picture})`;
    } else {
      const [corner, { viewport }] = [attribute("corner", "vec2"), inputs()];
      const position = native(
        "vec3",
      )`quad_corner(${index}, ${corner}, ${modelViewMatrix}, ${cameraProjectionMatrix}, ${viewport})`;
      positionLocal.assign(unlessHidden(index, position, storage));
    }
    this.#pass.toStack();
    return positionLocal;
  }

  override setupDiffuseColor(builder: NodeBuilder): void {
    new Library(this.#features).toStack();
    this.#pass?.toStack();
    diffuseColor.assign(vec4(1));
    this.#normal = this.#toViewer = vec3(0, 0, 1);
    if (!this.#features.normals) return;
    if (!(builder.camera as OrthographicCamera).isOrthographicCamera) {
      this.#toViewer = native("vec3")`normalize(-surface.place.xyz)`;
    }
    this.#normal = native("vec3")`surface_normal(${this.#toViewer}, ${frontFacing})`;
  }

  /** Hemisphere lights and shadows read it. */
  override setupNormal(): Node {
    return this.#normal;
  }

  override setupLightingModel(): LightingModel {
    return new Irradiance(this.#normal);
  }

  /** `gathered` holds the scene's irradiance. */
  override setupOutput(given: NodeBuilder, gathered: Node): Node {
    const builder = given as Builder;
    const output = this.#output;
    let color = this.#sourceColor(builder, (gathered as Node<"vec4">).rgb);
    if (output === "solid") {
      native("bool")`is_hole(${color}, ${screenCoordinate})`.discard();
      color = color.div(color.a);
    }
    if (this.#depth) {
      const { depthEncoding, depthTerms } = inputs();
      color = color.mul(native("float")`softness_at(${this.#depth.x}, ${depthEncoding}, ${depthTerms})`);
    }
    const isLinear = inputs().isLinear.greaterThan(0);
    color = native("vec4")`blended(${color}, ${bool(output !== "adding")}, ${isLinear})`;
    if (this.fog && builder.fogNode) color = this.#fogged(builder, color);
    if (output !== "lightAlpha") return color;
    const shown = mix(color.rgb, native("vec3")`encode_srgb(${color.rgb})`, inputs().isLinear);
    return native("vec4")`light_alpha(${vec4(shown, 0)})`;
  }

  #sourceColor(builder: Builder, irradiance: Node<"vec3">): Node<"vec4"> {
    const normal = this.#normal;
    const { skyShare, sunShare } = inputs();
    let light: Node<"vec3"> = vec3(1);
    if (this.#features.normals) {
      const worldNormal = vec4(normal, 0).mul(cameraViewMatrix).xyz.normalize();
      light = native("vec3")`light_on(${normal}, ${worldNormal}, ${skyShare}, ${sunShare})`;
      if (this.lights) light = light.add(native("vec3")`from_irradiance(${irradiance})`);
    }
    const source = native(
      "vec4",
    )`source_color(${light}, ${normal.dot(this.#toViewer)}, ${bool(this.#output === "solid")})`;

    // A DirectRenderPipeline has each material encode its own colour, and ours is sRGB already.
    const { getOutput } = builder.context;
    if (!getOutput || builder.renderer.getRenderTarget() !== null) return source;
    builder.context.getOutput = undefined;
    if (!this.lights) return source;
    // What the scene lights is tone-mapped with it, or a bright sun would burn it out beside the scene's own materials.
    const straight = native("vec3")`decode_srgb(${source.rgb.div(max(source.a, LEAST_ALPHA))})`;
    const mapped = getOutput(vec4(straight, 1), builder).rgb.mul(source.a);
    const share = native("float")`lighting_params().x`.mul(sunShare.oneMinus());
    return vec4(mix(source.rgb, mapped, share), source.a);
  }

  /** What is behind has the fog's colour already, so added light fades to nothing. */
  #fogged(builder: Builder, color: Node<"vec4">): Node<"vec4"> {
    const dims = this.#output !== "adding" && (this.#output === "solid" || this.blending === CustomBlending);
    const cover = dims ? max(color.a, LEAST_ALPHA) : float(LEAST_ALPHA);
    const straight = color.rgb.div(cover);
    const linear = mix(native("vec3")`decode_srgb(${straight})`, straight, inputs().isLinear);
    const fogged = (this.setupFog(builder, vec4(linear, 1)) as Node<"vec4">).rgb;
    const light = mix(native("vec3")`encode_srgb(${fogged})`, fogged, inputs().isLinear).mul(cover);
    return vec4(light, this.#output === "adding" ? native("float")`peak_of(${vec4(light, 0)})` : color.a);
  }
}
