#include "sim/index/row_copy.hpp"

namespace veld {

void RowCopy::fill(const Herd& herd, std::span<const std::uint32_t> rows) {
  const auto copy = [rows](const auto* from, auto& to) {
    grow_to(to, padded(rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) to[i] = from[rows[i]];
  };
  const Members all = herd.members();
  rows_ = rows.size();
  radius_ = herd.radius;
  avoids_ = all.give != nullptr;
  for (int axis = 0; axis < herd.dimensions; ++axis) {
    copy(herd.position[axis].data(), position_[axis]);
    copy(herd.velocity[axis].data(), velocity_[axis]);
  }
  copy(all.index, index_);
  grow_to(roles_, herd.roles.size());
  for (std::size_t word = 0; word < herd.roles.size(); ++word)
    copy(herd.roles[word].data(), roles_[word]);
  if (all.give == nullptr) return;
  copy(all.give, give_);
  copy(all.rest, rest_);
}

void RowCopy::fill_places(const Herd& herd, const RowRun& run) {
  const auto copy = [&](const auto& from, auto& to) {
    grow_to(to, padded(run.count));
    std::copy_n(&from[run.first], run.count, to.begin());
  };
  rows_ = run.count;
  for (int axis = 0; axis < herd.dimensions; ++axis) copy(herd.position[axis], position_[axis]);
  copy(herd.index, index_);
  grow_to(roles_, 1);
  copy(herd.roles[0], roles_[0]);
}

Members RowCopy::members(RoleBit role) const {
  Members members{&position_, &velocity_, index_.data(), roles_[role.word].data(),
                  role.bit,   rows_,      radius_};
  if (avoids_) {
    members.give = give_.data();
    members.rest = rest_.data();
  }
  return members;
}

}  // namespace veld
