#pragma once

#include "io/grammar/grammar.hpp"
#include "io/grammar/reader_errors.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// Reports all that the grammar does not allow in the tree, and leaves a tree that it does allow.
/// A typo is taken for the word it stands for, and anything else is removed.
void conform(XmlElement& root, const Grammar& grammar, ReaderErrors& reader_errors);

}  // namespace veld
