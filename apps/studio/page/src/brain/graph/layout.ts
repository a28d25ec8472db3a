// Where states and arrows go. Dagre has no edges to a cluster, so each state's inside is laid out
// by itself, the innermost first.
import dagre, { type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";
import type { Arrow, Machine, State } from "../model/machine";

export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;

export interface Route {
  points: Point[];
  /** The middle of its label. */
  label: Point;
}

export interface Layout extends Size {
  /** The root's box is that of its card, which stands among its states. */
  boxes: Map<State, Box>;
  routes: Map<Arrow, Route>;
}

const padding = 14;
const gap = 24;
/** An arrow from a state to one inside it starts at a dot. */
const dot = { width: 8, height: 8 };

function place(into: Layout, piece: Layout, { x, y }: Point): void {
  const moved = <P extends Point>(point: P) => ({ ...point, x: point.x + x, y: point.y + y });
  for (const [state, box] of piece.boxes) into.boxes.set(state, moved(box));
  for (const [arrow, { points, label }] of piece.routes) {
    into.routes.set(arrow, { points: points.map(moved), label: moved(label) });
  }
  into.width = Math.max(into.width, x + piece.width);
  into.height = Math.max(into.height, y + piece.height);
}

const blank = (size: Size = { width: 0, height: 0 }): Layout => ({
  ...size,
  boxes: new Map(),
  routes: new Map(),
});

/** In rows, in their order, as that is the order in which a brain tries them. */
function pack(pieces: Layout[], rowWidth: number): Layout {
  const area = pieces.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0);
  const widest = Math.max(rowWidth, 1.2 * Math.sqrt(area), ...pieces.map(({ width }) => width));
  const all = blank();
  let at = { x: 0, y: 0 };
  for (const piece of pieces) {
    if (at.x + piece.width > widest) at = { x: 0, y: all.height + gap };
    place(all, piece, at);
    at.x += piece.width + gap;
  }
  return all;
}

/** An arrow, between the two states of one level that hold its ends. */
interface Link {
  arrow: Arrow;
  from: State;
  to: State;
}

/** Sets of those that are linked, directly or not. */
function components(members: State[], links: Link[]): State[][] {
  const leaders = new Map(members.map((state) => [state, state]));
  for (const { from, to } of links) {
    const [kept, merged] = [leaders.get(from) ?? from, leaders.get(to)];
    for (const [state, leader] of leaders) if (leader === merged) leaders.set(state, kept);
  }
  return [...new Set(leaders.values())].map((leader) =>
    members.filter((state) => leaders.get(state) === leader),
  );
}

/** The links that close a cycle, as seen from the first state. Turned round, they leave it on top. */
function backLinks(states: State[], links: Link[]): Set<Link> {
  const back = new Set<Link>();
  const seen = new Set<State>();
  const visit = (state: State, way: State[]) => {
    if (seen.has(state)) return;
    seen.add(state);
    for (const link of links.filter(({ from }) => from === state)) {
      if (way.includes(link.to)) back.add(link);
      else visit(link.to, [...way, state]);
    }
  };
  // What holds the others comes first among them, but no agent starts there.
  for (const state of [...states.slice(states[0]?.contains(states[1] ?? null) ? 1 : 0), ...states])
    visit(state, []);
  return back;
}

/** The point of a box's edge that is nearest to one outside it, but not at a corner. */
function nearestOn({ x, y, width, height }: Box, to: Point): Point {
  const within = (value: number, from: number, length: number, margin: number) =>
    Math.max(from + margin, Math.min(value, from + length - margin));
  const isLevel = to.y > y && to.y < y + height;
  return {
    x: within(to.x, x, width, isLevel ? 0 : 16),
    y: within(to.y, y, height, isLevel ? 10 : 0),
  };
}

/** The way that arrows run at the top level and inside states, and how wide a row may get. */
interface Style {
  outer: "TB" | "LR";
  inner: "TB" | "LR";
  rowWidth: number;
}

const styles: Style[] = [
  { outer: "TB", inner: "TB", rowWidth: 640 },
  { outer: "TB", inner: "LR", rowWidth: 960 },
  { outer: "LR", inner: "TB", rowWidth: 960 },
];

class Arranger {
  constructor(
    private readonly machine: Machine,
    private readonly sizeOf: (item: State | Arrow) => Size,
    private readonly style: Style,
  ) {}

