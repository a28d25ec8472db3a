// A studio on a game's world.
#include <utility>

#include "service.hpp"
#include "veld/studio.hpp"

namespace veld {
namespace studio {
namespace {

class Attached : public Overseer {
 public:
  Attached(World& world, int port, std::optional<Drafts> drafts)
      : title_(drafts ? drafts->name() : "game"),
        service_(port, true, std::move(drafts), {.rules = world.scene()}) {}

  [[nodiscard]] std::string address() const { return service_.server.address(); }

  double before(World& world, double seconds) override {
    constexpr double longest_alone = 10;  // seconds; a tab that is closed must not hold the game
    Session& session = service_.session;
    session.borrow(world, title_);
    service_.calls.serve(session);
    if (service_.api.seconds_alone() > longest_alone) session.let_go();
    session.before_steps();
    if (session.take_owed_step()) return 1.0 / world.rate();
    return session.playing() ? seconds * session.speed() : 0;
  }

  void after(World& /*world*/) override { service_.session.after_steps(); }

 private:
  std::string title_;
  Service service_;
};

}  // namespace
}  // namespace studio

std::string attach_studio(World& world, const StudioOptions& options) {
  std::optional<studio::Drafts> drafts;
  if (!options.scene.empty()) {
    drafts.emplace(studio::Folder::holding(options.scene), std::filesystem::absolute(options.scene),
                   world.scene().custom_behaviours);
    static_cast<void>(drafts->load());
  }
  const auto attached = std::make_shared<studio::Attached>(world, options.port, std::move(drafts));
  world.set_overseer(attached);
  return attached->address();
}

}  // namespace veld
