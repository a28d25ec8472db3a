#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace veld::studio {

struct Service;

/// A studio with a world of its own.
class Standalone {
 public:
  /// It listens at once. The scene may be broken, empty or yet to be made, and a folder stands for
  /// its scene.xml. Throws `Error` for a file that cannot be read, and a port that it cannot have.
  Standalone(const std::filesystem::path& scene, int port);
  Standalone(const Standalone&) = delete;
  Standalone& operator=(const Standalone&) = delete;
  ~Standalone();

  [[nodiscard]] std::string address() const;
  /// Makes this thread the world's, until `done`, which it asks at least 20 times a second.
  void run(const std::function<bool()>& done);

 private:
  std::unique_ptr<Service> service_;
};

}  // namespace veld::studio
