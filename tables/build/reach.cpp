#include "tables/build/reach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tables/build/pieces.hpp"
#include "tables/build/sizing.hpp"
#include "tables/errors.hpp"
#include "tables/format/entry.hpp"
#include "tables/format/file_writer.hpp"
#include "tables/format/look.hpp"

namespace twixt::tables {
namespace {

constexpr std::string_view kReachFiles = "positions";

// Pairs of link sets without repeats, by open addressing.
class LinkPairs {
 public:
  using Pair = std::array<Links, 2>;

  void clear() {
    pairs_.clear();
    slots_.assign(128, 0);
  }

  // Whether it is new.
  bool add(const Pair& pair) {
    std::uint32_t& slot = slot_of(pair);
    if (slot != 0) return false;
    pairs_.push_back(pair);
    slot = static_cast<std::uint32_t>(pairs_.size());
    if (4 * pairs_.size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (std::uint32_t i = 0; i < pairs_.size(); ++i) slot_of(pairs_[i]) = i + 1;
    }
    return true;
  }

  std::span<Pair> pairs() { return pairs_; }

 private:
  std::uint32_t& slot_of(const Pair& pair) {
    for (std::size_t at = mixed(pair[0], pair[1]);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == 0 || both(pairs_[slot - 1]) == both(pair)) return slot;
    }
  }

  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> slots_;  // 0, or one more than a place in `pairs_`
};

// Finds a slice's positions by playing every move into it from the slices of the ply before. It takes one
// layout of pegs at a time, so that the repeats are found within the processor's cache.
class SliceLister {
 public:
  SliceLister(const Index& index, const FileReader* earlier, std::size_t most)
      : index_(index),
        numbering_(index.numbering()),
        earlier_(earlier),
        most_(most),
        look_(numbering_, false, true) {}

  std::string record_of(const Slice& slice) {
    entries_.clear();
    if (earlier_ == nullptr) entries_.push_back({features_of(numbering_.packed_root())});
    gather_steps(slice);
    for (auto first = steps_.begin(), end = first; first != steps_.end(); first = end) {
      end = std::find_if(first, steps_.end(), [&](const Step& s) { return s.occupied != first->occupied; });
      list_layout(slice, {first, end});
    }
    std::string record;
    write_list(entries_, record);
    return record;
  }

 private:
  // One peg, played in each of a run of `parents_` that have the same pegs.
  struct Step {
    Holes occupied;  // afterwards
    int hole;
    std::size_t first;
    std::size_t end;
  };

  void gather_steps(const Slice& slice) {
    parents_.clear();
    steps_.clear();
    const std::size_t mover = slice.group.last_mover;
    for (Holes pegs = slice.shared[mover]; pegs != 0; pegs &= pegs - 1) {
      Slice parent = slice;
      --parent.group.shared[mover];
      parent.shared[mover] &= ~hole_bit(lowest(pegs));
      add_steps(parent, mover, hole_bit(lowest(pegs)));
    }
    if (Slice parent = slice; parent.group.own[mover]-- > 0) {
      add_steps(parent, mover, numbering_.side(mover).usable & ~numbering_.shared());
    }
    std::ranges::sort(steps_, {}, &Step::occupied);
  }

  void add_steps(const Slice& parent, std::size_t mover, Holes holes) {
    const std::optional<Group> group = group_with(numbering_, parent.group.shared, parent.group.own);
    if (!group || group->mover != mover) return;
    const Place place = index_.place(*group, parent.shared);
    read_list(earlier_->record(0, place.number).bytes, listed_);
    const std::array shared = place.image != nullptr ? place.image->pegs(parent.shared) : parent.shared;
    std::size_t first = parents_.size();
    for (std::size_t i = 0; i < listed_.size(); ++i) {
      Packed position = position_with(numbering_, shared, listed_[i].features);
      if (place.image != nullptr) position = (*place.image)(position);
      if (!look_.has_chain(group->last_mover, position.links[group->last_mover]))
        parents_.push_back(position.links);
      const bool ends_run = i + 1 == listed_.size() || listed_[i + 1].features[2] != listed_[i].features[2];
      if (!ends_run || first == parents_.size()) continue;
      for (Holes rest = holes & ~position.occupied(); rest != 0; rest &= rest - 1)
        steps_.push_back(
            {position.occupied() | hole_bit(lowest(rest)), lowest(rest), first, parents_.size()});
      first = parents_.size();
    }
  }

