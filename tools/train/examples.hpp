// Shows samples to the network, and measures its mistakes.
#pragma once

#include <map>

#include "solver/search/survey.hpp"
#include "tools/train/float_network.hpp"
#include "tools/train/sample.hpp"

namespace twixt::train {

class Mean {
 public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }
  [[nodiscard]] double value() const { return count_ == 0 ? 0 : sum_ / count_; }

 private:
  double sum_ = 0;
  double count_ = 0;
};

// Cross-entropies, except for `work`, which is the error in the log of the nodes.
struct Losses {
  Mean winning_move;
  Mean value;
  Mean work;
  Mean split;
};

class Examples {
 public:
  // Adds the sample's gradient, if `gradient` is given, and its losses.
  void show(const Sample& original, Mirror mirror, FloatNetwork& network, Parameters* gradient,
            Losses& losses);

 private:
  struct Surveyor {
    Surveyor(const Board& board, Rules rules) : arena(board, rules), survey(arena) {}

    search::Arena<search::kObservedWords> arena;
    search::Survey<search::kObservedWords> survey;
  };

  std::map<std::pair<Board, Rules>, Surveyor> surveyors_;
  std::unique_ptr<model::Input> input_ = std::make_unique<model::Input>();
};

}  // namespace twixt::train
