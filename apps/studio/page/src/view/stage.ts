import { type Box3, Matrix4, Vector2, Vector3 } from "three";
import type { Agent } from "../frame";
import { theme } from "../look/theme";
import type { Scene } from "../protocol";
import type { AnySession } from "../session";
import { Signal, watchAll } from "../signal";
import { h } from "../ui/dom";
import { boundsOf, Land } from "./land";
import { Overlay } from "./overlay";
import { type Look, Picture } from "./picture";

const margin = new Vector2(20, 48);

/** All of a scene that its scenery is drawn from. */
const sceneryOf = (scene: Scene) => ({ ...scene, version: 0, species: [] });

/** Keeps a picture and its overlay up with a session, and draws only when something changed. */
export class Stage {
  readonly picture: Picture;
  readonly overlay: Overlay;
  readonly element: HTMLElement;
  readonly flat = new Signal(true);
  readonly following = new Signal(false);
  readonly trails = new Signal(true);
  /** Each is called after the picture is drawn, to add to the overlay. */
  readonly painters: ((overlay: Overlay) => void)[] = [];
  private bounds: Box3;
  /** Until the view is moved, it keeps the whole world in sight. */
  private fitted = true;
  private drawing: Promise<void> | null = null;
  private drawnAt = 0;

  constructor(readonly session: AnySession) {
    this.bounds = boundsOf(session.frame.value);
    this.picture = new Picture(new Land(session.scene.value, this.bounds), this.look());
    this.overlay = new Overlay(this.camera);
    this.element = h(
      "div",
      { class: "world", tabindex: "0", role: "application", "aria-label": "The world" },
      this.picture.canvas,
      this.overlay.canvas,
    );
    new ResizeObserver(() => this.resize()).observe(this.element);
    this.picture.canvas.addEventListener("webglcontextrestored", () => this.redraw());

    session.scene.watchPart(
      ({ title, size, dimensions, up, species }) => [title, size, dimensions, up, !species.length],
      () => this.enter(),
    );
    session.scene.watchPart(sceneryOf, () => this.build());
    session.scene.watchPart(
      ({ opened }) => opened,
      () => this.dress(),
    );
    theme.watch(() => this.build());
    watchAll([session.styles, this.trails], () => this.dress());
    session.frame.watch((frame) => {
      this.picture.setFrame(frame);
      this.redraw();
    });
    this.flat.watch((flat) => {
      this.camera.flat = flat;
      this.refit();
    });
    watchAll([session.selected, this.following], () => this.redraw());
  }

  get camera() {
    return this.picture.camera;
  }

  get land(): Land {
    return this.picture.land;
  }

  fit(): void {
    this.following.value = false;
    this.fitted = true;
    this.refit();
  }

  pan(pixels: Vector2): void {
    this.following.value = false;
    this.move(() => this.camera.pan(pixels));
  }

  zoom(factor: number, about?: Vector2): void {
    this.move(() => this.camera.zoom(factor, this.following.value ? undefined : about));
  }

  orbit(pixels: Vector2): void {
    if (!this.flat.value) this.move(() => this.camera.orbit(pixels));
  }

  /** What there is to stand on at a pixel. */
  groundAt(pixel: Vector2): Vector3 | null {
    return this.picture.scenery.meet(this.camera.ray(pixel), this.land);
  }

  /** How far an agent reaches on the screen. */
  reachOf(species: number): number {
    const radius = this.session.scene.value.species[species]?.radius ?? 0;
    return Math.max(
      this.picture.pixelsOf(species) / 2,
      (1.25 * radius) / this.camera.unitsPerPixel,
    );
  }

  agentAt(pixel: Vector2): Agent | null {
    const frame = this.session.frame.value;
    const { lens, size } = this.camera;
    const toDevice = new Matrix4()
      .setFromMatrix3(this.land.axes.matrix)
      .premultiply(lens.matrixWorldInverse)
      .premultiply(lens.projectionMatrix);
    const place = new Vector3();
    let nearest = { row: -1, gap: 8 };
    frame.herds.forEach(({ start, end }, species) => {
      const reach = this.reachOf(species);
      for (let row = start; row < end; ++row) {
        const { x, y, z } = place.fromArray(frame.positions, 3 * row).applyMatrix4(toDevice);
        const [across, down] = [((1 + x) * size.x) / 2, ((1 - y) * size.y) / 2];
        const gap = Math.hypot(across - pixel.x, down - pixel.y) - reach;
        if (gap < nearest.gap && Math.abs(z) <= 1) nearest = { row, gap };
      }
    });
    return nearest.row < 0 ? null : frame.agent(nearest.row);
  }

  redraw(): void {
    this.drawing ??= this.drawSoon();
  }

  /** Resolves when what has changed is on the screen, which in a hidden tab is not soon. */
  async drawn(): Promise<void> {
    await this.drawing;
  }

  private async drawSoon(): Promise<void> {
    const leastInterval = this.picture.inSoftware ? 66 : 12;
    do await new Promise(requestAnimationFrame);
    while (performance.now() - this.drawnAt < leastInterval);
    this.drawing = null;
    this.draw();
  }

  private draw(): void {
    this.drawnAt = performance.now();
    if (this.element.clientWidth === 0) return;
    const { agent } = this.session;
    if (this.following.value && agent) {
      this.fitted = false;
      this.camera.target.copy(this.land.axes.toView(agent.position));
      this.camera.update();
    }
    this.picture.draw();
    this.overlay.clear();
    for (const paint of this.painters) paint(this.overlay);
  }

  private look(): Look {
    const { styles, colouring } = this.session;
    return { palette: theme.value, styles: styles.value, byState: colouring.value === "state" };
  }

  /** Another world is on show. */
  private enter(): void {
    this.bounds = boundsOf(this.session.frame.value);
    this.flat.value = this.session.scene.value.dimensions === 2;
    this.build();
    this.dress();
    this.fit();
  }

  private build(): void {
    this.picture.setScenery(this.session.scene.value, this.bounds, theme.value);
    this.redraw();
  }

  private dress(): void {
    this.picture.trailsShown = this.trails.value;
    this.picture.setLook(this.look());
    this.picture.setFrame(this.session.frame.value);
    this.redraw();
  }

  private move(change: () => void): void {
    this.fitted = false;
    change();
    this.redraw();
  }

  private refit(): void {
    if (this.fitted && this.camera.size.y > 1) this.camera.fit(this.bounds, margin);
    this.camera.update();
    this.redraw();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.picture.resize(clientWidth, clientHeight, devicePixelRatio);
    this.refit();
    this.draw(); // a resized canvas is blank, and would flicker
  }
}
