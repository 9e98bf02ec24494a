// The provers and distance tables of one solver, and how they share its memory.
#pragma once

#include <map>

#include "solver/analysis/distance.hpp"
#include "solver/search/prover.hpp"

namespace twixt {

// The prover in use gets nearly all the memory. A sixteenth is for the distance table, and another for idle
// provers, so that a batch which mixes small boards or rule sets does not start afresh on every line.
class Engines {
 public:
  explicit Engines(ProverOptions options) : options_(std::move(options)) {}

  std::shared_ptr<Prover> prover(const Board& board, Rules rules);
  DistanceFinder& distance_finder(const Board& board, Rules rules);

 private:
  using Kind = std::pair<Board, Rules>;

  [[nodiscard]] std::size_t sixteenth_in_bytes() const { return options_.memory_mib << 16; }
  void drop_idle_provers(const Kind& kept);

  ProverOptions options_;
  std::map<Kind, std::shared_ptr<Prover>> provers_;
  Kind finder_kind_{};
  std::unique_ptr<DistanceFinder> finder_;
};

}  // namespace twixt
