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

typedef enum text_style { STYLE_BOLD, STYLE_ERROR, STYLE_WARNING } text_style;

/* Between escape sequences, unless `stream` is not a terminal or NO_COLOR is set. */
const char *styled(FILE *stream, text_style style, const char *text);

/* One line on standard error. A hint is for people, so it is shown only on a terminal. */
void print_message(text_style style, const char *format, ...) ZP_PRINTF(2);
#define print_warning(...) print_message(STYLE_WARNING, __VA_ARGS__)
#define print_hint(...) print_message(STYLE_BOLD, __VA_ARGS__)
/* Prints the error, and returns the exit status that it calls for. */
int report_failure(const zp_error *error);

/* Text from a file or the command line, with '?' for control characters and broken UTF-8. */
const char *plain_text(const char *text);

#endif
