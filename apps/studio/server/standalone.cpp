#include "standalone.hpp"

#include <algorithm>

#include "service.hpp"

namespace veld::studio {

namespace {

Drafts drafts_of(const std::filesystem::path& scene) {
  std::error_code ignored;
  const std::filesystem::path file = std::filesystem::absolute(
      std::filesystem::is_directory(scene, ignored) ? scene / "scene.xml" : scene, ignored);
  Drafts drafts(Folder::for_new_or_old(file), file);
  drafts.open_or_create(drafts.name());
  return drafts;
}

}  // namespace

Standalone::Standalone(const std::filesystem::path& scene, int port) {
  Drafts drafts = drafts_of(scene);
  auto [loaded, world] = load_or_stand_in(drafts);
  std::string title = drafts.name();
  service_ = std::make_unique<Service>(port, false, std::move(drafts), std::move(loaded));
  service_->session.start(std::move(world), std::move(title), false);
}

Standalone::~Standalone() = default;

std::string Standalone::address() const { return service_->server.address(); }

void Standalone::run(const std::function<bool()>& done) {
  const Clock::duration longest_wait = as_duration(0.05);
  const Clock::duration most_lag = as_duration(0.1);  // a world that is too slow owes no more
  Session& session = service_->session;
  Clock::time_point stepped = Clock::now();  // when the last step was due
  const auto due = [&] {
    return stepped + as_duration(1 / (session.world().rate() * session.speed()));
  };
  while (!done()) {
    Clock::time_point until = Clock::now() + longest_wait;
    if (session.playing()) until = std::min(until, due());
    service_->calls.serve(session, session.owes_steps() ? Clock::time_point{} : until);
    const Clock::time_point now = Clock::now();
    if (!session.playing()) {
      stepped = now;
      if (session.take_owed_step()) session.step();
    } else if (now >= due()) {
      stepped = std::max(due(), now - most_lag);
      session.step();
    }
  }
}

}  // namespace veld::studio
