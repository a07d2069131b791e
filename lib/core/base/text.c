#include "core/base/text.h"

#include <stdio.h>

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

static const char *keep(zp_text_arena *arena, zp_string text)
{
    if (!text.failed && ZP_PUSH(arena->texts, text.chars, NULL))
        return text.chars;
    free(text.chars);
    arena->failed = true;
    return "";
}

const char *zp_text_format_list(zp_text_arena *arena, const char *format, va_list arguments)
{
    zp_string text = {0};
    zp_string_append_list(&text, format, arguments);
    return keep(arena, text);
}

const char *zp_text_format(zp_text_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = zp_text_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void zp_text_append(zp_text_arena *arena, const char **text, const char *format, ...)
{
    zp_string longer = {0};
    zp_string_append(&longer, "%s", *text);
    va_list arguments;
    va_start(arguments, format);
    zp_string_append_list(&longer, format, arguments);
    va_end(arguments);
    *text = keep(arena, longer);
}

bool zp_text_release(zp_text_arena *arena, zp_error *error)
{
    const bool failed = arena->failed;
    for (size_t i = 0; i < arena->texts.count; i++)
        free(arena->texts.items[i]);
    free(arena->texts.items);
    *arena = (zp_text_arena){0};
    return !failed || ZP_OUT_OF_MEMORY(error);
}

void zp_make_printable(char *text)
{
    while (*text) {
        const size_t length = zp_printable_length(text);
        if (length == 0)
            *text++ = '?';
        text += length;
    }
}
