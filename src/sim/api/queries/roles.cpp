// The part of `World` that gives roles, and finds their players.

#include "sim/api/misspellings.hpp"
#include "sim/api/queries/query.hpp"
#include "space/volume.hpp"

namespace veld {
namespace {

/// Fills the scratch's `ranked` with the players of one role.
class PlayerSearch {
 public:
  PlayerSearch(Simulation& simulation, std::string_view role)
      : simulation_(simulation), query_(simulation), role_(role), sorted_(query_.players(role)) {
    ranked().clear();
    if (sorted_ == nullptr) doubt_role(simulation, role);
  }

  [[nodiscard]] Array<QueryScratch::Ranked>& ranked() const { return query_.scratch().ranked; }

  void find_centres(Point centre, float radius) const {
    for_each_near(centre, radius, [&](Point offset, std::uint32_t index) {
      ranked().emplace_back(dot(offset, offset), index);
    });
  }

  void find_nearest(Point point) const {
    if (sorted_ == nullptr) return;
    for (float radius = sorted_->is_empty ? 1 : max(sorted_->grid.row_height(), 1e-3F);
         ranked().empty() && radius < 12 * farthest; radius *= 3)
      find_centres(point, radius);
  }

  void find_bodies(const Volume& volume, Point origin, Point extent) const {
    if (sorted_ == nullptr) return;
    const int up = up_axis(simulation_.settings().space);
    const VolumeTest test(volume, extent, up);
    const float reach = (test.reach() + sorted_->largest_body) * 1.001F;
    // A long segment is searched in parts, as the ball round it all would hold too many.
    const Point line = volume.kind == Volume::Kind::segment ? extent : Point{};
    const float spacing = 4 * max(reach, sorted_->is_empty ? infinity : sorted_->grid.row_height());
    const auto parts = static_cast<int>(clamp(length(line) / max(spacing, tiny), 1.0F, 1024.0F));
    const Point half = line * (0.5F / static_cast<float>(parts));
    for (int part = 0; part < parts; ++part) {
      const Point middle = half * static_cast<float>(2 * part + 1);
      for_each_near(origin + middle, reach + length(half), [&](Point offset, std::uint32_t index) {
        const CompiledBody& body = simulation_.compiled.species[simulation_.ids[index].herd].body;
        const Capsule capsule{middle + offset + unit_along(up) * (body.walks ? body.radius : 0),
                              body.walks ? max(body.height - 2 * body.radius, 0) : 0, body.radius};
        if (const std::optional<float> rank = test.rank(capsule))
          ranked().emplace_back(*rank, index);
      });
    }
    if (parts > 1) drop_repeats();
  }

 private:
  template <class Visit>
  void for_each_near(Point centre, float range, const Visit& visit) const {
    if (sorted_ != nullptr)
      simulation_.role_queries.for_each_near(
          *sorted_, simulation_.herds, role_, simulation_.settings().space, centre,
          min(range, 12 * farthest), query_.scratch().runs, visit);
  }

  void drop_repeats() const {
    Array<QueryScratch::Ranked>& all = ranked();
    std::ranges::sort(all, {}, [](const auto& one) { return std::pair(one.second, one.first); });
    all.erase(std::unique(all.begin(), all.end(),
                          [](const auto& a, const auto& b) { return a.second == b.second; }),
              all.end());
  }

  Simulation& simulation_;
  Query query_;
  std::string_view role_;
  const RoleQueries::Sorted* sorted_;
};

Point checked_extent(const Volume& volume, const Space& space) {
  const Point extent = checked(volume.extent, "extent", space);
  checked_number(volume.radius, "radius", 0);
  checked_number(volume.degrees, "angle", volume.kind == Volume::Kind::cone ? 0 : -largest_number);
  if (volume.kind > Volume::Kind::segment)
    throw Error("a volume is a ball, a box, a cone or a segment");
  for (int axis = 0; axis < 3 && volume.kind == Volume::Kind::box; ++axis)
    checked_number(extent[axis], "size of a box", 0);
  return extent;
}

}  // namespace

void World::add_role(AgentId id, std::string_view role) {
  const Call call(*simulation_);
  const auto [number, row] = simulation_->locate(id);
  Herd& herd = simulation_->herds[number];
  if (!herd.role_bit(role)) {
    if (split_words(role) != Words{role}) throw Error("a role is one word, not " + in_quotes(role));
    if (herd.role_names.size() == max_roles) {
      throw Error("the agents of a species play at most " + std::to_string(max_roles) +
                  " roles between them, and " + in_quotes(role) + " would be one more");
    }
    doubt_role(*simulation_, role);
    const std::string_view name = simulation_->game->names.keep(role);
    reserve_more(herd.role_names, 1);
    herd.fit_roles(herd.role_names.size() + 1);
    herd.role_names.push_back(name);
    simulation_->role_queries.forget();
  }
  const auto [word, bit] = herd.role_bit(role);
  herd.roles[word][row] |= bit;
  simulation_->role_queries.note_arrival(herd, {number, row});
  call.record<&World::add_role>(id, role);
}

void World::remove_role(AgentId id, std::string_view role) {
  const Call call(*simulation_);
  const auto [number, row] = simulation_->locate(id);
  Herd& herd = simulation_->herds[number];
  const auto [word, bit] = herd.role_bit(role);
  herd.roles[word][row] &= ~bit;
  simulation_->role_queries.note_arrival(herd, {number, row});
  call.record<&World::remove_role>(id, role);
  if (bit == 0) doubt_role(*simulation_, role);
}

std::vector<AgentId> World::players(std::string_view role) const {
  Array<Members> groups;
  veld::find_players(idle(*simulation_).herds, role, groups);
  if (groups.empty()) doubt_role(*simulation_, role);
  std::vector<AgentId> ids;
  for (const Members& group : groups) {
    for (std::size_t row = 0; row < group.rows; ++row) {
      if (group.has(row)) ids.push_back(simulation_->ids.id(group.index[row]));
    }
  }
  std::ranges::sort(ids);
  return ids;
}

std::vector<AgentId> World::players_within(std::string_view role, Vec3 centre, float radius) const {
  const PlayerSearch search(*simulation_, role);
  if (std::isnan(radius) || radius < 0) throw Error("a radius must be a number, and not negative");
  search.find_centres(simulation_->place_of(centre, "centre"), radius);
  std::ranges::sort(search.ranked());
  std::vector<AgentId> ids;
  ids.reserve(search.ranked().size());
  for (const auto& [rank, index] : search.ranked()) ids.push_back(simulation_->ids.id(index));
  return ids;
}

std::optional<AgentId> World::nearest_player(std::string_view role, Vec3 point) const {
  const PlayerSearch search(*simulation_, role);
  search.find_nearest(simulation_->place_of(point, "point"));
  if (search.ranked().empty()) return std::nullopt;
  return simulation_->ids.id(std::ranges::min(search.ranked()).second);
}

std::size_t World::find_players(std::string_view role, const Volume& volume,
                                std::span<AgentId> ids) const {
  const PlayerSearch search(*simulation_, role);
  const Space& space = simulation_->settings().space;
  search.find_bodies(volume, simulation_->place_of(volume.origin, "origin"),
                     checked_extent(volume, space));
  Array<QueryScratch::Ranked>& found = search.ranked();
  const std::size_t written = std::min(found.size(), ids.size());
  std::partial_sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(written),
                    found.end());
  for (std::size_t i = 0; i < written; ++i) ids[i] = simulation_->ids.id(found[i].second);
  return found.size();
}

}  // namespace veld
