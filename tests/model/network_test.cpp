#include "solver/model/network.hpp"

#include "solver/model/weights_file.hpp"
#include "tests/model/graphs.hpp"
#include "tests/support/catch.hpp"

namespace twixt::testing {
namespace {

constexpr model::Network::Gates kEveryStage{-search::kEndless, -search::kEndless};

// As large as the trainer allows, so that every clamp and saturation is met.
std::shared_ptr<const model::Weights> extreme_weights() {
  std::mt19937_64 random(3);
  const auto weights = std::make_shared<model::Weights>(*model::built_in_weights());
  const auto fill = [&]<class Array>(Array& array, int bound) {
    using Integer = std::remove_all_extents_t<Array>;
    for (Integer& value : std::span(reinterpret_cast<Integer*>(&array), sizeof array / sizeof(Integer)))
      value = static_cast<Integer>(std::uniform_int_distribution(-bound, bound)(random));
  };
  fill(weights->table, 8 * model::kStateScale);
  for (auto& stage : weights->blocks) {
    for (model::Block& block : stage) {
      fill(block.expand.at, model::kMostByte);
      fill(block.spread.at, model::kMostByte);
      fill(block.project.at, model::kMostByte);
      fill(block.taps, model::kTapScale);
      fill(block.mix_bias, 8 * model::kMixScale);
    }
  }
  return weights;
}

TEST_CASE("every kernel gives the portable one's numbers") {
  for (const auto& weights : {model::built_in_weights(), extreme_weights()}) {
    model::Network portable(weights, model::run_portable);
    for (const Position& position : positions_for_the_model()) {
      const model::Graph graph = graph_of(position, Goal::chain(Colour::White));
      model::Guess expected;
      portable.guess(graph, kEveryStage, expected);
      const std::vector<model::Kernel> kernels = model::usable_kernels();
      for (const model::Kernel kernel : std::span(kernels).subspan(kernels.size() > 1 ? 1 : 0)) {
        model::Guess guess;
        model::Network(weights, kernel).guess(graph, kEveryStage, guess);
        REQUIRE(guess.logits == expected.logits);
        REQUIRE(guess.win_logit == expected.win_logit);
        REQUIRE(guess.log_win_work == expected.log_win_work);
        REQUIRE(guess.log_loss_work == expected.log_loss_work);
      }
    }
  }
}

TEST_CASE("a closed gate leaves out the later stages") {
  const auto changed = std::make_shared<model::Weights>(*model::built_in_weights());
  changed->heads[2].output_bias[0] += 1;
  const model::Graph graph = graph_of(positions_for_the_model().front(), Goal::chain(Colour::White));
  const auto change_with = [&](const model::Network::Gates& gates) {
    std::array<model::Guess, 2> guesses;
    model::Network(model::built_in_weights()).guess(graph, gates, guesses[0]);
    model::Network(changed).guess(graph, gates, guesses[1]);
    return guesses[1].win_logit - guesses[0].win_logit;
  };
  CHECK(change_with({search::kEndless, -search::kEndless}) == 0);
  CHECK(change_with({-search::kEndless, search::kEndless}) == 0);
  CHECK(change_with(kEveryStage) > 0.99F);
}

TEST_CASE("the network sees mirror images alike") {
  model::Network network(model::built_in_weights());
  std::mt19937_64 random(12);
  // No side is odd: the input counts a middle line to one half.
  for (const Board board : {Board{6, 8}, Board{10, 10}, Board{12, 12, true}, Board{18, 10}}) {
    const Position position = random_position(board, Rules::Standard, 7, random);
    const auto logit_of = [&](Mirror mirror) {
      model::Guess guess;
      network.guess(graph_of(mirrored(position, mirror), Goal::chain(Colour::White)), kEveryStage, guess);
      return guess.win_logit;
    };
    // Sums of flows may round apart.
    for (const Mirror mirror : mirrors_of(position.board()))
      REQUIRE(std::abs(logit_of(mirror) - logit_of(Mirror::None)) < 0.1F);
  }
}

TEST_CASE("weights survive their file, and a damaged file is refused") {
  const std::string file = model::encode_weights(*model::built_in_weights());
  CHECK(file.size() < 1'000'000);
  CHECK((model::encode_weights(*model::decode_weights(file)) == file));
  for (const std::size_t place : {std::size_t{0}, std::size_t{8}, std::size_t{16}, file.size() / 2}) {
    std::string damaged = file;
    damaged[place] ^= 1;
    CHECK_THROWS(model::decode_weights(damaged));
    CHECK_THROWS(model::decode_weights(file.substr(0, place)));
  }
}

}  // namespace
}  // namespace twixt::testing
