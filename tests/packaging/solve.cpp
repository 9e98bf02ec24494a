#include <iostream>

#include "solver/analysis/solve.hpp"
#include "solver/notation/position_line.hpp"

int main() {
  const twixt::Game game = twixt::parse_position_line("6x6 standard");
  twixt::Solver solver;
  std::cout << name(solver.value(game.position)) << '\n';
}
