using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Veld.Tests.Expect;
using static Veld.Tests.Worlds;

namespace Veld.Tests
{
    static class WorldTests
    {
        public static void TheSavannaHasTheHashOfTheCommandLine()
        {
            using (World world = Shipped("savanna.xml"))
                Equal(world.HashAfter(300).ToString("x16"), Runner.SavannaHash);
        }

        public static void ThePackageHasTheVersionOfTheLibrary() =>
            That(File.ReadAllText("bindings/csharp/package.json")
                .Contains($"\"version\": \"{World.Version}\""));

        public static void AMistakeHasTheLibrarysMessageAndGoesToTheLog()
        {
            var log = new List<Diagnostic>();
            Refused(Status.BadInput, "pré.xml:2:17: no species \"fée\" to spawn",
                () => Scene.Parse(Text("\n<spawn species='fée'/>"), "pré.xml", log.Add));
            Equal(log.Single().Line, 2);
            Equal(log[0].Message, "no species \"fée\" to spawn");
        }

        public static void BadCallsThrowAndTheWorldStillRuns()
        {
            using (World world = Of(Meadow), twin = Of(Meadow))
            {
                Refused(Status.StaleId, "", () => world.GetAgent(new AgentId(0, 5)));
                Refused(Status.NullPointer, "\"species\"", () => world.Count(null));
                Refused(
                    Status.BadInput, "position", () => world.Place(Wolf, new Vec3(float.NaN, 0)));
                Throws<ArgumentNullException>(() => world.Restore(null));
                Throws<ArgumentException>(() => world.Count("wolf\0cub"));
                Throws<ArgumentException>(() => world.PlaceAll(new[] { Wolf }, new Vec3[0]));
                Throws<ArgumentOutOfRangeException>(
                    () => world.SetCameras(new Items<Vec3>(null, 1)));
                Refused(Status.BadInput, "threads",
                    () => Of(Meadow, new WorldOptions { Threads = -1 }));
                Equal(world.HashAfter(5), twin.HashAfter(5));
            }
        }

        public static void ADisposedWorldThrows()
        {
            World world = Of(Meadow);
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>(world.Step);
        }

        public static void AnAgentIsSpawnedChangedAndRead()
        {
            using (World world = Of(Meadow))
            {
                AgentId id = world.Spawn("wolf", new Vec3(5, 6), new Vec3(1, 2), 42);
                Agent agent = world.GetAgent(id);
                Equal($"{agent.Species} {agent.State} {agent.Animation} {agent.UserData}",
                    "wolf hunt run 42");
                Near(agent.Pose.Position, 5, 6);
                Near(agent.Velocity, 1, 2);
                Equal(world.GetLook(id, "mesh"), "loup-garou é.mesh");
                world.Signal(id, "howl", Wolf, 60);
                world.MakeNoise("howl", new Vec3(20, 21), 3, 9, "hunter");
                world.SetUserData(id, 43);
                Equal(world.Advance(1.0 / 60), 1);
                Equal(world.GetVar(Wolf, "hunger"), 9);
                That(world.IsIn(id, "rest") && !world.IsIn(Wolf, "rest"));

                var events = new List<WorldEvent>();
                world.GetEvents(events);
                WorldEvent entered = events.Single(it => it.Kind == EventKind.Entered);
                Equal($"{entered.Agent} {entered.Species} {entered.Name} {entered.UserData}",
                    $"{id} wolf rest 43");
                world.Despawn(id);
                That(!world.IsAlive(id) && world.IsAlive(Wolf));
            }
        }

        public static void RolesFindTheirPlayers()
        {
            using (World world = Of(Meadow))
            {
                AgentId[] cubs = world.SpawnGroup("wolf", 2, new Vec3(80, 80), 1, pattern: "ring");
                world.AddRole(cubs[1], "prey");
                world.RemoveRole(Wolf, "hunter");
                That(world.Plays(cubs[1], "prey"));
                var ids = new List<AgentId> { Wolf };
                world.GetPlayers("hunter", ids);
                That(ids.SequenceEqual(cubs));
                world.GetPlayersWithin("prey", new Vec3(80, 80), 5, ids);
                Equal(ids.Single(), cubs[1]);
                Equal(world.NearestPlayer("prey", new Vec3(90, 90)), cubs[1]);
                Equal(world.NearestPlayer("unicorn", default(Vec3)), null);
            }
        }

