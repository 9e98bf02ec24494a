#include "solver/checkpoint/progress_codec.hpp"

#include "solver/proof/lemma_codec.hpp"
#include "solver/proof/numbering.hpp"

namespace twixt {
namespace {

constexpr std::uint64_t kBeyond32Bits = std::uint64_t{1} << 32U;
// Far more than any real run has. It bounds the memory that a few crafted bytes can ask for.
constexpr std::uint64_t kMostConditionsInARun = std::uint64_t{1} << 27U;

void put_link_list(std::string& bytes, const Board& board, const std::vector<Link>& links) {
  put_number(bytes, links.size());
  for (const Link& link : links) put_number(bytes, link_number(board, link));
}

std::vector<Link> read_link_list(NumberReader& reader, const Board& board) {
  std::vector<Link> links(reader.count("the number of links"));
  for (Link& link : links) link = read_link(board, reader);
  return links;
}

// Splits off the part that follows its own length.
std::string_view take_sized_part(std::string_view& bytes) {
  NumberReader reader(bytes);
  const std::size_t size = reader.count("the length of a part");
  if (size > reader.rest().size()) throw FormatError("a part is cut short");
  bytes = reader.rest().substr(size);
  return reader.rest().substr(0, size);
}

std::string sized_part(const std::string& part) {
  std::string bytes;
  put_number(bytes, part.size());
  return bytes + part;
}

}  // namespace

std::vector<Lemma> PackedProgress::lemmas(const Board& board) const {
  return decode_lemmas(board, lemma_bytes, kMostConditionsInARun).lemmas;
}

std::string encode_summaries(const Board& board, std::span<const Summary> summaries) {
  std::vector<Lemma> statements;
  std::string details;
  for (const Summary& summary : summaries) {
    Lemma& statement = statements.emplace_back();
    statement.goal = summary.goal;
    statement.winner = summary.winner;
    statement.pattern = summary.pattern;
    statement.step = summary.winner_moves ? Step::Move : Step::Replies;
    statement.hole = summary.hole;
    put_number(details, summary.number);
    put_number(details, summary.nodes);
    put_number(details, summary.self_contained ? 1 : 0);
    put_link_list(details, board, summary.reach);
    put_link_list(details, board, summary.links);
  }
  return sized_part(encode_lemmas(board, statements)) + details;
}

std::vector<Summary> decode_summaries(const Board& board, std::string_view bytes) {
  LemmaRun statements = decode_lemmas(board, take_sized_part(bytes), kMostConditionsInARun);
  NumberReader reader(bytes);
  std::vector<Summary> summaries;
  for (Lemma& statement : statements.lemmas) {
    Summary& summary = summaries.emplace_back();
    summary.goal = statement.goal;
    summary.winner = statement.winner;
    summary.pattern = std::move(statement.pattern);
    summary.winner_moves = statement.step == Step::Move;
    summary.hole = statement.hole;
    summary.number = static_cast<std::uint32_t>(reader.below(kBeyond32Bits - 1, "a lemma's number"));
    summary.nodes = static_cast<std::uint32_t>(reader.below(kBeyond32Bits, "a lemma's nodes"));
    summary.self_contained = reader.below(2, "a lemma's containment") == 1;
    summary.reach = read_link_list(reader, board);
    summary.links = read_link_list(reader, board);
  }
  if (!reader.rest().empty()) throw FormatError("data follows the last summary");
  return summaries;
}

std::string encode_progress(const Board& board, const Progress& progress) {
  return sized_part(encode_summaries(board, progress.summaries)) +
         encode_lemmas(board, progress.lemmas, progress.first);
}

PackedProgress decode_progress(const Board& board, std::string_view bytes) {
  PackedProgress packed;
  packed.summaries = decode_summaries(board, take_sized_part(bytes));
  packed.lemma_bytes = bytes;
  NumberReader reader(bytes);
  packed.first = static_cast<std::uint32_t>(reader.below(kBeyond32Bits, "the first lemma's number"));
  packed.count =
      static_cast<std::uint32_t>(reader.below(kBeyond32Bits - packed.first, "the number of lemmas"));
  for (const Summary& summary : packed.summaries) {
    if (summary.number >= packed.first + packed.count) throw FormatError("a summary is of no lemma");
  }
  return packed;
}

}  // namespace twixt
