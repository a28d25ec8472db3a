// The goal of an agent that navigates, and what it is told about that.
#pragma once

#include "sim/navigation/legs.hpp"

namespace veld {

struct Errand {
  Point goal{};       // across a wrapped edge if it is nearer so
  float target = -1;  // the index of the agent that is there; below 0 for none
};

/// A goal that has changed is a new errand, of which the agent has been told nothing yet.
[[nodiscard]] Errand renew_errand(const LegsJob& job, Traveller& traveller);

/// Tells it once that it has arrived, or has no way. Returns whether it need get no farther.
bool check_arrival(const LegsJob& job, Traveller& traveller, const nav::Follower& self,
                   const nav::WayLeg& leg);

/// Until the step is committed, it records the event in every step, so an abandoned step loses
/// none.
void tell(const LegsJob& job, Traveller& traveller, WayFlag flag, EventKind kind);
/// The record's value is a `WayFlag`, or 0 if it is not of `navigate`.
void mark_as_told(const ActionRecord& record, const CompiledSpecies& species, Herd& herd);

}  // namespace veld
