// Where a part of the level can be taken hold of, and what that does to its attributes.
import { Vector3 } from "three";
import type { Geometry, LevelElement, Point } from "../protocol";
import type { Axes } from "../view/axes";
import { coreOf, widened } from "../view/footprint";

export interface Handle {
  place: Vector3;
  /** It goes to the floor under the pointer, where any other keeps its height. */
  onFloor?: boolean;
  /** The attributes that change when it is dragged to a place. */
  dragTo(place: Vector3): Geometry;
}

/** Null for a formula, which no handle can change. */
function pointIn(text: string | undefined): Point | null {
  const parts =
    text
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  const [x, y, z = 0] = parts;
  return x === undefined || y === undefined || !parts.every(Number.isFinite) ? null : [x, y, z];
}

export function geometryOf({ kind, attributes }: LevelElement): Geometry {
  const geometry: Geometry = {};
  for (const name of ["at", "from", "to", "size"] as const) {
    const point = pointIn(attributes[name]);
    if (point) geometry[name] = point;
  }
  const points = attributes.points
    ?.split(";")
    .filter((text) => text.trim())
    .map(pointIn);
  if (points?.every((point) => point !== null)) geometry.points = points;
  const isAGroup = kind === "spawn" && (attributes.count ?? "1") !== "1";
  const radius = Number(attributes.radius ?? (isAGroup ? 0 : NaN));
  if (Number.isFinite(radius)) geometry.radius = radius;
  return geometry;
}

const pointsOf = ({ at, from, to, points }: Geometry) =>
  points ?? [at, from, to].filter((point) => point !== undefined);

const angleOf = ({ attributes }: LevelElement) => Number(attributes.angle) || 0;

export function outlineOf(element: LevelElement, geometry: Geometry, axes: Axes): Vector3[] {
  const { size = [0, 0, 0], radius = 0 } = geometry;
  const shape = { points: pointsOf(geometry), size, radius, height: 0, angle: angleOf(element) };
  const outline = widened(coreOf(shape, axes), radius);
  return element.kind === "path" ? outline : [...outline, ...outline.slice(0, 1)];
}

/**
 * The first moves all of it, and that of a radius is at least `apart` from that one. There are none
 * if its place is a formula, or is not written.
 */
export function handlesOf(element: LevelElement, axes: Axes, apart: number): Handle[] {
  const geometry = geometryOf(element);
  const { at, from, to, points, size, radius } = geometry;
  const corners = pointsOf(geometry).map(axes.toView);
  const [first] = corners;
  if (!first) return [];
  const angle = angleOf(element);
  const turned = (place: Vector3, degrees: number) =>
    axes.turned(place.clone().sub(first), degrees).add(first);
  const withCorners = (moved: Vector3[]): Geometry => {
    const all = moved.map(axes.toWorld);
    if (points) return { points: all };
    return at ? { at: all[0] } : { from: from && all[0], to: to && all.at(-1) };
  };

  const sum = corners.reduce((all, corner) => all.add(corner), new Vector3());
  const middle = turned(sum.divideScalar(corners.length), angle);
  const handles: Handle[] = [
    {
      place: middle,
      dragTo: (place) => withCorners(corners.map((one) => one.clone().add(place).sub(middle))),
    },
  ];
  if (corners.length > 1) {
    handles.push(
      ...corners.map((corner, n) => ({
        place: turned(corner, angle),
        onFloor: element.kind === "link",
        dragTo: (place: Vector3) => withCorners(corners.with(n, turned(place, -angle))),
      })),
    );
  }
  if (at && size) {
    const half = axes.toView(size).divideScalar(2);
    handles.push({
      place: turned(first.clone().add(half.clone().setY(0)), angle),
      dragTo(place) {
        const { x, z } = turned(place, -angle).sub(first);
        const sides = axes.toWorld(new Vector3(x, half.y, z).multiplyScalar(2));
        return { size: sides.map(Math.abs) as Point };
      },
    });
  } else if (at && radius !== undefined) {
    handles.push({
      place: first.clone().setX(first.x + Math.max(radius, apart)),
      dragTo: (place) => ({ radius: Number(place.distanceTo(first).toPrecision(3)) }),
    });
  }
  return handles;
}
