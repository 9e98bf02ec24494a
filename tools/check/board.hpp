// The checker's own geometry. Nothing in this folder includes, or is included by, the solver.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace twixt_check {

// The certificate proves nothing. The message says why.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* complaint) {
  if (!condition) throw Invalid(complaint);
}

enum Colour : std::uint8_t { White, Black };
enum class Rules : std::uint8_t { Standard, Pp, NoRemoval };

inline Colour enemy(Colour colour) { return colour == White ? Black : White; }

using Hole = int;    // row * width + column
using Slot = int;    // a place for a link: upper end * 4 + direction
using Anchor = int;  // 0 to 3 are the top, bottom, left and right borders; then come the holes
inline constexpr int kMaxSide = 24;
inline constexpr int kMaxHoles = kMaxSide * kMaxSide;
inline constexpr Hole kNoHole = -1;
inline constexpr Anchor kFirstHoleAnchor = 4;

// The attacker tries to join two anchors. `from` is the lower number.
struct Goal {
  Colour attacker = White;
  Anchor from = 0;
  Anchor to = 1;

  static Goal between(Colour attacker, Anchor a, Anchor b) {
    return {attacker, std::min(a, b), std::max(a, b)};
  }
  static Goal chain(Colour colour) { return {colour, 2 * colour, 2 * colour + 1}; }
  [[nodiscard]] bool is_local() const { return to >= kFirstHoleAnchor; }
  bool operator==(const Goal&) const = default;
};

class Board {
 public:
  Board(Rules rule_set, int columns, int rows, bool has_open_edges);

  const Rules rules;
  const int width;
  const int height;
  const bool open_edges;

  [[nodiscard]] int area() const { return width * height; }
  [[nodiscard]] bool may_use(Colour colour, Hole hole) const { return (users_[hole] >> colour & 1) != 0; }
  [[nodiscard]] bool has_hole(Hole hole) const { return users_[hole] != 0; }
  [[nodiscard]] bool has_slot(Slot slot) const { return lower(slot) != kNoHole; }
  [[nodiscard]] static Hole upper(Slot slot) { return slot / 4; }
  [[nodiscard]] Hole lower(Slot slot) const { return lower_[slot]; }
  [[nodiscard]] bool touches(Slot slot, Hole hole) const {
    return upper(slot) == hole || lower(slot) == hole;
  }
  [[nodiscard]] Hole far_end(Slot slot, Hole hole) const { return upper(slot) + lower(slot) - hole; }
  [[nodiscard]] const std::vector<Slot>& slots_at(Hole hole) const { return slots_at_[hole]; }
  [[nodiscard]] const std::vector<Slot>& crossers(Slot slot) const { return crossers_[slot]; }
  [[nodiscard]] bool cross(Slot a, Slot b) const;
  [[nodiscard]] bool is_on(Anchor anchor, Hole hole) const;

  // Bit 0 of `mirror` exchanges left and right, and bit 1 top and bottom.
  [[nodiscard]] Hole mirror_hole(int mirror, Hole hole) const;
  [[nodiscard]] Slot mirror_slot(int mirror, Slot slot) const;
  [[nodiscard]] Anchor mirror_anchor(int mirror, Anchor anchor) const;

  [[nodiscard]] std::string hole_name(Hole hole) const;
  [[nodiscard]] std::string slot_name(Slot slot) const;

  // Whether a path joins the goal's anchors over holes and slots that the two tests accept.
  template <class HoleTest, class SlotTest>
  [[nodiscard]] bool joins(const Goal& goal, HoleTest hole_is_open, SlotTest slot_is_open) const {
    std::vector<bool> seen(area());
    std::vector<Hole> pending;
    for (Hole hole = 0; hole < area(); ++hole) {
      seen[hole] = is_on(goal.from, hole) && may_use(goal.attacker, hole) && hole_is_open(hole);
      if (seen[hole]) pending.push_back(hole);
    }
    while (!pending.empty()) {
      const Hole hole = pending.back();
      pending.pop_back();
      if (is_on(goal.to, hole)) return true;
      for (const Slot slot : slots_at(hole)) {
        const Hole next = far_end(slot, hole);
        if (seen[next] || !may_use(goal.attacker, next) || !hole_is_open(next) || !slot_is_open(slot))
          continue;
        seen[next] = true;
        pending.push_back(next);
      }
    }
    return false;
  }

 private:
  void add_slot(Hole hole, int direction);

  std::vector<int> users_;  // a bit for each colour
  std::vector<Hole> lower_;
  std::vector<std::vector<Slot>> slots_at_;
  std::vector<std::vector<Slot>> crossers_;
};

}  // namespace twixt_check
