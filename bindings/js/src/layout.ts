// Generated from include/veld/veld.h by `./dev bindings`. Do not edit.
// Enums' values, structs' sizes and offsets on wasm32, and callbacks' signatures.
import * as c from "./codecs.js";

export const status = {
  "ok": 0,
  "bad input": 1,
  "null pointer": 2,
  "stale id": 3,
  "out of memory": 4,
  "busy": 5,
  "unexpected": 6,
} as const;

export const edges = {
  "open": 0,
  "wrap": 1,
  "wall": 2,
} as const;

export const up = {
  "y": 0,
  "z": 1,
} as const;

export const severity = {
  "error": 0,
  "warning": 1,
} as const;

export const tileMethod = {
  "bresenham": 0,
  "divmod": 1,
  "basic": 2,
} as const;

export const eventKind = {
  "spawned": 0,
  "entered": 1,
  "signal": 2,
  "died": 3,
  "arrived": 4,
  "stuck": 5,
  "no way": 6,
  "crossed": 7,
  "crossing": 8,
  "order done": 9,
  "order failed": 10,
  "task": 11,
  "task cancelled": 12,
  "ground lost": 13,
  "ground found": 14,
} as const;

export const layers = {
  "bodies": 1,
  "velocities": 2,
  "senses": 4,
  "ways": 8,
  "reasons": 16,
  "scenery": 32,
  "level": 64,
  "all": 127,
} as const;

export const volumeKind = {
  "ball": 0,
  "box": 1,
  "cone": 2,
  "segment": 3,
} as const;

export const reads = {
  "nothing": 0,
  "nearest": 1,
  "neighbours": 2,
} as const;

export const reload = {
  "unchanged": 0,
  "applied": 1,
  "refused": 2,
} as const;

export const activation = {
  "linear": 0,
  "relu": 1,
  "leaky relu": 2,
  "tanh": 3,
  "sigmoid": 4,
  "softmax": 5,
  "elu": 6,
  "silu": 7,
  "gelu": 8,
  "gelu tanh": 9,
  "softplus": 10,
  "mish": 11,
  "clip": 12,
  "log softmax": 13,
  "hardmax": 14,
  "layer norm": 15,
  "precise tanh": 16,
  "precise sigmoid": 17,
} as const;

export const formationShape = {
  "line": 0,
  "column": 1,
  "wedge": 2,
  "circle": 3,
  "custom": 4,
} as const;

export const pathEnd = {
  "stop": 0,
  "turn back": 1,
  "restart": 2,
} as const;

export const vec3 = c.struct(12, {
  x: [0, c.f32],
  y: [4, c.f32],
  z: [8, c.f32],
});

export const quat = c.struct(16, {
  x: [0, c.f32],
  y: [4, c.f32],
  z: [8, c.f32],
  w: [12, c.f32],
});

export const motion = c.struct(24, {
  position: [0, vec3],
  velocity: [12, vec3],
});

export const agentId = c.struct(8, {
  index: [0, c.u32],
  generation: [4, c.u32],
});

export const tile = c.struct(8, {
  x: [0, c.i32],
  y: [4, c.i32],
});

export const space = c.struct(24, {
  dimensions: [0, c.i32],
  size: [4, vec3],
  edges: [16, c.i32],
  up: [20, c.i32],
});

export const shape = c.struct(32, {
  points: [0, c.pointer],
  pointCount: [4, c.i32],
  radius: [8, c.f32],
  size: [12, vec3],
  height: [24, c.f32],
  angle: [28, c.f32],
});

export const diagnostic = c.struct(24, {
  severity: [0, c.i32],
  line: [4, c.i32],
  column: [8, c.i32],
  file: [12, c.pointer],
  message: [16, c.pointer],
  text: [20, c.pointer],
});

export const log = c.struct(8, {
  write: [0, c.pointer],
  user: [4, c.pointer],
});

