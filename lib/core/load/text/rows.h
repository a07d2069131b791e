/* A text file, line by line, with each line's numbers already parsed.
 *
 * Parsing numbers is most of the work of reading, and needs nothing from earlier lines. So while a
 * reader goes through one block of the file, other threads scan the next few. No others
 * are ever in memory. */
#ifndef ZP_CORE_LOAD_TEXT_ROWS_H
#define ZP_CORE_LOAD_TEXT_ROWS_H

#include "core/load/loader.h"
#include "core/load/text/text.h"

typedef struct zp_row {
    const char *text; /* from the first character that is not blank */
    const char *rest; /* where the scanner stopped */
    const double *numbers;
    uint32_t count;
    uint32_t kind; /* the scanner's own */
} zp_row;

typedef ZP_ARRAY(double) zp_numbers;

/* Given the row's `text`, sets its `rest` and `kind` and appends its numbers. Runs on any thread,
 * and may read ZP_SCAN_PADDING bytes past the line. False only if memory ran out. */
typedef bool zp_scanner(zp_row *row, zp_numbers *numbers);

/* Appends numbers, with blanks between them, from `at` for as long as there are any. "nan" and
 * "inf" give NaN. */
bool zp_scan_numbers_from(const char *at, zp_row *row, zp_numbers *numbers);
/* The scanner for lines that hold only numbers. */
zp_scanner zp_scan_numbers;

typedef struct zp_rows zp_rows;

/* Calls `read` with the rest of the loader's file. Fails if that does, or if the file gave out. */
bool zp_read_rows(zp_loader *loader, zp_scanner *scan, bool (*read)(void *reader, zp_rows *rows),
                  void *reader);

/* The next line that is not blank, valid until the next call; sets the loader's line. NULL at the
 * end, or after a failure, whose error then prevails over the reader's. */
const zp_row *zp_next_row(zp_rows *rows);

/* Fails, quoting it, if the scanner stopped at anything but a comment. */
bool zp_check_row_spent(zp_loader *loader, const zp_row *row);

#endif
