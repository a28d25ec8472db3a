#include "nav/mesh/editing/run_pool.hpp"

namespace veld::navmesh {

void RunPool::add_gap(Run gap) {
  if (gap.count == 0) return;
  counts_.emplace(gap.first, gap.count);
  by_count_.emplace(gap.count, gap.first);
}

void RunPool::remove_gap(Run gap) {
  counts_.erase(gap.first);
  by_count_.erase({gap.count, gap.first});
}

Run RunPool::take(Index count) {
  if (count == 0) return {};
  const auto best = by_count_.lower_bound({count, 0});
  if (best == by_count_.end()) return {std::exchange(end_, end_ + count), count};
  const Run gap{best->second, best->first};
  remove_gap(gap);
  add_gap({gap.first + count, gap.count - count});
  return {gap.first, count};
}

void RunPool::give_back(Run run) {
  if (run.count == 0) return;
  if (const auto after = counts_.find(run.first + run.count); after != counts_.end()) {
    run.count += after->second;
    remove_gap({after->first, after->second});
  }
  if (auto before = counts_.lower_bound(run.first); before != counts_.begin()) {
    --before;
    if (before->first + before->second == run.first) {
      run = {before->first, before->second + run.count};
      remove_gap({before->first, before->second});
    }
  }
  if (run.first + run.count != end_) return add_gap(run);
  end_ = run.first;
}

void RunPool::append(Run run) {
  add_gap({end_, run.first - end_});
  end_ = run.first + run.count;
}

}  // namespace veld::navmesh
