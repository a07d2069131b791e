#include "csv.h"

#include <string.h>
#include <unistd.h>

#include "terminal.h"

void write_csv_text(FILE *stream, const char *text)
{
    if (isatty(fileno(stream)))
        text = plain_text(text);
    fputs(*text && strchr("=+-@\t\r", *text) ? "\"'" : "\"", stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}
