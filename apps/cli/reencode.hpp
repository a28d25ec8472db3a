#pragma once

#include <string>

namespace veld::cli {

/// `convert --encoding`: writes any text file as UTF-8, and changes nothing else in it. If `to` is
/// `from`, the old bytes are kept beside it, in case the encoding was the wrong one.
void reencode(const std::string& from, const std::string& to, const std::string& encoding);

}  // namespace veld::cli
