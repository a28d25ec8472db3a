using System;
using System.Collections.Generic;
using Veld.Interop;

namespace Veld
{
    /// <summary>Names an order or a task, in the events about it.</summary>
    public enum Ticket : uint
    {
        None,
    }

    /// <summary>
    /// For each agent it ends in exactly one event, <c>OrderDone</c> or <c>OrderFailed</c>.
    /// </summary>
    public struct Order
    {
        /// <summary>"move" if null; "stop", "hold", "follow", or a kind of the game's.</summary>
        public string Name;
        public Vec3? To;
        /// <summary>In place of <c>To</c>.</summary>
        public AgentId? Target;
        /// <summary>How near counts as there; by default the body's radius.</summary>
        public float? Within;
        /// <summary>A brain reads it as <c>order.value</c>.</summary>
        public float Value;
        /// <summary>It comes after the agent's other orders, and does not replace them.</summary>
        public bool Queue;
        /// <summary>With no way, it goes as near as it can, and is then done.</summary>
        public bool OrNearest;
        /// <summary>A group keeps the shape that it sets out in, and so one pace.</summary>
        public bool KeepShape;
        /// <summary>A group goes no faster than its slowest.</summary>
        public bool KeepPace;
    }

    /// <summary>One of an agent's orders.</summary>
    public struct GivenOrder
    {
        public Ticket Ticket;
        public string Name;
        /// <summary>In a group, this agent's own place.</summary>
        public Vec3? To;
        public AgentId? Target;
        public float Value;
    }

    public unsafe partial class World
    {
        /// <summary>A species obeys by itself, unless its brain reads <c>order</c>.</summary>
        public Ticket GiveOrder(AgentId id, Order order) => GiveOrder(&id, 1, order);

        /// <summary>If one agent is refused, none gets it.</summary>
        public Ticket GiveOrder(Items<AgentId> ids, Order order)
        {
            fixed (AgentId* first = ids.Array) return GiveOrder(first, ids.Count, order);
        }

        public void CancelOrders(AgentId id) =>
            Check(Native.veld_world_cancel_orders(Handle, &id, 1));

        public void CancelOrders(Items<AgentId> ids)
        {
            fixed (AgentId* first = ids.Array)
                Check(Native.veld_world_cancel_orders(Handle, first, ids.Count));
        }

        /// <summary>For all who still have it.</summary>
        public void CancelOrder(Ticket ticket) =>
            Check(Native.veld_world_cancel_order(Handle, (uint)ticket));

        /// <summary>The one that it is carrying out is first.</summary>
        public void GetOrders(AgentId id, List<GivenOrder> orders)
        {
            Check(Native.veld_agent_orders(Handle, id, out CGivenOrder* first, out int count));
            Argument.NotNull(orders, nameof(orders)).Clear();
            for (CGivenOrder* it = first; it != first + count; ++it)
            {
                orders.Add(new GivenOrder
                {
                    Ticket = (Ticket)it->Ticket,
                    Name = NameAt(it->Name),
                    To = it->HasTo != 0 ? it->To : (Vec3?)null,
                    Target = it->Target != AgentId.Nobody ? it->Target : (AgentId?)null,
                    Value = it->Value,
                });
            }
            GC.KeepAlive(this);
        }

        /// <summary>
        /// The state that gave it succeeds or fails in the next step. A stale ticket is ignored.
        /// </summary>
        public void FinishTask(Ticket ticket, bool success = true) =>
            Check(Native.veld_world_finish_task(Handle, (uint)ticket, success));

        /// <summary>
        /// Adds a velocity to the agent's own. No limit clamps it, walls stop it, and it fades by
        /// the body's <c>force</c>.
        /// </summary>
        public void Push(AgentId id, Vec3 velocity) =>
            Check(Native.veld_agent_push(Handle, id, velocity));

        public void SetHeading(AgentId id, Vec3 heading) =>
            Check(Native.veld_agent_set_heading(Handle, id, heading));

        /// <summary>
        /// It is a host body until it is released. Its brain goes on, and its orders wait.
        /// </summary>
        public void TakeControl(AgentId id) => Check(Native.veld_agent_take_control(Handle, id));

        /// <summary>It goes on from the nearest place where it can stand.</summary>
        public void ReleaseControl(AgentId id) =>
            Check(Native.veld_agent_release_control(Handle, id));

        public bool IsControlled(AgentId id)
        {
            Check(Native.veld_agent_controlled(Handle, id, out bool controlled));
            return controlled;
        }

        /// <summary>
        /// At once, whatever the state's <c>if</c>. What happens on leaving and entering happens in
        /// the next step.
        /// </summary>
        public void SetState(AgentId id, string state) =>
            Check(Native.veld_agent_set_state(Handle, id, Utf8.Name(state)));

        /// <summary>Puts another agent in one of its memories.</summary>
        public void SetTarget(AgentId id, string memory, AgentId other) =>
            SetTarget(id, memory, new Target { Agent = other });

        /// <summary>Puts a point in one of its memories.</summary>
        public void SetTarget(AgentId id, string memory, Vec3 point) =>
            SetTarget(id, memory, new Target { Agent = AgentId.Nobody, Position = point });

        /// <summary>With null, it forgets.</summary>
        public void SetTarget(AgentId id, string memory, Target? target)
        {
            Target given = target.GetValueOrDefault();
            Check(Native.veld_agent_set_target(
                Handle, id, Utf8.Name(memory), target.HasValue ? &given : null));
        }

        /// <summary>Of a memory, of a sense as it would look now, or of "order".</summary>
        public Target? GetTarget(AgentId id, string name)
        {
            Check(Native.veld_agent_target(
                Handle, id, Utf8.Name(name), out Target target, out bool hasOne));
            return hasOne ? target : (Target?)null;
        }

        /// <summary>Whether it stands still, and has arrived or has nowhere to go.</summary>
        public bool IsSettled(AgentId id)
        {
            Check(Native.veld_agent_settled(Handle, id, out bool settled));
            return settled;
        }

        Ticket GiveOrder(AgentId* ids, int count, Order order)
        {
            fixed (byte* name = Utf8.Name(order.Name))
            {
                COrder given = Native.veld_default_order();
                given.Name = (IntPtr)name;
                given.To = order.To.GetValueOrDefault();
                given.HasTo = Argument.Flag(order.To.HasValue);
                given.Target = order.Target ?? AgentId.Nobody;
                given.Within = order.Within ?? given.Within;
                given.Value = order.Value;
                given.Queue = Argument.Flag(order.Queue);
                given.OrNearest = Argument.Flag(order.OrNearest);
                given.KeepShape = Argument.Flag(order.KeepShape);
                given.KeepPace = Argument.Flag(order.KeepPace);
                Check(Native.veld_world_order(Handle, ids, count, &given, out uint ticket));
                return (Ticket)ticket;
            }
        }
    }
}
