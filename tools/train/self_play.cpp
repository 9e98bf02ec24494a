#include "tools/train/self_play.hpp"

#include <cmath>
#include <unordered_map>

#include "solver/search/prover.hpp"

namespace twixt::train {
namespace {

class Recorder final : public search::Observer {
 public:
  Recorder(const Board& board, Rules rules) : board_(board), rules_(rules) {}

  void meet(const search::OrientedKey& key, const search::Situation& situation) override {
    samples_[number_of(key)] = {situation, board_, rules_};
  }
  void try_move(const search::OrientedKey& key, int hole, std::uint64_t nodes) override {
    if (hole != search::kPass) label(at(key).moves, hole) += static_cast<float>(nodes);
  }
  void win_by(const search::OrientedKey& key, int hole) override {
    at(key).winning_hole = static_cast<std::int16_t>(std::max(hole, 0));
  }
  void try_split(const search::OrientedKey& key, int peg, float chance) override {
    label(at(key).splits, peg) = chance;
  }
  void leave(const search::OrientedKey& key, std::uint32_t work, bool is_solved, float chance) override {
    Sample& sample = at(key);
    sample.work = work;
    sample.is_solved = is_solved;
    sample.chance = chance;
  }

  // Cheap questions are by far the most common, and a mistake in one costs least.
  void choose(std::vector<Sample>& chosen, std::mt19937_64& random) const {
    constexpr std::uint32_t kLeastOpenWork = 6;
    constexpr double kAlwaysKept = 150;
    for (const auto& [key, sample] : samples_) {
      if (!sample.is_solved && sample.work < kLeastOpenWork) continue;
      if (std::uniform_real_distribution()(random) < std::sqrt(sample.work / kAlwaysKept))
        chosen.push_back(sample);
    }
  }

 private:
  // A clash would only mislabel a sample.
  static std::uint64_t number_of(const search::OrientedKey& key) {
    return key.key.low + static_cast<unsigned>(key.mirror);
  }

  Sample& at(const search::OrientedKey& key) {
    const auto found = samples_.find(number_of(key));
    return found == samples_.end() ? unwanted_ : found->second;
  }

  // A new hole takes an unused place, or else that of the least value.
  static float& label(std::span<HoleLabel> labels, int hole) {
    auto place = std::ranges::find(labels, hole, &HoleLabel::hole);
    if (place != labels.end()) return place->value;
    place = std::ranges::min_element(labels, {}, [](HoleLabel l) { return l.hole == 0 ? -1 : l.value; });
    *place = {hole, 0};
    return place->value;
  }

  Board board_;
  Rules rules_;
  std::unordered_map<std::uint64_t, Sample> samples_;
  Sample unwanted_;
};

// Starts with a few pegs, and plays on by the model's advice until a search succeeds.
class Episode {
 public:
  Episode(const std::shared_ptr<const model::Weights>& weights, std::mt19937_64& random)
      : random_(random),
        is_crowded_(chance(0.3)),
        is_local_(chance(0.08)),
        position_(random_board(), chance(0.45)  ? Rules::Pp
                                  : chance(0.7) ? Rules::Standard
                                                : Rules::NoRemoval),
        recorder_(position_.board(), position_.rules()),
        prover_(position_.board(), position_.rules(),
                {.techniques = {.model = weights != nullptr}, .weights = weights, .observer = &recorder_}) {}

