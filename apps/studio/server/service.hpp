#pragma once

#include <optional>
#include <utility>

#include "api.hpp"
#include "http/server.hpp"
#include "world/session.hpp"

namespace veld::studio {

/// All of a studio but the loop that steps its world.
struct Service {
  /// The rest are as a `SceneEditor`'s.
  Service(int port, bool attached, std::optional<Drafts> drafts, LoadedScene loaded)
      : calls(attached ? 5 : 600),
        api(calls, attached, std::move(drafts), std::move(loaded)),
        server(port, [this](const Request& request) { return api.answer(request); }) {}
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service() { calls.close(); }  // or the server would wait for those who wait for the world

  Session session;
  CallQueue calls;
  Api api;
  HttpServer server;
};

}  // namespace veld::studio
