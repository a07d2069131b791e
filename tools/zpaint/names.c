#include "names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "core/base/vec.h"
#include "text.h"

enum { MAX_NAME = 40 };

const char *choice_at(const char *choices, size_t index)
{
    const char *rest = choices;
    for (; index > 0 && *rest; index--) {
        rest += strcspn(rest, "|");
        rest += *rest == '|';
    }
    return *rest ? format_text("%.*s", (int)strcspn(rest, "|"), rest) : NULL;
}

const char *choices_text(const char *choices)
{
    const char *text = choice_at(choices, 0), *name;
    for (size_t i = 1; (name = choice_at(choices, i)); i++)
        text = format_text("%s%s%s", text, choice_at(choices, i + 1) ? ", " : " or ", name);
    return text;
}

/* Insertions, deletions, changes and swaps of neighbours (Damerau, 1964). */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, MAX_NAME), columns = strnlen(b, MAX_NAME);
    size_t cost[MAX_NAME + 1][MAX_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                ZP_MIN(cost[i - 1][j - 1] + !same, ZP_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = ZP_MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

const char *closest_name(const char *choices, const char *typed)
{
    const size_t length = strlen(typed);
    const char *best = NULL, *name;
    size_t best_distance = ZP_MIN(length / 3 + 1, 4);
    for (size_t i = 0; (name = choice_at(choices, i)); i++) {
        const bool begins = length >= 3 && strncasecmp(name, typed, length) == 0;
        const size_t distance = begins ? 1 : edit_distance(typed, name);
        if (distance < best_distance) {
            best = name;
            best_distance = distance;
        }
    }
    return best;
}

int find_name(const char *kind, const char *choices, const char *typed, zp_error *error)
{
    const char *name;
    for (size_t i = 0; (name = choice_at(choices, i)); i++)
        if (strcasecmp(name, typed) == 0)
            return (int)i;
    const char *guess = closest_name(choices, typed);
    zp_error_set(error, ZP_ERROR_ARGUMENT, "unknown %s '%s'; %s", kind, typed,
                 guess ? format_text("did you mean '%s'?", guess)
                       : format_text("choose %s", choices_text(choices)));
    return -1;
}
