// How a prover is set up.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

namespace twixt {

namespace model {
struct Weights;
}
namespace search {
class Observer;
class TemplateLibrary;
}  // namespace search

// Switching a technique off changes the work done, never a value.
struct Techniques {
  bool patterns = true;     // a proof keeps only what it used, so that it refutes other moves too
  bool reuse = true;        // patterns are looked up in other positions
  bool threats = true;      // a win in one peg, and the threat of one, are seen without searching
  bool symmetry = true;     // mirror images share table entries and patterns
  bool composition = true;  // a connection is split at a peg into two that are proved apart
  bool model = true;        // the learned model orders moves; without it, counts of possible chains do
  bool templates = true;    // a local connection, proved or built in, is known at every place
  bool experience = true;   // moves that won earlier in the search are tried sooner
};

struct TechniqueName {
  std::string_view name;
  bool Techniques::*flag;
};

inline constexpr std::array<TechniqueName, 8> kTechniqueNames{{{"patterns", &Techniques::patterns},
                                                               {"reuse", &Techniques::reuse},
                                                               {"threats", &Techniques::threats},
                                                               {"symmetry", &Techniques::symmetry},
                                                               {"composition", &Techniques::composition},
                                                               {"model", &Techniques::model},
                                                               {"templates", &Techniques::templates},
                                                               {"experience", &Techniques::experience}}};

struct ProverOptions {
  // For tables and lemmas together. Memory is taken as it is needed, so small searches stay small.
  std::size_t memory_mib = 2048;
  int threads = 1;
  // Keeps each lemma's premises, as certificates need. A proof that outgrows the memory
  // then ends as unknown.
  bool keep_proofs = false;
  // Keeps them only until Prover::take_progress has handed them out, which takes little memory.
  bool stream_proofs = false;
  Techniques techniques{};
  // For the trainer: weights in place of the built-in ones, and a listener to a search on one thread.
  std::shared_ptr<const model::Weights> weights{};
  search::Observer* observer = nullptr;
  // Before a question gets more threads. Most are answered sooner than threads can be started.
  std::size_t nodes_alone = 2000;
  std::shared_ptr<const search::TemplateLibrary> library{};  // in place of the built-in templates
};

}  // namespace twixt
