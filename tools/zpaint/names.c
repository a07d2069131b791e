#include "names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "core/base/vec.h"
#include "text.h"

enum { MAX_NAME = 40 };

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

const char *closest_name(const name_list *names, const char *typed)
{
    const size_t length = strlen(typed);
    const char *best = NULL, *name;
    size_t best_distance = ZP_MIN(length / 3 + 1, 4);
    for (size_t i = 0; (name = names->name_at(names->data, i)); i++) {
        const bool begins = length >= 3 && strncasecmp(name, typed, length) == 0;
        const size_t distance = begins ? 1 : edit_distance(typed, name);
        if (distance < best_distance) {
            best = name;
            best_distance = distance;
        }
    }
    return best;
}

bool find_name(const name_list *names, const char *typed, size_t *index, zp_error *error)
{
    scratch_text all = EMPTY_TEXT;
    const char *name;
    for (size_t i = 0; (name = names->name_at(names->data, i)); i++) {
        if (strcasecmp(name, typed) == 0) {
            *index = i;
            return true;
        }
        append_choice(&all, name, i, !names->name_at(names->data, i + 1));
    }
    const char *guess = closest_name(names, typed);
    if (guess)
        return USAGE_ERROR(error, "unknown %s '%s'; did you mean '%s'?", names->kind, typed, guess);
    return USAGE_ERROR(error, "unknown %s '%s'; choose %s", names->kind, typed, all.text);
}