export const birth = c.struct(40, {
  position: [0, vec3],
  velocity: [12, vec3],
  userData: [24, c.u64],
  hasVelocity: [32, c.bool],
});

export const group = c.struct(20, {
  count: [0, c.i32],
  radius: [4, c.f32],
  at: [8, c.pointer],
  velocity: [12, c.pointer],
  pattern: [16, c.pointer],
});

export const pose = c.struct(40, {
  position: [0, vec3],
  heading: [12, vec3],
  rotation: [24, quat],
});

export const agent = c.struct(88, {
  species: [0, c.pointer],
  state: [4, c.pointer],
  animation: [8, c.pointer],
  userData: [16, c.u64],
  position: [24, vec3],
  velocity: [36, vec3],
  pose: [48, pose],
});

export const strided = c.struct(8, {
  first: [0, c.pointer],
  stride: [4, c.u32],
});

export const constStrided = c.struct(8, {
  first: [0, c.pointer],
  stride: [4, c.u32],
});

export const matrix = c.struct(64, {
  items: [0, c.array(c.f32, 16)],
});

export const agentArrays = c.struct(80, {
  id: [0, strided],
  position: [8, strided],
  heading: [16, strided],
  rotation: [24, strided],
  matrix: [32, strided],
  velocity: [40, strided],
  wantedVelocity: [48, strided],
  wantedForce: [56, strided],
  state: [64, strided],
  userData: [72, strided],
});

export const placements = c.struct(28, {
  count: [0, c.i32],
  id: [4, constStrided],
  position: [12, constStrided],
  velocity: [20, constStrided],
});

export const noise = c.struct(36, {
  name: [0, c.pointer],
  role: [4, c.pointer],
  position: [8, vec3],
  range: [20, c.f32],
  value: [24, c.f32],
  sender: [28, agentId],
});

export const check = c.struct(16, {
  state: [0, c.pointer],
  purpose: [4, c.pointer],
  formula: [8, c.pointer],
  value: [12, c.f32],
});

export const pull = c.struct(28, {
  behaviour: [0, c.pointer],
  target: [4, c.pointer],
  weight: [8, c.f32],
  change: [12, vec3],
  share: [24, c.f32],
});

export const explanation = c.struct(56, {
  agent: [0, agentId],
  step: [8, c.u64],
  stateBefore: [16, c.pointer],
  stateAfter: [20, c.pointer],
  checks: [24, c.pointer],
  pulls: [28, c.pointer],
  checkCount: [32, c.i32],
  pullCount: [36, c.i32],
  acceleration: [40, vec3],
});

export const interception = c.struct(28, {
  velocity: [0, vec3],
  point: [12, vec3],
  time: [24, c.f32],
});

export const potential = c.struct(16, {
  attraction: [0, c.f32],
  repulsion: [4, c.f32],
  attractionPower: [8, c.i32],
  repulsionPower: [12, c.i32],
});

export const pen = c.struct(28, {
  low: [0, vec3],
  high: [12, vec3],
  margin: [24, c.f32],
});

export const tileLine = c.struct(24, {
  way: [0, tile],
  left: [8, tile],
  error: [16, c.i32],
  run: [20, c.i32],
});

export const shipDesign = c.struct(40, {
  mass: [0, c.f32],
  inertia: [4, c.f32],
  thrust: [8, c.f32],
  sideThrust: [12, c.f32],
  drag: [16, c.f32],
  spinDrag: [20, c.f32],
  topSpeed: [24, c.f32],
  topSpin: [28, c.f32],
  damped: [32, c.bool],
  tolerance: [36, c.f32],
});

export const ship = c.struct(40, {
  position: [0, vec3],
  velocity: [12, vec3],
  heading: [24, vec3],
  spin: [36, c.f32],
});

export const burn = c.struct(12, {
  forward: [0, c.f32],
  left: [4, c.f32],
  right: [8, c.f32],
});

