// What the tests of snapshots, recordings and reloading share.
#pragma once

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "base/binary_file.hpp"
#include "worlds.hpp"

namespace veld::worlds {

inline Scene scene_of(const std::string& content) {
  return parse_scene("<scene version='1'>" + content + "</scene>");
}

inline Scene shipped(const std::string& name) {
  return load_scene(VELD_SOURCE_DIR "/scenes/" + name + ".xml");
}

inline std::vector<std::string> shipped_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(VELD_SOURCE_DIR "/scenes")) {
    if (entry.path().extension() == ".xml") names.push_back(entry.path().stem().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// At most so many of each species, as unoptimised builds run these tests too.
inline Scene thinned(Scene scene, std::size_t most) {
  const World world(scene, {.threads = 1});
  for (const SpeciesInfo& info : world.species()) {
    if (world.agents(info.name).size() > most) set_population(scene, info.name, most);
  }
  return scene;
}

/// Runs some steps, and tells the hash and the events of each.
inline std::string history(World& world, int steps) {
  std::ostringstream text;
  for (int step = 0; step < steps; ++step) {
    world.step();
    text << world.hash() << '\n';
    for (const Event& event : world.events()) {
      text << static_cast<int>(event.kind) << ' ' << event.step << ' ' << event.agent.number()
           << ' ' << event.other.number() << ' ' << event.species << ' ' << event.name << ' '
           << event.value << ' ' << event.user_data << '\n';
    }
  }
  return text.str();
}

inline World through_bytes(const World& world, const WorldOptions& options = {}) {
  return World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()), options);
}

/// Changes a byte of what a file holds, and gives it the checksum that then fits.
inline Bytes forged(const Bytes& file, const FileFormat& kind, Random& random,
                    std::size_t from = 0) {
  const std::span<const std::byte> content = unwrap_file(kind, file).content;
  Bytes changed(content.begin(), content.end());
  changed[from + random.below(changed.size() - from)] ^=
      static_cast<std::byte>(random.one_of<std::size_t>({1, 0x40, 0x80, 1 + random.below(255)}));
  return wrap_file(kind, changed);
}

inline auto is_refused_as(ErrorKind kind) {
  return testing::Throws<Error>(testing::Property(&Error::kind, kind));
}

/// Something of everything that a world keeps from step to step.
inline const std::string menagerie = R"(
  <world size='40 40' edges='wall' rate='20' seed='3'/>
  <grid name='scent' cell='8' spread='2' fade='3'/>
  <path name='round' points='5 5; 35 5; 35 35' loop='true'/>
  <obstacle name='gate' at='20 20' size='4 1'/><obstacle at='5 30' radius='1' velocity='0.3 0'/>
  <species name='wolf' roles='hunter'>
    <params reach='3'/><vars meals='0'/><body speed='6' force='20' smoothing='0.2'/>
    <sense name='prey' role='prey' range='25' every='0.2' stick='1' memory='1' reaction='0.1'/>
    <brain>
      <state name='patrol' duration='random(0.2, 0.6)' next='hunt'><follow path='round'/></state>
      <state name='hunt' cooldown='0.2'><pursue target='prey'/><avoid-obstacles/>
        <signal name='howl' range='30' cooldown='0.1'/>
        <go to='previous' when='prey.distance below reach'>
          <signal name='bite' target='prey'/><change var='meals' by='1'/></go>
      </state>
    </brain>
  </species>
  <species name='sheep' roles='prey' limit='12' at-limit='skip'>
    <vars fear='0'/><sense name='boss' role='hunter' range='99'/>
    <sense name='mates' role='prey' range='4'/>
    <brain><on signal='bite'><die/></on><on signal='howl'><change var='fear' by='1'/></on>
      <state name='graze'><formation target='boss'/><avoid-agents target='mates'/>
        <deposit grid='scent' rate='1'/><breed when='chance(0.5)'/></state>
    </brain>
  </species>
  <species name='knight' roles='prey'><body kind='tile' solid='true'/>
    <sense name='foe' role='hunter' range='99'/>
    <brain><state name='go'><chase target='foe'/></state></brain></species>
  <species name='player' roles='hunter'><body kind='host'/></species>
  <spawn species='wolf' count='2'/><spawn species='sheep' count='8'/>
  <spawn species='knight' count='2'/><spawn species='player' at='3 3'/>)";

}  // namespace veld::worlds
