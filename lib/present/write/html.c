#include "present/write/html.h"

#include "core/base/text.h"

void zp_write_element(FILE *stream, const char *tag, const char *text)
{
    fprintf(stream, "<%s>", tag);
    while (*text) {
        const size_t length = zp_printable_length(text);
        if (length == 0)
            fputc('?', stream);
        else if (*text == '<' || *text == '&')
            fputs(*text == '<' ? "&lt;" : "&amp;", stream);
        else
            fwrite(text, 1, length, stream);
        text += length > 0 ? length : 1;
    }
    fprintf(stream, "</%s>\n", tag);
}
