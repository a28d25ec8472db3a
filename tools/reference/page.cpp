#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "io/aiobjects/params.hpp"
#include "io/grammar/grammar.hpp"
#include "reference.hpp"
#include "scene/compiled/behaviour.hpp"

namespace veld {
namespace {

constexpr std::string_view introduction =
    R"(<!-- Made by the build target "reference" from the tables in src/scene and src/io. -->
# Scene reference

Every element and attribute of a scene file. [Brains](brains.md) explains expressions and the order
in which a brain acts. [The aiobjects dialect](aiobjects.md) covers the other format that Veld reads,
and [Maps](maps.md) the files that a `world` can name.

For completion and hints in an XML editor, point it to [scene.xsd](scene.xsd).

## Values

| kind | written as |
|---|---|
| name | The name of a species, role, state, sense, var, signal, network, grid, path, region or obstacle. Letter case counts. |
| number | A number, or an expression over the species' params: `2.5`, `sight / 2`. |
| whole | A number with no fraction. |
| point | Two numbers, or three in a 3D world: `10 20`, or `sight + 5, 20`. |
| points | Points between semicolons: `0 0; 10 0; 10 5`. |
| formula | An expression that is worked out every step, so it may also read vars, senses and the clock. |
| goal | A point whose parts are formulas, so that each agent can have its own: `home_x home_y`. |
| text | Anything. |

## Elements
)";

std::string code(std::string_view text) { return text.empty() ? "" : fmt::format("`{}`", text); }

std::string link(std::string_view tag) { return fmt::format("[`{0}`](#{0})", tag); }

bool is_behaviour(std::string_view tag) { return find_behaviour(tag) != nullptr; }

std::string links(const Words& tags) {
  std::vector<std::string> linked;
  if (std::any_of(tags.begin(), tags.end(), is_behaviour)) {
    linked.emplace_back("[behaviours](#behaviours)");
  }
  for (const std::string_view tag : tags) {
    if (!is_behaviour(tag)) linked.push_back(link(tag));
  }
  return fmt::format("{}", fmt::join(linked, ", "));
}

std::string with_bounds(std::string_view kind, const Attribute& attribute) {
  if (attribute.most < largest_number) {
    return fmt::format("{}, {} to {}", kind, attribute.least, attribute.most);
  }
  if (attribute.least <= -largest_number) return std::string(kind);
  return fmt::format("{} ≥ {}", kind, attribute.least);
}

std::string kind_of(const Attribute& attribute) {
  switch (attribute.kind) {
    case ValueKind::name:
      return "name";
    case ValueKind::text:
      return "text";
    case ValueKind::choice:
      return fmt::format("`{}`", fmt::join(split_words(attribute.choices), "`, `"));
    case ValueKind::whole:
      return with_bounds("whole", attribute);
    case ValueKind::number:
      return with_bounds("number", attribute);
    case ValueKind::point:
      return with_bounds("point", attribute);
    case ValueKind::points:
      return "points";
    case ValueKind::goal:
      return "goal";
    case ValueKind::formula:
      return with_bounds("formula", attribute);
  }
  return "";
}

std::string nesting_table() {
  std::string text = "\n| element | goes in | holds |\n|---|---|---|\n";
  for (const ElementRow& row : scene_grammar().rows) {
    if (is_behaviour(row.tag)) continue;
    text += fmt::format("| {} | {}{} | {} |\n", link(row.tag),
                        links(scene_grammar().parents_of(row.tag)), row.once ? ", once" : "",
                        links(row.children));
  }
  return text;
}

std::string section_of(const ElementRow& row) {
  std::string text = fmt::format("\n### {}\n\n{}\n", row.tag, row.help);
  if (row.has_chosen_names()) {
    return text + fmt::format("Each attribute is a name of your own, and its value is {}.\n",
                              row.others == Others::numbers ? "a number" : "text");
  }
  if (row.attributes.empty()) return text;
  text += "\n| attribute | kind | default | meaning |\n|---|---|---|---|\n";
  for (const Attribute& attribute : row.attributes) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", attribute.name, kind_of(attribute),
                        attribute.required ? "required" : code(attribute.fallback), attribute.help);
  }
  return text;
}

std::string sections(bool of_behaviours) {
  std::string text;
  for (const ElementRow& row : scene_grammar().rows) {
    if (is_behaviour(row.tag) == of_behaviours) text += section_of(row);
  }
  return text;
}

std::string behaviours() {
  std::string text = "\n## Behaviours\n\n| behaviour | what it does |\n|---|---|\n";
  for (const BehaviourType& row : behaviour_types()) {
    text += fmt::format("| {} | {} |\n", link(row.name), row.help);
  }
  return text + sections(true);
}

std::string aiobjects_params() {
  std::string text = R"(
## aiobjects params

The numeric params that [the aiobjects dialect](aiobjects.md) gives a meaning. A param that marks a
hunter or prey helps to decide who hunts whom.

| param | also spelled | default | marks | meaning |
|---|---|---|---|---|
)";
  for (const aiobjects::ParamRow& row : aiobjects::param_table) {
    const std::string_view side = row.shows == aiobjects::Shows::hunter ? "hunter" : "prey";
    text +=
        fmt::format("| `{}` | {} | {} | {} | {} |\n", row.name, code(row.also), code(row.fallback),
                    row.shows == aiobjects::Shows::nothing ? "" : side, row.help);
  }
  return text;
}

}  // namespace

std::string reference_page() {
  return std::string(introduction) + nesting_table() + sections(false) + behaviours() +
         aiobjects_params() + limits_section();
}

}  // namespace veld
