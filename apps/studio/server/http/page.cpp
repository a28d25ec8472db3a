#include "http/page.hpp"

#include "replay/page_files.hpp"

namespace veld::studio {

namespace {

std::string studio_file(std::string_view name) { return page_file(name, bundled_studio_file); }

}  // namespace

Reply page_reply(std::string_view name, std::string_view nonce) {
  if (name == "studio.js")
    return {.type = "text/javascript; charset=utf-8", .body = studio_file(name)};
  if (name == "studio.css") return {.type = "text/css; charset=utf-8", .body = studio_file(name)};
  if (!name.empty()) return refusal(404, "no such file");
  constexpr std::string_view mark = "{{nonce}}";
  std::string html = studio_file("index.html");
  for (std::size_t at = html.find(mark); at != std::string::npos; at = html.find(mark, at)) {
    html.replace(at, mark.size(), nonce);
  }
  return {.type = "text/html; charset=utf-8", .body = std::move(html)};
}

}  // namespace veld::studio
