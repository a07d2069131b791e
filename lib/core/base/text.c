#include "core/base/text.h"

#include <stdio.h>

#include "core/base/memory.h"

void zp_string_append_list(zp_string *to, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int added = vsnprintf(NULL, 0, format, again);
    va_end(again);
    const size_t needed = to->length + (size_t)added + 1;
    if (to->failed || added < 0 ||
        (needed > to->capacity && !zp_grow(&to->chars, &to->capacity, needed, 1, NULL))) {
        to->failed = true;
        return;
    }
    vsnprintf(&to->chars[to->length], (size_t)added + 1, format, arguments);
    to->length += (size_t)added;
}

void zp_string_append(zp_string *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    zp_string_append_list(to, format, arguments);
    va_end(arguments);
}

void zp_string_clear(zp_string *string)
{
    free(string->chars);
    *string = (zp_string){0};
}
