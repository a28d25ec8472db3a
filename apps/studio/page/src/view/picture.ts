import {
  type Box3,
  Color,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  LinearSRGBColorSpace,
  MathUtils,
  RedFormat,
  Scene as Graph,
  type Texture,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Frame } from "../frame";
import type { Palette } from "../look/palette";
import type { Style } from "../look/styles";
import type { Scene } from "../protocol";
import { Camera } from "./camera";
import { Creatures } from "./creatures";
import { Decal } from "./decal";
import type { Field } from "./field";
import { Land } from "./land";
import { Obstacles } from "./obstacles";
import { Scenery } from "./scenery";
import { order, sharedUniforms } from "./shading";
import { type Pen, Strokes } from "./strokes";
import { Trails } from "./trails";

/** With more agents than this, each is a sprite and leaves no trail. */
const crowd = 8000;

export interface Look {
  palette: Palette;
  styles: Style[];
  byState: boolean;
}

function heightsOf({ scene, floor }: Land): Texture {
  const { columns, rows, heights } = scene.ground ?? { columns: 1, rows: 1, heights: [floor] };
  const halves = Uint16Array.from(heights, (height) =>
    DataUtils.toHalfFloat(MathUtils.clamp(height, -65504, 65504)),
  );
  const texture = new DataTexture(halves, columns, rows, RedFormat, HalfFloatType);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Draws a world on a canvas. The studio, its thumbnails and the replay all use it. */
export class Picture {
  readonly canvas = document.createElement("canvas");
  readonly camera = new Camera();
  /** True if there is no GPU behind it. */
  readonly inSoftware: boolean;
  trailsShown = true;
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  private readonly graph = new Graph();
  private readonly shared = {
    ...sharedUniforms(),
    heights: { value: null as Texture | null },
    far: { value: new Vector3() },
  };
  readonly scenery = new Scenery(this.shared);
  private readonly obstacles = new Obstacles(this.shared);
  private readonly field = new Decal(order.field);
  private readonly lines = new Strokes(this.shared, order.trails, 1);
  private readonly levelLines = new Strokes(this.shared, order.edges);
  private readonly herds: { creatures: Creatures; trails: Trails }[] = [];
  private frame: Frame | null = null;

  constructor(
    public land: Land,
    private look: Look,
  ) {
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.graph.add(this.scenery, this.obstacles, this.field, this.lines, this.levelLines);
    const gl = this.renderer.getContext();
    const about = gl.getExtension("WEBGL_debug_renderer_info");
    const name = String(gl.getParameter(about?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    this.inSoftware = /swiftshader|llvmpipe|software/i.test(name);
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.shared.pixelRatio.value = pixelRatio;
    this.shared.viewport.value.set(width, height);
    this.camera.size.set(width, height);
    this.camera.update();
  }

  setScenery(scene: Scene, bounds: Box3, palette: Palette): void {
    const land = (this.land = new Land(scene, bounds));
    this.renderer.setClearColor(palette.backdrop);
    this.scenery.show(land, palette);
    this.obstacles.show(scene.obstacles, land, palette);
    this.field.drape(land);
    this.shared.extent.value = land.extent;
    this.shared.far.value = land.far;
    this.shared.heights.value?.dispose();
    this.shared.heights.value = heightsOf(land);
  }

  /** Call `setFrame` after it. */
  setLook(look: Look): void {
    this.look = look;
    while (this.herds.length < look.styles.length) {
      const herd = { creatures: new Creatures(this.shared), trails: new Trails(this.shared) };
      this.herds.push(herd);
      this.graph.add(herd.creatures, herd.trails);
    }
    look.styles.forEach(({ colour, outline }, n) => {
      const colours = look.palette.series.map((ofState) => (look.byState ? ofState : colour));
      this.herds[n]?.creatures.dress(outline, colours, this.land.axes);
    });
    this.clearTrails();
  }

  clearTrails(): void {
    const { styles, palette, byState } = this.look;
    this.herds.forEach(({ trails }, n) =>
      trails.restart((byState ? undefined : styles[n]?.colour) ?? palette.muted),
    );
  }

  setFrame(frame: Frame): void {
    if (frame.status.time < this.shared.time.value) this.clearTrails();
    this.frame = frame;
    this.shared.time.value = frame.status.time;
    this.herds.forEach(({ creatures, trails }, n) => {
      const herd = frame.herds[n] ?? { start: 0, end: 0 };
      creatures.place(frame, herd, frame.count > crowd);
      trails.visible = this.trailsShown && (frame.count <= crowd || herd.end - herd.start < 600);
      if (trails.visible) trails.extend(frame, herd, this.land);
    });
    const { obstacles } = frame.status;
    if (obstacles) this.obstacles.show(obstacles, this.land, this.look.palette);
  }

  setField(field: Field | null): void {
    this.field.show(field?.pixels(this.look.palette) ?? null);
  }

  /** As the server gives them: two ends and a colour, which gives way to the theme's. */
  setLines(words: Float32Array): void {
    const pen = { colour: new Color(this.look.palette.accent), alpha: 0.45, width: 1.2 };
    this.trace(words, this.lines, () => pen);
  }

  /** The same for the level, less the lines whose colour has no pen. */
  setLevelLines(words: Float32Array, pens: Map<number, Pen>): void {
    this.trace(words, this.levelLines, (colour) => pens.get(colour));
  }

  private trace(
    words: Float32Array,
    strokes: Strokes,
    penFor: (colour: number) => Pen | undefined,
  ) {
    const colours = new Uint32Array(words.buffer);
    const end = (at: number) =>
      new Vector3().fromArray(words, at).applyMatrix3(this.land.axes.matrix);
    strokes.clearAll();
    for (let at = 0; at < words.length; at += 7) {
      const pen = penFor(colours[at + 6] ?? 0);
      if (pen) strokes.segment(end(at), end(at + 3), pen);
    }
  }

  /** The least length on screen of a species: more for the few and the large, and from close by. */
  pixelsOf(species: number): number {
    const all = this.frame?.scene.species ?? [];
    const largest = Math.max(...all.map(({ radius }) => radius), 1e-9);
    const prominence = 0.65 + (0.35 * (all[species]?.radius ?? 0)) / largest;
    const count = Math.max(this.frame?.status.counts[species] ?? 1, 1);
    const room = Math.min(Math.sqrt(this.camera.size.y / 560), 1.2);
    const closeness = MathUtils.clamp(Math.sqrt(this.camera.magnification), 0.6, 1.7);
    const usual = MathUtils.clamp((24 - 2.5 * Math.log(count)) * prominence, 2.2, 20);
    return usual * room * closeness;
  }

  draw(): void {
    const scene = this.frame?.scene;
    const shadowed = !this.camera.flat && scene?.dimensions === 3 && !scene.navmesh;
    this.herds.forEach(({ creatures }, n) =>
      creatures.present(scene?.species[n]?.radius ?? 0, this.pixelsOf(n), shadowed),
    );
    this.renderer.render(this.graph, this.camera.lens);
  }
}
