#include "tools/mpi/job_node.hpp"

#include <algorithm>
#include <cmath>

namespace twixt::cluster {
namespace {

// As in the search itself, a move that the model doubts must look that much easier to be tried.
double cost_of_winning_by(const JobNode& child) {
  const double doubt = child.parent->children.front()->share / std::max(child.share, 1e-9);
  return child.outlook.to_lose * std::sqrt(doubt);
}

// The refutations of the best moves tend to refute the others too, so those wait unless workers abound.
bool is_in_window(const JobNode& node, std::size_t rank) {
  constexpr std::size_t kNarrowest = 4;
  return rank < kNarrowest + static_cast<std::size_t>(node.workers) / 2 || node.children[rank]->nodes > 0;
}

// Smaller is better.
std::pair<int, double> merit_of_child(const JobNode& node, std::size_t rank, int worker) {
  const JobNode& child = *node.children[rank];
  const double cost = cost_of_winning_by(child);
  if (!is_in_window(node, rank)) return {2, cost};
  // One win is enough, so all join in on the likeliest, and leave it only for one that is clearly better.
  constexpr double kLoyalty = 2;
  if (node.outlook.to_win < node.outlook.to_lose)
    return {0, &child == node.favourite ? cost / kLoyalty : cost};
  // Every move must be refuted, so workers spread out, and keep to what their own tables know.
  constexpr double kStrangeness = 8;
  if (child.workers > 0) return {1, child.workers / std::max(child.outlook.to_win, 1.0)};
  if (child.last_worker == 0) return {0, cost};
  return {0, child.last_worker == worker ? cost / kLoyalty : cost * kStrangeness};
}

}  // namespace

void JobNode::back_up() {
  if (children.empty()) return;
  outlook = {cost_of_winning_by(*children.front()), 0};
  for (std::size_t rank = 0; rank < children.size(); ++rank) {
    if (!is_in_window(*this, rank)) continue;
    outlook.to_win = std::min(outlook.to_win, cost_of_winning_by(*children[rank]));
    outlook.to_lose += children[rank]->outlook.to_win;
  }
}

JobNode* JobNode::place_for(int worker) {
  if (children.empty()) {
    is_wanted = is_wanted || workers > 0;
    return workers > 0 ? nullptr : this;
  }
  std::vector<std::pair<std::pair<int, double>, std::size_t>> order;
  order.reserve(children.size());
  for (std::size_t rank = 0; rank < children.size(); ++rank)
    order.emplace_back(merit_of_child(*this, rank, worker), rank);
  std::ranges::sort(order);
  favourite = children[order.front().second].get();
  for (const auto& [merit, rank] : order) {
    if (JobNode* place = children[rank]->place_for(worker)) return place;
  }
  return nullptr;
}

}  // namespace twixt::cluster
