#include "editor/rewrite.hpp"

#include "editor/xml_edits.hpp"

namespace veld::studio {

Rewriter::Rewriter(const Drafts* drafts, const Scene& scene) : drafts_(drafts), scene_(scene) {
  if (drafts == nullptr) return;
  for (const std::string& name : drafts->names()) {
    try {
      files_.push_back({name, parse_text(name, drafts->text(name))});
    } catch (const Error&) {
      continue;  // the editor shows why
    }
  }
}

const Rewriter::File* Rewriter::file_of(const std::string& species) const {
  for (const File& file : files_) {
    if (species_element(file.root, species) != nullptr) return &file;
  }
  return nullptr;
}

const XmlElement* Rewriter::behaviour_of(const Slider& slider) const {
  const File* file = file_of(slider.species);
  if (file == nullptr) return nullptr;
  const XmlElement* state =
      find_element(*species_element(file->root, slider.species), "state", *slider.state);
  if (state == nullptr) return nullptr;
  std::size_t seen = 0;
  for (const XmlElement& child : state->children) {
    if (child.key == slider.kind && seen++ == slider.among_kind) return &child;
  }
  return nullptr;
}

bool Rewriter::holds(const Slider& slider) const {
  return slider.state ? behaviour_of(slider) != nullptr : file_of(slider.species) != nullptr;
}

bool Rewriter::derives_from_params(const std::string& species) const {
  const File* file = file_of(species);
  return file != nullptr && file->root.key != "scene";
}

Texts Rewriter::slide(const Slider& slider, float value) const {
  if (!holds(slider)) return {};
  const File& file = *file_of(slider.species);
  const std::string text = number_text(value);
  return {{file.name, slider.state
                          ? with_setting(*behaviour_of(slider), "weight", text)
                          : with_param(file.root, scene_, slider.species, slider.name, text)}};
}

Texts Rewriter::append(std::string_view markup) const {
  if (files_.empty()) throw Error("this needs the scene's file, and the game has not named it");
  return {{files_.front().name, with_child(files_.front().root, markup)}};
}

Texts Rewriter::add(const Obstacle& obstacle) const { return append(element_xml(obstacle)); }

Texts Rewriter::add(const Path& path) const {
  for (const File& file : files_) {
    const XmlElement* old = find_element(file.root, "path", path.name.text);
    if (old == nullptr) continue;
    std::string text = with_setting(*old, "points", path.points.text);
    if (path.loop.empty()) return {{file.name, std::move(text)}};
    const XmlElement root = parse_text(file.name, std::move(text));
    return {{file.name,
             with_setting(*find_element(root, "path", path.name.text), "loop", path.loop.text)}};
  }
  return append(element_xml(path));
}

}  // namespace veld::studio
