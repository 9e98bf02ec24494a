// The network's dimensions, which tools/dev/train/shape.py repeats. docs/model.md draws it.
#pragma once

namespace twixt::model {

inline constexpr int kWidth = 32;  // channels that a cell carries from block to block

// The network can answer after each stage, so that only costly questions pay for all of them.
inline constexpr int kStages = 3;
inline constexpr int kStageBlocks = 4;

// Inside a block there are three groups of kWidth channels. Each mixes a cell with other neighbours: those
// that the mover can link to, those that the waiting side can, and the twelve nearest.
inline constexpr int kGroups = 3;
inline constexpr int kHidden = kGroups * kWidth;
inline constexpr int kFirstTap[kGroups + 1] = {0, 9, 18, 31};
inline constexpr int kTaps = kFirstTap[kGroups];
// The tap by which a neighbour looks back.
inline constexpr int kOppositeTap[kTaps] = {0,  5,  6,  7,  8,  1,  2,  3,  4,  9,  14, 15, 16, 17, 10, 11,
                                            12, 13, 18, 26, 25, 24, 23, 22, 21, 20, 19, 30, 29, 28, 27};

// A cell starts as the sum of some rows of one table.
inline constexpr int kCellRows = 26;
inline constexpr int kGraphRows = 4;  // the same for every cell
inline constexpr int kTableRows = 343;

// Each stage leaves the logits in two channels.
inline constexpr int kMoveChannel = 0;
inline constexpr int kSplitChannel = 1;
inline constexpr float kLogitScale = 2;

// The head sees each channel's maximum and the sum of its positive values.
inline constexpr int kPooled = 2 * kWidth;
inline constexpr float kSumScale = 1.0F / 32;
inline constexpr int kHeadWidth = 32;
inline constexpr int kOutputs = 3;  // in the order of Guess

inline constexpr int kRowsPerTile = 8;  // cells are worked on in whole tiles
inline constexpr int kMostCells = 576;

}  // namespace twixt::model
