/* Opens the table named on the command line and probes it in both ways:
 *     twixt-probe-example 5x5-pp.twt "c3 b2" */
#include <stdio.h>
#include <twixt_probe.h>

static void print_answer(const char* label, twixt_answer answer) {
  static const char* const names[] = {"white", "black", "draw", "unknown"};
  printf("%s: %s", label, names[answer.value]);
  if (answer.distance >= 0) printf(" in %d", answer.distance);
  printf("\n");
}

/* As an engine would, with no text: White has played b1 and c3, which are linked, and Black b2. */
static twixt_status probe_pegs(const twixt_table* table) {
  const twixt_peg pegs[] = {{1, 0, TWIXT_WHITE}, {2, 2, TWIXT_WHITE}, {1, 1, TWIXT_BLACK}};
  const twixt_link links[] = {{1, 0, 2, 2}};
  twixt_table_info info;
  twixt_status status = twixt_table_describe(table, &info);
  if (status != TWIXT_OK) return status;

  const twixt_position position = {.width = info.width,
                                   .height = info.height,
                                   .rules = info.rules,
                                   .to_move = TWIXT_BLACK,
                                   .pegs = pegs,
                                   .peg_count = 3,
                                   .links = links,
                                   .link_count = 1};
  twixt_answer answer;
  status = twixt_table_probe(table, &position, &answer);
  if (status == TWIXT_OK) print_answer("b1 b2 c3", answer);
  return status;
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fprintf(stderr, "usage: %s TABLE [POSITION-LINE...]\n", argv[0]);
    return 2;
  }
  twixt_table* table = NULL;
  twixt_status status = twixt_table_open(argv[1], 1 << 20, &table);
  if (status == TWIXT_OK) status = probe_pegs(table);
  for (int i = 2; i < argc && status == TWIXT_OK; ++i) {
    twixt_answer answer;
    status = twixt_table_probe_line(table, argv[i], &answer);
    if (status == TWIXT_OK) print_answer(argv[i], answer);
  }
  if (status != TWIXT_OK) fprintf(stderr, "%s\n", twixt_last_error());
  twixt_table_close(table);
  if (status == TWIXT_OK) return 0;
  return status == TWIXT_DAMAGED ? 1 : 2;
}
