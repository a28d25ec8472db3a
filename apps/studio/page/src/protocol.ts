// What the server says. PROTOCOL.md tells what each field means.

export type Point = [x: number, y: number, z: number];

export interface Shape {
  points: Point[];
  radius: number;
  size: Point;
  height: number;
  angle: number;
}

export interface Machine {
  name: string;
  remarks: string;
  exits: { to: string; condition: string }[];
  inside: Machine[];
}

export interface Species {
  name: string;
  radius: number;
  speed: number;
  roles: string[];
  states: string[];
  look: Record<string, string>;
  senses: { name: string; role: string; range: number | null; fov: number | null }[];
  machine: Machine;
}

export interface TileMap {
  width: number;
  height: number;
  costs: number[];
  kinds: string[];
  kind_numbers: number[];
}

export interface MeshLink {
  name: string;
  from: Point;
  to: Point;
  both_ways: boolean;
  open: boolean;
}

export interface NavMesh {
  polygons: { corners: Point[]; area: number }[];
  areas: { name: string; cost: number; open: boolean }[];
  links: MeshLink[];
  shape: Point[][];
}

export interface Grid {
  name: string;
  columns: number;
  rows: number;
  flow?: boolean;
}

export interface Scene {
  version: number;
  opened: number;
  title: string;
  attached: boolean;
  dimensions: 2 | 3;
  up: "y" | "z";
  size: Point;
  edges: "open" | "wrap" | "wall";
  rate: number;
  species: Species[];
  map: TileMap | null;
  obstacles: Shape[];
  regions: { name: string; shape: Shape }[];
  paths: { name: string; points: Point[]; width: number; loop: boolean }[];
  waypoints: { name: string; at: Point; to: string[] }[];
  navmesh: NavMesh | null;
  ground: { columns: number; rows: number; heights: number[] } | null;
  grids: Grid[];
}

/** JSON has no infinity, so that is null. */
export type Numbers = Record<string, number | null>;

export interface Check {
  state: string;
  purpose: string;
  formula: string;
  terms: Numbers;
  value: number | null;
}

export interface Sensed {
  name: string;
  count: number | null;
  target: Point | null;
  distance: number | null;
  agent: number | null;
  remembered: boolean;
  hesitates: boolean;
}

export interface Spot {
  name: string;
  chosen: Point | null;
  /** The scored ones are first, the best first. */
  candidates: {
    position: Point;
    verdict: "scored" | "ruled-out" | "taken" | "no-way";
    score: number | null;
  }[];
}

export interface Pull {
  behaviour: string;
  target: string;
  weight: number;
  change: Point;
  share: number;
}

export interface Claim {
  pool: string;
  target: number;
  places: number;
  holders: number[];
  holds: boolean;
}

export interface Plan {
  state: string;
  goal: string;
  steps: string[];
  begun: number;
  cost: number | null;
  obstacles: string[];
}

export interface Explanation {
  agent: number;
  step: number;
  species: string;
  states_before: string[];
  states_after: string[];
  position: Point;
  velocity: Point;
  vars: Numbers;
  senses: Sensed[];
  spots: Spot[];
  signals: { signal: string; sender: number | null; value: number | null }[];
  thoughts: { network: string; inputs: Numbers; outputs: Numbers }[];
  checks: Check[];
  claims: Claim[];
  plans: Plan[];
  parallel_states: string[][];
  routines: { state: string; routine: string }[];
  actions: string[];
  pulls: Pull[];
}

export interface Breakpoint {
  id: number;
  species: string;
  when?: string;
  state?: string;
  agent?: number;
}

export interface Death {
  step: number;
  signal: string;
  sender: number | null;
}

/** What a replay's frames say too. */
export interface Moment {
  serial: number;
  step: number;
  time: number;
  counts: number[];
  in_states: number[][];
  scene: number;
  obstacles?: Shape[];
}

