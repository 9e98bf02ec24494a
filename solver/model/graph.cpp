#include "solver/model/graph.hpp"

#include <algorithm>
#include <bit>

namespace twixt::model {

void guess_by_flow(const Graph& graph, Guess& guess) {
  guess.logits.clear();
  for (const Cell& cell : graph.cells) {
    const Outlook& own = cell.outlook[kMover];
    const int others_flow = cell.outlook[kWaiter].flow;
    if (cell.content == Content::WaitersPeg) {
      guess.logits.push_back(static_cast<float>(others_flow - Outlook::kMostFlow + 1));
      continue;
    }
    const int block = std::max(others_flow, own.cut == 0 ? 0 : own.cut + 7);
    const int links = std::min(std::popcount(own.ready), 2);
    const int points = 2 * std::max<int>(own.flow, block) + std::min<int>(own.flow, block) + 2 * links;
    guess.logits.push_back(0.3F * static_cast<float>(points));
  }
  constexpr int kEvenLocalRace = 3;
  const int attackers = graph.needed[graph.attacker_moves ? kMover : kWaiter];
  const int defenders =
      graph.is_local ? kEvenLocalRace : graph.needed[graph.attacker_moves ? kWaiter : kMover];
  const int lead = graph.attacker_moves ? defenders - attackers : attackers - defenders;
  guess.win_logit = 0.5F + 0.6F * static_cast<float>(lead);
  guess.log_win_work = static_cast<float>(graph.is_local ? attackers : std::min(attackers, defenders));
  guess.log_loss_work = guess.log_win_work;
}

}  // namespace twixt::model
