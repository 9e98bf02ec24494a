// What the ranks tell each other. All ranks run one program, so these formats need no version.
#pragma once

#include "solver/analysis/hooks.hpp"
#include "solver/checkpoint/journal.hpp"

namespace twixt::cluster {

struct Start {
  JournalKind kind;
  ProverOptions options{};
  std::uint64_t min_nodes = 0;  // that make a pattern worth passing on
  bool wants_lemmas = false;    // for a journal or a certificate; else summaries are enough
};

struct Job {
  Question question;
  std::uint64_t nodes = 0;  // at most
};

// Guesses about an open question: the chance that the mover wins, and the nodes still needed if so, and if
// not.
struct Outlook {
  double chance = 0.5;
  double to_win = 1;
  double to_lose = 1;
};

// What the search below one move has found. The outlook is for the side to move after it.
struct Lead {
  Hole hole;
  std::uint64_t nodes = 0;
  Outlook outlook{};
};

// The answer itself travels as a lemma.
struct Report {
  bool is_answered = false;
  std::uint64_t nodes = 0;
  double seconds = 0;  // of processor time, for each thread
  Outlook outlook{};
  std::vector<Lead> leads{};
};

std::string encode(const Start& start);
std::string encode(const Job& job);
std::string encode(const Board& board, const Report& report);

// These throw FormatError.
Start decode_start(std::string_view bytes);
Job decode_job(std::string_view bytes);
Report decode_report(const Board& board, std::string_view bytes);

}  // namespace twixt::cluster
