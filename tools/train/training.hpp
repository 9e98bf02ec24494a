// Rounds of solving random positions with the model so far, and learning from what the searches found.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

namespace twixt::train {

struct Schedule {
  std::filesystem::path folder = "build/training";  // the work so far, and weights.bin
  int rounds = 165;
  std::uint64_t nodes = 300'000;  // searched in each round
  int steps = 400;                // of learning in each round
  float rate = 0.004F;            // falls to nothing over the last rounds
  int window = 40;                // rounds whose samples are kept
};

// Carries on from what is in the folder, and reports a line on each round.
void run_training(const Schedule& schedule, const std::function<void(const std::string&)>& report);

}  // namespace twixt::train
