// Decides, before any work, how a table is stored and whether the job fits.
#pragma once

#include "tables/arena.hpp"
#include "tables/header.hpp"
#include "tables/job.hpp"

namespace twixt::tables {

// Rough sizes, from a small sample. They depend on the root alone.
struct Plan {
  Storage storage = Storage::Trees;
  double variants = 1;  // of a layout, on average
  std::vector<double> variants_by_ply;
  double positions = 0;
  double largest_slice = 0;

  // The layouts in a unit of work. The first also decides where the blocks of a table end.
  [[nodiscard]] std::uint64_t stretch_of_values() const;
  [[nodiscard]] std::uint64_t stretch_of_positions() const;
};

Plan plan_for(const Arena& arena);

// How a job's memory is shared out.
struct Budget {
  Job job;                      // with no more threads than fit
  std::size_t cache_bytes = 0;  // for each of the two layers that are read at a time
  std::size_t most_listed = 0;  // positions in one slice, under `standard`
};

// Throws TooLarge if even one thread does not fit.
Budget budget_for(const Arena& arena, const Plan& plan, const Job& job);

// The most that the table and its layers take on disk, roughly.
double disk_bytes(const Arena& arena, const Plan& plan, bool distances);

// "1.2 billion"
std::string rough_number(double number);

}  // namespace twixt::tables
