// A studio in a folder of each test's own, and a client that uses it as the page does.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <httplib.h>

#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <thread>

#include "json.hpp"
#include "standalone.hpp"
#include "veld/io.hpp"
#include "veld/world.hpp"

namespace veld::studio {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// The wolf (0) hunts two sheep (1 and 2), which flee from within `alarm`. 10 steps a second.
extern const char* const meadow;

using Positions = std::map<std::uint64_t, std::array<float, 3>>;
Positions positions_in(const World& world);

/// `text` with its one `old` replaced.
std::string replaced(std::string text, const std::string& old, const std::string& with);
/// False if that has not come about in a minute.
bool eventually(const std::function<bool()>& condition);

class Tab {
 public:
  explicit Tab(const std::string& address);

  /// These two fail the test if the answer is an error.
  Json get(const std::string& route);
  Json post(const std::string& command, const Json& body = Json::object());
  /// The error that a command gets; empty if it gets none.
  std::string error_of(const std::string& command, const Json& body = Json::object());
  std::string bytes(const std::string& route);

  Json status();
  Positions positions();
  std::string text(std::size_t file = 0) { return get("files")["files"][file]["text"]; }

  std::string origin;
  std::string token;
  httplib::Client client;
};

/// A studio whose world has a thread of its own.
class RunningStudio {
 public:
  explicit RunningStudio(const std::filesystem::path& scene);
  ~RunningStudio();

  std::string address() const { return studio_.address(); }

 private:
  Standalone studio_;
  std::atomic<bool> done_ = false;
  std::thread world_;
};

class Studio : public testing::Test {
 protected:
  Studio();
  ~Studio() override;

  /// A name starts from the scene's folder, so "../x" is outside it.
  std::filesystem::path path(const std::string& name) const { return folder_ / "scenes" / name; }
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;

  /// Writes scene.xml, and opens it paused at step 0.
  Tab& open(const std::string& text = meadow);
  /// Ends the studio, and starts another on scene.xml as it is.
  Tab& start_again();

 private:
  std::filesystem::path folder_;
  std::optional<RunningStudio> studio_;
  std::optional<Tab> tab_;
};

}  // namespace veld::studio
