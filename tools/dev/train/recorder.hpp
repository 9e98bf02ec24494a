// Listens to a search, and makes examples of what it found out.
#pragma once

#include <map>
#include <random>
#include <unordered_map>

#include "solver/search/guide/observer.hpp"

namespace twixt::train {

// One question that a search met.
struct Sample {
  model::Graph graph;
  bool is_solved = false;
  std::vector<std::uint64_t> zone{};
  int winning_hole = -1;
  std::uint32_t work = 0;
  float chance = 0;               // that the mover wins
  std::map<int, float> moves{};   // nodes spent on each hole
  std::map<int, float> splits{};  // the chance at each peg
};

class Recorder final : public search::Observer {
 public:
  void meet(const search::OrientedKey& key, const model::Graph& graph) override {
    samples_[number_of(key)] = {graph};
  }
  void try_move(const search::OrientedKey& key, int hole, std::uint64_t nodes) override {
    at(key).moves[hole] += static_cast<float>(nodes);
  }
  void win_by(const search::OrientedKey& key, int hole) override { at(key).winning_hole = hole; }
  void try_split(const search::OrientedKey& key, int peg, float chance) override {
    at(key).splits[peg] = chance;
  }
  void leave(const search::OrientedKey& key, std::uint32_t work, std::span<const std::uint64_t> zone,
             float chance) override;

  // The bytes of the examples for some of the questions.
  [[nodiscard]] std::string choose(std::mt19937_64& random) const;

 private:
  // A clash would only mislabel a sample.
  static std::uint64_t number_of(const search::OrientedKey& key) {
    return key.key.low + static_cast<unsigned>(key.mirror);
  }
  Sample& at(const search::OrientedKey& key);

  std::unordered_map<std::uint64_t, Sample> samples_;
  Sample unwanted_;
};

}  // namespace twixt::train
