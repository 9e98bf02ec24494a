// Claims files that are part of the program. They hold only claims: every answer is worked out afresh.
#pragma once

#include <string_view>

namespace twixt::claims {

// What `twixt verify` checks when it is given no file.
std::string_view known_results();

// A true claim of each form, with comments.
std::string_view example_claims();

}  // namespace twixt::claims
