#include "io/text/encoding.hpp"

#include <algorithm>

#include "expr/spelling.hpp"

namespace veld {
namespace {

/// A value may hold a bare `>`, or what looks like a comment.
std::size_t end_of_tag(std::string_view bytes, std::size_t at) {
  at = bytes.find_first_of("\"'>", at);
  while (at != std::string_view::npos && bytes[at] != '>') {
    at = bytes.find_first_of("\"'>", offset_after(bytes, bytes.substr(at, 1), at + 1));
  }
  return at;
}

CommentSpan next_xml_comment(std::string_view bytes, std::size_t at) {
  for (at = bytes.find('<', at); at != std::string_view::npos; at = bytes.find('<', at)) {
    const std::string_view rest = bytes.substr(at);
    if (rest.starts_with("<!--")) return {at, offset_after(bytes, "-->", at + 4)};
    at = rest.starts_with("<![")  ? offset_after(bytes, "]]>", at)
         : rest.starts_with("<?") ? offset_after(bytes, "?>", at)
                                  : end_of_tag(bytes, at);
  }
  return {bytes.size(), bytes.size()};
}

/// It starts with a word's first "#", but a name may hold one, as in "usemtl Material #25".
CommentSpan next_obj_comment(std::string_view bytes, std::size_t at) {
  for (at = bytes.find('#', at); at != std::string_view::npos; at = bytes.find('#', at)) {
    const std::size_t start = bytes.find_last_of("\r\n", at) + 1;
    const std::size_t end = std::min(bytes.find_first_of("\r\n", at), bytes.size());
    const std::string_view line = trimmed(bytes.substr(start, end - start));
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
    for (; at < end && keyword != "usemtl" && keyword != "o"; ++at) {
      const bool starts_word = at == start || bytes[at - 1] == ' ' || bytes[at - 1] == '\t';
      if (starts_word && bytes[at] == '#') return {at, end};
    }
    at = end;
  }
  return {bytes.size(), bytes.size()};
}

}  // namespace

std::size_t offset_after(std::string_view bytes, std::string_view mark, std::size_t from) {
  const std::size_t found = bytes.find(mark, from);
  return found == std::string_view::npos ? bytes.size() : found + mark.size();
}

CommentSpan next_comment(std::string_view bytes, std::size_t from, Comments comments) {
  if (comments == Comments::xml) return next_xml_comment(bytes, from);
  if (comments == Comments::obj) return next_obj_comment(bytes, from);
  return {bytes.size(), bytes.size()};
}

}  // namespace veld
