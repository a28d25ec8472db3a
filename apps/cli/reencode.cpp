#include "reencode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arguments.hpp"
#include "console.hpp"
#include "veld/map_file.hpp"
#include "veld/navmesh_build.hpp"
#include "veld/network_file.hpp"
#include "veld/tools/encoding.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

namespace fs = std::filesystem;

constexpr SizeLimit text_limit{std::max({max_level_bytes, max_map_bytes, max_examples_bytes}),
                               "a text file"};

/// Lets the `OverwriteGuard` see all that the file names, whichever kind of file it is.
void protect_files_named(const fs::path& file, const std::string& text) {
  const ReadGuard converted([&](const fs::path& asked, SizeLimit) {
    return asked == file ? std::optional(text) : std::nullopt;
  });
  const auto attempt = [](const auto& load) {
    try {
      static_cast<void>(load());
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  if (!attempt([&] { return load_scene(file); }) && !attempt([&] { return load_map(file); })) {
    attempt([&] { return load_level(file); });
  }
}

std::string keep_original(const std::string& file, const std::string& bytes) {
  std::string copy = file + ".orig";
  std::error_code ignored;
  for (int i = 2; fs::exists(fs::symlink_status(path_from(copy), ignored)); ++i) {
    copy = fmt::format("{}.orig{}", file, i);
  }
  write_file(path_from(copy), bytes);
  return copy;
}

/// The first letter past ASCII shows whether the encoding was the right one.
void show_first_letter(const std::string& file, const std::string& text) {
  const auto letter = std::ranges::find_if(text, [](char c) { return (c & 0x80) != 0; });
  if (letter == text.end()) return;
  const Place place{std::make_shared<const Source>(Source{file, text}),
                    static_cast<std::size_t>(letter - text.begin()), 1};
  say(to_string(Diagnostic{.place = place, .message = "see that this reads as it should"}) + "\n");
}

}  // namespace

void reencode(const std::string& from, const std::string& to, const std::string& encoding) {
  const CodePage* page = find_code_page(encoding);
  if (page == nullptr) {
    throw UsageError(fmt::format("--encoding takes one of {}, not {}",
                                 fmt::join(code_page_names(), ", "), in_quotes(encoding)));
  }
  const fs::path input = path_from(from);
  const fs::path output = path_from(to);
  const std::string bytes = read_file(input, {}, text_limit);
  const bool in_place = same_file(input, output);
  const std::string text = as_utf8(bytes, from, *page, !in_place);
  if (in_place) {
    if (text == bytes) {
      say(fmt::format("{} is UTF-8 already; if it is {} all the same, name a file to write\n", from,
                      encoding));
      return show_first_letter(from, text);
    }
    OverwriteGuard::release(input);
  } else if (std::error_code ignored; fs::is_regular_file(output, ignored)) {
    protect_files_named(input, text);
  }
  AtomicFile file(output);
  file.write(text);
  const std::string kept =
      in_place ? ", and kept the old file as " + keep_original(from, bytes) : "";
  file.commit();
  say(fmt::format("Wrote {} as UTF-8{}\n", to, kept));
  show_first_letter(to, text);
}

}  // namespace veld::cli
