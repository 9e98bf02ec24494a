#include "tools/train/training.hpp"

#include <fstream>

#include "solver/io/atomic_file.hpp"
#include "solver/model/network.hpp"
#include "tests/model/graphs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tools/train/float_network.hpp"

namespace twixt::testing {
namespace {

struct UntrainedNetwork {
  explicit UntrainedNetwork(const Position& position)
      : graph(graph_of(position, Goal::chain(Colour::White))) {
    std::mt19937_64 random(5);
    train::randomise(*parameters, random);
    model::encode(graph, *input);
  }

  [[nodiscard]] train::Outputs run() const {
    train::Outputs outputs;
    network->use(*parameters);
    network->forward(*input, outputs);
    return outputs;
  }

  model::Graph graph;
  std::unique_ptr<train::Parameters> parameters = std::make_unique<train::Parameters>();
  std::unique_ptr<train::FloatNetwork> network = std::make_unique<train::FloatNetwork>();
  std::unique_ptr<model::Input> input = std::make_unique<model::Input>();
};

TEST_CASE("the integer network stays close to the one that is trained") {
  const UntrainedNetwork net(positions_for_the_model()[4]);
  const train::Outputs exact = net.run();
  model::Guess guess;
  model::Network(train::quantised(*net.parameters)).guess(net.graph, guess);
  CHECK(std::abs(guess.win_logit - exact.head[0]) < 0.1F);
  REQUIRE(!guess.logits.empty());
  for (std::size_t cell = 0; cell < guess.logits.size(); ++cell) {
    const bool splits = net.graph.cells[cell].content == model::Content::WaitersPeg;
    CHECK(std::abs(guess.logits[cell] - exact.logits[cell][splits ? 1 : 0]) < 0.15F);
  }
}

TEST_CASE("each array's gradient is the slope that a small step shows") {
  const UntrainedNetwork net(positions_for_the_model()[1]);
  train::Outputs slopes;
  slopes.head[0] = 1;
  slopes.logits[3][0] = 1;
  const auto result = [&] {
    const train::Outputs outputs = net.run();
    return outputs.head[0] + outputs.logits[3][0];
  };
  const auto gradient = std::make_unique<train::Parameters>();
  const float before = result();
  net.network->backward(*net.input, slopes, *gradient);
  const train::Parameters original = *net.parameters;
  const std::vector<train::Tensor> values = train::tensors_of(*net.parameters);
  const std::vector<train::Tensor> slopes_of = train::tensors_of(*gradient);
  constexpr float kRise = 0.002F;
  for (std::size_t t = 0; t < values.size(); ++t) {
    float squares = 0;
    for (const float slope : slopes_of[t].values) squares += slope * slope;
    for (std::size_t i = 0; i < values[t].values.size(); ++i)
      values[t].values[i] += kRise * slopes_of[t].values[i] / squares;
    INFO("array " << t);
    CHECK(std::abs((result() - before) / kRise - 1) < 0.25F);
    *net.parameters = original;
  }
}

TEST_CASE("training carries on from its folder, and refuses a damaged one") {
  const ScratchFolder folder;
  train::Schedule schedule{.folder = folder.path(), .rounds = 1, .nodes = 100, .steps = 1};
  std::vector<std::string> lines;
  const auto report = [&](const std::string& line) { lines.push_back(line); };
  train::run_training(schedule, report);
  train::run_training(schedule, report);
  CHECK(lines.size() == 1);
  CHECK(std::filesystem::file_size(folder.path() / "weights.bin") > sizeof(model::Weights));
  std::ofstream(folder.path() / "progress", std::ios::app) << "x";
  CHECK_THROWS_AS(train::run_training(schedule, report), FileError);
}

}  // namespace
}  // namespace twixt::testing
