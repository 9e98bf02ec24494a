#include "solver/game/link_choices.hpp"

#include <algorithm>

namespace twixt {
namespace {

bool crosses_any(const Link& link, std::span<const Link> others) {
  return std::ranges::any_of(others, [&](const Link& other) { return cross(link, other); });
}

bool contains(std::span<const Link> links, const Link& link) {
  return std::ranges::find(links, link) != links.end();
}

std::vector<Link> allowed_links(const Position& position, Colour colour) {
  std::vector<Link> allowed;
  for (const Hole peg : position.pegs(colour)) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const Link link = link_from(peg, direction);
      if (position.peg_at(link.lower) == colour && !position.is_crossed_by(opponent(colour), link)) {
        allowed.push_back(link);
      }
    }
  }
  return allowed;
}

void collect_maximal_sets(std::span<const Link> allowed, std::size_t next, std::vector<Link>& chosen,
                          std::vector<std::vector<Link>>& sets) {
  if (next == allowed.size()) {
    const auto is_settled = [&](const Link& link) {
      return contains(chosen, link) || crosses_any(link, chosen);
    };
    if (std::ranges::all_of(allowed, is_settled)) sets.push_back(chosen);
    return;
  }
  const Link link = allowed[next];
  const bool blocked = crosses_any(link, chosen);
  if (!blocked) {
    chosen.push_back(link);
    collect_maximal_sets(allowed, next + 1, chosen, sets);
    chosen.pop_back();
  }
  // A maximal set leaves a link out only for one that crosses it.
  if (blocked || crosses_any(link, allowed.subspan(next + 1))) {
    collect_maximal_sets(allowed, next + 1, chosen, sets);
  }
}

Move edits_between(Hole hole, std::span<const Link> bare, std::span<const Link> wanted) {
  Move move{hole};
  for (const Link& link : bare) {
    if (!contains(wanted, link)) move.removed.push_back(link);
  }
  for (const Link& link : wanted) {
    if (!contains(bare, link)) move.added.push_back(link);
  }
  return move;
}

}  // namespace

Move move_with_links(const Position& position, Hole hole, std::span<const Link> links) {
  return edits_between(hole, position.after({hole}).links(position.to_move()), links);
}

Move move_including_links(const Position& position, Hole hole, std::span<const Link> links) {
  if (position.rules() != Rules::Standard) return {hole};
  const std::vector<Link> bare = position.after({hole}).links(position.to_move());
  std::vector<Link> wanted(links.begin(), links.end());
  for (const Link& link : bare) {
    if (!contains(links, link) && !crosses_any(link, links)) wanted.push_back(link);
  }
  return edits_between(hole, bare, wanted);
}

std::vector<Move> link_choices(const Position& position, Hole hole) {
  if (position.rules() != Rules::Standard) return {Move{hole}};
  const Position next = position.after({hole});
  const std::vector<Link> bare = next.links(position.to_move());
  std::vector<Link> chosen;
  std::vector<std::vector<Link>> sets;
  collect_maximal_sets(allowed_links(next, position.to_move()), 0, chosen, sets);

  std::vector<Move> moves;
  moves.reserve(sets.size());
  for (const std::vector<Link>& links : sets) moves.push_back(edits_between(hole, bare, links));
  const auto bare_move = std::ranges::find_if(moves, &Move::is_bare);
  if (bare_move != moves.end()) std::rotate(moves.begin(), bare_move, bare_move + 1);
  return moves;
}

}  // namespace twixt
