// A question as the model sees it: the holes that matter, a few small numbers about each, and who can link
// where. Nothing in it depends on the board's size, orientation or colours.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace twixt::model {

enum class Content : std::uint8_t { Shared, AttackersOnly, DefendersOnly, AttackersPeg, DefendersPeg };

// What a hole means to one side's chains. The defender has none in a local goal.
struct Outlook {
  static constexpr int kMostSlack = 7;
  static constexpr int kMostNear = 5;
  static constexpr int kMostFar = 7;
  static constexpr int kMostFlow = 15;
  static constexpr int kMostLinks = 2;
  static constexpr int kMostCut = 7;

  std::uint8_t slack = kMostSlack;  // extra pegs that a chain needs to pass through here
  std::uint8_t near = kMostNear;    // pegs needed to reach the nearer anchor
  std::uint8_t far = kMostFar;      // and the farther one
  std::uint8_t flow = 0;            // share of the short chains that pass through; each step doubles it
  std::uint8_t links = 0;           // that a peg here would make, or has
  std::uint8_t cut = 0;             // share of the other side's chains that its new links would cross
  std::uint8_t steps = 0;           // bit i: a link along kKnightSteps[i] is possible
};

struct Cell {
  std::uint8_t column = 0;
  std::uint8_t row = 0;
  Content content = Content::Shared;
  bool is_anchor = false;
  std::array<std::uint8_t, 2> margin{};  // distance to the attacker's and to the defender's nearer border
  std::array<Outlook, 2> outlook{};      // the attacker's, then the defender's
};

struct Graph {
  static constexpr int kMostNeeded = 9;

  std::vector<Cell> cells;
  bool attacker_moves = false;
  bool is_local = false;
  std::uint8_t rules = 0;
  std::array<std::uint8_t, 2> needed{};  // fewest pegs for a chain, for the attacker and the defender

  [[nodiscard]] bool mover_may_play(const Cell& cell) const {
    return cell.content == Content::Shared ||
           cell.content == (attacker_moves ? Content::AttackersOnly : Content::DefendersOnly);
  }
};

// Guesses about a graph. They order the search and never decide a value.
struct Guess {
  float win_logit = 0;        // log odds that the mover wins
  float log_work = 0;         // natural log of the nodes that a proof will take
  std::vector<float> logits;  // for each cell, how good a move it is
};

// A rule of thumb for when the learned model is switched off: play where both sides' chains run.
void guess_by_flow(const Graph& graph, Guess& guess);

}  // namespace twixt::model
