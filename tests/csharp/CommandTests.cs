using System;
using System.Collections.Generic;
using System.Linq;
using static Veld.Tests.Expect;
using static Veld.Tests.Worlds;

namespace Veld.Tests
{
    static class CommandTests
    {
        public static void OrdersQueueAndEndInEventsWithTheirTickets()
        {
            using (World world = Of(Camp))
            {
                AgentId unit = world.Spawn("unit", new Vec3(5, 5));
                Ticket first = world.GiveOrder(unit, new Order { To = new Vec3(9, 5), Value = 3 });
                Ticket second = world.GiveOrder(
                    unit, new Order { To = new Vec3(9, 15), Queue = true, Within = 4 });
                var orders = new List<GivenOrder>();
                world.GetOrders(unit, orders);
                That(orders.Select(it => it.Ticket).SequenceEqual(new[] { first, second }));
                That(orders[0].Name == "move" && orders[0].Value == 3 && orders[0].Target == null);
                Near(orders[1].To.Value, 9, 15);
                That(Math.Abs(world.RemainingDistance(unit).Value - 4) < 0.1);
                world.Step();
                That(!world.IsSettled(unit));
                That(world.TicketsOf(EventKind.OrderDone, 300).SequenceEqual(
                    new[] { first, second }));
                That(world.GetAgent(unit).Position.Y < 14);
                That(world.IsSettled(unit));
                That(world.GetWay(unit) == null && world.RemainingDistance(unit) == null);
            }
        }

        public static void AGroupsOrderIsCancelled()
        {
            using (World world = Of(Camp))
            {
                AgentId[] squad = world.SpawnGroup("unit", 4, new Vec3(8, 8), 3);
                var follow = new Order { Name = "follow", Target = squad[3] };
                Ticket ticket = world.GiveOrder(new Items<AgentId>(squad, 3), follow);
                var orders = new List<GivenOrder>();
                world.GetOrders(squad[2], orders);
                That(orders.Single().Target == squad[3] && orders[0].To == null);
                world.CancelOrders(squad[0]);
                world.CancelOrders(new[] { squad[1] });
                That(world.TicketsOf(EventKind.OrderFailed, 2).SequenceEqual(
                    new[] { ticket, ticket }));
                world.CancelOrder(ticket);
                Equal(world.TicketsOf(EventKind.OrderFailed, 2).Single(), ticket);
                Refused(Status.BadInput, "", () => world.GiveOrder(squad, new Order()));
            }
        }

        public static void AStateWaitsForItsTask()
        {
            using (World world = Of(Camp))
            {
                AgentId worker = world.Spawn("worker", new Vec3(5, 5));
                world.FinishTask(world.TicketsOf(EventKind.Task, 2).Single(), false);
                world.HashAfter(2);
                That(world.IsIn(worker, "sulk"));
                world.SetState(worker, "dig");
                Ticket dropped = world.TicketsOf(EventKind.Task, 2).Single();
                world.SetState(worker, "sulk");
                Equal(world.TicketsOf(EventKind.TaskCancelled, 2).Single(), dropped);
                world.SetState(worker, "dig");
                world.FinishTask(world.TicketsOf(EventKind.Task, 2).Single());
                world.HashAfter(2);
                That(world.IsIn(worker, "rest"));
            }
        }

        public static void TheGameTurnsPushesAndControlsABody()
        {
            using (World world = Of(Camp))
            {
                AgentId unit = world.Spawn("unit", new Vec3(5, 5), heading: new Vec3(0, 1));
                Near(world.GetAgent(unit).Pose.Heading, 0, 1);
                AgentId[] pair =
                    world.SpawnGroup("unit", 2, new Vec3(5, 30), 3, heading: new Vec3(-1, 0));
                Near(world.GetAgent(pair[1]).Pose.Heading, -1, 0);
                Refused(Status.BadInput, "",
                    () => world.Spawn("unit", new Vec3(1, 1), heading: new Vec3(float.NaN, 0)));
                Equal(world.Count("unit"), 3);
                world.Push(unit, new Vec3(20, 0));
                world.Step();
                That(world.GetAgent(unit).Velocity.X > 15);
                world.TakeControl(unit);
                That(world.IsControlled(unit));
                world.ReleaseControl(unit);
                That(!world.IsControlled(unit));
            }
        }

        public static void AMemoryHoldsAnAgentOrAPoint()
        {
            using (World world = Of(Camp))
            {
                AgentId worker = world.Spawn("worker", new Vec3(5, 5));
                AgentId unit = world.Spawn("unit", new Vec3(9, 5));
                world.SetTarget(worker, "home", unit);
                Equal(world.GetTarget(worker, "home").Value.Agent, unit);
                world.SetTarget(worker, "home", new Vec3(2, 3));
                Equal(world.GetTarget(worker, "home").Value.Agent, AgentId.Nobody);
                Near(world.GetTarget(worker, "home").Value.Position, 2, 3);
                world.SetTarget(worker, "home", null);
                That(world.GetTarget(worker, "home") == null);
            }
        }

        public static void HandlesStandForNamesEvenInAnotherWorld()
        {
            VarHandle ore;
            using (World gone = Of(Camp)) ore = gone.FindVar("worker", "ore");
            using (World world = Of(Camp))
            {
                SpeciesHandle species = world.FindSpecies("worker");
                StateHandle rest = world.FindState(species, "rest");
                AgentId[] ids =
                    { world.Spawn(species, new Vec3(5, 5)), world.Spawn("unit", new Vec3(9, 5)) };
                world.SetVars(ids, ore, new[] { 1f, 2f });
                world.SetVar(ids[1], ore, world.GetVar(ids[1], ore) + 1);
                world.Signal(ids[0], world.FindSignal("gift"), value: 4);
                world.Step();
                var values = new float[3];
                world.ReadVars(ids, ore, values);
                That(values.SequenceEqual(new[] { 5f, 3f, 0f }));
                That(!world.IsIn(ids[0], rest));
                world.SetState(ids[0], rest);
                That(world.IsIn(ids[0], rest));
                Refused(Status.BadInput, "gold", () => world.FindVar(species, "gold"));
                Throws<ArgumentException>(() => world.ReadVars(ids, ore, new float[1]));
                Throws<ArgumentException>(() => world.GetVar(ids[0], default(VarHandle)));
            }
        }

        static List<Ticket> TicketsOf(this World world, EventKind kind, int steps)
        {
            var tickets = new List<Ticket>();
            var events = new List<WorldEvent>();
            for (int i = 0; i < steps; ++i)
            {
                world.Step();
                world.GetEvents(events);
                tickets.AddRange(events.Where(it => it.Kind == kind).Select(it => it.Ticket));
            }
            return tickets;
        }
    }
}
