// How a command declares its options. CLI11 is slow to compile, so only command_line.cpp sees it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "veld/tools/text.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace veld::cli {

inline constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

/// What a command may do to the files that it reads.
enum class Inputs { kept, edited };

/// Names an option, or a positional argument, of a command.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  /// What stands for its value in the help.
  Option type_name(const std::string& name);
  /// The heading that the help lists it under.
  Option group(const std::string& heading);
  Option required();
  Option needs(Option other);
  Option excludes(Option other);

 private:
  CLI::Option* option_;
};

/// Names a subcommand. Each `add_` binds an option to a variable, which has to last.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  /// Returns the options that the arguments are to fill in, and that `function` then gets. It
  /// throws `Error` for bad input, and `UsageError` for arguments that make no sense.
  template <class Options>
  Options& runs(void (*function)(const Options&), Inputs inputs = Inputs::kept) {
    const auto options = std::make_shared<Options>();
    set_action([function, options] { function(*options); }, inputs);
    return *options;
  }

  /// One that was added before.
  [[nodiscard]] Option option(const char* name) const;

  Option add_flag(const char* name, bool& target, const char* help);
  Option add_option(const char* name, std::string& target, const char* help);
  Option add_option(const char* name, std::optional<std::string>& target, const char* help);
  Option add_option(const char* name, std::vector<std::string>& target, const char* help);
  /// It takes one value, and may be given many times.
  Option add_repeated(const char* name, std::vector<std::string>& values, const char* shape,
                      const char* help);
  Option add_tile(const char* name, Tile& target, int most, const char* help);
  Option add_simd(std::string& target);

  /// `read` turns the option's name and text into its value.
  template <class Target, class Read>
  Option add_read(const char* name, Target& target, const char* help, const Read& read) {
    return add_handler(
        name, [=, &target](const std::string& text) { target = read(name, text); }, help);
  }

  /// CLI11's own numbers would read 010 as eight, and -1 as a huge number.
  template <class Number = std::uint64_t, class Target>
  Option add_whole(const char* name, Target& target, std::uint64_t least, std::uint64_t most,
                   const char* help) {
    const auto read = [=](const char* option, const std::string& text) {
      return static_cast<Number>(read_whole(option, text, least, most));
    };
    return add_read(name, target, help, read).type_name("N");
  }

  template <class Target>
  Option add_number(const char* name, Target& target, double least, double most, const char* help) {
    const auto read = [=](const char* option, const std::string& text) {
      return read_number(option, text, least, most);
    };
    return add_read(name, target, help, read).type_name("X");
  }

  /// It takes one of some words. `meaning` turns that word's number into its value.
  template <class Target, class Meaning>
  Option add_choice(const char* name, Target& target, const Words& choices, const char* help,
                    Meaning meaning) {
    const auto read = [=](const char* option, const std::string& text) {
      return meaning(read_choice(option, text, choices));
    };
    return add_read(name, target, help, read).type_name(alternatives(choices));
  }

 private:
  static std::string alternatives(const Words& choices);
  void set_action(std::function<void()> action, Inputs inputs);
  Option add_handler(const char* name, const std::function<void(const std::string&)>& handler,
                     const char* help);

  CLI::App* app_;
};

class CommandLine {
 public:
  CommandLine();
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  Command add(const char* name, const char* help);
  /// Runs the command that the arguments name, or prints the help or the version.
  void run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace veld::cli
