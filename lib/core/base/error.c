#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/base/text.h"

/* A long message loses its middle, since it begins with a path and ends in the cause. */
static void keep_both_ends(zp_error *into, const zp_string *whole)
{
    enum { HEAD = 300, TAIL = 700 };
    int head = HEAD;
    const char *tail = &whole->chars[whole->length - TAIL];
    while (head > 0 && (whole->chars[head] & 0xc0) == 0x80) /* inside a character */
        head--;
    while ((*tail & 0xc0) == 0x80)
        tail++;
    snprintf(into->message, sizeof into->message, "%.*s...%s", head, whole->chars, tail);
}

/* Only a long message needs memory, so running out of it can be reported. */
static void format_line(zp_error *into, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    if (vsnprintf(into->message, sizeof into->message, format, arguments) >=
        (int)sizeof into->message) {
        zp_string whole = {0};
        zp_string_append_list(&whole, format, again);
        if (!whole.failed)
            keep_both_ends(into, &whole);
        zp_string_clear(&whole);
    }
    va_end(again);
    /* Messages quote users' files, which must not break the line or steer a terminal. */
    zp_make_printable(into->message);
}

void zp_error_set(zp_error *error, zp_status status, const char *format, ...)
{
    if (!error)
        return;
    zp_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    format_line(&made, format, arguments);
    va_end(arguments);
    *error = made;
}

void zp_error_prefix(zp_error *error, const char *format, ...)
{
    if (!error)
        return;
    zp_error place;
    va_list arguments;
    va_start(arguments, format);
    format_line(&place, format, arguments);
    va_end(arguments);
    zp_error_set(error, error->status, "%s: %s", place.message, error->message);
}

void zp_warn(const zp_listener *listener, const char *format, ...)
{
    if (!listener || !listener->warning)
        return;
    zp_error warning;
    va_list arguments;
    va_start(arguments, format);
    format_line(&warning, format, arguments);
    va_end(arguments);
    listener->warning(listener->user, warning.message);
}

bool zp_report_progress(const zp_listener *listener, const char *task, double done, zp_error *error)
{
    if (listener && listener->progress && !listener->progress(listener->user, task, done))
        return ZP_FAIL(error, ZP_ERROR_CANCELLED, "cancelled");
    return true;
}
