using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using static Veld.Tests.Expect;
using static Veld.Tests.Worlds;

namespace Veld.Tests
{
    static class QueryTests
    {
        static readonly Vec3 West = new Vec3(10, 5);
        static readonly Vec3 East = new Vec3(30, 5);

        public static void TheLevelAnswersForABody()
        {
            using (World world = Of(Camp))
            {
                var corners = new Vec3[32];
                Way way = world.FindWay("unit", West, East, corners);
                That(way.Reaches && way.Corners > 2 && way.Length > 50);
                Near(corners[0], 10, 5);
                Near(corners[way.Corners - 1], 30, 5);
                Equal(world.FindWay("unit", West, East, new Vec3[1]).Corners, way.Corners);
                That(world.CanReach("unit", West, East));
                That(!world.Sees("unit", West, East) && world.Sees("unit", West, new Vec3(5, 5)));
                That(world.Cast("unit", West, East, out Vec3 end) && end.X > 18 && end.X < 20);
                That(world.NearestGround("unit", new Vec3(19.8f, 5)).X < 19.5);
                Vec3? place = world.RandomPlace("unit", West, 3, 7);
                That(Math.Abs(place.Value.X - 10) <= 3);
                Equal(world.RandomPlace("unit", West, 3, 7), place);
                Refused(Status.BadInput, "dog", () => world.CanReach("dog", West, East));
            }
        }

        public static void PlayersAreFoundInVolumes()
        {
            using (World world = Of(Camp))
            {
                AgentId far = world.Spawn("unit", new Vec3(16, 5));
                AgentId near = world.Spawn("unit", new Vec3(10, 7));
                var ids = new AgentId[1];
                Equal(world.FindPlayers("troop", Volume.Ball(West, 9), ids), 2);
                Equal(ids[0], near);
                foreach (Volume volume in new[]
                {
                    Volume.Box(West, new Vec3(1, 14, 1), 90),
                    Volume.Cone(West, new Vec3(8, 0), 30),
                    Volume.Segment(West, new Vec3(18, 5), 0.1f),
                })
                {
                    That(world.FindPlayers("troop", volume, ids) == 1 && ids[0] == far);
                }
            }
        }

        public static void ThreadsAskAtOnceAndEachGetsItsOwnException()
        {
            using (World world = Of(Camp))
            {
                float length = world.FindWay("unit", West, East).Length;
                var bad = new Vec3(2, 5);
                world.SetRayCast((from, to) => from.X < 3 ? throw new FormatException() : true);
                Task.WaitAll(Enumerable.Range(0, 4).Select(n => Task.Factory.StartNew(() =>
                {
                    for (int i = 0; i < 300; ++i)
                    {
                        Equal(world.FindWay("unit", West, East).Length, length);
                        if (n % 2 == 0) That(world.Sees("unit", new Vec3(5, 5), West));
                        else Throws<FormatException>(() => world.Sees("unit", bad, West));
                    }
                }, TaskCreationOptions.LongRunning)).ToArray());
            }
        }

        public static void WarmQueriesAndOrdersMakeNoGarbage()
        {
            var corners = new Vec3[32];
            var values = new float[4];
            var orders = new List<GivenOrder>(4);
            using (World world = Of(Camp))
            {
                AgentId[] ids = world.SpawnGroup("unit", 4, West, 3);
                VarHandle ore = world.FindVar("unit", "ore");
                long whenWarm = 0;
                for (uint frame = 0; frame < 50; ++frame)
                {
                    if (frame == 5) whenWarm = GC.GetAllocatedBytesForCurrentThread();
                    world.GiveOrder(ids, new Order { Name = "move", To = East });
                    world.GetOrders(ids[0], orders);
                    world.GetWay(ids[0], corners);
                    world.GetTarget(ids[0], "order");
                    world.FindWay("unit", West, East, corners);
                    world.RandomPlace("unit", West, 3, frame);
                    world.FindPlayers("troop", Volume.Ball(West, 9), ids);
                    world.ReadVars(ids, ore, values);
                    world.SetVars(ids, ore, values);
                }
                Equal(GC.GetAllocatedBytesForCurrentThread() - whenWarm, 0);
            }
        }
    }
}
