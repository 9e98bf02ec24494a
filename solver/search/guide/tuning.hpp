// The constants that steer the search. They change the work done, never a value. They were fitted together,
// by simultaneous random perturbation, to the time taken on random openings from 9x9 to 12x12.
#pragma once

namespace twixt::search::tuning {

// Reading the model. It is trained mostly on surprises, so its chances are too timid and its costs too bold.
inline constexpr float kSharpness = 3;
inline constexpr float kWorkPower = 0.6F;
inline constexpr float kModelFading = 10;  // how soon a node's moves outweigh the model's view of it

// The log of the nodes that a question must seem to need, for more of the network to be spent on it.
inline constexpr float kSecondStageFrom = 2;
inline constexpr float kThirdStageFrom = 3.5F;

// Guessing at a move that has not been searched, from its node and its rarity.
inline constexpr float kFirstMoveBonus = 0.7F;
inline constexpr float kLogitPerRarity = 0.75F;
inline constexpr float kWinGrowth = 0.1F;
inline constexpr float kRefutationDecay = 0.5F;

// The price of a move.
inline constexpr float kSpentShare = 0.3F;
inline constexpr float kChancePower = 1.9F;
inline constexpr float kPricePerRarity = 0.5F;
inline constexpr float kPricePerVisitor = 1.5F;
inline constexpr float kDoubtFrom = 1000;  // nodes of work, past which chances count for less and less
inline constexpr float kDoubtPower = 0.4F;

// A move's weight in its node's chance.
inline constexpr float kWeightPower = 1.2F;
inline constexpr float kUnsearchedNodes = 0.1F;

// How many moves are under search: more with each doubling of the node's work.
inline constexpr float kFirstWidth = 4;
inline constexpr float kWidening = 0.6F;

// How long a visit lasts.
inline constexpr float kPriceMargin = 0.1F;
inline constexpr float kLogitStep = 0.55F;
inline constexpr float kFirstNodes = 5;
inline constexpr float kLeastGrowth = 0.02F;
inline constexpr float kMostGrowth = 0.7F;

// A split against the moves.
inline constexpr float kSplitFavour = 10;
inline constexpr float kSplitCaution = 0.8F;  // while the mover may still win
inline constexpr float kSplitMargin = 1.2F;
inline constexpr float kMostSplitGrowth = 2;
inline constexpr float kLeastSplitFlow = 0.05F;

}  // namespace twixt::search::tuning
