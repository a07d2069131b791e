/* Messages, progress and emphasis. */
#ifndef ZPAINT_TERMINAL_H
#define ZPAINT_TERMINAL_H

#include <stdio.h>

#include "text.h"

enum { EXIT_USAGE = 2 };

/* Call it first, on the main thread. */
void terminal_start(void);

/* Prints warnings and, on a terminal, the progress of work that takes over a second. */
zp_listener terminal_listener(void);
/* For the command's own loops. `done` runs from 0 to 1. */
void show_progress(const char *task, double done);
/* Call it before printing results. */
void clear_progress(void);

/* One line on standard error. A hint is for people, so it is shown only on a terminal. */
void print_error(const char *format, ...) ZP_PRINTF(1);
void print_warning(const char *format, ...) ZP_PRINTF(1);
void print_hint(const char *format, ...) ZP_PRINTF(1);
/* Prints the error, and returns the exit status that it calls for. */
int report_failure(const zp_error *error);

/* Text from a file or the command line, with '?' for control characters and broken UTF-8. */
const char *plain_text(const char *text);
void print_plain(FILE *stream, const char *text);

typedef enum text_style { STYLE_PLAIN, STYLE_BOLD, STYLE_ERROR, STYLE_WARNING } text_style;

/* An escape sequence; "" if `stream` is not a terminal, or NO_COLOR is set. */
const char *style_code(FILE *stream, text_style style);

#endif
