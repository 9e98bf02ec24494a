// The ways of setting up a prover, none of which may change a value.
#pragma once

#include <string>
#include <vector>

#include "solver/search/prover.hpp"

namespace twixt::testing {

struct Setup {
  std::string name;
  ProverOptions options;
};

inline std::vector<Setup> one_thread_setups() {
  std::vector<Setup> setups{
      {"as usual", {}}, {"in 1 MiB", {.memory_mib = 1}}, {"keeping proofs", {.keep_proofs = true}}};
  for (const TechniqueName& technique : kTechniqueNames) {
    setups.push_back({"without " + std::string(technique.name), {}});
    setups.back().options.techniques.*technique.flag = false;
  }
  return setups;
}

// Asks both questions, even where the first settles the value. Unknown if the answers contradict each other.
inline Value value_by_both_questions(Prover& prover, const Position& position) {
  const std::optional<Colour> white = prover.prove(position, Goal::chain(Colour::White)).winner;
  const std::optional<Colour> black = prover.prove(position, Goal::chain(Colour::Black)).winner;
  if (!white || !black) return Value::Unknown;
  if (white == black) return win_for(*white);
  return white == Colour::Black ? Value::Draw : Value::Unknown;
}

}  // namespace twixt::testing
