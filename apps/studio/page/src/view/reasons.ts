import { Quaternion, Vector2, Vector3 } from "three";
import type { Agent } from "../frame";
import { cycle } from "../look/palette";
import { theme } from "../look/theme";
import type { Explanation, Point, Pull, Spot } from "../protocol";
import { number } from "../ui/format";
import { arcAround, markSelected } from "./captions";
import type { Overlay } from "./overlay";
import type { Stage } from "./stage";

/** A pull that is weaker than this has no arrow. */
export const leastShare = 0.005;

/** A change of velocity that is less than this part of the top speed is a weak one. */
const fullPull = 0.1;

/** From 0 to 1: its share of the steering, unless it asks for too little to matter. */
export function strengthOf({ share, change }: Pull, species: string, { session }: Stage): number {
  const speed = session.scene.value.species.find(({ name }) => name === species)?.speed ?? 0;
  return speed > 0 ? Math.min(share, Math.hypot(...change) / (fullPull * speed)) : share;
}

export const nameOfPull = ({ behaviour, target }: Pull) => `${behaviour} ${target}`.trim();

/** In a wrapped world, the copy of a point that is nearest to another. */
function nearestCopy(point: Point, to: Point, { land: { scene } }: Stage): Point {
  if (scene.edges !== "wrap") return point;
  return point.map((part, n) => {
    const size = scene.size[n] ?? 0;
    return size > 0 ? part - size * Math.round((part - (to[n] ?? 0)) / size) : part;
  }) as Point;
}

/** Draws each range and field of view, and returns what will name them. */
function drawSenses(stage: Stage, overlay: Overlay, agent: Agent): (() => void)[] {
  const { axes } = stage.land;
  const centre = axes.toView(agent.position);
  const rotation = new Quaternion().fromArray(agent.rotation);
  const heading = new Vector3(1, 0, 0).applyQuaternion(rotation).applyMatrix3(axes.matrix);
  const colour = theme.value.accent;
  const senses = stage.session.scene.value.species[agent.species]?.senses ?? [];
  return senses.flatMap(({ name, range, fov }) => {
    if (range === null || range > stage.land.extent) return [];
    const rim = arcAround(centre, heading, range, fov ?? 360);
    const outline = overlay.pixels((fov ?? 360) < 360 ? [centre, ...rim, centre] : rim);
    if (range < stage.land.extent / 2) overlay.fill(outline, { colour, alpha: 0.05 });
    overlay.line(outline, { colour, alpha: 0.55, width: 1 });
    const [from, at] = overlay.pixels([centre, rim[20] ?? centre]);
    if (!from || !at || from.distanceTo(at) < 30) return [];
    return () => overlay.label(`${name} within ${number(range)}`, at, at.clone().sub(from));
  });
}

function drawTargets(stage: Stage, overlay: Overlay, agent: Agent, told: Explanation): void {
  const colour = theme.value.accent;
  for (const sensed of told.senses) {
    const target = stage.session.frame.value.find(sensed.agent);
    const place = target?.position ?? sensed.target;
    if (!place) continue;
    const ends = [agent.position, nearestCopy(place, agent.position, stage)];
    const [from, to] = overlay.pixels(ends.map(stage.land.axes.toView));
    if (!from || !to) continue;
    const radius = target ? stage.reachOf(target.species) + 4 : 6;
    overlay.line([from, to], { colour, width: 1.2, dashes: [2, 4] });
    overlay.ring(to, radius, { colour, dashes: sensed.remembered ? [2, 4] : [] });
    overlay.reserve(to, radius);
  }
}

/** A ring for each place that has a score, the wider the higher that is, and a dot for the rest. */
function drawSpot(stage: Stage, overlay: Overlay, { candidates }: Spot): void {
  const scores = candidates.flatMap(({ score }) => score ?? []);
  const [best = 0, worst = 0] = [scores[0], scores.at(-1)];
  for (const { position, score } of candidates) {
    const at = stage.camera.project(stage.land.axes.toView(position));
    if (!at) continue;
    const share = best > worst ? ((score ?? worst) - worst) / (best - worst) : 1;
    if (score === null) overlay.ring(at, 1, { colour: theme.value.line, width: 1 });
    else overlay.ring(at, 2 + 4 * share, { colour: theme.value.accent, alpha: 0.7, width: 1 });
  }
}

/** Which way a change of velocity points on the screen, as a unit vector. */
export function onScreen(stage: Stage, change: Point): Vector2 {
  const { x, y } = stage.land.axes
    .toView(change)
    .transformDirection(stage.camera.lens.matrixWorldInverse);
  return new Vector2(x, -y).normalize();
}

/** What the selected agent senses, and an arrow for each behaviour that pulls on it. */
export function drawReasons(stage: Stage, overlay: Overlay, told: Explanation | null): void {
  const { agent } = stage.session;
  const centre = agent && stage.camera.project(stage.land.axes.toView(agent.position));
  if (!agent || !centre) return;
  const labels = drawSenses(stage, overlay, agent);
  const away = new Vector2(0, -0.01);
  if (told?.agent === agent.id) {
    for (const spot of told.spots) drawSpot(stage, overlay, spot);
    drawTargets(stage, overlay, agent, told);
    const start = stage.reachOf(agent.species) + 7;
    told.pulls.forEach((pull, n) => {
      const strength = strengthOf(pull, told.species, stage);
      if (strength < leastShare) return;
      const direction = onScreen(stage, pull.change);
      const along = (length: number) => centre.clone().addScaledVector(direction, start + length);
      const length = 12 + 70 * Math.sqrt(strength);
      const colour = cycle(theme.value.series, n);
      overlay.arrow(along(0), along(length), colour);
      overlay.reserve(along(length / 2), 3);
      labels.unshift(() => overlay.label(nameOfPull(pull), along(length), direction, colour));
      away.addScaledVector(direction, -strength);
    });
  }

  markSelected(stage, overlay, away.normalize());
  for (const label of labels) label();
}
