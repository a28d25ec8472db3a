#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "io/files.hpp"
#include "reencode.hpp"
#include "veld/io.hpp"

namespace veld::cli {

void convert(const ConvertOptions& options) {
  if (options.encoding) {
    return reencode(options.from, options.to.value_or(options.from), *options.encoding);
  }
  if (!options.to) throw WrongCall("out is required, unless --encoding is given");
  const Scene scene = load_and_warn(options.from);
  save_scene(scene, path_from(*options.to));
  say(fmt::format("Wrote {} species to {}\n", scene.species.size(), *options.to));
}

}  // namespace veld::cli
