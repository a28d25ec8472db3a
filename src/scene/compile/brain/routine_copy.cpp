#include "scene/compile/brain/routine_copy.hpp"

#include "expr/lexer.hpp"
#include "scene/compile/compile.hpp"

namespace veld {

RoutineCopy::RoutineCopy(const Routine& routine, const State& user, const RoutineCopy* outer,
                         std::size_t& bytes)
    : routine_(routine), user_(user.name.text), outer_(outer), bytes_(bytes) {
  for_each_state(routine.states, [&](const State& state) { states_.push_back({state.name}); });
  for (Entry param : routine.params) {
    if (const Entry* const given = find_named(user.params, param.name.text)) {
      param.value = given->value;
    } else {
      rewrite_formula(param.value);  // a default may read those before it
    }
    params_.push_back(std::move(param));
  }
}

bool RoutineCopy::replace_whole(Value& value) const {
  const Entry* const param = find_named(params_, trimmed(value.text));
  if (param != nullptr && bytes_ <= max_inherited_bytes) value = param->value;
  return param != nullptr;
}

std::string RoutineCopy::state_named(std::string_view name) const {
  const std::string_view stem = name.substr(0, name.find('.'));
  for (const Entry& state : states_) {
    if (names_state(stem, state.name.text) || names_state(name, state.name.text))
      return user_ + "." + std::string(name);
  }
  return names_state(name, routine_.name.text) ? user_ : "";
}

void RoutineCopy::rewrite_destination(Value& value) const {
  std::string name = state_named(value.text);
  if (name.empty() && replace_whole(value)) {
    for (const RoutineCopy* copy = outer_; copy != nullptr && name.empty(); copy = copy->outer_)
      name = copy->state_named(value.text);
  }
  if (!name.empty()) value.text = name;
}

std::string RoutineCopy::rewritten_name(std::string_view name) const {
  const std::string_view stem = name.substr(0, name.find('.'));
  const std::string rest(name.substr(stem.size()));
  if (stem == "state" && !rest.empty()) {
    Value state(rest.substr(1));
    rewrite_destination(state);
    std::replace(state.text.begin(), state.text.end(), '-', '_');
    return "state." + state.text;
  }
  const Entry* const param = find_named(params_, stem);
  if (param == nullptr) return std::string(name);
  const std::string& given = param->value.text;
  return first_token(given).text == given ? given + rest : "(" + given + ")" + rest;
}

void RoutineCopy::rewrite_formula(Value& value) {
  if (!replace_whole(value)) {
    std::string text;
    std::string_view rest = value.text;
    for (Token token = first_token(rest);
         token.kind != TokenKind::end && bytes_ + text.size() <= max_inherited_bytes;
         token = first_token(rest)) {
      const std::size_t before = token.text.data() - rest.data();
      text += rest.substr(0, before);
      rest.remove_prefix(before + token.text.size());
      const bool is_read = token.kind == TokenKind::name && !rest.starts_with('(');
      text += is_read ? rewritten_name(token.text) : std::string(token.text);
    }
    value.text = text + std::string(rest);
  }
  bytes_ += value.text.size();
}

template <class Element>
void RoutineCopy::rewrite_attributes(Element& element) {
  bytes_ += schema_of<Element>().tag.size();
  for (const auto& [member, attribute] : schema_of<Element>().fields) {
    Value& value = element.*member;
    if (value.empty()) continue;
    if (attribute.kind > ValueKind::choice) {
      rewrite_formula(value);
      continue;
    }
    if (std::is_same_v<Element, State> && attribute.name == "name") {
      value.text = user_ + "." + value.text;
    } else if (attribute.name == "to" || attribute.name == "next" ||
               attribute.name == "otherwise") {
      rewrite_destination(value);
    } else if (attribute.name != "use" && !index_of(split_words(attribute.choices), value.text)) {
      // A signal or a task may be named as a param is that holds a number.
      const Value written = value;
      if (replace_whole(value) && attribute.kind == ValueKind::name &&
          first_token(value.text).kind != TokenKind::name)
        value = written;
    }
    bytes_ += value.text.size();
  }
}

template <class Element>
void RoutineCopy::rewrite_all(std::vector<Element>& elements) {
  for (Element& element : elements) rewrite(element);
}

template <class Element>
void RoutineCopy::rewrite(Element& element) {
  if constexpr (std::is_same_v<Element, Entry>) {
    rewrite_formula(element.value);
  } else if constexpr (requires { element.index(); }) {
    std::visit([this](auto& kind) { this->rewrite(kind); }, element);
  } else {
    rewrite_attributes(element);
    if constexpr (requires { element.effects; }) rewrite_all(element.effects);
    if constexpr (requires { element.actions; }) rewrite_all(element.actions);
    if constexpr (requires { element.vars; }) rewrite_all(element.vars);
  }
}

void RoutineCopy::rewrite(Behaviour& behaviour) {
  rewrite_attributes(behaviour);
  rewrite_all(behaviour.settings);
}

void RoutineCopy::rewrite(State& state) {
  rewrite_attributes(state);
  rewrite_all(state.params);
  rewrite_all(state.behaviours);
  rewrite_all(state.actions);
  rewrite_all(state.handlers);
  rewrite_all(state.on_enter);
  rewrite_all(state.on_leave);
  rewrite_all(state.results);
  rewrite_all(state.states);
}

State RoutineCopy::make() {
  State copy = routine_;
  copy.params.clear();
  rewrite(copy);
  return copy;
}

}  // namespace veld
