using System;
using System.Threading;
using System.Threading.Tasks;
using static Veld.Tests.Expect;
using static Veld.Tests.Worlds;

namespace Veld.Tests
{
    static class CallbackTests
    {
        const string Moths = @"<world size='600 600'/><species name='moth' roles='moth'>
            <brain><state name='fly'><drift at='50 60' pace='2'/></state></brain></species>";
        const string OneMoth = Moths + "<spawn species='moth' at='50 10'/>";
        const string Swarm = Moths + "<spawn species='moth' count='6000'/>";

        public static void ABehaviourOutlivesAllButItsWorldAndItsSnapshots()
        {
            Snapshot snapshot = null;
            OnAThreadThatEnds(() =>
            {
                using (World world = Of(OneMoth, null, Drift())) snapshot = world.Save();
            });
            Collect();
            World resumed = null;
            OnAThreadThatEnds(() =>
            {
                using (snapshot) resumed = new World(snapshot);
                snapshot = null;
            });
            Collect();
            using (resumed)
            {
                resumed.HashAfter(120);
                Near(resumed.GetAgent(new AgentId(0, 0)).Velocity, 0, 2);
            }
        }

        public static void AScenesFilesComeFromTheGameOrFromOneFolder()
        {
            var files = new SceneFiles
            {
                Read = path => System.IO.File.ReadAllBytes(path.Replace("pak/", "scenes/")),
            };
            using (Scene scene = Scene.LoadFrom(files, "pak/evolved-deer.xml"))
            using (World packed = new World(scene), plain = Shipped("evolved-deer.xml"))
                Equal(packed.HashAfter(30), plain.HashAfter(30));
            Throws<System.IO.FileNotFoundException>(() => Scene.LoadFrom(files, "pak/gone.xml"));
            Refused(Status.BadInput, "outside the folder",
                () => Scene.LoadFrom(new SceneFiles { Folder = "docs" }, "scenes/pack.xml"));
        }

        public static void AWatcherKeepsToTheGamesFilesAndTheirFolder()
        {
            string text = Text(Meadow);
            Func<SceneFiles> files = () => new SceneFiles
            {
                Folder = "mod",
                Read = path => System.Text.Encoding.UTF8.GetBytes(text),
            };
            World loaded = null;
            OnAThreadThatEnds(() => loaded = new World(Scene.LoadFrom(files(), "mod/top.xml")));
            using (World world = loaded, other = Of(Meadow))
            using (var plain = new SceneWatcher("mod/top.xml"))
            using (var given = new SceneWatcher(files(), "mod/top.xml"))
            {
                Collect();
                Equal(plain.Poll(world), ReloadResult.Unchanged);
                text += " ";
                Equal(plain.Poll(world), ReloadResult.Applied);
                text = Text("<include file='../secret.xml'/>");
                Equal(plain.Poll(world), ReloadResult.Refused);
                Equal(given.Poll(other), ReloadResult.Refused);
                That(plain.Report().Contains("outside the folder"));
                Equal(given.Report(), plain.Report());
                text = null;
                Throws<ArgumentNullException>(() => plain.Poll(world));
                Throws<ArgumentNullException>(() => given.Poll(other));
            }
        }

        public static void AWorldThatItsOwnCallbackRefersToIsCollected()
        {
            WeakReference weak = null;
            OnAThreadThatEnds(() =>
            {
                World world = Of(Meadow);
                world.SetRayCast((from, to) => world != null);
                weak = new WeakReference(world);
            });
            Collect();
            That(!weak.IsAlive);
        }

        public static void TheHashIsTheSameOnVeldsThreadsAndOnTheGames()
        {
            int batches = 0;
            int collected = 0;
            CustomBehaviour drift = Drift(() =>
            {
                if (Interlocked.Increment(ref collected) % 5000 == 0) GC.Collect();
            });
            Action<Tasks> jobs = tasks =>
            {
                ++batches;
                Parallel.For(0, tasks.Count, _ => tasks.RunOne());
            };
            using (World alone = Of(Swarm, new WorldOptions { Threads = 1 }, drift))
            using (World threaded = Of(Swarm, new WorldOptions { Threads = 4 }, drift))
            using (World shared = Of(Swarm, new WorldOptions { Threads = 4, Jobs = jobs }, drift))
            {
                Equal(threaded.HashAfter(3), alone.HashAfter(3));
                Equal(shared.HashAfter(3), alone.Hash());
                That(batches > 0);
            }
        }

        public static void WhatABehaviourThrowsOnAnyThreadComesOutOfTheStepOnce()
        {
            bool broken = true;
            CustomBehaviour drift = Drift(() => That(!broken));
            using (World world = Of(Swarm, new WorldOptions { Threads = 4 }, drift))
            {
                Throws<InvalidOperationException>(world.Step);
                broken = false;
                world.Step();
                Equal(world.Info.Steps, 2ul);
            }
        }

        public static void AJobSystemThatThrowsSpoilsNoStep()
        {
            Tasks late = null;
            Action<Tasks> jobs = tasks =>
            {
                late = tasks;
                throw new TimeoutException();
            };
            using (World world = Of(Swarm, new WorldOptions { Threads = 4, Jobs = jobs }, Drift()))
            using (World twin = Of(Swarm, null, Drift()))
            {
                Throws<TimeoutException>(world.Step);
                late.RunOne();
                Equal(world.Hash(), twin.HashAfter(1));
            }
            Throws<ObjectDisposedException>(late.RunOne);
        }

        public static void WhatTheGroundTheRayCastAndTheLogThrowComesOut()
        {
            using (World world = Of("<world space='3d'/>"))
            {
                world.SetGround(point => point.X > 0 ? point.X / 2 : throw new TimeoutException());
                Throws<TimeoutException>(() => world.GroundHeight(new Vec3(0, 1, 2)));
                Equal(world.GroundHeight(new Vec3(8, 1, 2)), 4);
            }
            using (World world = Of(Meadow))
            {
                world.SetRayCast((from, to) => { throw new TimeoutException(); });
                Throws<TimeoutException>(world.Step);
                world.SetRayCast(null);
                world.Step();
            }
            string warns = Text("<species name='a'><body thrust='2'/></species>");
            Throws<TimeoutException>(
                () => Scene.Parse(warns, log: _ => { throw new TimeoutException(); }));
        }

        public static void ACallbackCanNeitherUseNorDisposeOfItsWorld()
        {
            World world = null;
            int calls = 0;
            CustomBehaviour drift = Drift(() =>
            {
                Refused(Status.Busy, "inside a callback", world.Step);
                Refused(Status.Busy, "inside a callback", world.Dispose);
                ++calls;
            });
            using (world = Of(OneMoth, null, drift)) world.HashAfter(2);
            Equal(calls, 2);
        }

        static CustomBehaviour Drift(Action also = null)
        {
            Rule rule = at =>
            {
                also?.Invoke();
                return Steer.Seek(at.Self.Position, at.Target(0).Position, at.Setting(0));
            };
            return new CustomBehaviour("drift", Reads.Nearest, rule, new Setting("pace", 1));
        }

        // Mono's collector takes anything on a stack for a reference.
        static void OnAThreadThatEnds(Action action)
        {
            var thread = new Thread(() => action());
            thread.Start();
            thread.Join();
        }
    }
}
