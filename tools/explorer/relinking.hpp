// Changing the links that were made with the last peg, one at a time.
#pragma once

#include "solver/notation/game.hpp"

namespace twixt::explorer {

// The links that the last mover has or could have had. There are none unless the rules are `standard`.
std::vector<Link> editable_links(const Game& game);

// The game in which the last mover did without `link` if they have it, and otherwise made it, removing
// their own links in its way. Throws RuleError if the link is not editable.
Game with_link_toggled(const Game& game, const Link& link);

}  // namespace twixt::explorer
