#include "sim/detail/schedule.hpp"

#include "behaviours/ways.hpp"
#include "sim/claims/agent_claim.hpp"
#include "sim/detail/turn.hpp"

namespace veld {
namespace {

/// The end of the run of equal words that begins at `first`.
std::uint32_t end_of_equals(const std::uint32_t* words, std::uint32_t first, std::uint32_t end) {
  constexpr std::uint32_t stride = 64;
  std::uint32_t last = first;
  while (last + stride < end && words[last + stride] == words[first] &&
         std::memcmp(words + last, words + last + 1, stride * sizeof *words) == 0)
    last += stride;
  while (last < end && words[last] == words[first]) ++last;
  return last;
}

/// Puts each living row of one herd in a group. Those who take a step shorter than the longest are
/// grouped by its length, at the front. The others stay in the group of their turn, so few rows
/// ever move.
class TurnTaker {
 public:
  TurnTaker(const ScheduleJob& job, const CompiledSpecies& species, std::span<const Point> cameras,
            std::span<const std::uint32_t> roused, Herd& herd, RowGroups& groups)
      : job_(job),
        species_(species),
        detail_(species.detail.value_or(CompiledDetail{})),
        cameras_(cameras),
        roused_(roused),
        herd_(herd),
        groups_(groups),
        turns_(herd.timestamps[detail_.timestamp + turn_timestamp].data()),
        stepped_(herd.timestamps[detail_.timestamp + stepped_timestamp].data()),
        phase_(static_cast<std::uint32_t>(job.step % detail_.every)) {}

  void group_rows() {
    const auto rows = static_cast<std::uint32_t>(herd_.rows);
    const std::uint32_t* const index = herd_.index.data();
    for (std::uint32_t first = 0; first < rows;) {
      std::uint32_t living_end = rows;
      if (herd_.alive < rows)
        living_end = static_cast<std::uint32_t>(
            std::find(index + first, index + rows, Members::dead) - index);
      while (first < living_end) {
        const std::uint32_t end = end_of_equals(turns_, first, living_end);
        group_alike(first, end);
        first = end;
      }
      ++first;
    }
  }

  /// The length of the step that a group takes, if it takes one.
  [[nodiscard]] std::optional<std::uint32_t> steps_of(std::uint32_t group) const {
    if (group <= detail_.every) return group;
    return group == group_of_turn(0, false) ? std::optional(detail_.every) : std::nullopt;
  }

 private:
  [[nodiscard]] std::uint32_t group_of_turn(std::uint32_t wait, bool sleeps) const {
    const std::uint32_t phase = phase_ + wait - (phase_ + wait < detail_.every ? 0 : detail_.every);
    return 1 + (sleeps ? 2 : 1) * detail_.every + phase;
  }

  /// For rows that have one turn.
  void group_alike(std::uint32_t first, std::uint32_t end) {
    const Turn turn{turns_[first]};
    if (const std::uint32_t wait = turn.wait(job_.step, detail_.every); wait > 0)
      return let_rest(group_of_turn(wait, turn.sleeps()), first, end);
    if (turn.word == 0 && cameras_.empty()) return groups_.add(1, first, end);

    const float near = detail_.range * detail_.range;
    Channel squares;
    for (; first < end; first += block_size) {
      const RowRun run{first, std::min<std::size_t>(block_size, end - first)};
      if (cameras_.empty()) {
        squares.fill(0);
      } else {
        find_nearest_cameras(job_.simd, job_.scene.settings.space, cameras_,
                             detail_.sleep < infinity ? detail_.sleep : detail_.range, herd_, run,
                             squares);
      }
      for (std::uint32_t at = 0; at < run.count;) {
        const std::uint32_t from = at;
        while (turn.word == 0 && at < run.count && squares[at] <= near) ++at;
        if (at > from) {
          groups_.add(1, first + from, first + at);
        } else {
          take_turn(first + at, turn, squares[at]);
          ++at;
        }
      }
    }
  }

  void let_rest(std::uint32_t group, std::uint32_t first, std::uint32_t end) {
    for (; !roused_.empty() && roused_.front() < end; roused_ = roused_.subspan(1)) {
      const std::uint32_t row = roused_.front();
      if (row < first) continue;
      if (row > first) groups_.add(group, first, row);
      note_step(row, Turn{turns_[row]});
      groups_.add(0, row, row + 1);
      first = row + 1;
    }
    if (first < end) groups_.add(group, first, end);
  }

