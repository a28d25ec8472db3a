#include "studio/harness.hpp"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "clock.hpp"

namespace veld::studio {

namespace fs = std::filesystem;

const char* const meadow = R"(<!-- A wolf and
     two sheep. -->
<scene version="1">
  <world rate="10" size="200 200" edges="wall" seed="4"/>
  <species name="wolf" roles="hunter">
    <body speed="5"/>
    <sense name="food" role="food" range="300"/>
    <brain><state name="hunt"><seek target="food"/></state></brain>
  </species>
  <species name="sheep" roles="food">
    <body speed="3"/>
    <params alarm = '12' safe="alarm * 2"/> <!-- metres -->
    <sense name="danger" role="hunter" range="safe"/>
    <brain>
      <state name="graze" speed="1">
        <wander/>
        <go to="flee" when="danger.distance below alarm"/>
      </state>
      <state name="flee">
        <flee target="danger" weight="3"/>
        <wander weight="0.5"/>
        <wander weight="0.25"/>
      </state>
    </brain>
  </species>
  <spawn species="wolf" at="70 100"/>
  <spawn species="sheep" at="100 100"/>
  <spawn species="sheep" at="150 30"/>
</scene>
)";

namespace {

template <class Item>
Item item_in(const std::string& bytes, std::size_t offset) {
  Item item{};
  std::memcpy(&item, bytes.substr(offset, sizeof(Item)).data(), sizeof(Item));
  return item;
}

Json parsed(const httplib::Result& result) {
  if (!result) throw std::runtime_error("the studio did not answer");
  return Json::parse(result->body);
}

}  // namespace

Positions positions_in(const World& world) {
  Positions all;
  for (const SpeciesInfo& species : world.species()) {
    for (const Agent agent : world.agents(species.name)) {
      const auto [x, y, z] = agent.position();
      all[agent.id().number()] = {x, y, z};
    }
  }
  return all;
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  return text.replace(text.find(old), old.size(), with);
}

bool eventually(const std::function<bool()>& condition) {
  for (const Clock::time_point start = Clock::now(); seconds_since(start) < 60;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

Tab::Tab(const std::string& address)
    : origin(address.substr(0, address.find("/#"))),
      token(address.substr(address.find('=') + 1)),
      client(origin) {
  client.set_read_timeout(120);
  client.set_tcp_nodelay(true);
}

std::string Tab::bytes(const std::string& route) {
  const httplib::Result result = client.Get("/api/" + route, {{"X-Veld-Token", token}});
  if (!result) throw std::runtime_error("the studio did not answer");
  return result->body;
}

Json Tab::get(const std::string& route) {
  Json answer = Json::parse(bytes(route));
  EXPECT_FALSE(answer.contains("error")) << route << ": " << answer;
  return answer;
}

Json Tab::post(const std::string& command, const Json& body) {
  Json answer = parsed(
      client.Post("/api/" + command, {{"X-Veld-Token", token}}, body.dump(), "application/json"));
  EXPECT_FALSE(answer.contains("error")) << command << ": " << answer;
  return answer;
}

std::string Tab::error_of(const std::string& command, const Json& body) {
  return parsed(client.Post("/api/" + command, {{"X-Veld-Token", token}}, body.dump(),
                            "application/json"))
      .value("error", "");
}

Json Tab::status() {
  const std::string frame = bytes("frame");
  return Json::parse(frame.substr(4, item_in<std::uint32_t>(frame, 0)));
}

Positions Tab::positions() {
  const std::string frame = bytes("frame");
  const std::size_t start = 4 + item_in<std::uint32_t>(frame, 0);
  const std::size_t count = (frame.size() - start) / 40;
  Positions all;
  for (std::size_t i = 0; i < count; ++i) {
    all[item_in<std::uint64_t>(frame, start + 8 * i)] =
        item_in<std::array<float, 3>>(frame, start + 8 * count + 12 * i);
  }
  return all;
}

RunningStudio::RunningStudio(const fs::path& scene)
    : studio_(scene, 0), world_([this] { studio_.run([this] { return done_.load(); }); }) {}

RunningStudio::~RunningStudio() {
  done_ = true;
  world_.join();
}

Studio::Studio() {
  std::string name = (fs::temp_directory_path() / "veld-studio-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
  fs::create_directory(path(""));
  setenv("XDG_STATE_HOME", (folder_ / "state").c_str(), 1);
}

Studio::~Studio() {
  studio_.reset();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Studio::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
}

std::string Studio::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path(name), std::ios::binary).rdbuf();
  return text.str();
}

Tab& Studio::open(const std::string& text) {
  write("scene.xml", text);
  return start_again();
}

Tab& Studio::start_again() {
  studio_.emplace(path("scene.xml"));
  Tab& tab = tab_.emplace(studio_->address());
  tab.post("pause");
  tab.post("restart");
  return tab;
}

}  // namespace veld::studio
