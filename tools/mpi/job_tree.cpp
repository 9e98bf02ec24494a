#include "tools/mpi/job_tree.hpp"

#include <algorithm>

#include "solver/analysis/distinct_moves.hpp"

namespace twixt::cluster {
namespace {

bool is_image_of(const Question& a, const Question& b) {
  if (a.goal != b.goal || a.hole != b.hole) return false;
  if (a.hole || a.goal.is_local()) return a.position == b.position;
  return std::ranges::any_of(mirrors_of(a.position.board()),
                             [&](Mirror mirror) { return mirrored(a.position, mirror) == b.position; });
}

// Without mirror images, which the pattern that refutes their original refutes too.
std::vector<Candidate> live_moves(Prover& prover, const Question& question) {
  const Position& position = question.position;
  const std::vector<Mirror> symmetries = symmetries_of(position);
  std::vector<Candidate> moves;
  for (Candidate& candidate : prover.candidates(position, question.goal)) {
    const auto is_listed = [&](Mirror mirror) {
      return std::ranges::count(moves, mirrored(position.board(), mirror, candidate.move), &Candidate::move) >
             0;
    };
    if (question.hole ? candidate.move.hole == question.hole : std::ranges::none_of(symmetries, is_listed))
      moves.push_back(std::move(candidate));
  }
  return moves;
}

void add_workers(JobNode* node, int count) {
  for (; node != nullptr; node = node->parent) node->workers += count;
}

}  // namespace

void JobTree::expect(const Position& position) {
  const auto chance = [&](Colour colour) { return prover_.estimate(position, Goal::chain(colour)); };
  const Colour mover = position.to_move();
  const Colour likelier = chance(opponent(mover)) > chance(mover) ? opponent(mover) : mover;
  roots_.push_back({std::make_unique<JobNode>(Question{position, Goal::chain(likelier)}), true, true});
}

void JobTree::focus_on(const Question& question) {
  std::erase_if(roots_, [&](const Root& root) {
    if (root.is_expected || is_image_of(root.node->question, question)) return false;
    drop(*root.node);
    return true;
  });
  for (const Root& root : roots_) {
    focus_ = root.node.get();
    if (is_image_of(focus_->question, question)) return;
  }
  focus_ = roots_.emplace_back(Root{std::make_unique<JobNode>(question)}).node.get();
  focus_->last_job = last_job_;
}

std::optional<JobTree::Assignment> JobTree::assign(int worker) {
  // Separate questions waste nothing, so each gets a worker before any gets two.
  const auto merit = [&](const JobNode* root) {
    const int kinship = root->last_worker == worker ? 0 : root->last_worker == 0 ? 1 : 2;
    const bool is_neglected = root == focus_ && root->workers == 0;
    return std::tuple(root->workers, !is_neglected, kinship);
  };
  std::vector<JobNode*> order;
  order.reserve(roots_.size());
  for (const Root& root : roots_) order.push_back(root.node.get());
  std::ranges::stable_sort(order, {}, merit);
  for (JobNode* root : order) {
    JobNode* place = root->place_for(worker);
    if (place == nullptr) continue;
    places_[worker] = place;
    add_workers(place, 1);
    const double to_go = std::min(place->outlook.to_win, place->outlook.to_lose);
    Assignment assignment{place->question, 0, -1, static_cast<double>(place->nodes) + to_go};
    for (JobNode* node = place; node != nullptr; node = node->parent, ++assignment.depth) {
      node->last_worker = worker;
      if (assignment.after == 0) assignment.after = node->last_job;
    }
    return assignment;
  }
  return std::nullopt;
}

void JobTree::finish(int worker, std::uint64_t job, const Report& report) {
  JobNode* node = std::exchange(places_[worker], nullptr);
  if (node == nullptr) return;
  add_workers(node, -1);
  node->nodes += report.nodes;
  if (report.is_answered) {
    // This is rarely spent. It ensures an end where the prover has forgotten the worker's pattern, or chooses
    // other links than the worker did.
    constexpr std::uint64_t kFirstOwnNodes = 256;
    node->own_nodes = std::max(kFirstOwnNodes, 2 * node->own_nodes);
  } else {
    node->outlook = report.outlook;
    if (node->is_wanted && !node->is_split) split(*node, report);
  }
  last_job_ = node->last_job = job;
  // Each update may drop the node below it.
  while (node->parent != nullptr) {
    if (node->own_nodes > 0) winner_at(*node);
    node = node->parent;
    node->last_job = job;
    node->nodes += report.nodes;
    update(*node);
  }
  update_root(*node);
}

void JobTree::refresh() {
  std::vector<JobNode*> active;
  for (const Root& root : roots_) {
    if (root.node->workers > 0 || root.node.get() == focus_) active.push_back(root.node.get());
  }
  for (JobNode* root : active) {
    update_all_below(*root);
    update_root(*root);
  }
}

std::optional<Colour> JobTree::winner_at(const JobNode& node) {
  return ask_prover(prover_, node.question, {.nodes = node.own_nodes}).winner;
}

void JobTree::update_all_below(JobNode& node) {
  for (const auto& child : node.children) {
    if (child->workers > 0) update_all_below(*child);
  }
  update(node);
}

// Brings the children into line with the moves that are live now.
void JobTree::update(JobNode& node) {
  if (!node.is_split) return;
  std::vector<Candidate> moves = live_moves(prover_, node.question);
  if (moves.empty()) {
    // The prover must visit each move whose refutation fits only once it is made.
    node.own_nodes = std::max<std::uint64_t>(node.own_nodes, 4 * node.question.position.board().area());
  }
  if (winner_at(node)) moves.clear();
  if (!moves.empty() && node.children.empty() && node.workers > 0) drop(node);
  std::vector<std::unique_ptr<JobNode>> old = std::exchange(node.children, {});
  for (const Candidate& candidate : moves) {
    const auto known =
        std::ranges::find_if(old, [&](const auto& child) { return child && child->move == candidate.move; });
    if (known != old.end()) {
      node.children.push_back(std::move(*known));
    } else {
      const Question question{node.question.position.after(candidate.move), node.question.goal};
      JobNode& child = *node.children.emplace_back(std::make_unique<JobNode>(question, &node));
      child.move = candidate.move;
      child.share = candidate.share;
      child.guess_outlook();
    }
    node.children.back()->share = candidate.share;
  }
  for (const auto& child : old) {
    if (!child) continue;
    if (child.get() == node.favourite) node.favourite = nullptr;
    drop(*child);
  }
  node.back_up();
}

void JobTree::update_root(const JobNode& node) {
  const std::optional<Colour> winner = winner_at(node);
  if (!winner) return;
  const auto root = std::ranges::find(roots_, &node, [](const Root& each) { return each.node.get(); });
  drop(*root->node);
  if (focus_ == &node) focus_ = nullptr;
  if (!root->has_sequel || winner == node.question.goal.attacker) {
    roots_.erase(root);
    return;
  }
  auto sequel = std::make_unique<JobNode>(Question{node.question.position, Goal::chain(*winner)});
  sequel->last_job = node.last_job;
  sequel->last_worker = node.last_worker;
  *root = {std::move(sequel), true};
}

void JobTree::split(JobNode& node, const Report& report) {
  node.is_split = true;
  update(node);
  for (const auto& child : node.children) {
    const auto lead = std::ranges::find(report.leads, child->move.hole, &Lead::hole);
    if (lead == report.leads.end()) continue;
    child->outlook = lead->outlook;
    child->nodes = lead->nodes;
    child->last_worker = node.last_worker;
  }
  node.back_up();
}

// Cancels the jobs at and below a node.
void JobTree::drop(JobNode& node) {
  if (node.workers == 0) return;
  for (const auto& child : node.children) drop(*child);
  const auto place = std::ranges::find(places_, &node);
  if (place == places_.end()) return;
  *place = nullptr;
  add_workers(&node, -1);
  cancelled_.push_back(static_cast<int>(place - places_.begin()));
}

}  // namespace twixt::cluster
