#include <CLI/CLI.hpp>
#include <iostream>

#include "tools/train/training.hpp"

int main(int argc, char** argv) {
  twixt::train::Schedule schedule;
  CLI::App app("Trains the model that orders the search, and writes FOLDER/weights.bin");
  app.option_defaults()->always_capture_default();
  app.add_option("--folder", schedule.folder, "Where the work is kept, and carried on from");
  app.add_option("--rounds", schedule.rounds, "Rounds in all")->check(CLI::PositiveNumber);
  app.add_option("--nodes", schedule.nodes, "Nodes searched in each round")
      ->check(CLI::Range(1000, 100'000'000));
  app.add_option("--steps", schedule.steps, "Steps of learning in each round")->check(CLI::PositiveNumber);
  app.add_option("--rate", schedule.rate, "The learning rate at the start")->check(CLI::PositiveNumber);
  app.add_option("--window", schedule.window, "Rounds whose samples are kept")->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);
  try {
    twixt::train::run_training(schedule, [](const std::string& line) { std::cerr << line << '\n'; });
  } catch (const std::exception& error) {
    std::cerr << "twixt-train: " << error.what() << '\n';
    return 2;
  }
  return 0;
}