        public static void ArraysAreReadUpToTheShortestAndPlacedBack()
        {
            using (World world = Of(@"<species name='a'><body physics='true'/>
                <brain><state name='go'><seek at='90 90'/></state></brain></species>
                <spawn species='a' count='5'/>"))
            {
                world.Step();
                var all = new AgentArrays
                {
                    Ids = new AgentId[9],
                    Positions = new Vec3[4],
                    Matrices = new Matrix[9],
                    WantedVelocities = new Vec3[9],
                    WantedForces = new Vec3[9],
                };
                Equal(world.Read("a", all), 4);
                Equal(all.Positions[3], world.GetAgent(all.Ids[3]).Pose.Position);
                Equal(all.Matrices[3][1, 3], all.Positions[3].Y);
                world.GetWanted(all.Ids[3], out Vec3 velocity, out Vec3 force);
                That(velocity == all.WantedVelocities[3] && force == all.WantedForces[3]);
                That(force != velocity);

                all.Positions[2] = new Vec3(7, 8);
                world.PlaceAll(new Items<AgentId>(all.Ids, 4), all.Positions, all.WantedVelocities);
                Near(world.GetAgent(all.Ids[2]).Position, 7, 8);
                Equal(world.GetAgent(all.Ids[2]).Velocity, all.WantedVelocities[2]);
            }
        }

        public static void AWarmFrameMakesNoGarbage()
        {
            var arrays = new AgentArrays { Matrices = new Matrix[9], Ids = new AgentId[9] };
            var events = new List<WorldEvent>(99);
            var lines = new List<DebugLine>(9999);
            var cameras = new Vec3[1];
            var neighbours = new Motion3[3];
            using (World world = Of(Meadow))
            using (var snapshot = new Snapshot())
            {
                long whenWarm = 0;
                for (int frame = 0; frame < 200; ++frame)
                {
                    if (frame == 5) whenWarm = GC.GetAllocatedBytesForCurrentThread();
                    world.Despawn(world.Spawn("lamb", new Vec3(1, 1)));
                    world.SetVar(Wolf, "hunger", 1);
                    world.SetCameras(cameras);
                    world.Advance(0.02);
                    world.Read("lamb", arrays);
                    world.GetEvents(events);
                    world.Draw(lines);
                    world.Save(snapshot);
                    Steer.Align(new Motion3(world.GetAgent(Wolf).Position), neighbours, 1);
                }
                Equal(GC.GetAllocatedBytesForCurrentThread() - whenWarm, 0);
                That(events.Count == 2 && lines.Count > 0);
                GC.KeepAlive(new byte[1]);
                That(GC.GetAllocatedBytesForCurrentThread() > whenWarm); // so the count is alive
            }
        }

        public static void SpeciesAreListedChangedAndExplained()
        {
            using (World world = Of(Meadow))
            {
                SpeciesInfo wolf = world.GetSpecies()[0];
                Equal(string.Join(" ", wolf.Roles.Concat(wolf.States).Concat(wolf.Vars)),
                    "hunter hunt rest hunger");
                Equal(wolf.Look["mesh"], "loup-garou é.mesh");
                world.SetParam("wolf", "pace", 4);
                world.SetWeight("wolf", "hunt", "seek", "pace / 8");
                var values = new List<float>();
                world.Evaluate("wolf", "pace + hunger", values);
                Equal(values.Single(), 6);

                world.Explain(Wolf);
                Equal(world.GetExplanation(), null);
                world.Step();
                Equal(world.GetExplanation().Checks.Single().Formula, "hunger > 50");
                Equal(world.GetExplanation().Pulls.Single().Weight, 0.5f);
            }
        }

        public static void ANetworkGoesOutAndInUnchanged()
        {
            using (World world = Shipped("evolved-deer.xml"), twin = Shipped("evolved-deer.xml"))
            {
                NetworkLayer[] layers = world.GetNetwork("deer", "mind");
                world.SetNetwork("deer", "mind",
                    new NetworkLayer { Weights = new float[12], Biases = new[] { 1f, 2 } });
                Equal(world.GetNetwork("deer", "mind").Single().Biases[1], 2);
                world.SetNetwork("deer", "mind", layers);
                twin.LoadNetwork("deer", "mind", "scenes/networks/deer.onnx");
                twin.LoadNetwork("deer", "mind", "scenes/networks/deer.onnx", "inputs", "outputs");
                Equal(world.HashAfter(30), twin.HashAfter(30));
            }
        }

        public static void TheLevelIsChangedAndRead()
        {
            using (World world = Of(@"<world size='40 20'/><grid name='scent' cell='10'/>
                <obstacle name='rock' at='5 5' radius='1'/>"))
            {
                ObstacleId wall = world.AddObstacle(
                    new Shape(new Vec3(1, 2), new Vec3(3, 4)) { Radius = 0.5f });
                world.RemoveObstacle(world.FindObstacle("rock"));
                world.MoveObstacle(wall, new Vec3(11, 12));
                world.TurnObstacle(wall, 30);
                world.Step();
                Near(world.GetObstacles().Single().Points[0], 11, 12);
                Equal(world.GetObstacles()[0].Angle, 30);
                world.Deposit("scent", new Vec3(25, 15), 0.5f);
                Equal(world.GridValue("scent", new Vec3(25, 15)), 0.5f);
                Equal(world.GetGrids().Single().Values[6], 0.5f);
            }
            using (World world = Shipped("courtyard.xml"))
            {
                world.SetTile(new Tile(2, 1), Tile.Wall);
                Equal(world.GetTile(new Tile(2, 1)), Tile.Wall);
            }
        }

        public static void SnapshotsAndRecordingsGiveTheSameBits()
        {
            string file = Path.GetTempFileName();
            using (World world = Of(Meadow))
            using (Snapshot start = world.Save())
            {
                world.StartRecording(4);
                ulong expected = world.HashAfter(9);
                using (Recording recording = world.StopRecording()) recording.Save(file);
                using (Recording loaded = Recording.Load(file),
                    copy = Recording.FromBytes(loaded.ToBytes()))
                using (var replay = new Replay(copy))
                {
                    Equal(copy.LastStep - copy.FirstStep, 9ul);
                    replay.Seek(8);
                    That(replay.Next() && !replay.Next());
                    Equal(replay.Hash(), expected);
                }
                start.Save(file);
                using (Snapshot loaded = Snapshot.Load(file),
                    copy = Snapshot.FromBytes(loaded.ToBytes()))
                using (var resumed = new World(copy))
                    Equal(resumed.HashAfter(9), expected);
                world.Restore(start);
                Equal(world.Info.Steps, start.Steps);
                Refused(Status.BadInput, "snapshot", () => Snapshot.FromBytes(new byte[0]));
            }
            File.Delete(file);
        }

        public static void AWatcherReloadsAChangedFile()
        {
            string file = Path.GetTempFileName();
            using (World world = Of(Meadow))
            using (Scene scene = world.CopyScene())
            using (var watcher = new SceneWatcher(file))
            {
                scene.SetParam("wolf", "pace", 1.25f);
                scene.Save(file);
                Equal(watcher.Poll(world), ReloadResult.Applied);
                File.WriteAllText(file, Text("<spawn species='ghost'/>"));
                Equal(watcher.Poll(world), ReloadResult.Refused);
                That(watcher.Report().Contains("ghost"));
                Equal(world.GetParam("wolf", "pace"), 1.25f);
            }
            File.Delete(file);
        }
    }
}
