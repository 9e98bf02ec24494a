// A position on any board, written for clarity. It is the public type, and the slow twin of BitPosition.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/game/board.hpp"

namespace twixt {

struct Peg {
  Colour colour = Colour::White;
  Hole hole;

  friend bool operator==(const Peg&, const Peg&) = default;
};

// Every change either succeeds or throws RuleError and leaves the position as it was.
class Position {
 public:
  // What `undo` needs to take a move back.
  struct Undo {
    Hole hole;
    Colour mover = Colour::White;
    LinkList gained{};
    LinkList lost{};
  };

  // An empty board with White to move.
  Position(const Board& board, Rules rules);

  // The pegs go down in order and link as bare moves do, unless `links` says exactly which links there are.
  static Position set_up(const Board& board, Rules rules, std::span<const Peg> pegs,
                         const std::optional<std::vector<Link>>& links, Colour turn);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Rules rules() const { return rules_; }

  // A player with no hole has already passed: this is whoever places the next peg, if anyone can.
  [[nodiscard]] Colour to_move() const { return to_move_; }

  [[nodiscard]] std::optional<Colour> peg_at(Hole hole) const;
  [[nodiscard]] bool has_link(const Link& link) const;
  [[nodiscard]] int peg_count() const { return peg_count_; }
  [[nodiscard]] std::vector<Hole> pegs(Colour colour) const;   // sorted
  [[nodiscard]] std::vector<Link> links(Colour colour) const;  // sorted

  // The vacant holes that `colour` may use, whether or not the game is over.
  [[nodiscard]] std::vector<Hole> free_holes(Colour colour) const;
  // Where the next peg may go: nowhere once the game is won, but a dead draw may be played on.
  [[nodiscard]] std::vector<Hole> legal_holes() const;

  [[nodiscard]] std::optional<Colour> winner() const { return winner_; }
  [[nodiscard]] bool has_possible_chain(Colour colour) const;
  [[nodiscard]] State state() const;

  // Whether a link of `colour` crosses `link`.
  [[nodiscard]] bool is_crossed_by(Colour colour, const Link& link) const;

  Undo play(const Move& move);
  Undo play(Hole hole) { return play(Move{hole}); }
  void undo(const Undo& undo);

  [[nodiscard]] Position after(const Move& move) const;
  // The same pegs and links with `colour` to move, if it has a hole.
  [[nodiscard]] Position with_turn(Colour colour) const;
  // The same pegs, links and turn under other rules, if those allow the links.
  [[nodiscard]] Position with_rules(Rules rules) const;

  friend bool operator==(const Position&, const Position&) = default;

 private:
  struct Cell {
    std::optional<Colour> peg;
    std::uint8_t links = 0;  // one bit for each direction in which this hole is a link's upper end

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  void check_hole(Colour colour, Hole hole) const;
  void check_new_link(Colour colour, const Link& link) const;
  [[nodiscard]] bool is_blocked(Colour colour, const Link& link) const;
  [[nodiscard]] bool has_free_hole(Colour colour) const;
  [[nodiscard]] bool has_chain(Colour colour) const;
  void place(Colour colour, Hole hole);
  LinkList link_peg(Colour colour, Hole hole);
  void edit_links(const Move& move, Undo& undo);
  void toggle(const Link& link);
  void give_turn(Colour colour);

  Board board_;
  Rules rules_;
  Colour to_move_ = Colour::White;
  std::optional<Colour> winner_;
  int peg_count_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace twixt
