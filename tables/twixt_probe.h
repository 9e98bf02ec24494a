/* Looks TwixT positions up in the tables that `twixt table build` writes. C99.
 *
 * Any number of threads may probe one table at once. Only closing it must wait until they are done.
 * No function prints, exits or throws. */
#ifndef TWIXT_PROBE_H
#define TWIXT_PROBE_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct twixt_table twixt_table;

typedef enum twixt_status {
  TWIXT_OK = 0,
  TWIXT_DAMAGED = 1,    /* the file is not a whole, correct table */
  TWIXT_BAD_INPUT = 2,  /* a null pointer, a colour that is none, or a line that is no position */
  TWIXT_UNREADABLE = 3, /* the file is missing or cannot be read */
  TWIXT_NO_MEMORY = 4
} twixt_status;

/* Colours and values. White joins the top and bottom rows, and moves first. */
enum { TWIXT_WHITE = 0, TWIXT_BLACK = 1, TWIXT_DRAW = 2, TWIXT_UNKNOWN = 3 };
enum { TWIXT_STANDARD = 0, TWIXT_PP = 1, TWIXT_NO_REMOVAL = 2 };

typedef struct twixt_table_info {
  int width;
  int height;
  int rules;
  int open_edges;
  int has_distances;
  uint64_t positions; /* mirror images count once */
  const char* root;   /* a position line; valid until the table is closed */
} twixt_table_info;

/* Columns and rows count from 0 at the top left: c2 is column 2, row 1. */
typedef struct twixt_peg {
  uint8_t column;
  uint8_t row;
  uint8_t colour;
} twixt_peg;

/* The ends may come in either order. */
typedef struct twixt_link {
  uint8_t from_column;
  uint8_t from_row;
  uint8_t to_column;
  uint8_t to_row;
} twixt_link;

/* Every peg and link of a position, in any order, with the board and rules that it is meant for. */
typedef struct twixt_position {
  int width;
  int height;
  int rules;
  int open_edges;
  int to_move;
  const twixt_peg* pegs;
  size_t peg_count;
  const twixt_link* links;
  size_t link_count;
} twixt_position;

typedef struct twixt_answer {
  int value;    /* TWIXT_UNKNOWN if the table does not cover the position, or the call failed */
  int distance; /* pegs until the winner connects; -1 if nobody wins or the table has no distances */
} twixt_answer;

/* Opens a table, which keeps up to `cache_bytes` of unpacked blocks. On failure `*table` is null. */
twixt_status twixt_table_open(const char* path, size_t cache_bytes, twixt_table** table);

/* Does nothing with a null pointer. */
void twixt_table_close(twixt_table* table);

twixt_status twixt_table_describe(const twixt_table* table, twixt_table_info* info);

/* A position of another board or rule set, or an illegal one, is not covered: that is TWIXT_OK. */
twixt_status twixt_table_probe(const twixt_table* table, const twixt_position* position,
                               twixt_answer* answer);

/* The same for a position line such as "5x5 pp c3 b2". The table supplies a missing size or rule set. */
twixt_status twixt_table_probe_line(const twixt_table* table, const char* line, twixt_answer* answer);

/* Why this thread's last failed call failed. Valid until its next call. */
const char* twixt_last_error(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
