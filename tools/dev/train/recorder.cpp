#include "tools/dev/train/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/dev/train/example.hpp"

namespace twixt::train {
namespace {

std::uint8_t as_share(float value) { return static_cast<std::uint8_t>(std::lround(255 * value)); }

// A won question teaches its move. Any other teaches, more faintly, the moves that took longest to refute.
std::vector<float> move_shares(const Sample& sample) {
  std::vector<float> shares;
  for (const model::Cell& cell : sample.graph.cells) {
    const auto tried = sample.moves.find(cell.hole);
    float share = tried == sample.moves.end() ? 0 : tried->second;
    if (sample.winning_hole >= 0) share = cell.hole == sample.winning_hole ? 1 : 0;
    shares.push_back(cell.content == model::Content::Live ? share : 0);
  }
  const float total = std::accumulate(shares.begin(), shares.end(), 1e-9F);
  for (float& share : shares) share /= total;
  return shares;
}

// A peg teaches whether a split works there. In the same channel a vacant hole teaches whether the proof
// needs it: the search has no use for that, but with a label in every cell the network learns sooner.
Example::CellLabel part_label(const Sample& sample, const model::Cell& cell) {
  constexpr float kZoneWeight = 0.015F;
  if (const auto split = sample.splits.find(cell.hole); split != sample.splits.end())
    return {0, as_share(split->second), as_share(split->second == 0 || split->second == 1 ? 1 : 0.5F)};
  if (!sample.is_solved || cell.content >= model::Content::MoversPeg) return {};
  return {0, as_share(static_cast<float>(sample.zone[cell.hole / 64] >> cell.hole % 64 & 1)),
          as_share(kZoneWeight)};
}

// Costly questions are rare and matter most. From this many nodes on all are kept, and drawn ever more often.
constexpr float kAlwaysKept = 250;

Example example_of(const Sample& sample) {
  const auto work = static_cast<float>(sample.work);
  const float open_weight = sample.is_solved ? 0.4F : 0.7F;
  // An open question is taken to be half done at most.
  Example example{.graph = sample.graph,
                  .label = {sample.chance, std::log(sample.is_solved ? work : 2 * work),
                            sample.is_solved ? 1.0F : 0.0F, sample.winning_hole >= 0 ? 1 : open_weight},
                  .favour = static_cast<int>(std::clamp(std::sqrt(work / kAlwaysKept) + 0.3F, 1.0F, 6.0F))};
  for (const float share : move_shares(sample)) {
    example.cells.push_back(part_label(sample, sample.graph.cells[example.cells.size()]));
    example.cells.back().move = as_share(share);
  }
  return example;
}

}  // namespace

void Recorder::leave(const search::OrientedKey& key, std::uint32_t work, std::span<const std::uint64_t> zone,
                     float chance) {
  Sample& sample = at(key);
  sample.work = work;
  sample.is_solved = !zone.empty();
  sample.zone.assign(zone.begin(), zone.end());
  sample.chance = chance;
}

Sample& Recorder::at(const search::OrientedKey& key) {
  const auto found = samples_.find(number_of(key));
  return found == samples_.end() ? unwanted_ : found->second;
}

// Cheap questions are by far the most common, and a mistake in one costs least.
std::string Recorder::choose(std::mt19937_64& random) const {
  constexpr std::uint32_t kLeastOpenWork = 6;
  constexpr double kUsualCells = 150;  // larger questions take longer to learn from
  std::string bytes;
  for (const auto& [key, sample] : samples_) {
    if (sample.graph.cells.empty() || (!sample.is_solved && sample.work < kLeastOpenWork)) continue;
    const double share = std::pow(sample.work / double{kAlwaysKept}, 0.75) *
                         std::min(1.0, kUsualCells / static_cast<double>(sample.graph.cells.size()));
    if (std::bernoulli_distribution(std::min(1.0, share))(random)) append(example_of(sample), bytes);
  }
  return bytes;
}

}  // namespace twixt::train
