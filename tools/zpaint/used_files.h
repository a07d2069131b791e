/* The files that this run reads and writes, so that no output replaces any of them. */
#ifndef ZPAINT_USED_FILES_H
#define ZPAINT_USED_FILES_H

#include <zpaint/base.h>

/* For a listener's `opening`. "-" is standard input. */
void note_input(void *unused, const char *path);
/* False if a file that has been noted is an output that was claimed before. */
bool check_inputs(zp_error *error);

/* False if the file is an input, or has been claimed already. "-" is standard output. */
bool claim_output(const char *path, zp_error *error);

/* For a program that makes several runs. */
void forget_used_files(void);

#endif