  std::uint64_t run(std::vector<Sample>& samples) {
    constexpr int kMostQuestions = 5;
    const int most_pegs = is_crowded_ ? position_.board().area() * 2 / 3 : chance(0.75) ? 2 : 8;
    for (int left = between(1, most_pegs); left > 0 && position_.state() == State::Open; --left)
      position_.play(random_hole());
    if (position_.state() != State::Open) return 0;
    const std::optional<Goal> local = is_local_ ? std::optional(local_goal()) : std::nullopt;
    if (is_local_ && chance(0.7)) position_ = position_.with_turn(opponent(local->attacker));
    for (int left = between(position_.peg_count() < 2 && !is_local_ ? 1 : 0, 2); left > 0; --left)
      play_on(local.value_or(likely_goal()));

    const auto nodes =
        static_cast<std::uint64_t>(std::exp(std::uniform_real_distribution(5.5, 8.7)(random_)));
    for (int asked = 0; asked < kMostQuestions; ++asked) {
      const Goal goal = local.value_or(likely_goal());
      if (prover_.prove(position_, goal, {.nodes = nodes}).winner) break;
      for (int left = between(1, 2); left > 0; --left) play_on(goal);
    }
    recorder_.choose(samples, random_);
    return prover_.nodes();
  }

 private:
  bool chance(double share) { return std::bernoulli_distribution(share)(random_); }
  int between(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }

  // 11x11 is left out, to show how the model does on a size that it has not seen.
  Board random_board() {
    constexpr std::array<Board, 16> kBoards{{{8, 8},
                                             {9, 9},
                                             {10, 10},
                                             {10, 10},
                                             {10, 11},
                                             {11, 10},
                                             {11, 12},
                                             {12, 11},
                                             {12, 12},
                                             {12, 12},
                                             {12, 12},
                                             {12, 12},
                                             {12, 12},
                                             {13, 13},
                                             {12, 12, true},
                                             {12, 12, true}}};
    if (is_crowded_ && chance(0.7)) return {between(5, 9), between(5, 9)};
    return is_local_ ? Board{between(13, 16), 12} : kBoards[between(0, kBoards.size() - 1)];
  }

  // Half of them lean to the centre.
  Hole random_hole() {
    const std::vector<Hole> holes = position_.legal_holes();
    const auto any = [&] { return holes[between(0, static_cast<int>(holes.size()) - 1)]; };
    const auto distance = [&](Hole hole) {
      return std::abs(2 * hole.column + 1 - position_.board().width) +
             std::abs(2 * hole.row + 1 - position_.board().height);
    };
    return chance(0.5) ? any() : std::ranges::min({any(), any(), any()}, {}, distance);
  }

  Goal local_goal() {
    std::vector<Hole> pegs = position_.pegs(Colour::White);
    std::ranges::shuffle(pegs, random_);
    if (pegs.size() > 1 && chance(0.4)) return {Colour::White, pegs[0], pegs[1]};
    return {Colour::White, pegs[0],
            2 * pegs[0].row < position_.board().height ? Border::Top : Border::Bottom};
  }

  Goal likely_goal() {
    const bool white = prover_.estimate(position_, Goal::chain(Colour::White)) >
                       prover_.estimate(position_, Goal::chain(Colour::Black));
    return Goal::chain(white == chance(0.95) ? Colour::White : Colour::Black);
  }

  void play_on(const Goal& goal) {
    if (position_.state() != State::Open) return;
    const std::vector<Candidate> candidates = prover_.candidates(position_, goal);
    std::vector<double> shares(candidates.size());
    std::ranges::transform(candidates, shares.begin(),
                           [](const Candidate& c) { return c.share + static_cast<double>(c.nodes); });
    if (!candidates.empty())
      position_.play(candidates[std::discrete_distribution(shares.begin(), shares.end())(random_)].move);
  }

  std::mt19937_64& random_;
  bool is_crowded_;  // these are soon solved, so they make few samples
  bool is_local_;
  Position position_;
  Recorder recorder_;
  Prover prover_;
};

}  // namespace

std::vector<Sample> make_samples(const std::shared_ptr<const model::Weights>& weights, std::uint64_t nodes,
                                 std::mt19937_64& random) {
  std::vector<Sample> samples;
  for (std::uint64_t searched = 0; searched < nodes;) searched += Episode(weights, random).run(samples);
  return samples;
}

}  // namespace twixt::train