  void take_turn(std::uint32_t row, Turn turn, float square) {
    Controls& controls = job_.commands.controls;
    const bool is_near = square <= detail_.range * detail_.range ||
                         (!controls.empty() && controls.find(herd_.index[row]) != nullptr);
    const std::uint32_t steps = is_near ? 1 : steps_to_turn_of_band(row);
    if (!is_near && square > detail_.sleep * detail_.sleep && may_sleep(row))
      return sleep(row, turn, steps);

    const bool has_skipped = note_step(row, turn);
    turns_[row] = Turn::at(job_.step + steps, false).word;
    kept(long_step_key, row) = steps > 1 ? to_real(steps) : 0;
    if (steps == 1) forget_long_move(row);
    if (steps == 1 && !has_skipped) turns_[row] = stepped_[row] = 0;
    const bool is_longest = steps == detail_.every && steps > 1;
    groups_.add(is_longest ? group_of_turn(0, false) : steps, row, row + 1);
  }

  void sleep(std::uint32_t row, Turn turn, std::uint32_t steps) {
    const std::uint32_t group = group_of_turn(steps == detail_.every ? 0 : steps, true);
    turns_[row] = Turn::at(job_.step + steps, true).word;
    if (turn.sleeps()) return let_rest(group, row, row + 1);
    // It decides once more, so that a newborn enters its first state.
    note_step(row, turn);
    kept(long_step_key, row) = 0;
    forget_long_move(row);
    if (herd_.body.steered) herd_.set(herd_.velocity, row, {});
    groups_.add(0, row, row + 1);
  }

  /// For one that takes this step. Returns whether it has sat any out.
  bool note_step(std::uint32_t row, Turn turn) {
    const auto now = static_cast<std::uint32_t>(job_.step + 1);
    const std::uint32_t skipped = turn.word == 0 ? 0 : (now - 1 - stepped_[row]) & 0x7FFFFFFFU;
    kept(skipped_key, row) = to_real(skipped);
    stepped_[row] = now;
    herd_.some_catch_up = herd_.some_catch_up || skipped > 0;
    return skipped > 0;
  }

  void forget_long_move(std::uint32_t row) const {
    for (int part = 0; part < 2 * herd_.dimensions; ++part) kept(long_move_key + part, row) = 0;
  }

  [[nodiscard]] std::uint32_t steps_to_turn_of_band(std::uint32_t row) const {
    constexpr float last = 0x1p30F;
    const float across = herd_.position[3 - up_axis(job_.scene.settings.space)][row];
    const auto band = static_cast<std::int32_t>(floor(clamp(across / detail_.band, -last, last)));
    const std::uint32_t clock = static_cast<std::uint32_t>(band) + to_word(last) + phase_;
    return detail_.every - clock % detail_.every;
  }

  /// Others wait for one that has an order or a claim's place, or is on a link or in its queue.
  [[nodiscard]] bool may_sleep(std::uint32_t row) const {
    const Orders& orders = job_.commands.orders;
    if (!orders.empty() && !orders.of(herd_.index[row]).empty()) return false;
    const auto holds = [&](const CompiledClaim& claim) {
      return AgentClaim(claim, herd_, row).has_place();
    };
    if (std::ranges::any_of(species_.claims, holds)) return false;
    return !species_.link_key ||
           (herd_.blackboard[*species_.link_key + behaviours::crossing_key][row] == 0 &&
            herd_.blackboard[*species_.link_key + behaviours::queue_key][row] == 0);
  }

  [[nodiscard]] float& kept(std::uint32_t key, std::uint32_t row) const {
    return herd_.blackboard[detail_.key + key][row];
  }

