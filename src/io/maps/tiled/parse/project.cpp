#include "io/maps/tiled/parse/project.hpp"

#include <fmt/format.h>

#include "expr/spelling.hpp"
#include "io/files/reading.hpp"
#include "io/maps/tiled/parse/elements.hpp"
#include "veld/map_file.hpp"

namespace veld::maps::tiled {
namespace {

constexpr std::string_view project_property = "tiled-project";
constexpr std::string_view objects_and_tiles = R"("object", "tile")";

}  // namespace

void Project::add_defaults(Traits& traits, std::string_view user) {
  if (traits.kind.empty()) return;
  if (!std::exchange(loaded_, true)) load(traits.kind.place);
  const auto found = by_name_and_user_.find({traits.kind.text, std::string(user)});
  if (found != by_name_and_user_.end()) traits.defaults = found->second;
}

std::vector<const Traits*> Project::all_traits() const {
  std::vector<const Traits*> all;
  all.reserve(defaults_.size());
  for (const Traits& traits : defaults_) all.push_back(&traits);
  return all;
}

void Project::load(const Place& asked_at) {
  try {
    const std::optional<Place> file = open(asked_at);
    if (!file) return;
    if (!trimmed(file->source->text).starts_with('{')) {
      throw_at({file->source}, "this is not a Tiled project, which is JSON");
    }
    const XmlElement project = parse_json_tree(file->source);
    read_classes(project);
    if (const Value name = project.value("objecttypesfile"); !name.empty()) {
      read_object_types(files_.open_named(name));
    }
  } catch (const Error& error) {
    failure_ = error.diagnostics().front();
    if (!failure_->place.source) failure_->place = asked_at;
  }
}

std::optional<Place> Project::open(const Place& asked_at) {
  Traits of_map;
  of_map.read(map_);
  const Value name = property_of({&of_map}, project_property);
  if (!name.empty()) return files_.open_named(name);

  const std::vector<std::filesystem::path> found = files_.nearest_with(".tiled-project");
  if (found.empty()) return std::nullopt;
  if (!is_readable(found.front(), {max_map_bytes, "a map"})) {
    throw_at(asked_at, "the Tiled project is not among the files that the scene may read");
  }
  if (found.size() > 1) {
    throw_at(asked_at,
             fmt::format("{} and {} are both Tiled projects; name one in the map's property {}",
                         in_quotes(path_text(found[0].filename())),
                         in_quotes(path_text(found[1].filename())), in_quotes(project_property)));
  }
  return files_.open(found.front(), asked_at);
}

void Project::read_classes(const XmlElement& project) {
  const XmlElement* types = child_of(project, "propertytypes");
  if (types == nullptr) return;
  for (const XmlElement& type : types->children) {
    if (type.value("type").text != "class") continue;
    std::string_view users;
    if (const XmlElement* list = child_of(type, "useas"); list && !list->texts.empty()) {
      const Place& place = list->texts.front();
      users = std::string_view(place.source->text).substr(place.offset, place.length);
    }
    add_class(type, child_of(type, "members"), users);
  }
}

/// Before Tiled 1.9, the classes of objects and tiles have a file of their own, in XML or JSON.
void Project::read_object_types(const Place& file) {
  const bool is_xml = trimmed(file.source->text).starts_with('<');
  const XmlElement types = is_xml ? parse_xml(file.source) : parse_json_tree(file.source);
  for (const XmlElement& type : types.children) {
    add_class(type, is_xml ? &type : child_of(type, "properties"), objects_and_tiles);
  }
}

/// `users` is the text of a list in JSON. With none, anything may have the class.
void Project::add_class(const XmlElement& type, const XmlElement* members, std::string_view users) {
  if (members == nullptr) return;
  Traits& defaults = defaults_.emplace_back(Traits{.are_defaults = true});
  for (const XmlElement& member : members->children) {
    defaults.set(member.value("name"),
                 member.value(member.attribute("default") != nullptr ? "default" : "value"));
  }
  for (const char* user : {"object", "tile", "tileset", "layer"}) {
    if (!users.empty() && users.find(in_quotes(user)) == std::string_view::npos) continue;
    by_name_and_user_.try_emplace({type.value("name").text, user}, &defaults);
  }
}

}  // namespace veld::maps::tiled
