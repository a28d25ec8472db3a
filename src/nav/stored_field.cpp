
#include "nav/stored.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<nav::Flow> = true;
template <>
inline constexpr bool is_packed<nav::March::Record> = true;
template <>
inline constexpr bool is_packed<nav::March::Entry> = true;
template <>
inline constexpr bool is_packed<nav::Sight::RayFan> = true;
template <>
inline constexpr bool is_packed<nav::Sight::GoalSource> = true;
template <>
inline constexpr bool is_packed<nav::FieldBuilder::ThreatCost> = true;
static_assert(sizeof(nav::Flow) == 16 && sizeof(nav::March::Record) == 8 &&
              sizeof(nav::Sight::RayFan) == 12 && sizeof(nav::Sight::GoalSource) == 20);

namespace nav {
namespace {

/// Each run of touched pages: its first, its end and its items. The last run ends with the pages,
/// and may be empty.
template <class Item>
void transfer_pages(Archive& archive, Paged<Item>& paged) {
  const std::span<const Page> pages = paged.pages();
  const auto next = [&](std::uint32_t from, Page page) {
    return static_cast<std::uint32_t>(std::ranges::find(pages.subspan(from), page) - pages.begin());
  };
  for (std::uint32_t done = 0; done < pages.size();) {
    std::uint32_t first = archive.reads() ? 0 : next(done, Page::touched);
    std::uint32_t end = archive.reads() ? 0 : next(first, Page::blank);
    archive(first, end);
    archive.require(done <= first && first <= end && end <= pages.size(), "a stretch of a field");
    if (archive.reads()) paged.wipe_pages(done, first);
    const std::span<Item> items =
        archive.reads() ? paged.touch_pages(first, end) : paged.items_of(first, end);
    archive.items(items.data(), items.size());
    done = end;
  }
}

bool is_goal_or_none(std::int32_t goal, const FlowData& field) {
  return goal == -1 || static_cast<std::size_t>(goal) < field.goals.size();
}

void check_field(const Archive& archive, const FlowData& field) {
  archive.require(std::ranges::all_of(field.goals, is_sound), "a field's goal");
  for (const Flow& flow : field.flows.items()) {
    archive.require(flow.x * flow.x + flow.y * flow.y <= 1.01F, "a flow");
    archive.require(is_goal_or_none(flow.straight_to, field), "a flow's goal");
  }
}

void check_march(const Archive& archive, const FieldBuilder& builder, const Cells& cells) {
  const March& march = builder.march;
  const Array<March::Entry>& front = march.front.entries;
  for (std::uint32_t place = 0; place < front.size(); ++place) {
    const Node node = front[place].node();
    archive.require(cells.has(node) && march.records[node].place == place, "a field's front");
  }
  const bool has_marched = builder.stage != FieldBuilder::Stage::seeding;
  for (Node node = 0; node < cells.costs.size(); ++node) {
    const auto [cost, place] = march.records[node];
    const bool in_front = place < front.size() && front[place].node() == node;
    const bool behind = has_marched && (place == settled || place == settled_in_sight);
    archive.require(place == unseen ? cost == TileMap::wall
                                    : (in_front || behind) && cost >= 0 && cost < TileMap::wall,
                    "a field's cell");
  }
}

void check_flight(const Archive& archive, const FieldBuilder& builder, const Cells& cells) {
  for (const Node node : builder.threatened) archive.require(cells.has(node), "a threatened cell");
  for (const auto [factor] : builder.threat_costs.items()) {
    archive.require(factor >= 1 && factor <= 1 + most_threat_cost, "a cell's cost of threat");
  }
}

void check_sight(const Archive& archive, const FieldBuilder& builder, const Cells& cells) {
  archive.require(builder.stage <= FieldBuilder::Stage::marching, "a field's stage");
  for (const Sight::GoalSource& source : builder.sight.sources) {
    archive.require(cells.map.contains(source.cell), "a field's goal");
  }
  for (const Sight::RayFan& fan : builder.sight.fans.items()) {
    archive.require(is_goal_or_none(fan.goal, builder.field), "a view of a goal");
  }
}

}  // namespace

void transfer(Archive& archive, FlowData& field, const Cells& cells) {
  if (archive.reads()) field.fit(cells);
  archive(field.goals);
  transfer_pages(archive, field.flows);
  if (archive.validates()) check_field(archive, field);
}

void transfer(Archive& archive, FieldBuilder& builder, const Cells& cells) {
  using Stage = FieldBuilder::Stage;
  archive.choice(builder.stage, Stage::fleeing);
  archive.size(builder.next);
  if (builder.stage == Stage::wiping) {
    archive.require(builder.next <= builder.field.flows.pages().size(), "a field's stage");
    if (archive.reads()) builder.wipe_pages(0, builder.next);
    return;
  }

  const std::size_t goals = builder.field.goals.size();
  transfer(archive, builder.field, cells);
  archive.require(builder.field.goals.size() == goals, "a count of goals");
  bool seeks_room = builder.nearest.has_value();
  archive(seeks_room, builder.march.front.entries);
  if (seeks_room) {
    transfer(archive, builder.nearest ? *builder.nearest : builder.nearest.emplace(), cells);
  }
  transfer_pages(archive, builder.march.records);
  if (builder.flee) {
    archive(builder.threatened);
    transfer_pages(archive, builder.threat_costs);
  } else {
    archive.items(builder.sight.sources.data(), goals);
    transfer_pages(archive, builder.sight.fans);
  }

  if (!archive.validates()) return;
  check_march(archive, builder, cells);
  (builder.flee ? check_flight : check_sight)(archive, builder, cells);
}

}  // namespace nav
}  // namespace veld
