// What is wrong with an argument, told from its type.
#pragma once

#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <type_traits>

#include "veld/network.hpp"
#include "veld/tile_map.hpp"
#include "veld/veld.h"

namespace veld::c {

/// A pointer that may be null.
template <class Item>
struct Maybe {
  const Item* item;
};

/// A pointer and a count.
template <class Item>
struct Items {
  const Item* first;
  int count;
};

/// The same, to be written.
template <class Item>
struct Room {
  Item* first;
  int count;
};

struct Bytes {
  const void* first;
  std::size_t size;
};

/// A number of something, or a choice among `last` and those before it.
struct Whole {
  int value;
  int last = std::numeric_limits<int>::max();
};

struct Dimensions {
  int value;
};

template <class Item>
Maybe<Item> maybe(const Item* item) {
  return {item};
}

template <class Item>
Items<Item> items(const Item* first, int count) {
  return {first, count};
}

template <class Item>
Room<Item> room(Item* first, int count) {
  return {first, count};
}

/// For what is read as well as written. Any other pointer that is not `const` is only written.
template <class Item>
const Item* updated(Item* item) {
  return item;
}

struct Fault {
  veld_status status = VELD_OK;
  const char* why = "";  ///< It follows the name of the argument.

  explicit operator bool() const { return status != VELD_OK; }
};

/// These are members so that each can call those after it.
class Faults {
 public:
  /// The first of any of them.
  template <class... Values>
  static Fault in(const Values&... values) {
    Fault fault;
    static_cast<void>((... || static_cast<bool>(fault = of(values))));
    return fault;
  }

 private:
  static Fault unless(bool sound, const char* why) {
    return {sound ? VELD_OK : VELD_BAD_INPUT, why};
  }
  static Fault present(bool is_there) {
    return {is_there ? VELD_OK : VELD_NULL_POINTER, "is a null pointer, or holds one"};
  }
  static Fault of(Fault fault) { return fault; }

  template <class Number>
  requires std::is_arithmetic_v<Number>
  static Fault of(Number number) {
    if constexpr (std::is_integral_v<Number>) return {};
    return unless(std::isfinite(static_cast<double>(number)), "is or holds a NaN or an infinity");
  }

  template <class Item>
  static Fault of(Item* item) {
    if constexpr (std::is_const_v<Item> && requires { of(*item); }) {
      if (item != nullptr) return of(*item);
    }
    return present(item != nullptr);
  }

  template <class Item>
  static Fault of(Maybe<Item> given) {
    return given.item != nullptr ? of(given.item) : Fault{};
  }

  template <class Item>
  static Fault of(Items<Item> given) {
    Fault fault = of(Whole{given.count});
    if (given.first == nullptr) return in(fault, present(given.count == 0));
    for (int i = 0; !fault && i < given.count; ++i) fault = of(given.first[i]);
    return fault;
  }

  template <class Item>
  static Fault of(Room<Item> given) {
    return in(Whole{given.count}, present(given.first != nullptr || given.count == 0));
  }

  static Fault of(Bytes bytes) { return present(bytes.first != nullptr || bytes.size == 0); }
  static Fault of(Whole whole) {
    return in(unless(whole.value >= 0, "is or holds a count or a choice below 0"),
              unless(whole.value <= whole.last, "is or holds a number above its greatest"));
  }
  static Fault of(Dimensions given) {
    return unless(given.value == 2 || given.value == 3, "must give 2 or 3 dimensions");
  }

  static Fault of(veld_vec3 v) { return in(v.x, v.y, v.z); }
  static Fault of(veld_quat q) { return in(q.x, q.y, q.z, q.w); }
  static Fault of(veld_motion m) { return in(m.position, m.velocity); }
  static Fault of(const veld_space& s) {
    return in(Dimensions{s.dimensions}, s.size, Whole{s.edges, VELD_EDGES_WALL},
              Whole{s.up, VELD_UP_Z});
  }
  static Fault of(const veld_shape& s) {
    return in(items(s.points, s.point_count), s.radius, s.size, s.height, s.angle);
  }

  // Of scenes and worlds

