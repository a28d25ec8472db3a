#pragma once

#include "brain/graph.hpp"

namespace veld::cli {

std::string machines_as_svg(const std::vector<StateMachine>& machines);

}  // namespace veld::cli
