/* Building texts and error messages. */
#ifndef ZPAINT_TEXT_H
#define ZPAINT_TEXT_H

#include "core/base/text.h"

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Text of any length that nobody has to free, so that it can be returned and used in place. It
 * lasts until its thread calls release_scratch_texts. An append leaves any copy stale. */
typedef struct scratch_text {
    const char *text;
    zp_string *storage;
} scratch_text;

#define EMPTY_TEXT ((scratch_text){"", NULL})

/* Both end the program if there is no memory. */
void append_text(scratch_text *to, const char *format, ...) PRINTF_LIKE(2);
void append_text_list(scratch_text *to, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void release_scratch_texts(void);

/* Appends item `index` of a list that reads "a, b or c". */
void append_choice(scratch_text *to, const char *item, size_t index, bool last);

/* Each fills in `error` and is false. */
#define FAIL(...) (zp_error_set(__VA_ARGS__), false)
#define USAGE_ERROR(error, ...) FAIL(error, ZP_ERROR_ARGUMENT, __VA_ARGS__)
#define OUT_OF_MEMORY(error) FAIL(error, ZP_ERROR_MEMORY, "out of memory")

#endif
