#pragma once

#include <string>

#include "veld/navmesh_review.hpp"

namespace veld::cli {

/// Throws `UsageError` for any other name, so that a picture replaces no scene, level or mesh.
void require_svg_name(const std::string& file);

/// The mesh, with what it cuts off and leaves out in colours, and the main findings by number.
void write_review_picture(const std::string& file, const MeshData& mesh, const MeshReview& review);

}  // namespace veld::cli