  const ScheduleJob& job_;
  const CompiledSpecies& species_;
  CompiledDetail detail_;
  std::span<const Point> cameras_;
  std::span<const std::uint32_t> roused_;  // those that are yet to come
  Herd& herd_;
  RowGroups& groups_;
  std::uint32_t* turns_;
  std::uint32_t* stepped_;
  std::uint32_t phase_;
};

/// From how far a species senses a herd, or below 0 if it does not.
float reach_of(const CompiledSpecies& watcher, const Herd& herd) {
  float reach = -1;
  for (const CompiledSense& sense : watcher.senses) {
    if (!herd.may_play(sense.role) || !(sense.scans() || sense.few() > 0)) continue;
    reach = max(reach, sense.range + (sense.needs.bodies ? watcher.body.radius + herd.radius : 0));
  }
  return reach;
}

/// Small enough to fit a band closely, and large enough that a range covers few.
float cell_for(const CompiledDetail& detail, float longest_range) {
  return max(detail.band, longest_range) / 8;
}

}  // namespace

/// A signal lasts one step, so whoever gets one takes that step, though it does not move in it.
void Schedule::find_roused(const ScheduleJob& job, std::span<Herd> herds, std::size_t number) {
  const CompiledSpecies& species = job.scene.species[number];
  roused_.clear();
  const auto rouse = [&](std::uint32_t index) {
    if (job.ids[index].herd == number)
      roused_.push_back(static_cast<std::uint32_t>(job.ids.locate(index, herds).row));
  };
  for (const PendingSignal& signal : job.signals) {
    if (job.ids.alive(signal.receiver)) rouse(signal.receiver.index);
  }
  for (const Control& control : job.commands.controls.all()) {
    if (control.state_change) rouse(control.index);
  }

  float longest = -1;
  const auto for_each_heard = [&](const auto& visit) {
    job.noises.for_each([&](const PendingNoise& noise) {
      const bool is_for_it = noise.role.empty() || herds[number].may_play(noise.role);
      if (is_for_it && index_of(species.signals, noise.name)) visit(noise);
    });
  };
  for_each_heard([&](const PendingNoise& noise) { longest = max(longest, noise.range); });
  if (longest >= 0) {
    cells_.reset(job.scene.settings.space, cell_for(*species.detail, longest));
    for_each_heard([&](const PendingNoise& noise) {
      cells_.mark(noise.origin, noise.origin, max(noise.range, 0));
    });
    const std::span<const std::uint32_t> rows = cells_.find(job.simd, herds[number]);
    roused_.insert(roused_.end(), rows.begin(), rows.end());
  }
  if (!std::is_sorted(roused_.begin(), roused_.end())) std::ranges::sort(roused_);
}

void Schedule::take_turns(const ScheduleJob& job, std::span<Herd> herds) {
  cameras_.gather(job.cameras, job.scene.species, herds);
  for (std::size_t number = 0; number < herds.size(); ++number) {
    const CompiledSpecies& species = job.scene.species[number];
    Herd& herd = herds[number];
    herd.takes_turns = herd.some_catch_up = false;
    if (!species.detail || herd.rows == 0) continue;

    herd.reserve(max_lanes);  // a run need not begin on a whole vector
    herd.runs.clear();
    herd.runs.reserve(std::min<std::size_t>(species.detail->every + 2, herd.index.size()));
    groups_.clear();
    groups_.reserve(herd.rows);
    find_roused(job, herds, number);
    TurnTaker taker(job, species, cameras_.of(number), roused_, herd, groups_);
    taker.group_rows();
    if (groups_.all_are_in(1)) continue;
    herd.takes_turns = true;
    for (const auto [group, first, end] : groups_.arrange(herd, job.ids)) {
      if (const auto steps = taker.steps_of(group))
        herd.runs.push_back({first, end - first, *steps});
    }
  }
}

std::span<const RowCopy* const> Schedule::find_in_range(const CompiledScene& scene, Simd simd,
                                                        std::span<const Herd> herds) {
  in_range_.assign(herds.size(), nullptr);
  grow_to(copies_, herds.size());
  for (std::size_t number = 0; number < herds.size(); ++number) {
    const Herd& herd = herds[number];
    if (!herd.takes_turns) continue;
    std::size_t stepping = 0;
    for (const RowRun& run : herd.runs) stepping += run.count;
    float longest = -1;
    for (const CompiledSpecies& watcher : scene.species)
      longest = max(longest, reach_of(watcher, herd));
    if (longest < 0 || stepping > herd.rows / 2) continue;

    cells_.reset(scene.settings.space, cell_for(*scene.species[number].detail, longest));
    for (std::size_t other = 0; other < herds.size(); ++other) {
      const Herd& watchers = herds[other];
      const float reach = reach_of(scene.species[other], herd);
      if (reach < 0) continue;
      const RowRun all{0, watchers.rows};
      for (const RowRun& run : watchers.takes_turns ? std::span(watchers.runs) : std::span(&all, 1))
        cells_.mark(watchers, run, reach);
    }
    copies_[number].fill(herd, cells_.find(simd, herd));
    in_range_[number] = &copies_[number];
  }
  return in_range_;
}

}  // namespace veld
