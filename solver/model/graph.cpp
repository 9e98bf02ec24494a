#include "solver/model/graph.hpp"

#include <algorithm>

namespace twixt::model {

void guess_by_flow(const Graph& graph, Guess& guess) {
  const std::size_t mover = graph.attacker_moves ? 0 : 1;
  guess.logits.clear();
  for (const Cell& cell : graph.cells) {
    const Outlook& own = cell.outlook[mover];
    const int block = std::max<int>(cell.outlook[1 - mover].flow, own.cut == 0 ? 0 : own.cut + 7);
    const int points = 2 * std::max<int>(own.flow, block) + std::min<int>(own.flow, block) + 2 * own.links;
    guess.logits.push_back(0.3F * static_cast<float>(points));
  }
  constexpr int kEvenLocalRace = 3;
  const int attackers_lead = (graph.is_local ? kEvenLocalRace : graph.needed[1]) - graph.needed[0];
  guess.win_logit = 0.5F + 0.6F * static_cast<float>(graph.attacker_moves ? attackers_lead : -attackers_lead);
  guess.log_work =
      static_cast<float>(graph.is_local ? graph.needed[0] : std::min(graph.needed[0], graph.needed[1]));
}

}  // namespace twixt::model
