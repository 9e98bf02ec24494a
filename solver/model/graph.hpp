// A question as the model sees it: the holes that matter, a few small numbers about each, and who can link
// where. The board is turned so that the mover joins top and bottom; its size appears nowhere.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace twixt::model {

// Arrays by role have the mover first.
inline constexpr std::size_t kMover = 0;
inline constexpr std::size_t kWaiter = 1;

// `Live` is a vacant hole of the mover's that nothing known refutes.
enum class Content : std::uint8_t { Live, Refuted, WaitersOnly, MoversPeg, WaitersPeg };

// A hole's part in the proved connections of a side's groups to one anchor. One is held if it stands against
// the other side's move, and threatened if it needs a move first.
enum class Way : std::uint8_t { None, ThreatenedZone, HeldZone, ThreatenedMove, ThreatenedPeg, HeldPeg };

// What the search has seen on its way to the position. The first three are bits, for vacant holes.
inline constexpr std::uint8_t kThreatHint = 1;      // the waiting side would win here
inline constexpr std::uint8_t kAnswerHint = 2;      // the mover won here after another last move
inline constexpr std::uint8_t kAnswerZoneHint = 4;  // the latest such win needed this hole
inline constexpr std::uint8_t kLastPegHint = 8;

// What a hole means to one side's chains. The defender has none in a local goal.
struct Outlook {
  static constexpr int kMostMargin = 7;
  static constexpr int kMostSlack = 7;
  static constexpr int kMostNeeded = 8;
  static constexpr int kMostFlow = 15;
  static constexpr int kMostCut = 7;

  std::uint8_t margin = 0;          // twice the distance to the side's nearer border, plus 1 for the second
  std::uint8_t slack = kMostSlack;  // extra pegs that a chain needs to pass through here
  std::array<std::uint8_t, 2> needed{kMostNeeded, kMostNeeded};  // pegs, to reach each anchor
  std::uint8_t flow = 0;      // share of the short chains that pass through; each step doubles it
  std::uint8_t cut = 0;       // share of the other side's chains that its links would cross
  std::uint8_t steps = 0;     // bit i: a link along kKnightSteps[i] is possible
  std::uint8_t ready = 0;     // those of the steps that lead to one of the side's pegs
  std::array<Way, 2> ways{};  // by anchor
};

struct Cell {
  std::int16_t hole = 0;  // on the real board
  std::uint8_t column = 0;
  std::uint8_t row = 0;
  Content content = Content::Live;
  bool is_anchor = false;
  std::uint8_t hints = 0;
  std::array<Outlook, 2> outlook{};
};

struct Graph {
  static constexpr int kMostNeeded = 9;

  std::vector<Cell> cells;
  bool attacker_moves = false;
  bool is_local = false;
  std::uint8_t rules = 0;
  std::array<std::uint8_t, 2> needed{};  // fewest pegs for a chain, by role
  int live = 0;                          // holes, including those that have no cell
};

// Guesses about a graph. They order the search and never decide a value.
struct Guess {
  float win_logit = 0;     // log odds that the mover wins
  float log_win_work = 0;  // natural log of the nodes that a proof will take if so
  float log_loss_work = 0;
  // For each cell. A live hole: how good a move it is. A peg of the waiting side's: the log odds that its
  // connection can be proved as two that meet there.
  std::vector<float> logits;
};

// A rule of thumb for when the learned model is switched off: play where both sides' chains run.
void guess_by_flow(const Graph& graph, Guess& guess);

}  // namespace twixt::model
