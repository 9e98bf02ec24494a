// The ways of setting up a prover, none of which may change a value.
#pragma once

#include <string>
#include <vector>

#include "solver/search/prover.hpp"

namespace twixt::testing {

struct Setup {
  std::string name;
  ProverOptions options;
  bool lacks_a_technique = false;
};

inline std::vector<Setup> one_thread_setups() {
  std::vector<Setup> setups{
      {"as usual", {}}, {"in 1 MiB", {.memory_mib = 1}}, {"keeping proofs", {.keep_proofs = true}}};
  for (const TechniqueName& technique : kTechniqueNames) {
    setups.push_back({"without " + std::string(technique.name), {}, true});
    setups.back().options.techniques.*technique.flag = false;
  }
  return setups;
}

// Asks both questions, even where the first settles the value.
inline Value value_by_both_questions(Prover& prover, const Position& position, const Limits& limits = {}) {
  const std::optional<Colour> white = prover.prove(position, Goal::chain(Colour::White), limits).winner;
  const std::optional<Colour> black = prover.prove(position, Goal::chain(Colour::Black), limits).winner;
  if (!white || !black) return Value::Unknown;
  if (white == black) return win_for(*white);
  if (white == Colour::White) throw std::logic_error("both sides are proved to connect");
  return Value::Draw;
}

}  // namespace twixt::testing
