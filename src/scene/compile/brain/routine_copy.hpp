#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "scene/schema/schema.hpp"

namespace veld {

/// A routine as one state uses it: with that state's params in place of their names, and with
/// names of their own for the states inside.
class RoutineCopy {
 public:
  /// `outer` is the copy that `user` is a part of, if any. `bytes` counts the text of all copies,
  /// and once that is past `max_inherited_bytes` no more is put in.
  RoutineCopy(const Routine& routine, const State& user, const RoutineCopy* outer,
              std::size_t& bytes);

  [[nodiscard]] State make();

 private:
  void rewrite(State& state);
  void rewrite(Behaviour& behaviour);
  template <class Element>
  void rewrite(Element& element);
  template <class Element>
  void rewrite_all(std::vector<Element>& elements);
  template <class Element>
  void rewrite_attributes(Element& element);

  void rewrite_formula(Value& value);
  void rewrite_destination(Value& value) const;
  /// False if it is no param's name.
  bool replace_whole(Value& value) const;
  [[nodiscard]] std::string rewritten_name(std::string_view name) const;
  /// Empty if it is none of the routine's states.
  [[nodiscard]] std::string state_named(std::string_view name) const;

  const Routine& routine_;
  std::string user_;
  const RoutineCopy* outer_;
  std::size_t& bytes_;
  std::vector<Entry> params_;
  std::vector<Entry> states_;
};

}  // namespace veld
