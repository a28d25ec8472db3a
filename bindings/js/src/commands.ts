import { array, bool, u32 } from "./codecs.js";
import { Handles } from "./handles.js";
import * as layout from "./layout.js";
import { checkUint32, engine, type Point, read, textAt, toVec3 } from "./memory.js";
import { coordinates, idOrNull, nobody, toId } from "./records.js";

/** For each agent it ends in exactly one event, "order done" or "order failed". */
export interface Order {
  /** "move" by default; "stop", "hold", "follow", or a kind of the game's own. */
  name?: string;
  to?: Point;
  /** In place of `to`. */
  target?: bigint;
  /** How near counts as there. */
  within?: number;
  /** A brain reads it as `order.value`. */
  value?: number;
  /** It comes after the agent's other orders. */
  queue?: boolean;
  /** With no way, it goes as near as it can. */
  orNearest?: boolean;
  /** These two are for a group. */
  keepShape?: boolean;
  keepPace?: boolean;
}

export interface GivenOrder {
  ticket: number;
  name: string;
  /** In a group, this agent's own place. */
  to: number[] | null;
  target: bigint | null;
  value: number;
}

/** An agent, or with none a point. */
export interface Target {
  agent: bigint | null;
  position: number[];
}

const listOf = (ids: bigint | ArrayLike<bigint>) => (typeof ids === "object" ? ids : [ids]);

/** Orders, tasks and control. */
export class Commands extends Handles {
  /** Gives its ticket. If one agent is refused, none gets it. */
  order(
    ids: bigint | ArrayLike<bigint>,
    { name, to, target = nobody, within = -1, value = 0, ...flags }: Order,
  ): number {
    const all = listOf(ids);
    return this.query(u32, (world, arena, out) => {
      const order = arena.put(layout.order, {
        ...flags,
        name: name === undefined ? 0 : arena.text(name),
        to: to ? toVec3(to) : {},
        hasTo: Boolean(to),
        target: toId(target),
        within,
        value,
      });
      return engine._veld_world_order(world, arena.ids(all), all.length, order, out);
    });
  }

  cancelOrders(ids: bigint | ArrayLike<bigint>): void {
    const all = listOf(ids);
    this.command((world, arena) =>
      engine._veld_world_cancel_orders(world, arena.ids(all), all.length),
    );
  }

  /** For all who still have it. */
  cancelOrder(ticket: number): void {
    this.command((world) =>
      engine._veld_world_cancel_order(world, checkUint32(ticket, "a ticket")),
    );
  }

  /** The one that it is carrying out is first. */
  orders(id: bigint): GivenOrder[] {
    const [orders, length] = this.querySpan((world, arena, first, count) =>
      engine._veld_agent_orders(world, arena.id(id), first, count),
    );
    return read(array(layout.givenOrder, length), orders).map((order) => ({
      ticket: order.ticket,
      name: textAt(order.name),
      to: order.hasTo ? coordinates(order.to) : null,
      target: idOrNull(order.target),
      value: order.value,
    }));
  }

  /** A stale ticket is ignored. */
  finishTask(ticket: number, success = true): void {
    this.command((world) =>
      engine._veld_world_finish_task(world, checkUint32(ticket, "a ticket"), success),
    );
  }

  /** Adds a velocity that no limit clamps, and that fades by the body's `force`. */
  push(id: bigint, velocity: Point): void {
    this.command((world, arena) =>
      engine._veld_agent_push(world, arena.id(id), arena.vec3(velocity)),
    );
  }

  setHeading(id: bigint, heading: Point): void {
    this.command((world, arena) =>
      engine._veld_agent_set_heading(world, arena.id(id), arena.vec3(heading)),
    );
  }

  /** It is a host body until it is released. Its brain goes on, and its orders wait. */
  takeControl(id: bigint): void {
    this.command((world, arena) => engine._veld_agent_take_control(world, arena.id(id)));
  }

  releaseControl(id: bigint): void {
    this.command((world, arena) => engine._veld_agent_release_control(world, arena.id(id)));
  }

  controlled(id: bigint): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_agent_controlled(world, arena.id(id), out),
    );
  }

  /** Puts an agent or a point in a memory. With null, it forgets. */
  setTarget(id: bigint, memory: string, target: bigint | Point | null): void {
    this.command((world, arena) => {
      const given =
        typeof target === "bigint"
          ? { agent: toId(target) }
          : target && { agent: layout.nobody, position: toVec3(target) };
      const address = given ? arena.put(layout.target, given) : 0;
      return engine._veld_agent_set_target(world, arena.id(id), arena.text(memory), address);
    });
  }

  /** Of a memory, of a sense as it would look now, or of "order". */
  target(id: bigint, name: string): Target | null {
    const [{ agent, position }, hasOne] = this.queryFlagged(
      layout.target,
      (world, arena, out, flag) =>
        engine._veld_agent_target(world, arena.id(id), arena.text(name), out, flag),
    );
    return hasOne ? { agent: idOrNull(agent), position: coordinates(position) } : null;
  }

  /** Whether it stands still, and has arrived or has nowhere to go. */
  settled(id: bigint): boolean {
    return this.query(bool, (world, arena, out) =>
      engine._veld_agent_settled(world, arena.id(id), out),
    );
  }
}
