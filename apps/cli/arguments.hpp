// Reads the values of arguments. Each function throws `UsageError` for one that makes no sense.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "veld/scene.hpp"

namespace veld::cli {

/// The program exits with 2 for it, and points to `--help`.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse_without_studio() {
  throw Error("this veld was built without the studio; build it with -DVELD_STUDIO=ON");
}

std::uint64_t read_whole(std::string_view option, std::string_view text, std::uint64_t least,
                         std::uint64_t most);
double read_number(std::string_view option, std::string_view text, double least, double most);
/// X,Y, each from `-most` to `most`.
Tile read_tile(std::string_view option, std::string_view text, int most);
/// Which of the choices it is.
std::size_t read_choice(std::string_view option, std::string_view text,
                        std::span<const std::string_view> choices);
std::string read_simd(std::string_view option, std::string_view text);
/// A small change of a network's weight.
float read_step(std::string_view option, std::string_view text);
/// The widths of a network's inner layers: "32,32", "32 32" or "none".
std::vector<std::uint32_t> read_widths(std::string_view option, std::string_view text);

/// SPECIES.PARAM=V
struct ParamArgument {
  std::string species;
  std::string param;
  Value value;
};
std::vector<ParamArgument> read_params(const std::vector<std::string>& texts);

/// SPECIES=COUNT
struct PopulationArgument {
  std::string species;
  std::size_t count = 0;
};
std::vector<PopulationArgument> read_populations(const std::vector<std::string>& texts);

/// Refuses outputs that would overwrite one another. An `OverwriteGuard` keeps the inputs.
void require_distinct(const std::vector<std::string>& outputs);

}  // namespace veld::cli
