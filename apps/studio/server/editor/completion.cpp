#include "editor/completion.hpp"

#include <array>

#include "files/page_text.hpp"
#include "veld/tools/completion.hpp"

namespace veld::studio {

Json complete(std::string_view text, std::size_t at, const Scene& scene) {
  constexpr std::array kinds{"element", "attribute", "value"};
  const std::string_view before = text.substr(0, byte_offset(text, at));
  const Completions found = completions_after(before, scene);
  Json options = Json::array();
  for (const auto& [label, kind, help] : found.candidates) {
    options.push_back(
        {{"label", label}, {"kind", kinds.at(static_cast<std::size_t>(kind))}, {"help", help}});
  }
  return {{"from", page_offset(before, found.from)}, {"options", std::move(options)}};
}

}  // namespace veld::studio
