#include "veld/tools/completion.hpp"

#include <algorithm>
#include <set>

#include "expr/parser.hpp"
#include "io/grammar/cursor.hpp"
#include "io/grammar/grammar.hpp"
#include "scene/compile.hpp"
#include "scene/live_names.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld {
namespace {

class Completer {
 public:
  Completer(const Cursor& cursor, const Scene& scene)
      : cursor_(cursor),
        scene_(scene),
        grammar_(!cursor.open.empty() && cursor.open.front().tag == "aiobjects"
                     ? aiobjects_grammar()
                     : scene_grammar(scene.custom_behaviours)),
        row_(cursor.open.empty() ? nullptr : grammar_.find(cursor.open.back().tag)) {
    const std::vector<Species> all = resolved_species(scene);
    for (const Cursor::Element& element : cursor.open) {
      const Species* named = element.tag == "species" ? find_named(all, element.name) : nullptr;
      if (named != nullptr) species_ = *named;
    }
  }

  std::vector<Completion> candidates() && {
    if (cursor_.in == Cursor::In::tag_name) offer_elements();
    if (row_ != nullptr && cursor_.in == Cursor::In::attribute_name) offer_attributes();
    if (row_ != nullptr && cursor_.in == Cursor::In::value) offer_values();
    return std::move(candidates_);
  }

 private:
  using Kind = Completion::Kind;

  void offer(std::string_view label, std::string_view help, Kind kind = Kind::value) {
    if (!offered_.emplace(label).second) return;
    candidates_.push_back({std::string(label), kind, std::string(help)});
  }

  void offer_all(const Words& labels, std::string_view help) {
    for (const std::string_view label : labels) offer(label, help);
  }

  void offer_elements() {
    if (cursor_.open.empty()) return offer("scene", grammar_.rows.front().help, Kind::element);
    if (row_ == nullptr) return;
    for (const std::string_view tag : row_->children) {
      const ElementRow* child = grammar_.find(tag);
      offer(tag, child == nullptr ? "" : child->help, Kind::element);
    }
  }

  void offer_attributes() {
    const std::vector<std::string>& written = cursor_.open.back().attributes;
    offered_.insert(written.begin(), written.end());
    for (const Attribute& each : row_->attributes) offer(each.name, each.help, Kind::attribute);
  }

  void offer_values() {
    const Attribute* attribute = find_named(row_->attributes, cursor_.attribute);
    if (attribute == nullptr) {
      if (row_->others == Others::numbers) offer_terms(row_->tag == "vars");
      return;
    }
    switch (attribute->kind) {
      case ValueKind::choice:
        return offer_all(split_words(attribute->choices), attribute->help);
      case ValueKind::name:
      case ValueKind::text:
        return offer_names(attribute->name);
      case ValueKind::goal:
      case ValueKind::formula:
        return offer_terms(true);
      default:
        return offer_terms(false);
    }
  }

  /// An attribute that names something is called after what it names.
  void offer_names(std::string_view attribute) {
    const auto is = [&](std::string_view any) { return index_of(split_words(any), attribute); };
    if (is("target sense mate other")) offer_all(names_of(species_.senses), "A sense.");
    if (is("to next otherwise")) {
      for (const Entry& state : all_states(species_.brain)) offer(state.name.text, "A state.");
    }
    if (is("var public")) offer_all(names_of(species_.vars), "A var.");
    if (is("species extends")) offer_all(names_of(scene_.species), "A species.");
    if (is("path")) offer_all(names_of(scene_.paths), "A path.");
    if (is("region")) offer_all(names_of(scene_.regions), "A region.");
    if (is("grid")) offer_all(names_of(scene_.grids), "A grid.");
    if (!is("role roles")) return;
    for (const Species& species : scene_.species) {
      for (const Value& role : species.roles) offer(role.text, "A role.");
    }
  }

  /// `live` is for what each agent works out for itself.
  void offer_terms(bool live) {
    for (const Entry& param : species_.params)
      offer(param.name.text, "A param: " + param.value.text);
    if (live) {
      offer_all(names_of(species_.vars), "A var.");
      offer_all(names_of(species_.traits), "A trait.");
      for (const Sense& sense : species_.senses) {
        for (const std::string_view part : sense_part_names()) {
          offer(sense.name.text + "." + std::string(part), "Of a sense.");
        }
      }
      offer_all(builtin_names(), "Of the agent or the world.");
      offer_all(keywords(), "");
    }
    for (const std::string_view function : function_names()) offer(function, usage_of(function));
  }

  const Cursor& cursor_;
  const Scene& scene_;
  Grammar grammar_;
  const ElementRow* row_;
  Species species_;  // that the cursor is in
  std::set<std::string> offered_;
  std::vector<Completion> candidates_;
};

}  // namespace

Completions completions_after(std::string_view before, const Scene& scene) {
  const Cursor cursor = cursor_after(before);
  return {before.size() - cursor.word.size(), Completer(cursor, scene).candidates()};
}

}  // namespace veld
