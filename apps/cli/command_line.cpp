#include "command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <sstream>
#include <utility>

#include "console.hpp"
#include "veld/simd.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

/// What to tell someone whose arguments did not parse. A typo comes first.
std::string parse_error_text(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> extras = app.remaining(true);
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (extras.empty()) return error.what();
  std::vector<std::string> known;
  if (chosen.empty()) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  } else if (extras.front().starts_with("-")) {
    for (const CLI::Option* option : chosen.front()->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  } else {
    return "one argument too many: " + in_quotes(extras.front());
  }
  return fmt::format("no {} {}{}", chosen.empty() ? "command" : "option", in_quotes(extras.front()),
                     did_you_mean(extras.front(), {known.begin(), known.end()}));
}

}  // namespace

Option Option::type_name(const std::string& name) { return Option(option_->type_name(name)); }
Option Option::group(const std::string& heading) { return Option(option_->group(heading)); }
Option Option::required() { return Option(option_->required()); }
Option Option::needs(Option other) { return Option(option_->needs(other.option_)); }
Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }

Option Command::option(const char* name) const { return Option(app_->get_option(name)); }

Option Command::add_flag(const char* name, bool& target, const char* help) {
  return Option(app_->add_flag(name, target, help));
}

Option Command::add_option(const char* name, std::string& target, const char* help) {
  return Option(app_->add_option(name, target, help));
}

Option Command::add_option(const char* name, std::optional<std::string>& target, const char* help) {
  return Option(app_->add_option(name, target, help));
}

Option Command::add_option(const char* name, std::vector<std::string>& target, const char* help) {
  return Option(app_->add_option(name, target, help));
}

Option Command::add_repeated(const char* name, std::vector<std::string>& values, const char* shape,
                             const char* help) {
  return Option(app_->add_option(name, values, help)->type_name(shape)->allow_extra_args(false));
}

Option Command::add_tile(const char* name, Tile& target, int most, const char* help) {
  const auto read = [=](const char* option, const std::string& text) {
    return read_tile(option, text, most);
  };
  return add_read(name, target, help, read).type_name("X,Y");
}

Option Command::add_simd(std::string& target) {
  return add_read("--simd", target, "One that --version lists (default: the fastest)", read_simd)
      .type_name("NAME");
}

std::string Command::alternatives(const Words& choices) {
  return fmt::format("{}", fmt::join(choices, "|"));
}

void Command::set_action(std::function<void()> action, Inputs inputs) {
  app_->callback([action = std::move(action), inputs] {
    std::optional<OverwriteGuard> guard;
    if (inputs == Inputs::kept) guard.emplace();
    action();
  });
}

Option Command::add_handler(const char* name,
                            const std::function<void(const std::string&)>& handler,
                            const char* help) {
  return Option(app_->add_option_function<std::string>(name, handler, help));
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>("Veld: creature AI for games.", "veld")) {
  app_->set_version_flag(
      "--version", fmt::format("veld {}\nSIMD: {}", VELD_VERSION, fmt::join(simd_targets(), " ")),
      "Print the version, and the instruction sets that run here");
  app_->require_subcommand(1);
  app_->allow_windows_style_options(false);  // or there, /levels/a.xml would be an option
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const char* name, const char* help) {
  return Command(app_->add_subcommand(name, help));
}

void CommandLine::run(int argc, char** argv) {
  CLI::App& app = *app_;
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    if (!app.remaining(true).empty()) throw UsageError(parse_error_text(app, request));
    std::ostringstream answer;
    app.exit(request, answer);
    print(answer.str());
  } catch (const CLI::ParseError& error) {
    if (argc <= 1) say(app.help());
    throw UsageError(parse_error_text(app, error));
  }
}

}  // namespace veld::cli
