// Generated from include/veld/veld.h by `./dev bindings`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Veld.Interop
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void LogWriteFunction(IntPtr user, CDiagnostic* diagnostic);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate float GroundFunction(IntPtr user, Vec3* point);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate byte RayCastFunction(IntPtr user, Vec3* from, Vec3* to);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void JobsRunFunction(IntPtr user, IntPtr tasks, int count);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate IntPtr AllocatorAllocateFunction(
        IntPtr user, UIntPtr bytes, UIntPtr alignment);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate void AllocatorReleaseFunction(
        IntPtr user, IntPtr memory, UIntPtr bytes, UIntPtr alignment);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate byte BehaviourRuleFunction(
        IntPtr user, CSituation* situation, Vec3* velocity);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal unsafe delegate byte FilesReadFunction(
        IntPtr user, IntPtr path, IntPtr* bytes, UIntPtr* size);

    internal static unsafe class Native
    {
        const string Library = "veld";
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr veld_error_message();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr veld_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_spawn(
            Handle world, byte[] species, CBirth* birth, out AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CGroup veld_default_group();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_spawn_group(
            Handle world, byte[] species, CGroup* group, out AgentId* ids);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_spawn_group_facing(
            Handle world, byte[] species, CGroup* group, Vec3* heading, out AgentId* ids);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_despawn(Handle world, AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_alive(
            Handle world, AgentId id, [MarshalAs(UnmanagedType.U1)] out bool alive);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_get(Handle world, AgentId id, out CAgent agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_is_in(
            Handle world, AgentId id, byte[] state, [MarshalAs(UnmanagedType.U1)] out bool isIn);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_look(
            Handle world, AgentId id, byte[] name, out IntPtr text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_var(
            Handle world, AgentId id, byte[] var, out float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_set_var(
            Handle world, AgentId id, byte[] var, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_set_user_data(
            Handle world, AgentId id, ulong userData);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_place(
            Handle world, AgentId id, Vec3 position, Vec3* velocity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_wanted(
            Handle world, AgentId id, out Vec3 velocity, out Vec3 force);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_count(Handle world, byte[] species, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_read(
            Handle world, byte[] species, StridedArrays* arrays, int capacity, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_place_all(Handle world, CPlacements* placements);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_add_role(Handle world, AgentId id, byte[] role);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_remove_role(Handle world, AgentId id, byte[] role);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_plays(
            Handle world, AgentId id, byte[] role, [MarshalAs(UnmanagedType.U1)] out bool plays);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_players(
            Handle world, byte[] role, out AgentId* ids, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_players_within(
            Handle world, byte[] role, Vec3 centre, float radius, out AgentId* ids, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_nearest_player(
            Handle world, byte[] role, Vec3 point, out AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_signal(
            Handle world, AgentId receiver, byte[] name, AgentId sender, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CNoise veld_default_noise();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_make_noise(Handle world, CNoise* noise);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_evaluate(
            Handle world, byte[] species, byte[] expression, out float* values, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_explain(Handle world, AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_explanation(
            Handle world, out CExplanation explanation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_basic(
            Vec3 position, Motion3 target, float speed, float dt, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_basic_away(
            Vec3 position, Vec3 threat, float speed, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_intercept(
            Vec3 position, Motion3 target, float speed, Vec3 gravity, out Interception meeting,
            [MarshalAs(UnmanagedType.U1)] out bool found);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_intercept_by_closing_time(
            Motion3 self, Motion3 target, float speed, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_home_in(
            Motion3 self, Motion3 target, float speed, float dt, float gain, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_within_turn(
            Vec3 wanted, Vec3 heading, float distance, float turn, float minSpeed,
            float targetSpeed, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Potential veld_default_potential();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_potential_force(
            Vec3 position, Motion3* others, int count, Potential* law, out Vec3 force);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_obstacle_force(
            Vec3 position, CShape* obstacles, int count, float distance, WorldSpace* space,
            out Vec3 force);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_surround(
            Vec3 position, Motion3 prey, Motion3* pack, int count, float speed, float radius,
            float braking, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_evade(
            Motion3 self, Motion3* threats, int count, float speed, Pen* pen, float lookahead,
            out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_dodge(
            Vec3 position, Motion3 threat, float speed, float distance, out Vec3 asked,
            [MarshalAs(UnmanagedType.U1)] out bool found);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_next_tile(
            Tile from, Tile target, ref TileLine line, TileMethod method,
            [MarshalAs(UnmanagedType.U1)] bool diagonals, out Tile next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_next_tile_away(
            Tile from, Tile threat, ref TileLine line, TileMethod method,
            [MarshalAs(UnmanagedType.U1)] bool diagonals, out Tile next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ShipDesign veld_default_ship_design();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_fire_thrusters(
            Ship* ship, Vec3 asked, ShipDesign* design, float dt, out Burn burn);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_chase_fly(
            Ship* ship, Burn burn, ShipDesign* design, float dt, out Ship next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern COrder veld_default_order();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_order(
            Handle world, AgentId* ids, int count, COrder* order, out uint ticket);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_cancel_orders(Handle world, AgentId* ids, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_cancel_order(Handle world, uint ticket);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_orders(
            Handle world, AgentId id, out CGivenOrder* orders, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_finish_task(
            Handle world, uint ticket, [MarshalAs(UnmanagedType.U1)] bool success);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_push(Handle world, AgentId id, Vec3 velocity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_set_heading(Handle world, AgentId id, Vec3 heading);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_take_control(Handle world, AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_release_control(Handle world, AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_finish_crossing(Handle world, AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_controlled(
            Handle world, AgentId id, [MarshalAs(UnmanagedType.U1)] out bool controlled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_set_state(Handle world, AgentId id, byte[] state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_set_target(
            Handle world, AgentId id, byte[] memory, Target* target);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_target(
            Handle world, AgentId id, byte[] name, out Target target,
            [MarshalAs(UnmanagedType.U1)] out bool hasOne);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_settled(
            Handle world, AgentId id, [MarshalAs(UnmanagedType.U1)] out bool settled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_species_handle(
            Handle world, byte[] name, out CHandle handle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_var_handle(
            Handle world, byte[] species, byte[] name, out CHandle handle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_state_handle(
            Handle world, byte[] species, byte[] name, out CHandle handle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_signal_handle(
            Handle world, byte[] name, out CHandle handle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_spawn_by_handle(
            Handle world, CHandle* species, CBirth* birth, Vec3* heading, out AgentId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_is_in_by_handle(
            Handle world, AgentId id, CHandle* state, [MarshalAs(UnmanagedType.U1)] out bool isIn);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_set_state_by_handle(
            Handle world, AgentId id, CHandle* state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_signal_by_handle(
            Handle world, AgentId receiver, CHandle* signal, AgentId sender, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_read_vars(
            Handle world, AgentId* ids, int count, CHandle* var, float* values);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_vars(
            Handle world, AgentId* ids, int count, CHandle* var, float* values);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_obstacle_add(
            Handle world, CShape* shape, out ObstacleId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_obstacle_remove(Handle world, ObstacleId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_obstacle_find(
            Handle world, byte[] name, out ObstacleId id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_obstacle_move(Handle world, ObstacleId id, Vec3 position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_obstacle_turn(Handle world, ObstacleId id, float degrees);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_obstacles(
            Handle world, out CShape* shapes, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_ground(Handle world, IntPtr height, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_ground_height(
            Handle world, Vec3 point, out float height);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_ray_cast(
            Handle world, IntPtr isClear, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_tile(Handle world, Tile tile, out float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_tile(Handle world, Tile tile, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_tiles(
            Handle world, Tile corner, Tile opposite, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_tiles_would_cut_off(
            Handle world, byte[] species, Tile corner, Tile opposite, Vec3 from, Vec3 to,
            [MarshalAs(UnmanagedType.U1)] out bool cutsOff);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_link(
            Handle world, byte[] waypoint, byte[] other, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_open(
            Handle world, byte[] name, [MarshalAs(UnmanagedType.U1)] bool open);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_cost(Handle world, byte[] name, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_add_area(
            Handle world, byte[] name, Vec3 low, Vec3 high, float cost,
            [MarshalAs(UnmanagedType.U1)] bool open);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_add_link(Handle world, CLink* link);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_remove_link(Handle world, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_add_mesh_tile(
            Handle world, byte[] bytes, UIntPtr size, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_remove_mesh_tile(Handle world, int column, int row);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_has_mesh_tile(
            Handle world, int column, int row, [MarshalAs(UnmanagedType.U1)] out bool has);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_grids(Handle world, out CGrid* grids, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_grid_value(
            Handle world, byte[] grid, Vec3 point, out float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_deposit(
            Handle world, byte[] grid, Vec3 point, float amount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_run_task(IntPtr tasks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CWorldDef veld_default_world_def();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_create(
            Handle scene, CWorldDef* def, out IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_destroy(ref IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_step(Handle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_advance(
            Handle world, double seconds, int maxSteps, out int steps);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_get_info(Handle world, out WorldInfo info);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_hash(Handle world, out ulong hash);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_events(
            Handle world, out CEvent* events, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_add(Handle world, Handle scene);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_reload(Handle world, Handle scene);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_copy_scene(Handle world, out IntPtr scene);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_cameras(
            Handle world, Vec3* positions, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern DebugView veld_default_debug_view();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_draw(
            Handle world, DebugView* view, out DebugLine* lines, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_shift_origin(Handle world, Vec3 newOrigin);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_origin(Handle world, out Vec3 origin);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_unload_agents(
            Handle world, AgentId* ids, int count, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_unload_region(
            Handle world, Vec3 low, Vec3 high, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_load_agents(
            Handle world, byte[] bytes, UIntPtr size, out AgentId* ids, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_find_way(
            Handle world, byte[] species, Vec3 from, Vec3 to, Vec3* corners, int capacity,
            out Way way);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_agent_way(
            Handle world, AgentId id, Vec3* corners, int capacity, out Way way);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_can_reach(
            Handle world, byte[] species, Vec3 from, Vec3 to,
            [MarshalAs(UnmanagedType.U1)] out bool reaches);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_would_cut_off(
            Handle world, byte[] species, CShape* shape, Vec3 from, Vec3 to,
            [MarshalAs(UnmanagedType.U1)] out bool cutsOff);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_nearest_ground(
            Handle world, byte[] species, Vec3 point, out Vec3 place);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_random_place(
            Handle world, byte[] species, Vec3 from, float radius, uint seed, out Vec3 place,
            [MarshalAs(UnmanagedType.U1)] out bool found);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_sees(
            Handle world, byte[] species, Vec3 from, Vec3 to,
            [MarshalAs(UnmanagedType.U1)] out bool sees);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_cast(
            Handle world, byte[] species, Vec3 from, Vec3 to, out Vec3 end,
            [MarshalAs(UnmanagedType.U1)] out bool blocked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_find_players(
            Handle world, byte[] role, Volume* volume, AgentId* ids, int capacity, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CSceneDef veld_default_scene_def();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_load(byte[] file, CSceneDef* def, out IntPtr scene);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_parse(
            byte[] bytes, UIntPtr size, byte[] name, CSceneDef* def, out IntPtr scene);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_destroy(ref IntPtr scene);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_save(Handle scene, byte[] file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_set_seed(Handle scene, ulong seed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_set_param(
            Handle scene, byte[] species, byte[] param, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_scene_set_population(
            Handle scene, byte[] species, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_watcher_create(byte[] file, out IntPtr watcher);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_watcher_create_from(
            byte[] file, CFiles files, out IntPtr watcher);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_watcher_destroy(ref IntPtr watcher);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_watcher_poll(
            Handle watcher, Handle world, out ReloadResult result);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_watcher_report(Handle watcher, out IntPtr text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_create(out IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_destroy(ref IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_save(Handle world, Handle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_restore(Handle world, Handle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_from_snapshot(
            Handle snapshot, CWorldDef* def, CBehaviour* behaviours, int behaviourCount,
            out IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_steps(Handle snapshot, out ulong steps);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_to_bytes(
            Handle snapshot, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_from_bytes(
            byte[] bytes, UIntPtr size, out IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_save(Handle snapshot, byte[] file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_snapshot_load(byte[] file, out IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_start_recording(Handle world, ulong keyFrameSteps);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_stop_recording(Handle world, out IntPtr recording);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_recording_destroy(ref IntPtr recording);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_recording_steps(
            Handle recording, out ulong first, out ulong last);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_recording_to_bytes(
            Handle recording, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_recording_from_bytes(
            byte[] bytes, UIntPtr size, out IntPtr recording);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_recording_save(Handle recording, byte[] file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_recording_load(byte[] file, out IntPtr recording);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_replay_create(
            Handle recording, CWorldDef* def, CBehaviour* behaviours, int behaviourCount,
            out IntPtr replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_replay_next(
            Handle replay, [MarshalAs(UnmanagedType.U1)] out bool stepped);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_replay_seek(Handle replay, ulong step);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_species(
            Handle world, out CSpecies* species, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_param(
            Handle world, byte[] species, byte[] param, out float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_param(
            Handle world, byte[] species, byte[] param, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_weight(
            Handle world, byte[] species, byte[] state, byte[] behaviour, byte[] weight);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_network(
            Handle world, byte[] species, byte[] network, out CNetworkLayer* layers, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_set_network(
            Handle world, byte[] species, byte[] network, CNetworkLayer* layers, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_load_network(
            Handle world, byte[] species, byte[] network, byte[] file);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_world_load_network_tensors(
            Handle world, byte[] species, byte[] network, byte[] file, byte[] inputs,
            byte[] outputs);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_seek(
            Vec3 position, Vec3 goal, float speed, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_flee(
            Vec3 position, Vec3 threat, float speed, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_arrive(
            Vec3 position, Vec3 goal, float speed, float braking, float dt, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_pursue(
            Vec3 position, Motion3 target, float speed, float lookahead, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_evade(
            Vec3 position, Motion3 threat, float speed, float lookahead, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_intercept(
            Vec3 position, Motion3 target, float speed, float lookahead, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Wandering veld_default_wandering();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_wander(
            Vec3 heading, Wandering* how, double time, float dt, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_accelerate(
            Vec3 velocity, Vec3 asked, float force, float dt, float response, out Vec3 next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Mover veld_default_mover();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_face(
            Mover* self, Vec3 target, float turn, out Vec3 heading);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_limit_climb(
            Mover* self, Vec3 velocity, float degrees, out Vec3 limited);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_keep_altitude(
            Mover* self, Vec3 wanted, float low, float high, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_carry(
            Mover* self, Bearing last, float smoothing, float bank, out Bearing next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_rotation_of(
            Bearing bearing, Up up, out Quat rotation);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Frame veld_default_frame();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_to_local(Vec3 point, Frame* frame, out Vec3 local);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_to_global(Vec3 local, Frame* frame, out Vec3 point);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_separate(
            Motion3 self, Motion3* neighbours, int count, float speed, float distance, uint key,
            out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_align(
            Motion3 self, Motion3* neighbours, int count, float speed, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_cohere(
            Motion3 self, Motion3* neighbours, int count, float speed, float range, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_nearest(
            Vec3 position, Motion3* others, int count, Motion3* nearest, int capacity,
            out int found);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_average(
            Motion3* group, int count, out Motion3 average);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_school(
            Mover* self, Motion3* neighbours, int count, float repel, float orient, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_jitter(
            Vec3 wanted, float degrees, uint key, int dimensions, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_match_velocity(
            Mover* self, Vec3 velocity, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_offset_pursuit(
            Mover* self, Mover* leader, Vec3 offset, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_follow_leader(
            Mover* self, Mover* leader, float distance, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_interpose(
            Mover* self, Motion3 threat, Motion3 ward, float share, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_orbit(
            Mover* self, Motion3 centre, float radius, [MarshalAs(UnmanagedType.U1)] bool clockwise,
            out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CFormation veld_default_formation();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_slot_offset(
            CFormation* formation, int slot, int members, out Vec3 offset);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_assign_slots(
            CFormation* formation, Frame* leader, Member* members, int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_avoid_obstacles(
            Mover* self, Vec3 wanted, CShape* obstacles, int count, Vec3* goal, float lookahead,
            float margin, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_move_among(
            Mover* self, CShape* obstacles, int count, out Motion3 next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_contain(
            Mover* self, Vec3 wanted, CShape* region, float lookahead, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_hide(
            Mover* self, Vec3 threat, CShape* obstacles, int count, float gap, out Vec3 asked,
            [MarshalAs(UnmanagedType.U1)] out bool found);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_avoid_collisions(
            Mover* self, uint key, Nearby* others, int count, float horizon, out Vec3 asked,
            [MarshalAs(UnmanagedType.U1)] out bool found);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_queue(
            Mover* self, Vec3 wanted, Nearby* others, int count, float gap, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CAvoidance veld_default_avoidance();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_avoid_agents(
            Mover* self, Vec3 wanted, Nearby* others, int count, ref Temper temper, CAvoidance* how,
            out Vec3 next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_combine(
            Mover* self, Wish* wishes, int count, out Vec3 next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_steer_choose_by_context(
            Mover* self, Wish* interests, int interestCount, Wish* dangers, int dangerCount,
            out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern CPathDef veld_default_path_def();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_path_create(CPathDef* def, out IntPtr path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_path_destroy(ref IntPtr path);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_path_follow(
            Handle path, Mover* self, ref PathProgress progress, Motion3* crowd, int count,
            float distance, out Vec3 asked);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_file_open(byte[] file, out IntPtr tiles);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_file_from_bytes(
            byte[] bytes, UIntPtr size, byte[] name, out IntPtr tiles);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_file_destroy(ref IntPtr tiles);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_file_side(Handle tiles, out float side);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_file_squares(
            Handle tiles, out Tile* squares, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_file_read(
            Handle tiles, int column, int row, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_mesh_settings_from_scene(
            Handle scene, out IntPtr settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_mesh_settings_destroy(ref IntPtr settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_mesh_settings_region_to_supply(
            Handle settings, Vec3 from, Vec3 to, out Vec3 low, out Vec3 high);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_start(
            Handle settings, CTileBuildDef* def, out IntPtr build);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_destroy(ref IntPtr build);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_run(Handle build);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_poll(
            Handle build, [MarshalAs(UnmanagedType.U1)] out bool done, out float progress);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_cancel(Handle build);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_finish(Handle build, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status veld_tile_build_tile(
            Handle build, int index, out IntPtr bytes, out UIntPtr size);
    }
}
