using System;
using Veld.Interop;

namespace Veld
{
    /// <summary>A copy of a grid, which covers the ground from 0 to the world's size.</summary>
    public sealed class GridView
    {
        public string Name { get; internal set; }
        public int Columns { get; internal set; }
        public int Rows { get; internal set; }
        /// <summary>In rows along x.</summary>
        public float[] Values { get; internal set; }
    }

    public unsafe partial class World
    {
        /// <summary>One that is added on top of an agent pushes it out in the next step.</summary>
        public ObstacleId AddObstacle(Shape shape)
        {
            using (var arena = new Arena())
            {
                CShape native = Shape.ToC(shape, arena);
                Check(Native.veld_obstacle_add(Handle, &native, out ObstacleId id));
                return id;
            }
        }

        public void RemoveObstacle(ObstacleId id) => Check(Native.veld_obstacle_remove(Handle, id));

        /// <summary>The scene's obstacle of that name.</summary>
        public ObstacleId FindObstacle(string name)
        {
            Check(Native.veld_obstacle_find(Handle, Utf8.Name(name), out ObstacleId id));
            return id;
        }

        /// <summary>
        /// Its first point glides there during the next <c>Step</c> or <c>Advance</c>.
        /// </summary>
        public void MoveObstacle(ObstacleId id, Vec3 position) =>
            Check(Native.veld_obstacle_move(Handle, id, position));

        /// <summary>Sets its angle, at once.</summary>
        public void TurnObstacle(ObstacleId id, float degrees) =>
            Check(Native.veld_obstacle_turn(Handle, id, degrees));

        /// <summary>As they now stand, the oldest first.</summary>
        public Shape[] GetObstacles()
        {
            Check(Native.veld_world_obstacles(Handle, out CShape* first, out int count));
            var shapes = new Shape[count];
            for (int i = 0; i < count; ++i) shapes[i] = new Shape(first[i]);
            GC.KeepAlive(this);
            return shapes;
        }

        /// <summary>
        /// Gives a 3D world the game's own terrain; null undoes that. <c>height</c> gives the
        /// ground's height under or over a point, or NaN. Several threads call it at once.
        /// </summary>
        public void SetGround(Func<Vec3, float> height)
        {
            Callback callback = Callback.For(height);
            VeldException.Check(Native.veld_world_set_ground(
                Handle, Trampolines.IfAny(callback, Trampolines.Ground),
                Callback.UserOf(callback)));
            ground = callback;
        }

        public float GroundHeight(Vec3 point)
        {
            Check(Native.veld_world_ground_height(Handle, point, out float height));
            return height;
        }

        /// <summary>
        /// Lets the game say what is in sight; null undoes that. <c>isClear</c> tells whether
        /// nothing is between two points. Several threads call it at once.
        /// </summary>
        public void SetRayCast(Func<Vec3, Vec3, bool> isClear)
        {
            Callback callback = Callback.For(isClear);
            VeldException.Check(Native.veld_world_set_ray_cast(
                Handle, Trampolines.IfAny(callback, Trampolines.RayCast),
                Callback.UserOf(callback)));
            rayCast = callback;
        }

        /// <summary>Its cost: 1 for plain ground, or <c>Tile.Wall</c>.</summary>
        public float GetTile(Tile tile)
        {
            Check(Native.veld_world_tile(Handle, tile, out float cost));
            return cost;
        }

        public void SetTile(Tile tile, float cost) =>
            Check(Native.veld_world_set_tile(Handle, tile, cost));

        /// <summary>
        /// A rectangle at once. Whoever is in new walls steps out by the shortest way.
        /// </summary>
        public void SetTiles(Tile corner, Tile opposite, float cost) =>
            Check(Native.veld_world_set_tiles(Handle, corner, opposite, cost));

        /// <summary>Whether such an obstacle would cut one place off from the other.</summary>
        public bool WouldCutOff(string species, Shape shape, Vec3 from, Vec3 to)
        {
            using (var arena = new Arena())
            {
                CShape native = Shape.ToC(shape, arena);
                CheckQuery(Native.veld_world_would_cut_off(
                    Handle, Utf8.Name(species), &native, from, to, out bool cutsOff));
                return cutsOff;
            }
        }

        /// <summary>The same for a rectangle of a map, were its tiles walls.</summary>
        public bool TilesWouldCutOff(string species, Tile corner, Tile opposite, Vec3 from, Vec3 to)
        {
            CheckQuery(Native.veld_world_tiles_would_cut_off(
                Handle, Utf8.Name(species), corner, opposite, from, to, out bool cutsOff));
            return cutsOff;
        }

        /// <summary>Makes the navmesh's ground in a box an area of its own.</summary>
        public void AddArea(string name, Vec3 low, Vec3 high, float cost = 1, bool open = true) =>
            Check(Native.veld_world_add_area(Handle, Utf8.Name(name), low, high, cost, open));

        /// <summary>
        /// An off-mesh link. With no <c>duration</c> it is crossed at the agent's speed, and with
        /// no <c>capacity</c> by any number at once.
        /// </summary>
        public void AddLink(
            string name, Vec3 from, Vec3 to, bool bothWays = true, float cost = 1,
            float duration = 0, int capacity = 0, bool driven = false)
        {
            fixed (byte* text = Utf8.Name(name))
            {
                var link = new CLink
                {
                    Name = (IntPtr)text,
                    From = from,
                    To = to,
                    Cost = cost,
                    Duration = duration,
                    Capacity = checked((uint)capacity),
                    OneWay = Argument.Flag(!bothWays),
                    Driven = Argument.Flag(driven),
                };
                Check(Native.veld_world_add_link(Handle, &link));
            }
        }

        public void RemoveLink(string name) =>
            Check(Native.veld_world_remove_link(Handle, Utf8.Name(name)));

        /// <summary>Puts it at the far end of the link that it is crossing, if any.</summary>
        public void FinishCrossing(AgentId id) =>
            Check(Native.veld_agent_finish_crossing(Handle, id));

        /// <summary>Sets the cost of the links between two waypoints.</summary>
        public void SetLink(string waypoint, string other, float cost) =>
            Check(Native.veld_world_set_link(Handle, Utf8.Name(waypoint), Utf8.Name(other), cost));

        /// <summary>
        /// This and the next change each area and link of the navmesh of that name.
        /// </summary>
        public void SetOpen(string name, bool open) =>
            Check(Native.veld_world_set_open(Handle, Utf8.Name(name), open));

        public void SetCost(string name, float cost) =>
            Check(Native.veld_world_set_cost(Handle, Utf8.Name(name), cost));

        public GridView[] GetGrids()
        {
            Check(Native.veld_world_grids(Handle, out CGrid* first, out int count));
            var grids = new GridView[count];
            for (int i = 0; i < count; ++i)
            {
                grids[i] = new GridView
                {
                    Name = NameAt(first[i].Name),
                    Columns = first[i].Columns,
                    Rows = first[i].Rows,
                    Values = ArrayOf(first[i].Values, first[i].Columns * first[i].Rows),
                };
            }
            GC.KeepAlive(this);
            return grids;
        }

        public float GridValue(string grid, Vec3 point)
        {
            Check(Native.veld_world_grid_value(Handle, Utf8.Name(grid), point, out float value));
            return value;
        }

        public void Deposit(string grid, Vec3 point, float amount) =>
            Check(Native.veld_world_deposit(Handle, Utf8.Name(grid), point, amount));
    }
}
