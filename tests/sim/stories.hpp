// One creature with a brain, at ten steps a second.
#pragma once

#include <string>

#include "worlds.hpp"

namespace veld::worlds {

inline World creature(const std::string& parts, const std::string& others = "", int count = 1) {
  return world_of("<world rate='10'/><species name='it' roles='it'>" + parts +
                  "</species><spawn species='it' at='50 50' count='" + std::to_string(count) +
                  "'/>" + others);
}

/// A species that stands where the game puts it.
inline std::string dummy(const std::string& name, const std::string& parts = "",
                         const std::string& attributes = "") {
  return "<species name='" + name + "' roles='" + name + "' " + attributes +
         "><body kind='host'/>" + parts + "</species>";
}

/// The states entered and the signals sent in some steps, as in "1:run !help 4:hide".
inline std::string story(World& world, int steps) {
  std::string told;
  for (int i = 0; i < steps; ++i) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind != EventKind::entered && event.kind != EventKind::signal) continue;
      told += told.empty() ? "" : " ";
      told += event.kind == EventKind::signal ? "!" : std::to_string(event.step) + ":";
      told += event.name;
    }
  }
  return told;
}

inline float value_of(const World& world, const std::string& formula) {
  return world.evaluate("it", formula).at(0);
}

inline std::string complaints(const std::string& content) {
  std::string all;
  try {
    std::vector<Diagnostic> warnings;
    static_cast<void>(parse_scene("<scene version='1'>" + content + "</scene>", "s", &warnings));
    for (const Diagnostic& warning : warnings) all += "warning: " + warning.message + "\n";
  } catch (const Error& error) {
    all = error.what();
  }
  return all;
}

}  // namespace veld::worlds
