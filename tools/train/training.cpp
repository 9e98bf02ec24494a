#include "tools/train/training.hpp"

#include <fmt/core.h>

#include <cstring>
#include <deque>

#include "solver/io/atomic_file.hpp"
#include "solver/model/weights_file.hpp"
#include "tools/train/examples.hpp"
#include "tools/train/optimiser.hpp"
#include "tools/train/self_play.hpp"
#include "tools/train/store.hpp"

namespace twixt::train {
namespace {

struct Progress {
  Optimiser optimiser;
  int rounds;
};

class Training {
 public:
  explicit Training(const Schedule& schedule) : schedule_(schedule) {
    std::filesystem::create_directories(schedule.folder);
    if (const auto saved = load(schedule.folder / "progress", sizeof(Progress))) {
      std::memcpy(progress_.get(), saved->data(), sizeof(Progress));
    } else {
      randomise(progress_->optimiser.parameters, random_);
    }
    for (int round = std::max(0, rounds_done() - schedule.window); round < rounds_done(); ++round) {
      const auto saved = load(samples_path(round), sizeof(Sample));
      if (!saved) continue;
      std::vector<Sample>& samples = window_.emplace_back(saved->size() / sizeof(Sample));
      std::memcpy(static_cast<void*>(samples.data()), saved->data(), saved->size());
    }
  }

  [[nodiscard]] int rounds_done() const { return progress_->rounds; }

  std::string run_round() {
    Optimiser& optimiser = progress_->optimiser;
    random_.seed(0x7477'6978'7400 + rounds_done());
    window_.push_back(
        make_samples(rounds_done() == 0 ? nullptr : quantised(optimiser.average), schedule_.nodes, random_));
    if (std::ssize(window_) > schedule_.window) window_.pop_front();
    const Losses losses = test_on(window_.back());
    learn();
    store(samples_path(rounds_done()), std::as_bytes(std::span(window_.back())));
    std::filesystem::remove(samples_path(rounds_done() - schedule_.window));
    ++progress_->rounds;
    store(schedule_.folder / "progress", std::as_bytes(std::span(progress_.get(), 1)));
    write_file_atomically(schedule_.folder / "weights.bin",
                          model::encode_weights(*quantised(optimiser.average)));
    return fmt::format(
        "round {}: {} new samples, with losses: move {:.3f}, value {:.3f}, work {:.3f}, split {:.3f}",
        rounds_done(), window_.back().size(), losses.winning_move.value(), losses.value.value(),
        losses.work.value(), losses.split.value());
  }

 private:
  [[nodiscard]] std::filesystem::path samples_path(int round) const {
    return schedule_.folder / fmt::format("samples-{}", round);
  }

  Losses test_on(const std::vector<Sample>& samples) {
    Losses losses;
    network_->use(progress_->optimiser.average);
    for (std::size_t i = 0; i < samples.size(); i += 8)
      examples_.show(samples[i], Mirror::None, *network_, nullptr, losses);
    return losses;
  }

  // Costly questions are rare and matter most, so they are drawn more often.
  const Sample& draw() {
    constexpr double kFavouredFrom = 100;
    constexpr double kMostFavour = 5;
    while (true) {
      const std::vector<Sample>& samples = window_[random_() % window_.size()];
      const Sample& sample = samples[random_() % samples.size()];
      const double favour = std::max(1.0, std::sqrt(sample.work / kFavouredFrom));
      if (std::uniform_real_distribution(0.0, kMostFavour)(random_) < favour) return sample;
    }
  }

  void learn() {
    constexpr int kBatch = 128;
    const float left = 1 - static_cast<float>(rounds_done()) / static_cast<float>(schedule_.rounds);
    const auto gradient = std::make_unique<Parameters>();
    Losses losses;
    for (int step = 0; step < schedule_.steps; ++step) {
      network_->use(progress_->optimiser.parameters);
      for (int i = 0; i < kBatch; ++i) {
        const Sample& sample = draw();
        examples_.show(sample, static_cast<Mirror>(random_() % 4), *network_, gradient.get(), losses);
      }
      progress_->optimiser.step(*gradient, schedule_.rate * std::min(1.0F, 1.5F * left));
    }
  }

  const Schedule& schedule_;
  std::mt19937_64 random_{1};
  std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
  std::unique_ptr<FloatNetwork> network_ = std::make_unique<FloatNetwork>();
  Examples examples_;
  std::deque<std::vector<Sample>> window_;
};

}  // namespace

void run_training(const Schedule& schedule, const std::function<void(const std::string&)>& report) {
  Training training(schedule);
  while (training.rounds_done() < schedule.rounds) report(training.run_round());
}

}  // namespace twixt::train
