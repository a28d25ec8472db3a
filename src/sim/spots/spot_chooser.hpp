#pragma once

#include <string_view>

#include "sim/spots/spot_requests.hpp"
#include "sim/spots/spot_search.hpp"

namespace veld {

/// What the phase that chooses spots works in. None of it lasts from one step to the next.
struct SpotChooser {
  struct Queued {
    const SpotRequest* request = nullptr;
    const SpotRequests* of_thread = nullptr;
  };

  /// For the spots of one name, in whichever species.
  struct Places {
    std::string_view name{};
    bool is_kept_apart = false;
    Reservations reservations{};
  };

  Array<Queued> queue;
  Array<Places> places;
  std::size_t places_in_use = 0;
  Array<std::size_t> renewals;  // in this step, for each spot of each herd
  SharedTests shared;
  SpotSearch search;
};

}  // namespace veld
