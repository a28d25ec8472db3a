// Generated from include/veld/veld.h by `./dev bindings`. Do not edit.
// A struct is passed by its address, or as its member if it has just one. One that is
// returned is written to `result`. The build links the calls that the other files name.
type Address = number;

export interface Engine {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  addFunction(callback: (...values: number[]) => number, signature: string): Address;
  _malloc(bytes: number): Address;
  _free(address: Address): void;

  _veld_error_message: () => Address;
  _veld_version: () => Address;
  _veld_agent_spawn: (world: Address, species: Address, birth: Address, id: Address) => number;
  _veld_default_group: (result: Address) => void;
  _veld_world_spawn_group: (
    world: Address,
    species: Address,
    group: Address,
    ids: Address,
  ) => number;
  _veld_world_spawn_group_facing: (
    world: Address,
    species: Address,
    group: Address,
    heading: Address,
    ids: Address,
  ) => number;
  _veld_agent_despawn: (world: Address, id: Address) => number;
  _veld_agent_alive: (world: Address, id: Address, alive: Address) => number;
  _veld_agent_get: (world: Address, id: Address, agent: Address) => number;
  _veld_agent_is_in: (world: Address, id: Address, state: Address, isIn: Address) => number;
  _veld_agent_look: (world: Address, id: Address, name: Address, text: Address) => number;
  _veld_agent_var: (world: Address, id: Address, var_: Address, value: Address) => number;
  _veld_agent_set_var: (world: Address, id: Address, var_: Address, value: number) => number;
  _veld_agent_set_user_data: (world: Address, id: Address, userData: bigint) => number;
  _veld_agent_place: (world: Address, id: Address, position: Address, velocity: Address) => number;
  _veld_agent_wanted: (world: Address, id: Address, velocity: Address, force: Address) => number;
  _veld_world_count: (world: Address, species: Address, count: Address) => number;
  _veld_world_read: (
    world: Address,
    species: Address,
    arrays: Address,
    capacity: number,
    count: Address,
  ) => number;
  _veld_world_place_all: (world: Address, placements: Address) => number;
  _veld_agent_add_role: (world: Address, id: Address, role: Address) => number;
  _veld_agent_remove_role: (world: Address, id: Address, role: Address) => number;
  _veld_agent_plays: (world: Address, id: Address, role: Address, plays: Address) => number;
  _veld_world_players: (world: Address, role: Address, ids: Address, count: Address) => number;
  _veld_world_players_within: (
    world: Address,
    role: Address,
    centre: Address,
    radius: number,
    ids: Address,
    count: Address,
  ) => number;
  _veld_world_nearest_player: (
    world: Address,
    role: Address,
    point: Address,
    id: Address,
  ) => number;
  _veld_agent_signal: (
    world: Address,
    receiver: Address,
    name: Address,
    sender: Address,
    value: number,
  ) => number;
  _veld_default_noise: (result: Address) => void;
  _veld_world_make_noise: (world: Address, noise: Address) => number;
  _veld_world_evaluate: (
    world: Address,
    species: Address,
    expression: Address,
    values: Address,
    count: Address,
  ) => number;
  _veld_world_explain: (world: Address, id: Address) => number;
  _veld_world_explanation: (world: Address, explanation: Address) => number;
  _veld_chase_basic: (
    position: Address,
    target: Address,
    speed: number,
    dt: number,
    asked: Address,
  ) => number;
  _veld_chase_basic_away: (
    position: Address,
    threat: Address,
    speed: number,
    asked: Address,
  ) => number;
  _veld_chase_intercept: (
    position: Address,
    target: Address,
    speed: number,
    gravity: Address,
    meeting: Address,
    found: Address,
  ) => number;
  _veld_chase_intercept_by_closing_time: (
    self: Address,
    target: Address,
    speed: number,
    asked: Address,
  ) => number;
  _veld_chase_home_in: (
    self: Address,
    target: Address,
    speed: number,
    dt: number,
    gain: number,
    asked: Address,
  ) => number;
  _veld_chase_within_turn: (
    wanted: Address,
    heading: Address,
    distance: number,
    turn: number,
    minSpeed: number,
    targetSpeed: number,
    asked: Address,
  ) => number;
  _veld_default_potential: (result: Address) => void;
  _veld_chase_potential_force: (
    position: Address,
    others: Address,
    count: number,
    law: Address,
    force: Address,
  ) => number;
  _veld_chase_obstacle_force: (
    position: Address,
    obstacles: Address,
    count: number,
    distance: number,
    space: Address,
    force: Address,
  ) => number;
  _veld_chase_surround: (
    position: Address,
    prey: Address,
    pack: Address,
    count: number,
    speed: number,
    radius: number,
    braking: number,
    asked: Address,
  ) => number;
  _veld_chase_evade: (
    self: Address,
    threats: Address,
    count: number,
    speed: number,
    pen: Address,
    lookahead: number,
    asked: Address,
  ) => number;
  _veld_chase_dodge: (
    position: Address,
    threat: Address,
    speed: number,
    distance: number,
    asked: Address,
    found: Address,
  ) => number;
  _veld_chase_next_tile: (
    from: Address,
    target: Address,
    line: Address,
    method: number,
    diagonals: boolean,
    next: Address,
  ) => number;
  _veld_chase_next_tile_away: (
    from: Address,
    threat: Address,
    line: Address,
    method: number,
    diagonals: boolean,
    next: Address,
  ) => number;
  _veld_default_ship_design: (result: Address) => void;
  _veld_chase_fire_thrusters: (
    ship: Address,
    asked: Address,
    design: Address,
    dt: number,
    burn: Address,
  ) => number;
  _veld_chase_fly: (
    ship: Address,
    burn: Address,
    design: Address,
    dt: number,
    next: Address,
  ) => number;
  _veld_default_order: (result: Address) => void;
  _veld_world_order: (
    world: Address,
    ids: Address,
    count: number,
    order: Address,
    ticket: Address,
  ) => number;
  _veld_world_cancel_orders: (world: Address, ids: Address, count: number) => number;
  _veld_world_cancel_order: (world: Address, ticket: number) => number;
  _veld_agent_orders: (world: Address, id: Address, orders: Address, count: Address) => number;
  _veld_world_finish_task: (world: Address, ticket: number, success: boolean) => number;
  _veld_agent_push: (world: Address, id: Address, velocity: Address) => number;
  _veld_agent_set_heading: (world: Address, id: Address, heading: Address) => number;
  _veld_agent_take_control: (world: Address, id: Address) => number;
  _veld_agent_release_control: (world: Address, id: Address) => number;
  _veld_agent_finish_crossing: (world: Address, id: Address) => number;
  _veld_agent_controlled: (world: Address, id: Address, controlled: Address) => number;
  _veld_agent_set_state: (world: Address, id: Address, state: Address) => number;
  _veld_agent_set_target: (world: Address, id: Address, memory: Address, target: Address) => number;
  _veld_agent_target: (
    world: Address,
    id: Address,
    name: Address,
    target: Address,
    hasOne: Address,
  ) => number;
  _veld_agent_settled: (world: Address, id: Address, settled: Address) => number;
  _veld_world_species_handle: (world: Address, name: Address, handle: Address) => number;
  _veld_world_var_handle: (
    world: Address,
    species: Address,
    name: Address,
    handle: Address,
  ) => number;
  _veld_world_state_handle: (
    world: Address,
    species: Address,
    name: Address,
    handle: Address,
  ) => number;
  _veld_world_signal_handle: (world: Address, name: Address, handle: Address) => number;
  _veld_agent_spawn_by_handle: (
    world: Address,
    species: Address,
    birth: Address,
    heading: Address,
    id: Address,
  ) => number;
  _veld_agent_is_in_by_handle: (
    world: Address,
    id: Address,
    state: Address,
    isIn: Address,
  ) => number;
  _veld_agent_set_state_by_handle: (world: Address, id: Address, state: Address) => number;
  _veld_agent_signal_by_handle: (
    world: Address,
    receiver: Address,
    signal: Address,
    sender: Address,
    value: number,
  ) => number;
  _veld_world_read_vars: (
    world: Address,
    ids: Address,
    count: number,
    var_: Address,
    values: Address,
  ) => number;
  _veld_world_set_vars: (
    world: Address,
    ids: Address,
    count: number,
    var_: Address,
    values: Address,
  ) => number;
  _veld_obstacle_add: (world: Address, shape: Address, id: Address) => number;
  _veld_obstacle_remove: (world: Address, id: number) => number;
  _veld_obstacle_find: (world: Address, name: Address, id: Address) => number;
  _veld_obstacle_move: (world: Address, id: number, position: Address) => number;
  _veld_obstacle_turn: (world: Address, id: number, degrees: number) => number;
  _veld_world_obstacles: (world: Address, shapes: Address, count: Address) => number;
  _veld_world_set_ground: (world: Address, height: Address, user: Address) => number;
  _veld_world_ground_height: (world: Address, point: Address, height: Address) => number;
  _veld_world_set_ray_cast: (world: Address, isClear: Address, user: Address) => number;
  _veld_world_tile: (world: Address, tile: Address, cost: Address) => number;
  _veld_world_set_tile: (world: Address, tile: Address, cost: number) => number;
  _veld_world_set_tiles: (
    world: Address,
    corner: Address,
    opposite: Address,
    cost: number,
  ) => number;
  _veld_world_tiles_would_cut_off: (
    world: Address,
    species: Address,
    corner: Address,
    opposite: Address,
    from: Address,
    to: Address,
    cutsOff: Address,
  ) => number;
  _veld_world_set_link: (world: Address, waypoint: Address, other: Address, cost: number) => number;
  _veld_world_set_open: (world: Address, name: Address, open: boolean) => number;
  _veld_world_set_cost: (world: Address, name: Address, cost: number) => number;
  _veld_world_add_area: (
    world: Address,
    name: Address,
    low: Address,
    high: Address,
    cost: number,
    open: boolean,
  ) => number;
  _veld_world_add_link: (world: Address, link: Address) => number;
  _veld_world_remove_link: (world: Address, name: Address) => number;
  _veld_world_add_mesh_tile: (
    world: Address,
    bytes: Address,
    size: number,
    name: Address,
  ) => number;
  _veld_world_remove_mesh_tile: (world: Address, column: number, row: number) => number;
  _veld_world_has_mesh_tile: (world: Address, column: number, row: number, has: Address) => number;
  _veld_world_grids: (world: Address, grids: Address, count: Address) => number;
  _veld_world_grid_value: (world: Address, grid: Address, point: Address, value: Address) => number;
  _veld_world_deposit: (world: Address, grid: Address, point: Address, amount: number) => number;
  _veld_run_task: (tasks: Address) => number;
  _veld_default_world_def: (result: Address) => void;
  _veld_world_create: (scene: Address, def: Address, world: Address) => number;
  _veld_world_destroy: (world: Address) => number;
  _veld_world_step: (world: Address) => number;
  _veld_world_advance: (
    world: Address,
    seconds: number,
    maxSteps: number,
    steps: Address,
  ) => number;
  _veld_world_get_info: (world: Address, info: Address) => number;
  _veld_world_hash: (world: Address, hash: Address) => number;
  _veld_world_events: (world: Address, events: Address, count: Address) => number;
  _veld_world_add: (world: Address, scene: Address) => number;
  _veld_world_reload: (world: Address, scene: Address) => number;
  _veld_world_copy_scene: (world: Address, scene: Address) => number;
  _veld_world_set_cameras: (world: Address, positions: Address, count: number) => number;
  _veld_default_debug_view: (result: Address) => void;
  _veld_world_draw: (world: Address, view: Address, lines: Address, count: Address) => number;
  _veld_world_shift_origin: (world: Address, newOrigin: Address) => number;
  _veld_world_origin: (world: Address, origin: Address) => number;
  _veld_world_unload_agents: (
    world: Address,
    ids: Address,
    count: number,
    bytes: Address,
    size: Address,
  ) => number;
  _veld_world_unload_region: (
    world: Address,
    low: Address,
    high: Address,
    bytes: Address,
    size: Address,
  ) => number;
  _veld_world_load_agents: (
    world: Address,
    bytes: Address,
    size: number,
    ids: Address,
    count: Address,
  ) => number;
  _veld_world_find_way: (
    world: Address,
    species: Address,
    from: Address,
    to: Address,
    corners: Address,
    capacity: number,
    way: Address,
  ) => number;
  _veld_agent_way: (
    world: Address,
    id: Address,
    corners: Address,
    capacity: number,
    way: Address,
  ) => number;
  _veld_world_can_reach: (
    world: Address,
    species: Address,
    from: Address,
    to: Address,
    reaches: Address,
  ) => number;
  _veld_world_would_cut_off: (
    world: Address,
    species: Address,
    shape: Address,
    from: Address,
    to: Address,
    cutsOff: Address,
  ) => number;
  _veld_world_nearest_ground: (
    world: Address,
    species: Address,
    point: Address,
    place: Address,
  ) => number;
  _veld_world_random_place: (
    world: Address,
    species: Address,
    from: Address,
    radius: number,
    seed: number,
    place: Address,
    found: Address,
  ) => number;
  _veld_world_sees: (
    world: Address,
    species: Address,
    from: Address,
    to: Address,
    sees: Address,
  ) => number;
  _veld_world_cast: (
    world: Address,
    species: Address,
    from: Address,
    to: Address,
    end: Address,
    blocked: Address,
  ) => number;
  _veld_world_find_players: (
    world: Address,
    role: Address,
    volume: Address,
    ids: Address,
    capacity: number,
    count: Address,
  ) => number;
  _veld_default_scene_def: (result: Address) => void;
  _veld_scene_load: (file: Address, def: Address, scene: Address) => number;
  _veld_scene_parse: (
    bytes: Address,
    size: number,
    name: Address,
    def: Address,
    scene: Address,
  ) => number;
  _veld_scene_destroy: (scene: Address) => number;
  _veld_scene_set_seed: (scene: Address, seed: bigint) => number;
  _veld_scene_set_param: (
    scene: Address,
    species: Address,
    param: Address,
    value: number,
  ) => number;
  _veld_scene_set_population: (scene: Address, species: Address, count: number) => number;
  _veld_watcher_create: (file: Address, watcher: Address) => number;
  _veld_watcher_create_from: (file: Address, files: Address, watcher: Address) => number;
  _veld_watcher_destroy: (watcher: Address) => number;
  _veld_watcher_poll: (watcher: Address, world: Address, result: Address) => number;
  _veld_watcher_report: (watcher: Address, text: Address) => number;
  _veld_snapshot_create: (snapshot: Address) => number;
  _veld_snapshot_destroy: (snapshot: Address) => number;
  _veld_world_save: (world: Address, snapshot: Address) => number;
  _veld_world_restore: (world: Address, snapshot: Address) => number;
  _veld_world_from_snapshot: (
    snapshot: Address,
    def: Address,
    behaviours: Address,
    behaviourCount: number,
    world: Address,
  ) => number;
  _veld_snapshot_steps: (snapshot: Address, steps: Address) => number;
  _veld_snapshot_to_bytes: (snapshot: Address, bytes: Address, size: Address) => number;
  _veld_snapshot_from_bytes: (bytes: Address, size: number, snapshot: Address) => number;
  _veld_world_start_recording: (world: Address, keyFrameSteps: bigint) => number;
  _veld_world_stop_recording: (world: Address, recording: Address) => number;
  _veld_recording_destroy: (recording: Address) => number;
  _veld_recording_steps: (recording: Address, first: Address, last: Address) => number;
  _veld_recording_to_bytes: (recording: Address, bytes: Address, size: Address) => number;
  _veld_recording_from_bytes: (bytes: Address, size: number, recording: Address) => number;
  _veld_replay_create: (
    recording: Address,
    def: Address,
    behaviours: Address,
    behaviourCount: number,
    replay: Address,
  ) => number;
  _veld_replay_next: (replay: Address, stepped: Address) => number;
  _veld_replay_seek: (replay: Address, step: bigint) => number;
  _veld_world_species: (world: Address, species: Address, count: Address) => number;
  _veld_world_param: (world: Address, species: Address, param: Address, value: Address) => number;
  _veld_world_set_param: (
    world: Address,
    species: Address,
    param: Address,
    value: number,
  ) => number;
  _veld_world_set_weight: (
    world: Address,
    species: Address,
    state: Address,
    behaviour: Address,
    weight: Address,
  ) => number;
  _veld_world_network: (
    world: Address,
    species: Address,
    network: Address,
    layers: Address,
    count: Address,
  ) => number;
  _veld_world_set_network: (
    world: Address,
    species: Address,
    network: Address,
    layers: Address,
    count: number,
  ) => number;
  _veld_steer_seek: (position: Address, goal: Address, speed: number, asked: Address) => number;
  _veld_steer_flee: (position: Address, threat: Address, speed: number, asked: Address) => number;
  _veld_steer_arrive: (
    position: Address,
    goal: Address,
    speed: number,
    braking: number,
    dt: number,
    asked: Address,
  ) => number;
  _veld_steer_pursue: (
    position: Address,
    target: Address,
    speed: number,
    lookahead: number,
    asked: Address,
  ) => number;
  _veld_steer_evade: (
    position: Address,
    threat: Address,
    speed: number,
    lookahead: number,
    asked: Address,
  ) => number;
  _veld_steer_intercept: (
    position: Address,
    target: Address,
    speed: number,
    lookahead: number,
    asked: Address,
  ) => number;
  _veld_default_wandering: (result: Address) => void;
  _veld_steer_wander: (
    heading: Address,
    how: Address,
    time: number,
    dt: number,
    asked: Address,
  ) => number;
  _veld_steer_accelerate: (
    velocity: Address,
    asked: Address,
    force: number,
    dt: number,
    response: number,
    next: Address,
  ) => number;
  _veld_default_mover: (result: Address) => void;
  _veld_steer_face: (self: Address, target: Address, turn: number, heading: Address) => number;
  _veld_steer_limit_climb: (
    self: Address,
    velocity: Address,
    degrees: number,
    limited: Address,
  ) => number;
  _veld_steer_keep_altitude: (
    self: Address,
    wanted: Address,
    low: number,
    high: number,
    asked: Address,
  ) => number;
  _veld_steer_carry: (
    self: Address,
    last: Address,
    smoothing: number,
    bank: number,
    next: Address,
  ) => number;
  _veld_steer_rotation_of: (bearing: Address, up: number, rotation: Address) => number;
  _veld_default_frame: (result: Address) => void;
  _veld_to_local: (point: Address, frame: Address, local: Address) => number;
  _veld_to_global: (local: Address, frame: Address, point: Address) => number;
  _veld_steer_separate: (
    self: Address,
    neighbours: Address,
    count: number,
    speed: number,
    distance: number,
    key: number,
    asked: Address,
  ) => number;
  _veld_steer_align: (
    self: Address,
    neighbours: Address,
    count: number,
    speed: number,
    asked: Address,
  ) => number;
  _veld_steer_cohere: (
    self: Address,
    neighbours: Address,
    count: number,
    speed: number,
    range: number,
    asked: Address,
  ) => number;
  _veld_steer_nearest: (
    position: Address,
    others: Address,
    count: number,
    nearest: Address,
    capacity: number,
    found: Address,
  ) => number;
  _veld_steer_average: (group: Address, count: number, average: Address) => number;
  _veld_steer_school: (
    self: Address,
    neighbours: Address,
    count: number,
    repel: number,
    orient: number,
    asked: Address,
  ) => number;
  _veld_steer_jitter: (
    wanted: Address,
    degrees: number,
    key: number,
    dimensions: number,
    asked: Address,
  ) => number;
  _veld_steer_match_velocity: (self: Address, velocity: Address, asked: Address) => number;
  _veld_steer_offset_pursuit: (
    self: Address,
    leader: Address,
    offset: Address,
    asked: Address,
  ) => number;
  _veld_steer_follow_leader: (
    self: Address,
    leader: Address,
    distance: number,
    asked: Address,
  ) => number;
  _veld_steer_interpose: (
    self: Address,
    threat: Address,
    ward: Address,
    share: number,
    asked: Address,
  ) => number;
  _veld_steer_orbit: (
    self: Address,
    centre: Address,
    radius: number,
    clockwise: boolean,
    asked: Address,
  ) => number;
  _veld_default_formation: (result: Address) => void;
  _veld_steer_slot_offset: (
    formation: Address,
    slot: number,
    members: number,
    offset: Address,
  ) => number;
  _veld_steer_assign_slots: (
    formation: Address,
    leader: Address,
    members: Address,
    count: number,
  ) => number;
  _veld_steer_avoid_obstacles: (
    self: Address,
    wanted: Address,
    obstacles: Address,
    count: number,
    goal: Address,
    lookahead: number,
    margin: number,
    asked: Address,
  ) => number;
  _veld_steer_move_among: (
    self: Address,
    obstacles: Address,
    count: number,
    next: Address,
  ) => number;
  _veld_steer_contain: (
    self: Address,
    wanted: Address,
    region: Address,
    lookahead: number,
    asked: Address,
  ) => number;
  _veld_steer_hide: (
    self: Address,
    threat: Address,
    obstacles: Address,
    count: number,
    gap: number,
    asked: Address,
    found: Address,
  ) => number;
  _veld_steer_avoid_collisions: (
    self: Address,
    key: number,
    others: Address,
    count: number,
    horizon: number,
    asked: Address,
    found: Address,
  ) => number;
  _veld_steer_queue: (
    self: Address,
    wanted: Address,
    others: Address,
    count: number,
    gap: number,
    asked: Address,
  ) => number;
  _veld_default_avoidance: (result: Address) => void;
  _veld_steer_avoid_agents: (
    self: Address,
    wanted: Address,
    others: Address,
    count: number,
    temper: Address,
    how: Address,
    next: Address,
  ) => number;
  _veld_steer_combine: (self: Address, wishes: Address, count: number, next: Address) => number;
  _veld_steer_choose_by_context: (
    self: Address,
    interests: Address,
    interestCount: number,
    dangers: Address,
    dangerCount: number,
    asked: Address,
  ) => number;
  _veld_default_path_def: (result: Address) => void;
  _veld_path_create: (def: Address, path: Address) => number;
  _veld_path_destroy: (path: Address) => number;
  _veld_path_follow: (
    path: Address,
    self: Address,
    progress: Address,
    crowd: Address,
    count: number,
    distance: number,
    asked: Address,
  ) => number;
  _veld_tile_file_open: (file: Address, tiles: Address) => number;
  _veld_tile_file_from_bytes: (
    bytes: Address,
    size: number,
    name: Address,
    tiles: Address,
  ) => number;
  _veld_tile_file_destroy: (tiles: Address) => number;
  _veld_tile_file_side: (tiles: Address, side: Address) => number;
  _veld_tile_file_squares: (tiles: Address, squares: Address, count: Address) => number;
  _veld_tile_file_read: (
    tiles: Address,
    column: number,
    row: number,
    bytes: Address,
    size: Address,
  ) => number;
  _veld_mesh_settings_from_scene: (scene: Address, settings: Address) => number;
  _veld_mesh_settings_destroy: (settings: Address) => number;
  _veld_mesh_settings_region_to_supply: (
    settings: Address,
    from: Address,
    to: Address,
    low: Address,
    high: Address,
  ) => number;
  _veld_tile_build_start: (settings: Address, def: Address, build: Address) => number;
  _veld_tile_build_destroy: (build: Address) => number;
  _veld_tile_build_run: (build: Address) => number;
  _veld_tile_build_poll: (build: Address, done: Address, progress: Address) => number;
  _veld_tile_build_cancel: (build: Address) => number;
  _veld_tile_build_finish: (build: Address, count: Address) => number;
  _veld_tile_build_tile: (build: Address, index: number, bytes: Address, size: Address) => number;
}

export default function createEngine(options: { wasmBinary: Uint8Array }): Promise<Engine>;
