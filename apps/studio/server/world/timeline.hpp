// A world's past, as snapshots and the edits between them. A `Recording` cannot forget or branch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "veld/world.hpp"

namespace veld::studio {

/// A change that the designer makes. It can be made again, with the same result.
struct Edit {
  std::function<void(World&)> apply{};
  bool lasting = false;     // it is to the rules or the level, so it outlives a dropped future
  std::size_t memory = 64;  // about how many bytes it holds
};

class Timeline {
  using EditId = std::pair<std::uint64_t, std::uint64_t>;  // its step and its serial

  /// A point between two steps or edits.
  struct Fork {
    std::uint64_t step = 0;
    std::size_t next_edit = 0;
    EditId edit_before{};
  };
  struct Key {
    std::shared_ptr<const Snapshot> snapshot;
    std::size_t next_edit;  // counted from the first that was ever made
    double work;            // seconds that the steps up to it took

    [[nodiscard]] bool is_after(const Fork& fork) const {
      return snapshot->steps() > fork.step || next_edit > fork.next_edit;
    }
  };
  struct Made {
    std::uint64_t step = 0;
    std::uint64_t serial = 0;  // in the order that the designer made them
    Edit edit{};
  };

 public:
  static constexpr std::size_t default_memory = std::size_t{256} << 20U;

  enum class Arrival { at_the_fork, where_it_was_left };

  /// One way in which the world went on from some point. Only the timeline reads it.
  struct Branch {
    Fork fork{};
    std::vector<Key> keys{};
    std::vector<Made> edits{};
    std::uint64_t step = 0;  // that the world was at
    std::uint64_t last = 0;
    std::uint64_t serial = 0;  // of the newest edit that had been made
    std::size_t memory = 0;
  };

  /// Only this may change the world from now on.
  explicit Timeline(World& world, std::size_t most_memory = default_memory);

  [[nodiscard]] std::uint64_t first() const { return keys_.front().snapshot->steps(); }
  [[nodiscard]] std::uint64_t last() const { return last_; }
  [[nodiscard]] std::size_t memory() const { return memory_; }

  /// In the past, it repeats what happened. Throws what `World::step` does.
  void step();
  /// In the past, it drops the future. If it throws, nothing has changed.
  void edit(const Edit& edit);
  /// Goes to a step from `first` to `last`, after that step's edits. It takes that very step anew
  /// if it can, so that the world has its explanation.
  void seek(std::uint64_t step);

  /// The present and its future, to come back to after an edit.
  [[nodiscard]] Branch branch() const;
  /// False once what led to its fork is forgotten or changed.
  [[nodiscard]] bool reaches(const Branch& branch) const;
  /// Goes over to a branch that it reaches, and returns the one that it left. Lasting edits that
  /// are newer than the branch come at its end.
  Branch switch_to(const Branch& branch, Arrival arrival);

 private:
  [[nodiscard]] Branch branch_from(const Fork& fork) const;
  [[nodiscard]] EditId edit_before(std::size_t next_edit) const;
  [[nodiscard]] const Key& key_before(std::uint64_t step) const;
  void restore(const Key& key);
  void drop_after(const Fork& fork);
  void repeat_step();
  void repeat_edits();
  void append(Made made);
  [[nodiscard]] bool too_large() const;
  void add_key();
  void keep_within_memory();
  void drop_key(std::size_t index);

  World& world_;
  std::size_t most_memory_;
  std::size_t memory_ = 0;
  std::deque<Key> keys_;
  std::deque<Made> edits_;
  std::size_t forgotten_edits_ = 0;
  EditId last_forgotten_{};
  std::size_t next_edit_ = 0;
  std::uint64_t serial_ = 0;
  std::uint64_t last_;
  double work_ = 0;
  double save_seconds_ = 0;
};

}  // namespace veld::studio
