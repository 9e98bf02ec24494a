// Measures progress over a range of plies, in layouts.
#pragma once

#include "tables/index.hpp"
#include "tables/job.hpp"

namespace twixt::tables {

class Meter {
 public:
  Meter(const Index& index, int first_ply, int last_ply) {
    for (int ply = first_ply; ply <= last_ply; ++ply) total_ += index.layout_count(ply);
  }

  void add(std::uint64_t layouts) { done_ += layouts; }
  // For work that an earlier run did, which must not count towards this one's speed.
  void skip(std::uint64_t layouts) { total_ -= layouts; }

  [[nodiscard]] Progress progress(std::string_view stage, int ply) const {
    return {stage, ply, static_cast<double>(done_) / static_cast<double>(total_)};
  }

 private:
  std::uint64_t total_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace twixt::tables
