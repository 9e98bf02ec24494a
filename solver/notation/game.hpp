// A position together with the way to it.
#pragma once

#include <optional>
#include <vector>

#include "solver/game/position.hpp"

namespace twixt {

// How a swap moved the first peg as it changed colour. Players who just exchange sides change nothing.
enum class Swap : std::uint8_t {
  None,
  Transpose,    // Little Golem: column and row are exchanged
  QuarterTurn,  // OpenSpiel: the board turns clockwise
};

// How a record says that play stopped. `Resign`, `Lost` and `Forfeit` are by the side to move.
enum class Ending : std::uint8_t { None, Resign, Draw, Lost, Forfeit };

// A ply is a move or the swap. Change a game through its functions, which keep `position` up to date; they
// throw RuleError and leave the game as it was.
struct Game {
  Position start;
  std::vector<Move> moves{};  // without the swap, which is the second ply
  Swap swap = Swap::None;
  Ending ending = Ending::None;
  Position position;  // after the last ply

  explicit Game(const Position& first) : start(first), position(first) {}

  void play(const Move& move);
  void play_swap(Swap kind = Swap::Transpose);

  [[nodiscard]] int plies() const;
  // The move of a ply counted from 1, or nothing for the swap.
  [[nodiscard]] std::optional<Move> move_at(int ply) const;
  // Where the peg of a ply stood once the ply was played.
  [[nodiscard]] Hole peg_of(int ply) const;
  [[nodiscard]] std::optional<Hole> last_peg() const;

  // The game after only so many plies.
  [[nodiscard]] Game first_plies(int count) const;
  // The position after each number of plies, from none to all.
  [[nodiscard]] std::vector<Position> positions() const;
  // The same game for notations that know one kind of swap: a quarter turn is the transposition of a
  // mirrored first peg, so only the first ply differs.
  [[nodiscard]] Game with_transposing_swap() const;
};

std::string_view name(Ending ending);  // "resign"; empty for None

}  // namespace twixt
