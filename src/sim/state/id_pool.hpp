#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/archive.hpp"
#include "base/array.hpp"
#include "sim/state/herd.hpp"
#include "veld/agent_id.hpp"

namespace veld {

/// Hands out ids, and knows whose they are.
class IdPool {
 public:
  struct Entry {
    std::uint32_t generation = 0;
    std::uint32_t herd = vacant;
    std::uint32_t row = 0;  // while vacant, the next vacant index
    std::uint32_t born = 0;
  };

  void reserve(std::size_t more) { reserve_more(entries_, more - std::min(more, vacancies())); }

  AgentId acquire(std::size_t herd, std::size_t row, std::uint64_t step) {
    std::uint32_t index = first_vacant_;
    if (index == AgentId::no_index) {
      index = static_cast<std::uint32_t>(entries_.size());
      entries_.emplace_back();
    } else {
      first_vacant_ = entries_[index].row;
    }
    Entry& entry = entries_[index];
    entry = {entry.generation, static_cast<std::uint32_t>(herd), static_cast<std::uint32_t>(row),
             static_cast<std::uint32_t>(step)};
    if (index < user_data_.size()) user_data_[index] = 0;
    ++population_;
    return {index, entry.generation};
  }

  void release(std::uint32_t index) {
    entries_[index] = {.generation = entries_[index].generation + 1, .row = first_vacant_};
    first_vacant_ = index;
    --population_;
  }

  [[nodiscard]] bool alive(AgentId id) const {
    return id.index < entries_.size() && entries_[id.index].generation == id.generation &&
           entries_[id.index].herd != vacant;
  }
  [[nodiscard]] AgentId id(std::uint32_t index) const {
    return {index, entries_[index].generation};
  }
  /// Whoever had that index `seen_ago` steps before the one that ends as `step`. Nobody if that one
  /// has died since, as its index may have gone to a newborn.
  [[nodiscard]] AgentId seen(std::uint32_t index, std::uint64_t step,
                             std::uint32_t seen_ago) const {
    const std::uint32_t age = static_cast<std::uint32_t>(step) - entries_[index].born;
    return alive(id(index)) && age > seen_ago ? id(index) : AgentId{};
  }
  /// Its `row` is only right after `catch_up`.
  [[nodiscard]] const Entry& operator[](std::uint32_t index) const { return entries_[index]; }
  [[nodiscard]] std::size_t population() const { return population_; }
  [[nodiscard]] std::size_t vacancies() const { return entries_.size() - population_; }

  [[nodiscard]] std::uint64_t user_data(std::uint32_t index) const {
    return index < user_data_.size() ? user_data_[index] : 0;
  }
  /// Makes room for that of every agent, and of one more.
  void reserve_user_data() { grow_to(user_data_, size() + 1); }
  void set_user_data(std::uint32_t index, std::uint64_t data) {
    if (data != 0 && index >= user_data_.size()) reserve_user_data();
    if (index < user_data_.size()) user_data_[index] = data;
  }

  /// Every index is below this.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  /// Rows move at every step and few are ever asked for, so they are written down only on demand.
  void catch_up(Herd& herd) {
    if (!herd.ids_are_stale) return;
    for (std::uint32_t row = 0; row < herd.rows; ++row) {
      if (herd.index[row] != Members::dead) entries_[herd.index[row]].row = row;
    }
    herd.ids_are_stale = false;
  }

  /// For when only a few rows have moved.
  void note_row(const Herd& herd, std::size_t row) {
    entries_[herd.index[row]].row = static_cast<std::uint32_t>(row);
  }

  [[nodiscard]] Address locate(std::uint32_t index, std::span<Herd> herds) {
    catch_up(herds[entries_[index].herd]);
    return {entries_[index].herd, entries_[index].row};
  }

  void move(std::uint32_t index, std::size_t herd) {
    entries_[index].herd = static_cast<std::uint32_t>(herd);
  }

  /// After that of the herds, with which it must agree.
  void transfer(Archive& archive, std::span<Herd> herds);

 private:
  void check_against(const Archive& archive, std::span<const Herd> herds) const;

  static constexpr std::uint32_t vacant = 0xFFFFFFFF;

  Array<Entry> entries_;
  Array<std::uint64_t> user_data_;  // by index; only as long as it has to be
  std::uint32_t first_vacant_ = AgentId::no_index;
  std::size_t population_ = 0;
};

}  // namespace veld
