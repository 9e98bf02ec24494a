// Plays for ever, with the latest weights in a file, and writes what it learns to standard output: for each
// episode its size in 8 bytes, and then its examples.
#include <iostream>

#include "solver/io/open_file.hpp"
#include "solver/model/weights_file.hpp"
#include "tools/dev/train/self_play.hpp"

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::invalid_argument("usage: twixt-self-play WEIGHTS SEED");
    std::mt19937_64 random(std::stoull(argv[2]));
    while (std::cout) {
      const twixt::OpenFile file(argv[1], twixt::OpenFile::Mode::Read);
      const std::string examples =
          twixt::train::play_episode(twixt::model::decode_weights(file.read_at(0, file.size())), random);
      const std::uint64_t size = examples.size();
      if (size > 0)
        std::cout.write(reinterpret_cast<const char*>(&size), sizeof size) << examples << std::flush;
    }
  } catch (const std::exception& error) {
    std::cerr << "twixt-self-play: " << error.what() << '\n';
    return 2;
  }
  return 0;
}
