// What a designer says of a layer, a tile or an object: a name, a class and properties.
// In all of these, letter case does not count.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "veld/tools/xml.hpp"

namespace veld::maps::tiled {

struct Traits {
  Value layer_name{};
  Value kind{};                                            // Tiled's "class", or "type"
  std::map<std::string, Entry, std::less<>> properties{};  // by name in lower case
  const Traits* defaults = nullptr;                        // of its class
  bool are_defaults = false;

  /// Adds what an element says of itself.
  void read(const XmlElement& element);
  void set(const Value& name, const Value& value);
};

/// A thing's own traits, then those that it inherits, the nearest first.
using Lineage = std::vector<const Traits*>;

[[nodiscard]] Lineage operator+(Lineage nearer, const Lineage& farther);

/// The traits, and the defaults of their class if it has any.
[[nodiscard]] Lineage with_defaults(const Traits& traits);

/// The nearest value of a property, whose name is in lower case. Empty if there is none.
[[nodiscard]] Value property_of(const Lineage& lineage, std::string_view name);

/// The same for a cost or a count. A class's default that is not above 0 stands for none, as every
/// number in a class starts at 0.
[[nodiscard]] Value amount_of(const Lineage& lineage, std::string_view name);

/// The nearest class. Empty if there is none.
[[nodiscard]] Value class_of(const Lineage& lineage);

/// Whether a word in lower case is the name of its layer, its class or a property that is true.
/// A nearer property that is false overrules. One that is empty, or only a default, overrules other
/// properties but no name.
[[nodiscard]] bool is_marked(const Lineage& lineage, std::string_view word);

[[nodiscard]] bool is_true(const Value& value);

}  // namespace veld::maps::tiled
