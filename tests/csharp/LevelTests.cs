using System.Linq;
using static Veld.Tests.Expect;

namespace Veld.Tests
{
    static class LevelTests
    {
        static readonly Vec3 Yard = new Vec3(4, 0, 4);
        static readonly Vec3 Hall = new Vec3(16, 0, 12);
        static readonly Vec3 Roof = new Vec3(12, 3.2f, 13);

        public static void LinksAndAreasComeAndGo()
        {
            using (Scene scene = Scene.Load("scenes/guards.xml"))
            using (var world = new World(scene))
            {
                world.AddArea("stairs", new Vec3(0, 1, 0), new Vec3(40, 2, 40), open: false);
                That(!world.CanReach("guard", Yard, Roof));
                world.AddLink("ladder", new Vec3(6, 0, 10), new Vec3(10, 3.2f, 10), capacity: 1);
                That(world.CanReach("guard", Yard, Roof));
                world.RemoveLink("ladder");
                That(!world.CanReach("guard", Yard, Roof));
            }
        }

        public static void TilesAreStreamedAndRebuilt()
        {
            using (Scene scene = Scene.Load("scenes/guards.xml"))
            using (var world = new World(scene))
            using (var tiles = new TileFile("scenes/maps/keep.navmesh"))
            using (var asset = new TileFile(
                System.IO.File.ReadAllBytes("scenes/maps/keep.navmesh"), "keep"))
            {
                world.RemoveMeshTile(0, 0);
                That(tiles.GetSquares().Any() && !world.HasMeshTile(0, 0));
                System.GC.Collect();
                That(asset.Read(0, 0).SequenceEqual(tiles.Read(0, 0)));
                world.AddMeshTile(tiles.Read(0, 0));
                That(!world.Sees("guard", Yard, new Vec3(20, 0, 14)));

                Vec3[] plain = { new Vec3(1, 0, 1), new Vec3(1, 0, 45), new Vec3(45, 0, 1) };
                using (var build = new TileBuild(scene, Yard, Hall, plain, deferred: true))
                {
                    That(!build.Poll(out _));
                    build.Run();
                    foreach (byte[] tile in build.Finish()) world.AddMeshTile(tile);
                }
                That(world.Sees("guard", Yard, new Vec3(20, 0, 14)));
            }
        }

        public static void AgentsAreUnloadedAndComeBack()
        {
            using (Scene scene = Scene.Load("scenes/guards.xml"))
            using (var world = new World(scene))
            {
                AgentId[] added = world.SpawnGroup("guard", 2, Hall, 1);
                byte[] stored = world.UnloadAgents(added);
                world.ShiftOrigin(new Vec3(100, 0, 0));
                Equal(world.LoadAgents(stored).Length, 2);
                Near(world.Origin, 100, 0);
            }
        }
    }
}
