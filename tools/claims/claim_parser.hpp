// Reads claims, as docs/claims.md describes them.
#pragma once

#include "solver/notation/position_line.hpp"
#include "tools/claims/claim.hpp"

namespace twixt::claims {

// The claims of one line: none for a comment, and three if it ends in "under every rule set".
// Throws InputError.
std::vector<Claim> parse_claims(std::string_view line, const PositionDefaults& defaults = {});

}  // namespace twixt::claims
