#include "brain_outline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "brain_edits.hpp"
#include "brain_text.hpp"
#include "files/page_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

using ProblemsByElement = std::map<const XmlElement*, Json>;

void place_problem(const XmlElement& element, std::size_t offset, const Json& diagnostic,
                   ProblemsByElement& problems) {
  for (const XmlElement& child : element.children) {
    if (child.start() <= offset && offset < child.end) {
      return place_problem(child, offset, diagnostic, problems);
    }
  }
  Json attribute;
  for (const XmlAttribute& one : element.attributes) {
    if (one.name.place.offset <= offset && offset < element.attributes_end) {
      attribute = one.name.text;
    }
  }
  problems[&element].push_back({{"severity", diagnostic["severity"]},
                                {"message", diagnostic["message"]},
                                {"attribute", std::move(attribute)}});
}

/// The words of an element's comments, on one line.
std::string comment_on(const XmlElement& element, std::size_t earliest) {
  const std::string_view text = element.tag.place.source->text;
  const Passage passage = passage_of(element, earliest);
  std::string comments(text.substr(passage.from, element.start() - passage.from));
  comments += text.substr(element.end, passage.to - element.end);
  for (const std::string_view mark : {"<!--", "-->"}) {
    for (std::size_t at = 0; (at = comments.find(mark, at)) != std::string::npos;) {
      comments.replace(at, mark.size(), " ");
    }
  }
  return fmt::to_string(fmt::join(split_words(comments), " "));
}

Json element_json(const XmlElement& element, std::size_t earliest, ProblemsByElement& problems) {
  Json attributes = Json::array();
  for (const XmlAttribute& one : element.attributes) {
    attributes.push_back(Json::array({one.name.text, one.value.text}));
  }
  Json children = Json::array();
  for (std::size_t i = 0; i < element.children.size(); ++i) {
    children.push_back(element_json(element.children[i], end_before(element, i), problems));
  }
  return {{"tag", element.key},
          {"attributes", std::move(attributes)},
          {"comment", comment_on(element, earliest)},
          {"problems", problems.contains(&element) ? problems[&element] : Json::array()},
          {"children", std::move(children)}};
}

/// Null if the file is not well formed.
Json tree_json(const std::string& file, const std::string& text, const Json& diagnostics) try {
  const XmlElement root = root_of(file, text);
  ProblemsByElement problems;
  for (const Json& diagnostic : diagnostics) {
    if (diagnostic["file"] != file) continue;
    place_problem(root, byte_offset(text, diagnostic["from"]), diagnostic, problems);
  }
  return element_json(root, 0, problems);
} catch (const Error&) {
  return {};
}

}  // namespace

Json outline_json(const Drafts& drafts, const Json& diagnostics) {
  Json files = Json::array();
  for (const std::string& file : drafts.names()) {
    files.push_back(
        {{"file", file}, {"root", tree_json(file, for_page(drafts.text(file)), diagnostics)}});
  }
  return {{"digest", texts_digest(drafts)}, {"files", std::move(files)}};
}

}  // namespace veld::studio