export const order = c.struct(40, {
  name: [0, c.pointer],
  to: [4, vec3],
  target: [16, agentId],
  within: [24, c.f32],
  value: [28, c.f32],
  hasTo: [32, c.bool],
  queue: [33, c.bool],
  orNearest: [34, c.bool],
  keepShape: [35, c.bool],
  keepPace: [36, c.bool],
});

export const givenOrder = c.struct(36, {
  name: [0, c.pointer],
  to: [4, vec3],
  target: [16, agentId],
  ticket: [24, c.u32],
  value: [28, c.f32],
  hasTo: [32, c.bool],
});

export const target = c.struct(20, {
  agent: [0, agentId],
  position: [8, vec3],
});

export const handle = c.struct(12, {
  name: [0, c.pointer],
  length: [4, c.u32],
  place: [8, c.u32],
});

export const obstacleId = c.struct(4, {
  number: [0, c.u32],
});

export const link = c.struct(44, {
  name: [0, c.pointer],
  from: [4, vec3],
  to: [16, vec3],
  cost: [28, c.f32],
  duration: [32, c.f32],
  capacity: [36, c.u32],
  oneWay: [40, c.bool],
  closed: [41, c.bool],
  driven: [42, c.bool],
});

export const grid = c.struct(16, {
  name: [0, c.pointer],
  columns: [4, c.i32],
  rows: [8, c.i32],
  values: [12, c.pointer],
});

export const jobs = c.struct(8, {
  run: [0, c.pointer],
  user: [4, c.pointer],
});

export const allocator = c.struct(12, {
  allocate: [0, c.pointer],
  release: [4, c.pointer],
  user: [8, c.pointer],
});

export const worldDef = c.struct(36, {
  threads: [0, c.i32],
  simd: [4, c.pointer],
  jobs: [8, jobs],
  allocator: [16, allocator],
  log: [28, log],
});

export const worldInfo = c.struct(48, {
  steps: [0, c.u64],
  time: [8, c.f64],
  rate: [16, c.f32],
  population: [20, c.i32],
  space: [24, space],
});

export const event = c.struct(64, {
  kind: [0, c.i32],
  position: [4, vec3],
  step: [16, c.u64],
  agent: [24, agentId],
  other: [32, agentId],
  species: [40, c.pointer],
  name: [44, c.pointer],
  userData: [48, c.u64],
  value: [56, c.f32],
  ticket: [60, c.u32],
});

export const debugLine = c.struct(32, {
  from: [0, vec3],
  to: [12, vec3],
  colour: [24, c.u32],
  layer: [28, c.u32],
});

export const debugView = c.struct(20, {
  layers: [0, c.u32],
  centre: [4, vec3],
  range: [16, c.f32],
});

export const way = c.struct(12, {
  length: [0, c.f32],
  corners: [4, c.i32],
  reaches: [8, c.bool],
});

export const volume = c.struct(36, {
  kind: [0, c.i32],
  origin: [4, vec3],
  extent: [16, vec3],
  radius: [28, c.f32],
  degrees: [32, c.f32],
});

export const situation = c.struct(72, {
  index: [0, c.u32],
  self: [4, motion],
  heading: [28, vec3],
  speed: [40, c.f32],
  dt: [44, c.f32],
  time: [48, c.f64],
  targets: [56, c.pointer],
  settings: [60, c.pointer],
  targetCount: [64, c.i32],
  settingCount: [68, c.i32],
});

export const setting = c.struct(8, {
  name: [0, c.pointer],
  fallback: [4, c.f32],
});

export const behaviour = c.struct(24, {
  name: [0, c.pointer],
  reads: [4, c.i32],
  settingCount: [8, c.i32],
  settings: [12, c.pointer],
  rule: [16, c.pointer],
  user: [20, c.pointer],
});

export const files = c.struct(12, {
  folder: [0, c.pointer],
  read: [4, c.pointer],
  user: [8, c.pointer],
});

