// XML as a tree that knows where each of its parts is written, and edits of a scene's text that
// keep its comments and style. This is `veld::io`. To set a param in a file, `SceneFile` is
// simpler.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "veld/error.hpp"
#include "veld/scene.hpp"

namespace veld {

struct XmlAttribute {
  std::string key{};  // the name in lower case
  Value name{};
  Value value{};  // decoded and trimmed
};

struct XmlElement {
  std::string key{};  // the tag in lower case
  Value tag{};
  std::vector<XmlAttribute> attributes{};
  std::vector<XmlElement> children{};
  std::vector<Place> texts{};

  // Offsets in the source: <tag a="1"^ >^ ... ^</tag>^. In <tag/>, the last three are equal.
  std::size_t attributes_end = 0;
  std::size_t content_start = 0;
  std::size_t content_end = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t start() const { return tag.place.offset - 1; }
  [[nodiscard]] bool self_closing() const { return content_end == end; }
  /// Null if it is absent.
  [[nodiscard]] const XmlAttribute* attribute(std::string_view wanted) const;
  /// Empty if it is absent.
  [[nodiscard]] Value value(std::string_view wanted) const;
};

/// The root element. Beyond strict XML, it reads a bare `<` or `&` in a value, and an end tag in
/// another letter case. Throws `Error` for any other malformed text, and past a limit.
[[nodiscard]] XmlElement parse_xml(const std::shared_ptr<const Source>& source);

/// What goes between the quotes. Throws `Error` for a character that XML cannot hold.
[[nodiscard]] std::string escaped(std::string_view text, char quote = '"');

/// The element on one line, as `to_xml` names its attributes.
[[nodiscard]] std::string element_xml(const Obstacle& obstacle);
[[nodiscard]] std::string element_xml(const Path& path);

// Each returns the whole text of the element's source with one change, in that text's own style.

[[nodiscard]] std::string with_value(const XmlAttribute& attribute, std::string_view value);

/// Adds `markup`, such as `name="value"`, after the last attribute.
[[nodiscard]] std::string with_attribute(const XmlElement& element, std::string_view markup);

/// Adds `markup` as the last child, or after `sibling` if that is not null.
[[nodiscard]] std::string with_child(const XmlElement& parent, std::string_view markup,
                                     const XmlElement* sibling = nullptr);

/// `name="value"`, with the quotes and spacing of `model`.
[[nodiscard]] std::string attribute_like(const XmlAttribute& model, std::string_view name,
                                         std::string_view value);

/// Where a file of either dialect writes that species. Null if it does not.
[[nodiscard]] const XmlElement* species_element(const XmlElement& root, std::string_view name);

/// The file's whole text, with a param changed or added. Throws `Error` if the species is not in
/// this very file, or the name is a typo for another param's.
[[nodiscard]] std::string with_param(const XmlElement& root, const Scene& scene,
                                     std::string_view species, std::string_view name,
                                     std::string_view value);

}  // namespace veld
