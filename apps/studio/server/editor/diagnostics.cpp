#include "editor/diagnostics.hpp"

#include <algorithm>

#include "files/page_text.hpp"
#include "veld/tools/files.hpp"

namespace veld::studio {

Json diagnostics_json(std::span<const Diagnostic> diagnostics,
                      const std::filesystem::path& folder) {
  constexpr std::size_t most_shown = 200;
  Json all = Json::array();
  for (const auto& [severity, place, message] :
       diagnostics.first(std::min(diagnostics.size(), most_shown))) {
    Json file;
    std::string_view text;
    if (place.source) {
      const std::u8string name = path_from(place.source->name)
                                     .lexically_normal()
                                     .lexically_proximate(folder)
                                     .generic_u8string();
      file = std::string(name.begin(), name.end());
      text = place.source->text;
    }
    all.push_back({{"severity", severity == Severity::error ? "error" : "warning"},
                   {"message", message},
                   {"file", std::move(file)},
                   {"line", place.line()},
                   {"from", page_offset(text, place.offset)},
                   {"to", page_offset(text, place.offset + place.length)}});
  }
  return all;
}

}  // namespace veld::studio
