#include "standalone.hpp"

#include <algorithm>

#include "service.hpp"

namespace veld::studio {

Standalone::Standalone(const std::filesystem::path& scene, int port) {
  const Folder folder = Folder::holding(scene);
  Drafts drafts(folder, std::filesystem::absolute(scene));
  std::vector<Diagnostic> warnings;
  Scene rules = drafts.load(&warnings);
  auto world = std::make_unique<World>(rules);
  std::string title = drafts.name();
  service_ = std::make_unique<Service>(port, false, std::move(drafts), std::move(rules),
                                       std::move(warnings));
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
