#include "sim/index/role_summary.hpp"

namespace veld {

void RoleSummary::add_up(const Space& space, std::span<const Members> groups, Jobs& jobs) {
  // Each stretch has its own sums, so the whole is the same for any number of threads.
  parts_.clear();
  for (const Members& group : groups) {
    const std::size_t before = parts_.size();
    parts_.resize(before + (group.rows + Jobs::stretch - 1) / Jobs::stretch);
    jobs.for_each_stretch(group.rows, [&](std::size_t first, std::size_t end) {
      for (int axis = 0; axis < space.dimensions; ++axis) {
        const double size = to_point(space.size)[axis];
        Moments moments;
        for (std::size_t row = first; row < end; ++row) {
          if (!group.has(row)) continue;
          const double place = (*group.position)[axis][row];
          const double moved = place + size * static_cast<double>(place < size / 2);
          moments = {moments.count + 1,
                     moments.velocity + (*group.velocity)[axis][row],
                     {moments.sum[0] + place, moments.sum[1] + moved},
                     {moments.squares[0] + place * place, moments.squares[1] + moved * moved}};
        }
        parts_[before + first / Jobs::stretch][axis] = moments;
      }
    });
  }

  for (int axis = 0; axis < space.dimensions; ++axis) {
    Moments all;
    for (const auto& stretch : parts_) {
      all.count += stretch[axis].count;
      all.velocity += stretch[axis].velocity;
      for (int cut = 0; cut < 2; ++cut) {
        all.sum[cut] += stretch[axis].sum[cut];
        all.squares[cut] += stretch[axis].squares[cut];
      }
    }
    const double count = std::max(all.count, 1.0);
    const auto spread = [&](int cut) {
      return all.squares[cut] - all.sum[cut] * all.sum[cut] / count;
    };
    const int cut = space.edges == Edges::wrap && spread(1) < spread(0) ? 1 : 0;
    count_ = static_cast<float>(all.count);
    centre_[axis] = static_cast<float>(all.sum[cut] / count);
    mean_velocity_[axis] = static_cast<float>(all.velocity / count);
  }
  centre_ = keep_inside(centre_, space);
}

void RoleSummary::list(std::span<const Herd> herds, std::string_view role) {
  ++listing_;
  for (const Herd& herd : herds) {
    if (!herd.may_play(role)) continue;
    const Members members = herd.members(herd.role_bit(role));
    for (std::size_t row = 0; row < herd.rows; ++row) {
      if (!members.has(row)) continue;
      grow_to(players_, std::size_t{herd.index[row]} + 1);
      players_[herd.index[row]] = {herd.get(herd.position, row), herd.get(herd.velocity, row),
                                   herd.facing(row), listing_};
    }
  }
}

}  // namespace veld
