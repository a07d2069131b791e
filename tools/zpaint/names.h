/* Looking up what was typed, and guessing what was meant. */
#ifndef ZPAINT_NAMES_H
#define ZPAINT_NAMES_H

#include <zpaint/base.h>

/* Lists of names are written "a|b|c", and may end in a bar. NULL past the last. */
const char *choice_at(const char *choices, size_t index);
/* "a, b or c" */
const char *choices_text(const char *choices);

/* Its place, in any letter case. Otherwise -1, and a usage error that suggests the closest name of
 * this `kind`, or lists them all. */
int find_name(const char *kind, const char *choices, const char *typed, zp_error *error);
/* NULL if none is close. */
const char *closest_name(const char *choices, const char *typed);

#endif
