// Positions from the command line, a game record or a batch.
#pragma once

#include <functional>

#include "solver/notation/record.hpp"
#include "tools/cli/command.hpp"

namespace twixt::cli {

// The game that the operands or --file give, cut short by --ply. Throws InputError.
// A command whose first operand is something else passes a copy of its arguments without it.
Game read_game(const Arguments& arguments);
// The same with the players' names. Both tell the user what had to be assumed, unless --quiet is given.
Record read_given_record(const Arguments& arguments);

// Throws InputError, with the size as its token, if the board can only be replayed and drawn.
void require_solvable(const Board& board);

// Calls `answer` for the one game, or with --batch for each line as it arrives. In a batch a bad line, or an
// InputError or RuleError from `answer`, gets an error answer and the rest go on; Ctrl-C ends it.
ExitCode for_each_game(const Arguments& arguments, const std::function<ExitCode(const Game&)>& answer);

}  // namespace twixt::cli
