using System;
using Veld.Interop;
using static Veld.VeldException;

namespace Veld
{
    /// <summary>Builds a navmesh's tiles round a change, on a thread of its own.</summary>
    public sealed unsafe class TileBuild : IDisposable
    {
        readonly Handle handle;

        /// <summary>
        /// <c>corners</c> has three for each triangle in the <c>RegionToSupply</c> for the box
        /// that has changed. <c>areas</c> has one for each: 0 for plain ground, 1 for the scene's
        /// first area, and so on. One that is <c>deferred</c> starts no thread, and waits for a job
        /// of the game's to call <c>Run</c>.
        /// </summary>
        public TileBuild(
            Scene scene, Vec3 from, Vec3 to, Vec3[] corners, int[] areas = null,
            bool deferred = false)
        {
            int count = Argument.NotNull(corners, nameof(corners)).Length;
            if (areas != null && areas.Length != count / 3)
                throw new ArgumentException("give one area for each triangle", nameof(areas));
            using (Handle settings = SettingsOf(scene))
            {
                fixed (Vec3* firstCorner = corners)
                fixed (int* firstArea = areas)
                {
                    var def = new CTileBuildDef
                    {
                        Corners = firstCorner,
                        Areas = firstArea,
                        CornerCount = count,
                        From = from,
                        To = to,
                        Deferred = (byte)(deferred ? 1 : 0),
                    };
                    Check(Native.veld_tile_build_start(settings, &def, out IntPtr pointer));
                    handle = new Handle(pointer, Native.veld_tile_build_destroy);
                }
            }
        }

        /// <summary>A build needs every triangle that reaches into this box.</summary>
        public static void RegionToSupply(
            Scene scene, Vec3 from, Vec3 to, out Vec3 low, out Vec3 high)
        {
            using (Handle settings = SettingsOf(scene))
            {
                Check(Native.veld_mesh_settings_region_to_supply(
                    settings, from, to, out low, out high));
            }
        }

        /// <summary>Does the work of a deferred build on this thread.</summary>
        public void Run() => Check(Native.veld_tile_build_run(handle));

        /// <summary>It stops after the tile under way, and <c>Finish</c> then throws.</summary>
        public void Cancel() => Check(Native.veld_tile_build_cancel(handle));

        /// <summary>Whether <c>Finish</c> would not wait. The progress is from 0 to 1.</summary>
        public bool Poll(out float progress)
        {
            Check(Native.veld_tile_build_poll(handle, out bool done, out progress));
            return done;
        }

        /// <summary>Waits for the tiles, which are for <c>World.AddMeshTile</c>.</summary>
        public byte[][] Finish()
        {
            Check(Native.veld_tile_build_finish(handle, out int count));
            var tiles = new byte[count][];
            for (int i = 0; i < count; ++i)
            {
                Check(Native.veld_tile_build_tile(handle, i, out IntPtr bytes, out UIntPtr size));
                tiles[i] = Bytes.Copy(bytes, size, this);
            }
            return tiles;
        }

        /// <summary>Cancels it.</summary>
        public void Dispose() => handle.Dispose();

        static Handle SettingsOf(Scene scene)
        {
            Check(Native.veld_mesh_settings_from_scene(
                Argument.NotNull(scene, nameof(scene)).Handle, out IntPtr pointer));
            return new Handle(pointer, Native.veld_mesh_settings_destroy);
        }
    }
}
