// The constants that steer the search. They change the work done, never a value. They were fitted together,
// by simultaneous random perturbation, to the time taken on hard openings from 12x12 to 14x14.
// kLessonsFadeAt was chosen on all first moves of the boards from 8x8 to 10x10, and those for
// precedents on `pp` proofs from 10x10 to 12x14.
#pragma once

#include <array>

namespace twixt::search::tuning {

// Reading the model. It is trained mostly on surprises, so its chances are too timid and its costs too bold.
inline constexpr float kSharpness = 2.7F;
inline constexpr float kWorkPower = 0.57F;
inline constexpr float kModelFading = 10;  // how soon a node's moves outweigh the model's view of it

// The log of the nodes that a question must seem to need, for more of the network to be spent on it.
inline constexpr float kSecondStageFrom = 2.7F;
inline constexpr float kThirdStageFrom = 6;

// Learning during the search: a move's weights for the goal; the last move; the last two; the goal and the
// last move; the goal and the pegs nearby; the move before last; and the pegs close by.
inline constexpr std::array kLearningRates{0.05F, 0.26F, 0.36F, 0.24F, 0.72F, 0.18F, 0.55F};
inline constexpr float kLostRate = 0.25F;   // for the move that held out longest, beside 1 for one that won
inline constexpr float kLearningReach = 6;  // a move further below the best logit gets no bonus
inline constexpr float kMostDemotion = 2;   // how far a move's logit may fall behind, beside the best
inline constexpr float kLessonsFadeAt = 6;  // the log of the nodes expected at which bonuses are halved

// Splits in a row, as two goals can each be split into the other. A guide has long rows that were joined at
// sight.
inline constexpr int kMostSplits = 4;
inline constexpr int kMostGuidedSplits = 12;

// Following a precedent: the least log odds that its winner wins here too, and the handicap of other moves.
inline constexpr float kPrecedentLogit = 8;
inline constexpr float kRarityOffPrecedent = 1.5F;

// Guessing at a move that has not been searched, from its node and its rarity.
inline constexpr float kFirstMoveBonus = 0.7F;
inline constexpr float kLogitPerRarity = 1.1F;
inline constexpr float kWinGrowth = 0.03F;
inline constexpr float kRefutationDecay = 0.7F;

// The price of a move.
inline constexpr float kSpentShare = 0.3F;
inline constexpr float kChancePower = 2.1F;
inline constexpr float kPricePerRarity = 0.38F;
inline constexpr float kPricePerVisitor = 1.5F;
inline constexpr float kDoubtFrom = 1000;  // nodes of work, past which chances count for less and less
inline constexpr float kDoubtPower = 0.4F;

// A move's weight in its node's chance.
inline constexpr float kWeightPower = 1.35F;
inline constexpr float kUnsearchedNodes = 0.25F;

// How many moves are under search: more with each doubling of the node's work.
inline constexpr float kFirstWidth = 4;
inline constexpr float kWidening = 0.6F;

// How long a visit lasts.
inline constexpr float kPriceMargin = 0.1F;
inline constexpr float kLogitStep = 0.4F;
inline constexpr float kFirstNodes = 5;
inline constexpr float kLeastGrowth = 0.04F;
inline constexpr float kMostGrowth = 0.55F;

// A split against the moves.
inline constexpr float kSplitFavour = 11;
inline constexpr float kSplitCaution = 0.8F;  // while the mover may still win
inline constexpr float kSplitMargin = 1.1F;
inline constexpr float kMostSplitGrowth = 2.2F;
inline constexpr float kLeastSplitFlow = 0.08F;

}  // namespace twixt::search::tuning
