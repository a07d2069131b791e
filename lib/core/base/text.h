/* Text that grows to any length. */
#ifndef ZP_CORE_BASE_TEXT_H
#define ZP_CORE_BASE_TEXT_H

#include <stdarg.h>

#include "core/base/error.h"
#include "core/base/memory.h"

/* Start from {0}. Once memory has run out, the text stays as it was and `failed` is set, so a
 * series of appends needs only one check. */
typedef struct zp_string {
    char *chars; /* NULL while nothing has been appended */
    size_t length, capacity;
    bool failed;
} zp_string;

/* The arguments must not point into `to`. */
void zp_string_append(zp_string *to, const char *format, ...) ZP_PRINTF(2);
void zp_string_append_list(zp_string *to, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Releases the memory, and leaves the string empty. */
void zp_string_clear(zp_string *string);

static inline const char *zp_string_text(const zp_string *string)
{
    return string->chars ? string->chars : "";
}

/* Owns texts that are freed together, so that a function can return one to be used in place. Start
 * from {0}. Once memory has run out, `failed` is set and new texts are empty. */
typedef struct zp_text_arena {
    ZP_ARRAY(char *) texts;
    bool failed;
} zp_text_arena;

const char *zp_text_format(zp_text_arena *arena, const char *format, ...) ZP_PRINTF(2);
const char *zp_text_format_list(zp_text_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Points `*text` at a longer copy, so it suits a few clauses and not a long list. */
void zp_text_append(zp_text_arena *arena, const char **text, const char *format, ...) ZP_PRINTF(3);
/* Leaves the arena empty. Fails if any of its texts was lost. */
bool zp_text_release(zp_text_arena *arena, zp_error *error);

/* The start of the UTF-8 character that byte `at` is part of. */
static inline size_t zp_character_start(const char *text, size_t at)
{
    while (at > 0 && (text[at] & 0xc0) == 0x80)
        at--;
    return at;
}

/* Puts '?' for each byte that is not part of a printable character. */
void zp_make_printable(char *text);

/* These two are defined with zp_typeset. */

/* The bytes of the character at `text`; 0 if it is malformed, a noncharacter, or a control
 * character that could steer a terminal. */
size_t zp_printable_length(const char *text);
/* With U+FFFD for each noncharacter, and each byte that is not UTF-8. The caller frees it. */
char *zp_repaired_copy(const char *text, zp_error *error);

#endif
