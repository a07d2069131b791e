#include "numbered.h"

#include <ctype.h>
#include <string.h>

typedef struct placeholder {
    const char *start, *end; /* NULL if there is none */
    int digits;
} placeholder;

static placeholder find_placeholder(const char *path)
{
    placeholder found = {NULL, NULL, 0};
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        if (at[1] == 'd')
            found = (placeholder){at, at + 2, 1};
        else if (at[1] == '0' && isdigit((unsigned char)at[2]) && at[3] == 'd')
            found = (placeholder){at, at + 4, at[2] - '0'};
    }
    return found;
}

bool is_numbered(const char *path)
{
    return find_placeholder(path).start != NULL;
}

const char *numbered_path(const char *path, size_t number)
{
    const placeholder place = find_placeholder(path);
    if (!place.start)
        return path;
    return format_text("%.*s%0*zu%s", (int)(place.start - path), path, place.digits, number,
                       place.end);
}
