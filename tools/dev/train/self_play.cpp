#include "tools/dev/train/self_play.hpp"

#include <cmath>

#include "solver/search/prover.hpp"
#include "tools/dev/train/recorder.hpp"

namespace twixt::train {
namespace {

// Starts with a few pegs, and plays on by short searches until one succeeds. Longer ones then work back
// towards the start, as far as they can, so that most labels are proved and the hardest are near the limit.
class Episode {
 public:
  Episode(const std::shared_ptr<const model::Weights>& weights, std::mt19937_64& random)
      : random_(random),
        kind_(static_cast<Kind>(std::discrete_distribution({55, 20, 15, 5})(random))),
        position_(random_board(), chance(0.45)   ? Rules::Pp
                                  : chance(0.55) ? Rules::Standard
                                                 : Rules::NoRemoval),
        prover_(position_.board(), position_.rules(), {.weights = weights, .observer = &recorder_}) {}

  std::string run(double most_nodes) {
    constexpr std::size_t kMostQuestions = 24;
    set_up();
    const auto nodes =
        static_cast<std::uint64_t>(most_nodes * std::exp(-std::uniform_real_distribution(0.0, 3.0)(random_)));
    std::vector<Position> open;
    while (position_.state() == State::Open && open.size() < kMostQuestions) {
      const Goal goal = likely_goal();
      if (prover_.prove(position_, goal, {.nodes = nodes / 10}).winner) break;
      open.push_back(position_);
      for (int left = between(1, kind_ == Kind::Game ? 3 : 1); left > 0; --left) play_on(goal);
    }
    for (; !open.empty(); open.pop_back()) {
      position_ = open.back();
      if (!prover_.prove(position_, likely_goal(), {.nodes = nodes}).winner) break;
    }
    return recorder_.choose(random_);
  }

 private:
  enum class Kind : std::uint8_t { Opening, Crowded, Local, Game };

  bool chance(double share) { return std::bernoulli_distribution(share)(random_); }
  int between(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }

  Board random_board() {
    if (kind_ == Kind::Crowded)
      return chance(0.7) ? Board{between(5, 10), between(5, 10)} : Board{12, 12, chance(0.5)};
    constexpr std::array kSides{8, 9, 10, 11, 11, 12, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 15, 16};
    const int side = kind_ == Kind::Opening ? kSides[between(0, kSides.size() - 1)]
                                            : between(kind_ == Kind::Local ? 13 : 18, 26);
    if (side >= kMaxSolveSide) return {kMaxSolveSide, kMaxSolveSide};
    return {side + between(-1, 1), side, chance(0.04)};
  }

  void scatter(Position& position, int pegs) {
    for (; pegs > 0 && position.state() == State::Open; --pegs) position.play(random_hole(position));
  }

  void set_up() {
    const Board board = position_.board();
    if (kind_ == Kind::Crowded) return scatter(position_, between(2, board.area() / 2));
    if (kind_ == Kind::Local) return set_up_local();
    // The first moves of square boards are what speed is measured on, so no game starts near them.
    const int pegs = between(1, chance(0.75) ? 2 : 7) + (board.width == board.height ? 2 : 0);
    std::vector<Position> starts(between(1, 6), position_);
    for (Position& start : starts) scatter(start, pegs);
    position_ = std::ranges::min(starts, {}, [&](const Position& start) { return std::abs(lead_in(start)); });
    // A large board is played with no search until one side is well ahead.
    const double lead = std::uniform_real_distribution(0.7, 0.97)(random_);
    while (kind_ == Kind::Game && position_.peg_count() < 70 && position_.state() == State::Open &&
           (position_.peg_count() < 16 || std::abs(lead_in(position_)) < lead) && play_on(likely_goal())) {
    }
  }

  void set_up_local() {
    const Board& board = position_.board();
    const Hole from{between(3, board.width - 4), between(3, std::min(board.height - 3, 10))};
    const Hole to = from + Hole{between(-6, 6), between(1, 7)};
    position_.play(from);
    local_ = {Colour::White, from, Border::Top};
    if (chance(0.5) && board.may_use(Colour::White, to)) {
      position_ = position_.with_turn(Colour::White).after({to});
      local_->to = to;
    }
    if (chance(0.6)) scatter(position_, between(1, 12));
    if (position_.state() == State::Open)
      position_ = position_.with_turn(chance(0.75) ? Colour::Black : Colour::White);
  }

  // Half of them lean to the centre.
  Hole random_hole(const Position& position) {
    const std::vector<Hole> holes = position.legal_holes();
    const auto any = [&] { return holes[between(0, static_cast<int>(holes.size()) - 1)]; };
    const auto distance = [&](Hole hole) {
      return std::abs(2 * hole.column + 1 - position.board().width) +
             std::abs(2 * hole.row + 1 - position.board().height);
    };
    return chance(0.5) ? any() : std::ranges::min({any(), any(), any()}, {}, distance);
  }

  double lead_in(const Position& position) {
    return prover_.estimate(position, Goal::chain(Colour::White)) -
           prover_.estimate(position, Goal::chain(Colour::Black));
  }

  Goal likely_goal() {
    return local_ ? *local_
                  : Goal::chain((lead_in(position_) > 0) == chance(0.95) ? Colour::White : Colour::Black);
  }

  bool play_on(const Goal& goal) {
    if (position_.state() != State::Open) return false;
    const std::vector<Candidate> candidates = prover_.candidates(position_, goal);
    if (candidates.empty()) return false;
    std::vector<double> shares(candidates.size());
    std::ranges::transform(candidates, shares.begin(), [](const Candidate& c) {
      return std::pow(c.share + static_cast<double>(c.nodes), 1.5);
    });
    position_.play(candidates[std::discrete_distribution(shares.begin(), shares.end())(random_)].move);
    return true;
  }

  std::mt19937_64& random_;
  Kind kind_;
  Position position_;
  std::optional<Goal> local_;
  Recorder recorder_;
  Prover prover_;
};

}  // namespace

std::string play_episode(const std::shared_ptr<const model::Weights>& weights, std::mt19937_64& random,
                         double most_nodes) {
  return Episode(weights, random).run(most_nodes);
}

}  // namespace twixt::train
