#include "veld/tools/completion.hpp"

#include "expr/parser.hpp"
#include "io/grammar/grammar.hpp"
#include "scene/compile/compile.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld {
namespace {

/// Where someone is typing, in XML that is most likely not finished.
struct Cursor {
  enum class In { text, tag_name, attribute_name, value };

  struct Element {
    std::string tag{};  // in lower case
    std::string name{};
    std::vector<std::string> attributes{};
  };

  In in = In::text;
  std::vector<Element> open{};  // the outermost first, and last the one whose tag it is in
  std::string attribute{};      // whose value it is in
  std::string_view word{};      // as far as it is typed
};

class CursorFinder {
 public:
  explicit CursorFinder(std::string_view before) : rest_(before) {}

  Cursor find() && {
    while (cursor_.in == Cursor::In::text && skip_past("<")) {
      if (rest_.starts_with("!--")) {
        skip_past("-->");
      } else if (rest_.starts_with("/")) {
        if (skip_past(">") && !cursor_.open.empty()) cursor_.open.pop_back();
      } else if (rest_.starts_with("?") || rest_.starts_with("!")) {
        skip_past(">");
      } else {
        read_tag();
      }
    }
    return std::move(cursor_);
  }

 private:
  bool skip_past(std::string_view mark) {
    const std::size_t at = rest_.find(mark);
    rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + mark.size());
    return at != std::string_view::npos;
  }

  std::string_view take_until(std::string_view ends) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// True if the text ends in this word.
  bool ends_in(Cursor::In in, std::string_view word) {
    if (!rest_.empty()) return false;
    cursor_.in = in;
    cursor_.word = word;
    return true;
  }

  void read_tag() {
    constexpr std::string_view name_ends = " \t\n=\"'/<>";
    const std::string_view tag = take_until(name_ends);
    if (ends_in(Cursor::In::tag_name, tag)) return;
    cursor_.open.push_back({lower_case(tag)});
    while (true) {
      const std::string_view word = take_until(name_ends);
      if (ends_in(Cursor::In::attribute_name, word)) return;
      if (!word.empty()) cursor_.open.back().attributes.push_back(lower_case(word));
      const char next = rest_.front();
      if (next == '<' || rest_.starts_with("/>")) return cursor_.open.pop_back();
      rest_.remove_prefix(1);
      if (next == '>' || ((next == '"' || next == '\'') && !read_value(next))) return;
    }
  }

  /// False if the text ends in it.
  bool read_value(char quote) {
    Cursor::Element& element = cursor_.open.back();
    const std::string_view value = take_until({&quote, 1});
    cursor_.attribute = element.attributes.empty() ? "" : element.attributes.back();
    if (ends_in(Cursor::In::value, value.substr(value.find_last_of(" \t\n,;()+*/<>=") + 1))) {
      return false;
    }
    if (cursor_.attribute == "name") element.name = value;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view rest_;
  Cursor cursor_;
};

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
    if (is("target sense mate other around claim"))
      offer_all(names_of(species_.senses), "A sense.");
    if (is("target memory around claim")) offer_all(names_of(species_.memories), "A memory.");
    if (is("target around")) offer_all(names_of(species_.spots), "A spot.");
    if (is("to next otherwise")) {
      for (const Entry& state : all_states(species_.brain)) offer(state.name.text, "A state.");
    }
    if (is("var public squad")) offer_all(names_of(species_.vars), "A var.");
    if (is("species extends")) offer_all(names_of(scene_.species), "A species.");
    if (is("use")) offer_all(names_of(scene_.routines), "A routine.");
    if (is("path")) offer_all(names_of(scene_.paths), "A path.");
    if (is("region")) offer_all(names_of(scene_.regions), "A region.");
    if (is("area")) offer_all(names_of(scene_.world.navmesh.areas), "An area.");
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
      for (const std::string_view part : sense_part_names()) {
        for (const Sense& sense : species_.senses)
          offer(sense.name.text + "." + std::string(part), "Of a sense.");
        for (const Memory& memory : species_.memories)
          offer(memory.name.text + "." + std::string(part), "Of a memory.");
        for (const SceneSpot& spot : species_.spots)
          offer(spot.name.text + "." + std::string(part), "Of a spot.");
      }
      for (const SceneSpot& spot : species_.spots)
        offer(spot.name.text + ".walk", "The length of the way there.");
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
  const Cursor cursor = CursorFinder(before).find();
  return {before.size() - cursor.word.size(), Completer(cursor, scene).candidates()};
}

}  // namespace veld
