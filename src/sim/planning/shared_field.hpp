#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "nav/level.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// A field that is kept fresh for as long as anyone follows it.
class SharedField {
 public:
  /// Behaviours that agree in all of this share a field.
  struct Purpose {
    std::shared_ptr<const nav::Level> level{};
    std::string_view role{};  // empty for a point
    Vec3 point{};
    std::optional<float> away{};
    /// If it leads to one player of the role alone: which, in the order of their indices.
    std::optional<std::uint32_t> rank{};

    friend bool operator==(const Purpose& a, const Purpose& b) {
      return a.level->identity_of_ways() == b.level->identity_of_ways() && a.role == b.role &&
             a.point == b.point && a.away == b.away && a.rank == b.rank;
    }
  };

  /// The most players of a role that each get a field. With more, none does.
  static constexpr std::uint32_t most_ranks = 8;

  explicit SharedField(Purpose purpose);
  /// Starts afresh, as it must once its level has other ways.
  void reset();

  [[nodiscard]] const Purpose& purpose() const { return purpose_; }
  /// For one that leads to a point. The last field is followed until the next is built.
  void move_point(Vec3 point) { purpose_.point = point; }
  /// Takes its memory now, and not in the step that first needs it.
  void reserve();

  // Who follows it in this step. It is kept up only while anyone does.
  void clear_followers() { followers_.clear(); }
  /// Those of a herd who have that value in a column.
  void add_followers(const Herd& herd, const Column<std::uint32_t>& column, std::uint32_t value) {
    followers_.push_back({&herd, &column, value});
  }

  /// Starts on the next field if one is due. Returns whether there is work to do.
  bool renew(std::span<const Herd> herds, std::uint64_t step, float rate,
             const nav::Sightlines& lines);
  /// Returns the nodes that it spent.
  std::int64_t work(std::int64_t budget);

  /// Whether there is a field that is fit to follow.
  [[nodiscard]] bool live() const { return live_; }
  /// Whether that is of the level as it now stands.
  [[nodiscard]] bool current() const { return shown_version_ == purpose_.level->version(); }
  /// The index of the one player that it leads to, if it has a rank.
  [[nodiscard]] std::optional<float> player() const {
    return purpose_.rank ? std::optional(to_real(shown_player_)) : std::nullopt;
  }
  [[nodiscard]] const nav::GoalField& get() const { return *field_; }

  /// A field that is made again is started with those `lines`.
  void transfer(Archive& archive, const nav::Sightlines& lines);

 private:
  struct Followers {
    const Herd* herd;
    const Column<std::uint32_t>* column;
    std::uint32_t value;
  };

  [[nodiscard]] bool leaves_anyone_out(std::uint64_t step) const;
  void start(std::uint64_t step, const nav::Sightlines& lines, bool keeps_ground);
  void make_again(bool shown, const nav::Sightlines& lines);
  void find_goals(std::span<const Herd> herds);
  void find_player(std::span<const Herd> herds);

  void abandon();

  Purpose purpose_;
  std::unique_ptr<nav::GoalField> field_;  // null while the level has no ways
  Array<Vec3> goals_;
  Array<Vec3> started_goals_;
  Array<Vec3> shown_goals_;
  Array<Followers> followers_;

  std::uint32_t player_ = 0;
  std::uint32_t started_player_ = 0;
  std::uint32_t shown_player_ = 0;
  std::uint64_t started_at_ = 0;
  std::uint64_t started_version_ = 0;
  std::optional<std::uint64_t> shown_version_;
  std::int64_t spent_ = 0;  // on the one that was last started
  bool building_ = false;
  bool live_ = false;
};

/// The live one that leads to the agent of that index, or to a point. Null if there is none.
[[nodiscard]] const SharedField* field_to(std::span<const std::shared_ptr<SharedField>> fields,
                                          float target);

}  // namespace veld
