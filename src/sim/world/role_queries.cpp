#include "sim/world/role_queries.hpp"

#include "sim/world/simulation.hpp"

namespace veld {

const RoleQueries::Sorted* RoleQueries::prepare(Simulation& simulation, std::string_view role) {
  auto known = roles_.find(role);
  if (known != roles_.end() && known->second.sorted_at >= forgotten_at_) return &known->second;
  const auto has_role = [role](const Herd& herd) { return static_cast<bool>(herd.role_bit(role)); };
  if (std::ranges::none_of(simulation.herds, has_role)) return nullptr;
  if (known == roles_.end()) known = roles_.try_emplace(std::string(role)).first;

  if (!is_in_use_) {
    // With so many, going through the list costs about what sorting again does.
    most_arrivals_ = 64 + 2 * static_cast<std::size_t>(
                                  std::sqrt(static_cast<double>(simulation.ids.population())));
    arrivals_.reserve(most_arrivals_);
    arrivals_along_x_.reserve(most_arrivals_);
    grow_to(changed_at_, simulation.ids.size() + most_arrivals_);
    is_in_use_ = true;
  }
  Sorted& sorted = known->second;
  sorted.largest_body = 0;
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    const CompiledBody& body = simulation.compiled.species[i].body;
    if (has_role(simulation.herds[i]))
      sorted.largest_body =
          max(sorted.largest_body, body.walks ? max(body.height, 2 * body.radius) : body.radius);
  }
  find_players(simulation.herds, role, players_);
  if (!players_.empty())
    sorted.grid.build(simulation.settings().space, players_, {}, simulation.sort);
  sorted.is_empty = players_.empty() || sorted.grid.neighbours().empty();
  sorted.sorted_at = changes_;
  return &sorted;
}

void RoleQueries::note_arrival(const Herd& herd, Address address) noexcept {
  if (!is_in_use_) return;
  if (arrivals_.size() == most_arrivals_) return forget();
  const std::uint32_t index = herd.index[address.row];
  changed_at_[index] = ++changes_;
  arrivals_.push_back({address, index, changes_});
  arrivals_along_x_.push_back(herd.position[0][address.row]);
}

void RoleQueries::note_departure(std::uint32_t index) noexcept {
  if (is_in_use_) changed_at_[index] = ++changes_;
}

}  // namespace veld
