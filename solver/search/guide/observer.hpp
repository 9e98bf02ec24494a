// What the trainer hears of a search.
#pragma once

#include <span>

#include "solver/model/graph.hpp"
#include "solver/search/store/keys.hpp"

namespace twixt::search {

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void meet(const OrientedKey& key, const model::Graph& graph) = 0;
  virtual void try_move(const OrientedKey& key, int hole, std::uint64_t nodes) = 0;
  virtual void win_by(const OrientedKey& key, int hole) = 0;
  // `chance` is 0 or 1 once the split is settled.
  virtual void try_split(const OrientedKey& key, int peg, float chance) = 0;
  // `chance` is the mover's, and `work` all the nodes spent on the question so far. `zone` has the words of
  // the proof's zone, or none if the question is open.
  virtual void leave(const OrientedKey& key, std::uint32_t work, std::span<const std::uint64_t> zone,
                     float chance) = 0;
};

}  // namespace twixt::search
