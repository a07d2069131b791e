/* Reporting failures, warnings and progress. */
#ifndef ZP_CORE_BASE_ERROR_H
#define ZP_CORE_BASE_ERROR_H

#include <zpaint/base.h>

#define ZP_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The arguments may include the message that `error` holds now. */
void zp_error_set(zp_error *error, zp_status status, const char *format, ...) ZP_PRINTF(3);

/* Fills in `error`, which may be NULL, and is false: `return ZP_FAIL(error, status, ...);` */
#define ZP_FAIL(...) (zp_error_set(__VA_ARGS__), false)
#define ZP_OUT_OF_MEMORY(error) ZP_FAIL(error, ZP_ERROR_MEMORY, "out of memory")
/* For a public function's pointer, which is NULL if the caller ignored an earlier failure. */
#define ZP_GIVEN(pointer, error)                                                                \
    ((pointer) != NULL ||                                                                       \
     ZP_FAIL(error, ZP_ERROR_ARGUMENT, "%s: `%s` is NULL; did an earlier call fail?", __func__, \
             #pointer))

/* Puts a place, such as "cube.obj:12", before the message. */
void zp_error_prefix(zp_error *error, const char *format, ...) ZP_PRINTF(2);

void zp_warn(const zp_listener *listener, const char *format, ...) ZP_PRINTF(2);

/* False, with an error, if the listener cancels. */
bool zp_report_progress(const zp_listener *listener, const char *task, double done,
                        zp_error *error);

#endif