  void list_layout(const Slice& slice, std::span<const Step> steps) {
    const std::size_t mover = slice.group.last_mover;
    const Holes occupied = steps.front().occupied;
    const Links candidates = numbering_.side(mover).candidates(
        position_with(numbering_, slice.shared, {0, 0, occupied}).pegs[mover]);
    found_.clear();
    relinked_.clear();
    for (const Step& step : steps) {
      for (std::size_t i = step.first; i < step.end; ++i) play(parents_[i], mover, step.hole, candidates);
    }
    std::ranges::sort(found_.pairs(), {}, [](const LinkPairs::Pair& links) { return both(links); });
    for (const auto& [white, black] : found_.pairs()) entries_.push_back({{white, black, occupied}});
  }

  void play(LinkPairs::Pair links, std::size_t mover, int hole, Links candidates) {
    const Side& side = numbering_.side(mover);
    const Links allowed = candidates & ~numbering_.side(1 - mover).blocks_enemy(links[1 - mover]);
    links[mover] |= allowed & side.at_hole[hole] & ~side.blocks_own(links[mover]);
    // Many parents lead to these enemy links, and all offer the same choices.
    if (!add(links) || links[mover] == allowed || !relinked_.add({links[1 - mover], 0})) return;
    any_link_choice(side, allowed, [&](Links choice) {
      links[mover] = choice;
      add(links);
      return false;
    });
  }

  // Whether it is new.
  bool add(const LinkPairs::Pair& links) {
    if (!found_.add(links)) return false;
    if (entries_.size() + found_.pairs().size() <= most_) return true;
    throw TooLarge(
        fmt::format("more than {} positions differ only in links and border pegs, which needs more "
                    "memory than is allowed",
                    most_));
  }

  const Index& index_;
  const Numbering& numbering_;
  const FileReader* earlier_;
  std::size_t most_;
  Look look_;
  std::vector<Entry> listed_;
  std::vector<LinkPairs::Pair> parents_;
  std::vector<Step> steps_;
  LinkPairs found_;
  LinkPairs relinked_;
  std::vector<Entry> entries_;
};

}  // namespace

Reach::Reach(const Index& index, const Sizing& sizing, const Budget& budget, const Header& header)
    : index_(index), sizing_(sizing), budget_(budget) {
  if (!index.numbering().links_can_change()) return;
  own_folder_ = std::make_unique<WorkFolder>(budget.job.work_folder, header, false);
  folder_ = own_folder_.get();
}

std::unique_ptr<FileReader> Reach::open(int ply) const {
  if (!index_.numbering().links_can_change()) return nullptr;
  return std::make_unique<FileReader>(folder_->file(kReachFiles, ply), budget_.cache_bytes);
}

void Reach::list_up_to(int last) {
  if (!index_.numbering().links_can_change()) return;
  Meter meter(index_, sizing_, 0, last);
  for (int ply = 0; ply <= last; ++ply) {
    if (holds_everywhere(budget_.job, folder_->has(kReachFiles, ply))) {
      meter.skip(ply);
      continue;
    }
    const std::unique_ptr<FileReader> earlier = ply > 0 ? open(ply - 1) : nullptr;
    const std::vector<Stretch> stretches = index_.stretches(ply, sizing_.stretch_of_positions());
    FileWriter writer(folder_->file(kReachFiles, ply), folder_->header());
    const auto make_worker = [&]() -> PieceMaker {
      return [&, lister = SliceLister(index_, earlier.get(), budget_.most_listed)](std::size_t task) mutable {
        std::vector<std::string> records;
        for (std::uint64_t number = stretches[task].first; number < stretches[task].end; ++number) {
          records.push_back(lister.record_of(index_.slice(ply, number)));
        }
        return Piece{pack_records(records, kScratchPacking)};
      };
    };
    const auto take = [&](std::size_t task, const Piece& piece) {
      for (const PackedBlock& block : piece.blocks) writer.add(block);
      meter.add(ply, stretches[task]);
    };
    make_pieces(stretches.size(), budget_.job, make_worker, take,
                [&] { return meter.progress("listing", ply); });
    writer.end_layer({});
    writer.commit();
  }
}

}  // namespace twixt::tables
