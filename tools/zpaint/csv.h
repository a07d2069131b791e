/* Users' text in a CSV file. */
#ifndef ZPAINT_CSV_H
#define ZPAINT_CSV_H

#include <stdio.h>

/* An apostrophe keeps a spreadsheet from taking a scene's name for a formula. */
void write_csv_text(FILE *stream, const char *text);

#endif
