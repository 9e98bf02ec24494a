// Positions whose answers come from elsewhere.
#include "solver/analysis/solve.hpp"
#include "solver/notation/position_line.hpp"
#include "tests/search/setups.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_position.hpp"
#include "tests/support/shared_files.hpp"

namespace twixt::testing {
namespace {

void check_case_values(const std::string& file, const ProverOptions& options) {
  Solver solver({.prover = options});
  for (const Row& row : case_rows(file)) {
    INFO(row[0]);
    REQUIRE(name(solver.value(parse_position_line(row[0]).position)) == row[1]);
  }
}

TEST_CASE("the listed values are proved", "[cases]") { check_case_values("values.tsv", {}); }

TEST_CASE("the listed values are proved however the prover is set up", "[.slow]") {
  for (const Setup& setup : one_thread_setups()) {
    INFO(setup.name);
    check_case_values("values.tsv", setup.options);
  }
}

TEST_CASE("the listed openings are proved", "[cases]") { check_case_values("openings.tsv", {}); }

TEST_CASE("the listed distances are found", "[cases]") {
  Solver solver;
  for (const Row& row : case_rows("distances.tsv")) {
    INFO(row[0]);
    const Solution solution =
        solver.solve(parse_position_line(row[0]).position, {.line = false, .distance = true});
    REQUIRE(name(solution.value()) == row[1]);
    REQUIRE(solution.distance == std::stoi(row[2]));
  }
}

TEST_CASE("4x4 and 5x5 are drawn after every first move", "[cases]") {
  for (const Rules rules : kAllRules) {
    for (const int side : {4, 5}) {
      const Openings openings = Solver().openings({side, side}, rules);
      REQUIRE(std::ssize(openings.moves) == side * (side - 2));
      for (const MoveOutcome& move : openings.moves) REQUIRE(move.value() == Value::Draw);
      REQUIRE(openings.swap_value == SwapValue::Draw);
    }
  }
}

}  // namespace
}  // namespace twixt::testing
