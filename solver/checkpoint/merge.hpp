// Brings the work of separate runs together.
#pragma once

#include "solver/checkpoint/folder.hpp"

namespace twixt {

// Adds to `target` the lemmas of `source` that it lacks, so that merging twice changes nothing and an
// interrupted merge can be repeated. Both are of one kind. Throws FileError.
void merge_journal(Journal& target, const Journal& source);

}  // namespace twixt