  /** Those inside a state. The state stands among them, as the start of its arrows to them. */
  inside(holder: State): Layout {
    const memberFor = (state: State) =>
      state === holder ? holder : holder.inside.find((member) => member.contains(state));
    const links = this.machine.arrows.flatMap((arrow): Link[] => {
      const [from, to] = [memberFor(arrow.from), memberFor(arrow.to)];
      return from && to && from !== to ? [{ arrow, from, to }] : [];
    });
    const isMember = !holder.parent || links.some(({ from }) => from === holder);
    const members = isMember ? [holder, ...holder.inside] : holder.inside;
    const pieceOf = (state: State) =>
      state === holder && state.parent ? blank(dot) : this.state(state);
    const { outer, inner, rowWidth } = this.style;
    const pieces = components(members, links).map((group) =>
      this.layered(
        new Map(group.map((state) => [state, pieceOf(state)])),
        links.filter(({ from }) => group.includes(from)),
        holder.parent ? inner : outer,
      ),
    );
    return pack(pieces, rowWidth);
  }

  private state(state: State): Layout {
    const head = this.sizeOf(state);
    const layout = blank(head);
    if (state.parent && state.inside.length > 0) {
      place(layout, this.inside(state), { x: padding, y: head.height + padding });
      layout.width += padding;
      layout.height += padding;
    }
    layout.boxes.set(state, { x: 0, y: 0, width: layout.width, height: layout.height });
    return layout;
  }

  private layered(pieces: Map<State, Layout>, links: Link[], rankdir: "TB" | "LR"): Layout {
    const states = [...pieces.keys()];
    const idOf = (state: State) => `state ${states.indexOf(state)}`;
    const graph = new dagre.graphlib.Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
    graph.setGraph({ rankdir, nodesep: gap, edgesep: 14, ranksep: 44 });
    for (const [state, { width, height }] of pieces) graph.setNode(idOf(state), { width, height });
    const back = backLinks(states, links);
    const edgeOf = (link: Link) => {
      const [v, w] = back.has(link) ? [link.to, link.from] : [link.from, link.to];
      return { v: idOf(v), w: idOf(w), name: `arrow ${links.indexOf(link)}` };
    };
    for (const link of links)
      graph.setEdge(edgeOf(link), { ...this.sizeOf(link.arrow), labelpos: "c" });
    dagre.layout(graph, { useDynamic: false });

    const { width = 0, height = 0 } = graph.graph();
    const all = blank({ width, height });
    for (const [state, piece] of pieces) {
      const { x = 0, y = 0 } = graph.node(idOf(state));
      place(all, piece, { x: x - piece.width / 2, y: y - piece.height / 2 });
    }
    for (const link of links) {
      const { arrow, from, to } = link;
      const { points = [], x = 0, y = 0 } = graph.edge(edgeOf(link));
      if (back.has(link)) points.reverse();
      const [first, last] = [points[0], points.at(-1)];
      const [start, end] = [all.boxes.get(arrow.from), all.boxes.get(arrow.to)];
      if (first && start && from !== arrow.from) points.unshift(nearestOn(start, first));
      if (last && end && to !== arrow.to) points.push(nearestOn(end, last));
      all.routes.set(arrow, { points, label: { x, y } });
    }
    return all;
  }
}

/**
 * `sizeOf` gives that of a state's own card, or of an arrow's label. It keeps to the first style
 * unless another fits `frame` clearly better, so that an edit seldom turns the whole graph.
 */
export function arrange(
  machine: Machine,
  sizeOf: (item: State | Arrow) => Size,
  frame: Size,
): Layout {
  const clearly = 1.15;
  const scale = ({ width, height }: Size) =>
    Math.min(1, frame.width / width, frame.height / height);
  let best: Layout | null = null;
  for (const style of styles) {
    if (best && scale(best) * clearly > 1) break;
    const layout = new Arranger(machine, sizeOf, style).inside(machine.root);
    if (!best || scale(layout) > scale(best) * clearly) best = layout;
  }
  return best ?? blank();
}

/** An SVG path that rounds each corner. */
export function curveThrough(points: Point[]): string {
  const at = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const between = (a: Point, b: Point) => at({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  return points
    .map((point, n) => {
      const [before, after] = [points[n - 1], points[n + 1]];
      if (!before) return `M${at(point)}`;
      return after
        ? `L${between(before, point)}Q${at(point)} ${between(point, after)}`
        : `L${at(point)}`;
    })
    .join("");
}
