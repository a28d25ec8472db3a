#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <memory>

#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "veld/tools/files.hpp"

#ifdef VELD_STUDIO
#include "clock.hpp"
#include "redirect_file.hpp"
#include "standalone.hpp"
#endif

namespace veld::cli {
namespace {

struct StudioCommandOptions {
  std::optional<std::string> scene;
  int port = 0;
  bool no_browser = false;
};

#ifdef VELD_STUDIO

/// In the checkout that one stands in, or that the program was built in, or where it is installed.
std::filesystem::path sample_scene() {
  std::error_code ignored;
  const std::filesystem::path bin =
      std::filesystem::canonical("/proc/self/exe", ignored).parent_path();
  for (const std::filesystem::path& folder : {{}, bin / "../share/veld", bin / "../../.."}) {
    std::filesystem::path file = folder / "scenes/savanna.xml";
    if (std::filesystem::exists(file, ignored)) return file;
  }
  throw UsageError("name a scene, as Veld's own are not to be found from here");
}

std::string command_to_open(const std::filesystem::path& page) {
#ifdef _WIN32
  return fmt::format(R"(start "" "{}")", page.string());
#else
  std::string quoted;
  for (const char letter : page.native())
    quoted += letter == '\'' ? R"('\'')" : std::string{letter};
#ifdef __APPLE__
  return fmt::format("open '{}'", quoted);
#else
  return fmt::format("xdg-open '{}' </dev/null >/dev/null 2>&1 &", quoted);
#endif
#endif
}

/// The file has to last until the browser has read it.
std::unique_ptr<studio::RedirectFile> open_browser(const std::string& address) try {
  auto page = std::make_unique<studio::RedirectFile>(address);
  if (std::system(command_to_open(page->path()).c_str()) != 0) say("No browser could be started\n");
  return page;
} catch (const Error& error) {
  say(fmt::format("No browser could be started: {}\n", error.diagnostics().front().message));
  return nullptr;
}

/// The name may be a typo, and the error tells what it is near to.
void tell_if_new(const std::filesystem::path& scene) try {
  std::error_code ignored;
  if (!std::filesystem::exists(scene, ignored)) static_cast<void>(read_file(scene));
} catch (const Error& error) {
  say(fmt::format("{}\nThe studio starts a new scene of that name.\n",
                  error.diagnostics().front().message));
}

void open_studio(const StudioCommandOptions& options) {
  const std::filesystem::path scene = options.scene ? path_from(*options.scene) : sample_scene();
  studio::Standalone studio(scene, options.port);
  tell_if_new(scene);
  catch_interrupts();
  print(studio.address() + "\n");
  say("The studio is at that address. Ctrl-C ends it.\n");
  auto redirect = options.no_browser ? nullptr : open_browser(studio.address());
  const studio::Clock::time_point start = studio::Clock::now();
  studio.run([&] {
    constexpr double slowest_browser = 120;  // seconds
    if (studio::seconds_since(start) > slowest_browser) redirect.reset();
    return interrupted();
  });
}

#else

void open_studio(const StudioCommandOptions& /*options*/) { refuse_without_studio(); }

#endif

}  // namespace

void add_studio(CommandLine& line) {
  Command command = line.add("studio", "See, tune and debug a scene in a browser");
  auto& options = command.runs(open_studio, Inputs::edited);
  command
      .add_option("scene", options.scene,
                  "A scene file, which may be new, or a folder (default: the savanna)")
      .type_name("FILE");
  command.add_whole<int>("--port", options.port, 0, 65535, "To listen on (default 0: a free one)");
  command.add_flag("--no-browser", options.no_browser, "Only print the address");
}

}  // namespace veld::cli
