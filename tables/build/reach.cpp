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

// Entries without repeats, by open addressing.
class EntrySet {
 public:
  void clear() {
    entries_.clear();
    slots_.assign(256, 0);
  }

  // Whether it is new.
  bool add(const Features& features) {
    std::uint32_t& slot = slot_of(features);
    if (slot != 0) return false;
    entries_.push_back({features});
    slot = static_cast<std::uint32_t>(entries_.size());
    if (2 * entries_.size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (std::uint32_t i = 0; i < entries_.size(); ++i) slot_of(entries_[i].features) = i + 1;
    }
    return true;
  }

  std::span<Entry> entries() { return entries_; }

 private:
  std::uint32_t& slot_of(const Features& features) {
    for (std::size_t at = mixed(features[0] ^ features[2] << 32, features[1]);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == 0 || are_same(entries_[slot - 1].features, features)) return slot;
    }
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_;  // 0, or one more than a place in `entries_`
};

// Finds a slice's positions by playing every move into it from the slices of the ply before.
class SliceLister {
 public:
  SliceLister(const Index& index, const FileReader* earlier, std::size_t most)
      : index_(index),
        numbering_(index.numbering()),
        earlier_(earlier),
        most_(most),
        look_(numbering_, false, true) {}

  std::string record_of(const Slice& slice) {
    found_.clear();
    relinked_.clear();
    if (earlier_ == nullptr) found_.add(features_of(numbering_.packed_root()));
    const std::size_t mover = slice.group.last_mover;
    for (Holes pegs = slice.shared[mover]; pegs != 0; pegs &= pegs - 1) {
      Slice parent = slice;
      --parent.group.shared[mover];
      parent.shared[mover] &= ~hole_bit(lowest(pegs));
      play_from(parent, mover, hole_bit(lowest(pegs)));
    }
    if (Slice parent = slice; parent.group.own[mover]-- > 0) {
      play_from(parent, mover, numbering_.side(mover).usable & ~numbering_.shared());
    }
    sort_entries(found_.entries());
    std::string record;
    write_list(found_.entries(), record);
    return record;
  }

 private:
  void play_from(const Slice& parent, std::size_t mover, Holes holes) {
    const std::optional<Group> group = group_with(numbering_, parent.group.shared, parent.group.own);
    if (!group || group->mover != mover) return;
    const Place place = index_.place(*group, parent.shared);
    read_list(earlier_->record(0, place.number).bytes, parents_);
    const std::array shared = place.image != nullptr ? place.image->pegs(parent.shared) : parent.shared;
    for (const Entry& entry : parents_) {
      Packed position = position_with(numbering_, shared, entry.features);
      if (place.image != nullptr) position = (*place.image)(position);
      if (look_.winner(position) != kNotHeld) continue;
      for (Holes rest = holes & ~position.occupied(); rest != 0; rest &= rest - 1)
        play(position, mover, lowest(rest));
    }
  }

  void play(Packed position, std::size_t mover, int hole) {
    const Side& side = numbering_.side(mover);
    position.pegs[mover] |= hole_bit(hole);
    const Links allowed = side.candidates(position.pegs[mover]) &
                          ~numbering_.side(1 - mover).blocks_enemy(position.links[1 - mover]);
    Links& links = position.links[mover];
    links |= allowed & side.at_hole[hole] & ~side.blocks_own(links);
    add(position);
    // Many parents lead to these pegs and enemy links, and all offer the same choices.
    if (links == allowed || !relinked_.add(key_of(numbering_, position, mover))) return;
    any_link_choice(side, allowed, [&](Links choice) {
      links = choice;
      add(position);
      return false;
    });
  }

  void add(const Packed& position) {
    if (found_.add(features_of(position)) && found_.entries().size() > most_) {
      throw TooLarge(
          fmt::format("more than {} positions differ only in links and border pegs, which needs more "
                      "memory than is allowed",
                      most_));
    }
  }

  const Index& index_;
  const Numbering& numbering_;
  const FileReader* earlier_;
  std::size_t most_;
  Look look_;
  EntrySet found_;
  EntrySet relinked_;
  std::vector<Entry> parents_;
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
