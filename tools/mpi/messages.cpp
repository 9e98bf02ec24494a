#include "tools/mpi/messages.hpp"

#include <bit>

#include "solver/notation/position_line.hpp"
#include "solver/proof/lemma_codec.hpp"
#include "solver/proof/numbering.hpp"

namespace twixt::cluster {
namespace {

constexpr std::uint64_t kAnyNumber = std::uint64_t{1} << 62U;

void put_real(std::string& bytes, double real) {
  put_number(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(real)));
}

double read_real(NumberReader& reader) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(reader.below(std::uint64_t{1} << 32U, "a real")));
}

bool read_switch(NumberReader& reader) { return reader.below(2, "a switch") == 1; }

void put_outlook(std::string& bytes, const Outlook& outlook) {
  put_real(bytes, outlook.chance);
  put_real(bytes, outlook.to_win);
  put_real(bytes, outlook.to_lose);
}

Outlook read_outlook(NumberReader& reader) {
  return {read_real(reader), read_real(reader), read_real(reader)};
}

}  // namespace

std::string encode(const Start& start) {
  std::string bytes;
  put_number(bytes, start.kind.board.width);
  put_number(bytes, start.kind.board.height);
  put_number(bytes, start.kind.board.open_edges ? 1 : 0);
  put_number(bytes, static_cast<unsigned>(start.kind.rules));
  put_number(bytes, start.options.memory_mib);
  put_number(bytes, start.options.threads);
  for (const TechniqueName& technique : kTechniqueNames)
    put_number(bytes, start.options.techniques.*technique.flag ? 1 : 0);
  put_number(bytes, start.min_nodes);
  put_number(bytes, start.wants_lemmas ? 1 : 0);
  return bytes;
}

Start decode_start(std::string_view bytes) {
  NumberReader reader(bytes);
  Start start;
  start.kind.board.width = static_cast<int>(reader.below(kMaxSolveSide + 1, "the width"));
  start.kind.board.height = static_cast<int>(reader.below(kMaxSolveSide + 1, "the height"));
  start.kind.board.open_edges = read_switch(reader);
  start.kind.rules = static_cast<Rules>(reader.below(3, "the rule set"));
  start.options.memory_mib = reader.below(kAnyNumber, "the memory");
  start.options.threads = static_cast<int>(reader.below(1U << 16U, "the number of threads"));
  for (const TechniqueName& technique : kTechniqueNames)
    start.options.techniques.*technique.flag = read_switch(reader);
  start.min_nodes = reader.below(kAnyNumber, "the least nodes");
  start.wants_lemmas = read_switch(reader);
  return start;
}

std::string encode(const Job& job) {
  const std::string line = position_line(job.question.position);
  // A Move lemma has just the fields that are left.
  Lemma rest;
  rest.step = Step::Move;
  rest.goal = job.question.goal;
  rest.hole = job.question.hole;
  std::string bytes;
  put_number(bytes, job.nodes);
  put_number(bytes, line.size());
  return bytes + line + encode_lemmas(job.question.position.board(), {&rest, 1});
}

Job decode_job(std::string_view bytes) {
  NumberReader reader(bytes);
  const std::uint64_t nodes = reader.below(kAnyNumber, "the nodes");
  const std::size_t length = reader.count("the length of the position");
  const Position position = parse_position_line(reader.rest().substr(0, length)).position;
  const Lemma rest = decode_lemmas(position.board(), reader.rest().substr(length)).lemmas.at(0);
  return {{position, rest.goal, rest.hole}, nodes};
}

std::string encode(const Board& board, const Report& report) {
  std::string bytes;
  put_number(bytes, report.is_answered ? 1 : 0);
  put_number(bytes, report.nodes);
  put_real(bytes, report.seconds);
  put_outlook(bytes, report.outlook);
  for (const Lead& lead : report.leads) {
    put_number(bytes, hole_number(board, lead.hole));
    put_number(bytes, lead.nodes);
    put_outlook(bytes, lead.outlook);
  }
  return bytes;
}

Report decode_report(const Board& board, std::string_view bytes) {
  NumberReader reader(bytes);
  Report report{read_switch(reader), reader.below(kAnyNumber, "the nodes"), read_real(reader),
                read_outlook(reader)};
  while (!reader.rest().empty())
    report.leads.push_back(
        {read_hole(board, reader), reader.below(kAnyNumber, "the nodes"), read_outlook(reader)});
  return report;
}

}  // namespace twixt::cluster
