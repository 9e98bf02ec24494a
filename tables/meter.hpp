// Measures progress over a range of plies. Layouts count by their variants, which grow as the board fills.
#pragma once

#include "tables/index.hpp"
#include "tables/plan.hpp"

namespace twixt::tables {

class Meter {
 public:
  Meter(const Index& index, const Plan& plan, int first_ply, int last_ply) : index_(index), plan_(plan) {
    for (int ply = first_ply; ply <= last_ply; ++ply) total_ += work(ply, index.layout_count(ply));
  }

  void add(int ply, const Stretch& stretch) { done_ += work(ply, stretch.layouts); }
  // For a ply that an earlier run did, which must not count towards this one's speed.
  void skip(int ply) { total_ -= work(ply, index_.layout_count(ply)); }

  [[nodiscard]] Progress progress(std::string_view stage, int ply) const {
    return {stage, ply, done_ / total_};
  }

 private:
  [[nodiscard]] double work(int ply, std::uint64_t layouts) const {
    return plan_.variants_by_ply[ply] * static_cast<double>(layouts);
  }

  const Index& index_;
  const Plan& plan_;
  double total_ = 0;
  double done_ = 0;
};

}  // namespace twixt::tables