export const sceneDef = c.struct(28, {
  behaviours: [0, c.pointer],
  behaviourCount: [4, c.i32],
  log: [8, log],
  files: [16, files],
});

export const look = c.struct(8, {
  name: [0, c.pointer],
  text: [4, c.pointer],
});

export const species = c.struct(40, {
  name: [0, c.pointer],
  roles: [4, c.pointer],
  states: [8, c.pointer],
  vars: [12, c.pointer],
  looks: [16, c.pointer],
  roleCount: [20, c.i32],
  stateCount: [24, c.i32],
  varCount: [28, c.i32],
  lookCount: [32, c.i32],
  radius: [36, c.f32],
});

export const networkLayer = c.struct(24, {
  inputs: [0, c.i32],
  outputs: [4, c.i32],
  activation: [8, c.i32],
  leak: [12, c.f32],
  weights: [16, c.pointer],
  biases: [20, c.pointer],
});

export const wandering = c.struct(20, {
  key: [0, c.u32],
  speed: [4, c.f32],
  turn: [8, c.f32],
  period: [12, c.f32],
  dimensions: [16, c.i32],
});

export const mover = c.struct(64, {
  position: [0, vec3],
  velocity: [12, vec3],
  heading: [24, vec3],
  speed: [36, c.f32],
  force: [40, c.f32],
  response: [44, c.f32],
  radius: [48, c.f32],
  dt: [52, c.f32],
  dimensions: [56, c.i32],
  up: [60, c.i32],
});

export const bearing = c.struct(16, {
  facing: [0, vec3],
  lean: [12, c.f32],
});

export const frame = c.struct(36, {
  origin: [0, vec3],
  heading: [12, vec3],
  up: [24, vec3],
});

export const formation = c.struct(16, {
  shape: [0, c.i32],
  spacing: [4, c.f32],
  slots: [8, c.pointer],
  slotCount: [12, c.i32],
});

export const member = c.struct(16, {
  position: [0, vec3],
  slot: [12, c.i32],
});

export const temper = c.struct(20, {
  give: [0, c.f32],
  rest: [4, c.f32],
  held: [8, c.f32],
  waited: [12, c.f32],
  stalled: [16, c.f32],
});

export const nearby = c.struct(52, {
  position: [0, vec3],
  velocity: [12, vec3],
  radius: [24, c.f32],
  key: [28, c.u32],
  temper: [32, temper],
});

export const avoidance = c.struct(40, {
  key: [0, c.u32],
  horizon: [4, c.f32],
  priority: [8, c.f32],
  swerve: [12, c.f32],
  time: [16, c.f64],
  goal: [24, c.pointer],
  obstacles: [28, c.pointer],
  obstacleCount: [32, c.i32],
});

export const wish = c.struct(20, {
  velocity: [0, vec3],
  weight: [12, c.f32],
  priority: [16, c.i32],
});

export const pathDef = c.struct(20, {
  points: [0, c.pointer],
  pointCount: [4, c.i32],
  width: [8, c.f32],
  end: [12, c.i32],
  loop: [16, c.bool],
  backward: [17, c.bool],
  spline: [18, c.bool],
});

export const pathProgress = c.struct(8, {
  leg: [0, c.u32],
  joined: [4, c.bool],
  atEnd: [5, c.bool],
});

export const tileBuildDef = c.struct(40, {
  corners: [0, c.pointer],
  areas: [4, c.pointer],
  cornerCount: [8, c.i32],
  from: [12, vec3],
  to: [24, vec3],
  deferred: [36, c.bool],
});

export const nobody = {
  index: 4294967295,
  generation: 0,
};

export const signatures = {
  logWrite: "vii",
  ground: "fii",
  rayCast: "iiii",
  jobsRun: "viii",
  allocatorAllocate: "iiii",
  allocatorRelease: "viiii",
  behaviourRule: "iiii",
  filesRead: "iiiii",
};
