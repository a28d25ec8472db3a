#pragma once

#include <string>

#include "files/drafts.hpp"
#include "json.hpp"

namespace veld::studio {

/// It changes with the text of any file of the scene.
[[nodiscard]] std::string texts_digest(const Drafts& drafts);

/// The texts that the brain editor's `edits` change, once each is made in its turn. PROTOCOL.md has
/// their form. Throws `Error` for one that cannot be made.
[[nodiscard]] Texts edited_texts(const Drafts& drafts, const Json& edits);

}  // namespace veld::studio
