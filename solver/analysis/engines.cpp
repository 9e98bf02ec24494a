#include "solver/analysis/engines.hpp"

namespace twixt {
namespace {

// A generous guess: a prover takes memory as its nodes need it.
std::size_t likely_bytes(const Prover& prover) {
  constexpr std::size_t kFixedBytes = std::size_t{4} << 20;
  constexpr std::size_t kBytesPerNodeAndHole = 16;
  return kFixedBytes +
         prover.nodes() * kBytesPerNodeAndHole * static_cast<std::size_t>(prover.board().area());
}

}  // namespace

std::shared_ptr<Prover> Engines::prover(const Board& board, Rules rules) {
  const Kind kind{board, rules};
  drop_idle_provers(kind);
  if (const auto found = provers_.find(kind); found != provers_.end()) return found->second;
  ProverOptions options = options_;
  options.memory_mib -= options.memory_mib / 8;
  return provers_.emplace(kind, std::make_shared<Prover>(board, rules, options)).first->second;
}

void Engines::drop_idle_provers(const Kind& kept) {
  std::size_t room = sixteenth_in_bytes();
  std::erase_if(provers_, [&](const auto& entry) {
    if (entry.first == kept) return false;
    const std::size_t bytes = likely_bytes(*entry.second);
    if (bytes > room) return true;
    room -= bytes;
    return false;
  });
}

DistanceFinder& Engines::distance_finder(const Board& board, Rules rules) {
  if (!finder_ || finder_kind_ != Kind{board, rules}) {
    finder_ = DistanceFinder::make(board, rules, sixteenth_in_bytes(), options_.techniques.patterns);
    finder_kind_ = {board, rules};
  }
  return *finder_;
}

}  // namespace twixt
