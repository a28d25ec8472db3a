// Finding the parts of a scene by their names.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/archive.hpp"
#include "expr/spelling.hpp"
#include "veld/handles.hpp"
#include "veld/value.hpp"

namespace veld {

/// Owns every name that compiled species and events point at, for the life of a world.
class NamePool {
 public:
  std::string_view keep(std::string_view name) {
    const auto kept = names_.find(name);
    return kept != names_.end() ? *kept : *names_.emplace(name).first;
  }

 private:
  std::set<std::string, std::less<>> names_;
};

/// What is read lasts as long as the pool.
inline void transfer_name(Archive& archive, std::string_view& name, NamePool& names) {
  const std::string_view stored = archive.text(name);
  if (archive.reads()) name = names.keep(stored);
}

/// A blackboard key or a timestamp. Snapshots and reloads know it by its name, which never changes.
struct NamedColumn {
  std::string name{};
  std::optional<std::uint32_t> most{};  // if it counts among some things

  friend bool operator==(const NamedColumn&, const NamedColumn&) = default;
};

/// The name of the keys that hold 1 more than a state.
inline constexpr std::string_view previous_state_name = "previous";

/// Adds `count` of them, numbered on from any of that name, and returns the place of the first.
std::uint32_t add_named_columns(std::vector<NamedColumn>& all, const std::string& name,
                                std::uint32_t count, std::optional<std::uint32_t> most = {});

inline std::optional<std::uint32_t> index_of(const Words& names, std::string_view name) {
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return i;
  }
  return std::nullopt;
}

/// It tries the place where the handle was last found first.
template <class Of>
std::optional<std::uint32_t> index_of(const Words& names, Handle<Of> handle) {
  if (handle.place < names.size() && names[handle.place] == handle.name) return handle.place;
  return index_of(names, handle.name);
}

inline std::string_view text_of(std::string_view name) { return name; }
inline std::string_view text_of(const std::string& name) { return name; }
inline std::string_view text_of(const Value& name) { return name.text; }

/// The `name` of each of some species, senses, states or entries, written or compiled.
template <class Items>
Words names_of(const Items& items) {
  Words names;
  for (const auto& item : items) names.push_back(text_of(item.name));
  return names;
}

/// The first of them with that `name`, or null.
template <class Items>
auto* find_named(Items& items, std::string_view name) {
  for (auto& item : items) {
    if (text_of(item.name) == name) return &item;
  }
  return static_cast<decltype(items.data())>(nullptr);
}

template <class Items, class Of>
auto* find_named(Items& items, Handle<Of> handle) {
  const bool is_there =
      handle.place < items.size() && text_of(items[handle.place].name) == handle.name;
  return is_there ? &items[handle.place] : find_named(items, handle.name);
}

}  // namespace veld
