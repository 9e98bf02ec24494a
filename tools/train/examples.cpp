#include "tools/train/examples.hpp"

#include <cmath>

namespace twixt::train {
namespace {

using TrainedArena = search::Arena<search::kObservedWords>;

Sample mirrored_sample(const TrainedArena& arena, Sample sample, Mirror mirror) {
  search::Situation& situation = sample.situation;
  for (auto& pegs : situation.position.pegs_by_colour) pegs = arena.mirrored(mirror, pegs);
  for (auto& links : situation.position.links_by_colour) links = arena.mirrored(mirror, links);
  situation.live = arena.mirrored(mirror, situation.live);
  situation.goal = situation.goal.mirrored(sample.board, mirror);
  const auto image = [&](int hole) { return hole == 0 ? 0 : arena.mirrored(mirror, hole); };
  sample.winning_hole = static_cast<std::int16_t>(image(sample.winning_hole));
  for (HoleLabel& label : sample.moves) label.hole = image(label.hole);
  for (HoleLabel& label : sample.splits) label.hole = image(label.hole);
  return sample;
}

// The slope of the cross-entropy.
float chance_slope(float logit, float truth, Mean* loss) {
  const float chance = 1 / (1 + std::exp(-logit));
  if (loss != nullptr)
    loss->add(-truth * std::log(chance + 1e-6F) - (1 - truth) * std::log(1 - chance + 1e-6F));
  return chance - truth;
}

void judge_head(const Sample& sample, const Outputs& outputs, Outputs& slopes, Losses& losses) {
  slopes.head[0] = (sample.is_solved ? 1.5F : 1.0F) *
                   chance_slope(outputs.head[0], sample.chance, sample.is_solved ? &losses.value : nullptr);
  for (const int output : {1, 2}) {
    const float chance = output == 1 ? sample.chance : 1 - sample.chance;
    // An open question is taken to be half done at most.
    const float error =
        outputs.head[output] - std::log(static_cast<float>(sample.work) * (sample.is_solved ? 1.0F : 2.0F));
    slopes.head[output] = 0.3F * chance * std::clamp(error, -2.0F, sample.is_solved ? 2.0F : 0.0F);
    if (sample.is_solved && chance > 0) losses.work.add(std::abs(error));
  }
}

// A won question teaches its move. Any other teaches, more faintly, the moves that took longest to refute.
void judge_moves(const Sample& sample, const model::Graph& graph, const Outputs& outputs, Outputs& slopes,
                 Losses& losses) {
  std::array<float, kMostTrainedCells> truths{};
  std::array<float, kMostTrainedCells> shares{};
  float all_truths = 0;
  float all_shares = 0;
  for (std::size_t i = 0; i < graph.cells.size(); ++i) {
    const model::Cell& cell = graph.cells[i];
    if (cell.content != model::Content::Live) continue;
    for (const HoleLabel& label : sample.moves) truths[i] += label.hole == cell.hole ? label.value : 0;
    if (sample.winning_hole != 0) truths[i] = cell.hole == sample.winning_hole ? 1 : 0;
    shares[i] = std::exp(std::clamp(outputs.logits[i][model::kMoveChannel], -40.0F, 40.0F));
    all_truths += truths[i];
    all_shares += shares[i];
  }
  if (all_truths == 0) return;
  const float weight = sample.winning_hole != 0 ? 1 : sample.is_solved ? 0.4F : 0.7F;
  for (std::size_t i = 0; i < graph.cells.size(); ++i) {
    slopes.logits[i][model::kMoveChannel] = weight * (shares[i] / all_shares - truths[i] / all_truths);
    if (sample.winning_hole != 0 && truths[i] > 0) losses.winning_move.add(-std::log(shares[i] / all_shares));
  }
}

void judge_splits(const Sample& sample, const model::Graph& graph, const Outputs& outputs, Outputs& slopes,
                  Losses& losses) {
  for (const HoleLabel& label : sample.splits) {
    const auto cell = std::ranges::find(graph.cells, label.hole, &model::Cell::hole);
    if (cell == graph.cells.end()) continue;
    const auto i = cell - graph.cells.begin();
    const bool is_settled = label.value == 0 || label.value == 1;
    slopes.logits[i][model::kSplitChannel] =
        (is_settled ? 1 : 0.5F) * chance_slope(outputs.logits[i][model::kSplitChannel], label.value,
                                               is_settled ? &losses.split : nullptr);
  }
}

}  // namespace

void Examples::show(const Sample& original, Mirror mirror, FloatNetwork& network, Parameters* gradient,
                    Losses& losses) {
  auto& [arena, survey] =
      surveyors_.try_emplace({original.board, original.rules}, original.board, original.rules).first->second;
  const Sample sample = original.board.open_edges ? original : mirrored_sample(arena, original, mirror);
  const model::Graph& graph =
      survey.describe(search::Node<search::kObservedWords>::of(arena, sample.situation.position),
                      sample.situation.goal, sample.situation.live);
  if (graph.cells.empty()) return;
  model::encode(graph, *input_);
  Outputs outputs;
  Outputs slopes;
  network.forward(*input_, outputs);
  judge_head(sample, outputs, slopes, losses);
  judge_moves(sample, graph, outputs, slopes, losses);
  judge_splits(sample, graph, outputs, slopes, losses);
  if (gradient != nullptr) network.backward(*input_, slopes, *gradient);
}

}  // namespace twixt::train
