// Other people's records and the reference cases, which lie beside the source tree where they are present.
#include "solver/notation/position_line.hpp"
#include "solver/notation/record.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shared_files.hpp"

using namespace twixt;

namespace {

std::size_t link_count(const Position& position) {
  return position.links(Colour::White).size() + position.links(Colour::Black).size();
}

}  // namespace

TEST_CASE("link edits give the listed links") {
  // The table leaves out d3-e5, which d3 makes as it is placed and which no edit touches.
  const Link untouched{{3, 2}, {4, 4}};
  for (const testing::Row& row : testing::shared_rows("cases/edits.tsv")) {
    INFO(row.at(0));
    if (row.at(1) == "refused") {
      CHECK_THROWS_AS(parse_position_line(row[0]), InputError);
      continue;
    }
    const Position position = parse_position_line(row[0]).position;
    CHECK(position.has_link(untouched) == position.peg_at(untouched.upper).has_value());
    std::string links;
    for (const Link& link : position.links(Colour::White)) {
      if (link != untouched || row[1].find(name(link)) != std::string::npos)
        links += (links.empty() ? "" : " ") + name(link);
    }
    CHECK(links == row[1]);
  }
}

TEST_CASE("OpenSpiel's games end as they did there") {
  for (const testing::Row& row : testing::shared_rows("cases/openspiel-games.tsv")) {
    const Position position = parse_position_line(row.at(0)).position;
    INFO(row[0]);
    CHECK(name(position.state()) == row.at(1));
    CHECK(std::to_string(link_count(position)) == row.at(2));
  }
}

TEST_CASE("real records give the listed positions, in every format") {
  for (const testing::Row& row : testing::shared_rows("records/expected.tsv")) {
    INFO(row.at(0));
    const RecordOptions options{parse_size(row.at(1).substr(row[1].find(' ') + 1))};
    const Record record = read_record_file(testing::shared_path("records/" + row[0]), options);
    const Position& end = record.game.position;
    const auto count = [](const auto& items) { return std::to_string(items.size()); };
    CHECK(row == testing::Row{row[0], row[1], name(end.board()), std::string(name(end.rules())),
                              count(end.pegs(Colour::White)), count(end.pegs(Colour::Black)),
                              count(end.links(Colour::White)), count(end.links(Colour::Black)),
                              std::string(name(end.state()))});
    for (const RecordFormat format : {RecordFormat::Sgf, RecordFormat::T1, RecordFormat::List}) {
      CHECK(read_record(write_record(record, format)).game.position == end);
    }
  }
}
