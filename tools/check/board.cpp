#include "board.hpp"

#include <algorithm>
#include <array>

namespace twixt_check {

Board::Board(Rules rule_set, int columns, int rows, bool has_open_edges)
    : rules(rule_set), width(columns), height(rows), open_edges(has_open_edges) {
  for (Hole hole = 0; hole < area(); ++hole) {
    const bool white = hole % width > 0 && (open_edges || hole % width < width - 1);
    const bool black = hole / width > 0 && (open_edges || hole / width < height - 1);
    users_.push_back((white ? 1 << White : 0) | (black ? 1 << Black : 0));
  }
  lower_.resize(4 * users_.size(), kNoHole);
  crossers_.resize(lower_.size());
  slots_at_.resize(users_.size());
  for (Slot slot = 0; slot < 4 * area(); ++slot) add_slot(upper(slot), slot % 4);
}

void Board::add_slot(Hole hole, int direction) {
  const int column = hole % width + std::array{-2, 2, -1, 1}.at(direction);
  const int row = hole / width + std::array{1, 1, 2, 2}.at(direction);
  const Hole end = row * width + column;
  if (column < 0 || column >= width || row >= height || !has_hole(hole) || !has_hole(end)) return;
  const Slot slot = 4 * hole + direction;
  lower_[slot] = end;
  slots_at_[hole].push_back(slot);
  slots_at_[end].push_back(slot);
  for (Slot earlier = 0; earlier < slot; ++earlier) {
    if (lower(earlier) < hole || !cross(slot, earlier)) continue;  // not a slot, or wholly above this one
    crossers_[slot].push_back(earlier);
    crossers_[earlier].push_back(slot);
  }
}

// Each has the other's ends strictly on its two sides.
bool Board::cross(Slot a, Slot b) const {
  const auto side = [&](Slot line, Hole point) {
    const Hole from = upper(line);
    const Hole to = lower(line);
    return (to % width - from % width) * (point / width - from / width) -
           (to / width - from / width) * (point % width - from % width);
  };
  return side(a, upper(b)) * side(a, lower(b)) < 0 && side(b, upper(a)) * side(b, lower(a)) < 0;
}

bool Board::is_on(Anchor anchor, Hole hole) const {
  if (anchor >= kFirstHoleAnchor) return hole == anchor - kFirstHoleAnchor;
  if (anchor < 2) return anchor == 0 ? hole < width : hole >= area() - width;
  return hole % width == (anchor == 2 ? 0 : width - 1);
}

Hole Board::mirror_hole(int mirror, Hole hole) const {
  const int column = (mirror & 1) != 0 ? width - 1 - hole % width : hole % width;
  const int row = (mirror & 2) != 0 ? height - 1 - hole / width : hole / width;
  return row * width + column;
}

Slot Board::mirror_slot(int mirror, Slot slot) const {
  const Hole end = mirror_hole(mirror, lower(slot));
  return *std::ranges::find_if(slots_at(mirror_hole(mirror, upper(slot))),
                               [&](Slot image) { return touches(image, end); });
}

Anchor Board::mirror_anchor(int mirror, Anchor anchor) const {
  if (anchor >= kFirstHoleAnchor) return kFirstHoleAnchor + mirror_hole(mirror, anchor - kFirstHoleAnchor);
  return (mirror & (anchor < 2 ? 2 : 1)) != 0 ? anchor ^ 1 : anchor;
}

std::string Board::hole_name(Hole hole) const {
  return static_cast<char>('a' + hole % width) + std::to_string(hole / width + 1);
}

std::string Board::slot_name(Slot slot) const {
  return hole_name(upper(slot)) + "-" + hole_name(lower(slot));
}

}  // namespace twixt_check