  static Fault of(const veld_setting& s) { return in(s.name, s.fallback); }
  static Fault of(const veld_behaviour& b) {
    return in(b.name, Whole{b.reads, VELD_READS_NEIGHBOURS}, items(b.settings, b.setting_count),
              present(b.rule != nullptr));
  }
  static Fault of(const veld_scene_def& d) { return of(items(d.behaviours, d.behaviour_count)); }
  static Fault of(const veld_world_def& d) {
    return present((d.allocator.allocate == nullptr) == (d.allocator.release == nullptr));
  }
  static Fault of(const veld_debug_view& v) {
    return in(v.centre, unless(v.range >= 0, "needs a range that is a number, and not negative"));
  }
  static Fault of(const veld_group& g) {
    return in(Whole{g.count}, g.radius, maybe(g.at), maybe(g.velocity));
  }
  static Fault of(const veld_placements& p) {
    return in(Whole{p.count},
              present(p.count == 0 || (p.id.first != nullptr && p.position.first != nullptr)));
  }
  static Fault of(veld_agent_id /*id*/) { return {}; }
  static Fault of(const veld_handle& h) { return of(h.name); }
  static Fault of(const veld_order& o) { return in(o.to, o.within, o.value); }
  static Fault of(const veld_target& t) { return of(t.position); }
  static Fault of(const veld_volume& v) {
    return in(Whole{v.kind, VELD_VOLUME_SEGMENT}, v.origin, v.extent, v.radius, v.degrees);
  }
  static Fault of(const veld_tile_build_def& d) {
    return in(items(d.corners, d.corner_count), d.from, d.to);
  }
  static Fault of(const veld_noise& n) { return of(n.name); }
  static Fault of(const veld_network_layer& l) {
    constexpr int widest = max_layer_width;
    if (const Fault fault = in(Whole{l.inputs, widest}, Whole{l.outputs, widest})) return fault;
    return in(Whole{l.activation, VELD_ACTIVATION_PRECISE_SIGMOID}, l.leak,
              items(l.weights, l.inputs * l.outputs), items(l.biases, l.outputs));
  }

  // Of the pure rules

  static Fault of(const veld_wandering& w) {
    return in(w.speed, w.turn, w.period, Dimensions{w.dimensions});
  }
  static Fault of(const veld_mover& m) {
    return in(m.position, m.velocity, m.heading, m.speed, m.force, m.response, m.radius, m.dt,
              Dimensions{m.dimensions}, Whole{m.up, VELD_UP_Z});
  }
  static Fault of(veld_bearing b) { return in(b.facing, b.lean); }
  static Fault of(const veld_frame& f) { return in(f.origin, f.heading, f.up); }
  static Fault of(const veld_formation& f) {
    return in(Whole{f.shape, VELD_FORMATION_CUSTOM}, f.spacing, items(f.slots, f.slot_count));
  }
  static Fault of(veld_member m) { return of(m.position); }
  static Fault of(const veld_temper& t) { return in(t.give, t.rest, t.held, t.waited, t.stalled); }
  static Fault of(const veld_nearby& n) { return in(n.position, n.velocity, n.radius, n.temper); }
  static Fault of(const veld_avoidance& a) {
    return in(a.horizon, a.priority, a.swerve, a.time, maybe(a.goal),
              items(a.obstacles, a.obstacle_count));
  }
  static Fault of(const veld_wish& w) { return in(w.velocity, w.weight); }
  static Fault of(const veld_path_def& p) {
    return in(items(p.points, p.point_count), p.width, Whole{p.end, VELD_PATH_RESTART});
  }
  static Fault of(const veld_interception& i) { return in(i.velocity, i.point, i.time); }
  static Fault of(const veld_potential& p) {
    constexpr int greatest = 14;
    return in(p.attraction, p.repulsion, Whole{p.attraction_power, greatest},
              Whole{p.repulsion_power, greatest});
  }
  static Fault of(const veld_pen& p) { return in(p.low, p.high, p.margin); }
  static Fault of(const veld_ship_design& d) {
    return in(d.mass, d.inertia, d.thrust, d.side_thrust, d.drag, d.spin_drag, d.top_speed,
              d.top_spin, d.tolerance);
  }
  static Fault of(const veld_ship& s) { return in(s.position, s.velocity, s.heading, s.spin); }
  static Fault of(veld_burn b) { return in(b.forward, b.left, b.right); }

  static bool within(int reach, std::initializer_list<int> numbers) {
    for (const int number : numbers) {
      if (number < -reach || number > reach) return false;
    }
    return true;
  }
  static Fault of(veld_tile t) {
    return unless(within(farthest_tile, {t.x, t.y}), "is farther than 2^22 from the origin");
  }
  static Fault of(const veld_tile_line& l) {
    return unless(within(8 * farthest_tile, {l.way.x, l.way.y, l.left.x, l.left.y, l.error, l.run}),
                  "must start as all zeros, and then be left alone");
  }
};

}  // namespace veld::c
