using System;
using Veld.Interop;

namespace Veld
{
    public unsafe partial class World
    {
        /// <summary>Where the origin now lies in the scene.</summary>
        public Vec3 Origin
        {
            get
            {
                Check(Native.veld_world_origin(Handle, out Vec3 origin));
                return origin;
            }
        }

        /// <summary>
        /// Every position that the world takes or gives from now on is less by so much.
        /// </summary>
        public void ShiftOrigin(Vec3 newOrigin) =>
            Check(Native.veld_world_shift_origin(Handle, newOrigin));

        /// <summary>
        /// From a <c>TileFile</c> or a <c>TileBuild</c>. It replaces any that is there.
        /// </summary>
        public void AddMeshTile(byte[] tile, string name = "") =>
            Check(Native.veld_world_add_mesh_tile(
                Handle, tile, Bytes.SizeOf(tile, nameof(tile)), Utf8.Of(name)));

        /// <summary>Each walker on it gives <c>GroundLost</c>, and waits.</summary>
        public void RemoveMeshTile(int column, int row) =>
            Check(Native.veld_world_remove_mesh_tile(Handle, column, row));

        public bool HasMeshTile(int column, int row)
        {
            Check(Native.veld_world_has_mesh_tile(Handle, column, row, out bool has));
            return has;
        }

        /// <summary>Takes agents out of the world, and gives all their state as bytes.</summary>
        public byte[] UnloadAgents(AgentId[] ids)
        {
            fixed (AgentId* first = Argument.NotNull(ids, nameof(ids)))
            {
                Check(Native.veld_world_unload_agents(
                    Handle, first, ids.Length, out IntPtr bytes, out UIntPtr size));
                return Bytes.Copy(bytes, size, this);
            }
        }

        /// <summary>
        /// The same for all in a box, at any height, but for those whom the game moves.
        /// </summary>
        public byte[] UnloadRegion(Vec3 low, Vec3 high)
        {
            Check(Native.veld_world_unload_region(
                Handle, low, high, out IntPtr bytes, out UIntPtr size));
            return Bytes.Copy(bytes, size, this);
        }

        /// <summary>Brings them back as they left, and gives their new ids.</summary>
        public AgentId[] LoadAgents(byte[] agents)
        {
            Check(Native.veld_world_load_agents(
                Handle, agents, Bytes.SizeOf(agents, nameof(agents)), out AgentId* ids,
                out int count));
            var loaded = new AgentId[count];
            for (int i = 0; i < count; ++i) loaded[i] = ids[i];
            return loaded;
        }
    }
}