export interface Status extends Moment {
  files: number;
  playing: boolean;
  speed: number;
  first: number;
  last: number;
  selected: number | null;
  explanation: Explanation | null;
  death: Death | null;
  driven: number | null;
  dropped: number;
  breakpoints: Breakpoint[];
  stopped: { breakpoint: number | null; agents: number[]; why: string } | null;
}

export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  file: string | null;
  line: number;
  from: number;
  to: number;
}

export interface Slider {
  id: string;
  species: string;
  state: string | null;
  name: string;
  text: string;
  value: number | null;
  min: number;
  max: number;
  in_text: boolean;
}

export interface FileState {
  file: string;
  text: string;
  unsaved: boolean;
  conflict: boolean;
  disk_lines: string;
  deleted: boolean;
  unreadable: string | null;
}

export interface LevelElement {
  id: string;
  kind: string;
  attributes: Record<string, string>;
}

/** The attributes that say where a part of the level is. */
export interface Geometry {
  at?: Point;
  from?: Point;
  to?: Point;
  points?: Point[];
  size?: Point;
  radius?: number;
}

export interface Files {
  version: number;
  files: FileState[];
  diagnostics: Diagnostic[];
  sliders: Slider[];
  notices: { id: number; text: string }[];
  level: LevelElement[];
  terrain: { mark: string; name: string }[];
  missing: string[];
  started: boolean;
  needs_restart: boolean;
  rewinds: boolean;
  undo: string | null;
  redo: string | null;
}

export interface Series {
  steps: number[];
  times: number[];
  species: { name: string; alive: number[]; states: { name: string; counts: number[] }[] }[];
  phases: { name: string; ms: number[] }[];
}

export interface Gallery {
  scenes: { file: string; about: string }[];
}

export type Pair = [x: number, y: number];

export interface Walks {
  walks: { method: string; tiles: Pair[]; line: [Point, Point]; off_line: number }[];
}

export interface Pursuit {
  rate: number;
  prey: Point[];
  hunters: { method: string; points: Point[]; caught: number | null }[];
}

type Nothing = Record<string, never>;

/** What each command takes. */
export interface Commands {
  play: Nothing;
  pause: Nothing;
  step: { count: number };
  speed: { speed: number };
  seek: { step: number };
  back: { count: number };
  restart: Nothing;
  open: { file: string; discard: boolean };
  select: { agent: number | null };
  break: Omit<Breakpoint, "id">;
  unbreak: { id: number };
  spawn: { species: string; at: Point; count: number; radius: number };
  move: { agent: number; to: Point; gesture?: string };
  delete: { agent: number };
  drive: { agent: number | null; toward?: Point; direction?: Point };
  order: { agents: number[]; name: string; to?: Point; target?: number };
  push: { agent: number; velocity: Point };
  build: { from: Point; to: Point; height: number };
  reshape: Geometry & { id: string };
  remove: { id: string };
  slide: { id: string; value: number; gesture: string };
  paint: { tiles: Pair[]; wall: boolean; terrain?: string; gesture: string };
  wall: { from: Point; to: Point; radius: number; height: number };
  path: { name: string; points: Point[]; loop: boolean };
  edit: { file: string; text: string; base: string; gesture: string; unfinished?: boolean };
  create: { file: string };
  complete: { file: string; text: string; at: number };
  undo: Nothing;
  redo: Nothing;
  save: { overwrite?: string };
  revert: { file: string };
  dismiss: { id: number };
}

/** Frames from this serial on show what a command did. */
export interface Done {
  serial: number;
}

interface Answers {
  play: Done;
  pause: Done;
  step: Done;
  back: Done;
  speed: Done;
  move: Done;
  paint: { in_text: boolean; gap: string };
  edit: { version: number; held_back: boolean };
  undo: { label: string };
  redo: { label: string };
  complete: {
    from: number;
    options: { label: string; kind: "element" | "attribute" | "value"; help: string }[];
  };
}

export type Answer<Name> = Name extends keyof Answers ? Answers[Name] : object;
