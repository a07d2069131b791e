/* Cairo spells out every default, colours as percentages, and coordinates to six decimals although
 * it keeps only 256ths. It writes no text of ours, so whatever matches here is its own markup.
 * Cairo 1.16 gathers the properties in one style="name:value;", and 1.18 writes name="value". */
#include "present/write/svg_tidy.h"

#include <stdio.h>
#include <string.h>

typedef struct cursor {
    const char *from;
    char *to;
} cursor;

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool skip(cursor *at, const char *text)
{
    const size_t length = strlen(text);
    const bool found = *at->from == *text && strncmp(at->from, text, length) == 0;
    at->from += found ? length : 0;
    return found;
}

static void put(cursor *at, const char *text)
{
    while (*text)
        *at->to++ = *text++;
}

/* In millionths, and without a sign. strtod would heed the locale. */
static long long read_number(cursor *at)
{
    long long whole = 0, fraction = 0, place = 1000000;
    while (is_digit(*at->from))
        whole = 10 * whole + (*at->from++ - '0');
    if (skip(at, "."))
        while (is_digit(*at->from))
            fraction += (*at->from++ - '0') * (place /= 10);
    return whole * 1000000 + fraction;
}

/* Three decimals tell all 256ths apart. */
static void shorten_coordinate(cursor *at)
{
    long long thousandths = (read_number(at) + 500) / 1000;
    char digits[24];
    int count = 0, last = 0;
    for (; count < 4 || thousandths > 0; thousandths /= 10)
        digits[count++] = (char)('0' + thousandths % 10);
    while (last < 3 && digits[last] == '0')
        last++;
    while (count-- > last) {
        if (count == 2)
            *at->to++ = '.';
        *at->to++ = digits[count];
    }
}

/* "M 1 2 L 3 4 L 5 6 Z M 1 2 " is "M1 2 3 4 5 6Z": a move that leads nowhere draws nothing. */
static void shorten_path(cursor *at)
{
    char command = '\0', *idle_move = NULL;
    while (*at->from && *at->from != '"') {
        const char letter = *at->from;
        if (is_digit(letter)) {
            shorten_coordinate(at);
            continue;
        }
        at->from++;
        if (letter == '-' || letter == ' ') {
            if (letter == '-' || (is_digit(at->to[-1]) && !strchr("MZC\"", *at->from)))
                *at->to++ = letter;
            continue;
        }
        if (letter == 'M' && idle_move)
            at->to = idle_move;
        idle_move = letter == 'M' ? at->to : NULL;
        if (letter != 'L' || (command != 'L' && command != 'M'))
            *at->to++ = letter;
        command = letter;
    }
    if (idle_move)
        at->to = idle_move;
}

static void shorten_color(cursor *at)
{
    static const char hex[] = "0123456789abcdef";
    char text[] = "#rrggbb";
    for (int i = 0; i < 3; i++) {
        const long long value = (read_number(at) * 255 + 50000000) / 100000000;
        text[1 + 2 * i] = hex[value / 16 % 16];
        text[2 + 2 * i] = hex[value % 16];
        skip(at, i < 2 ? "%," : "%)");
        if (i < 2)
            skip(at, " ");
    }
    put(at, text);
}

#define BOTH_SPELLINGS(name, value) name ":" value ";", " " name "=\"" value "\""

static bool skip_default(cursor *at)
{
    static const char *const defaults[] = {
        BOTH_SPELLINGS("stroke", "none"),          BOTH_SPELLINGS("fill-rule", "nonzero"),
        BOTH_SPELLINGS("fill-opacity", "1"),       BOTH_SPELLINGS("stroke-opacity", "1"),
        BOTH_SPELLINGS("stop-opacity", "1"),       BOTH_SPELLINGS("stroke-linecap", "butt"),
        BOTH_SPELLINGS("stroke-miterlimit", "10"), " gradientTransform=\"matrix(1,0,0,1,0,0)\"",
        " transform=\"matrix(1,0,0,1,0,0)\"",
    };
    for (size_t i = 0; i < ZP_COUNT_OF(defaults); i++)
        if (skip(at, defaults[i]))
            return true;
    return false;
}

/* Up to the closing quote, or just past `last`. */
static void shorten_value(cursor *at, char last)
{
    for (char letter = '\0'; letter != last && *at->from && *at->from != '"';)
        if (skip(at, "rgb("))
            shorten_color(at);
        else if (skip(at, ", "))
            *at->to++ = ',';
        else
            *at->to++ = letter = *at->from++;
}

static void shorten_style(cursor *at)
{
    while (*at->from && *at->from != '"')
        if (!skip(at, " ") && !skip_default(at))
            shorten_value(at, ';');
}

/* Cairo counts all the surfaces that the process has made, on any thread. */
static bool renumber(zp_svg_tidier *tidier, cursor *at)
{
    const long long id = read_number(at);
    size_t index = tidier->ids.count;
    while (index > 0 && tidier->ids.items[index - 1] != id)
        index--;
    if (index == 0 && !ZP_PUSH(tidier->ids, id, NULL))
        return false;
    at->to += sprintf(at->to, "%zu", index > 0 ? index : tidier->ids.count);
    return true;
}

static bool copy(cursor *at, const char *text)
{
    const bool found = skip(at, text);
    if (found)
        put(at, text);
    return found;
}

bool zp_tidy_svg_line(zp_svg_tidier *tidier, const char *line)
{
    if (!ZP_RESERVE(tidier->line, 2 * strlen(line) + 32, NULL))
        return false;
    cursor at = {line, tidier->line.items};
    while (*at.from) {
        while (*at.from && *at.from != ' ')
            *at.to++ = *at.from++;
        if (copy(&at, " d=\"")) {
            shorten_path(&at);
        } else if (copy(&at, " style=\"")) {
            shorten_style(&at);
        } else if (skip_default(&at)) {
            continue;
        } else if (copy(&at, " fill=\"") || copy(&at, " stroke=\"") ||
                   copy(&at, " stop-color=\"") || copy(&at, " transform=\"")) {
            shorten_value(&at, '"');
        } else if (copy(&at, " id=\"") || copy(&at, " xlink:href=\"#")) {
            if ((copy(&at, "surface") || copy(&at, "image") || copy(&at, "source-")) &&
                !renumber(tidier, &at))
                return false;
        } else if (*at.from) {
            *at.to++ = *at.from++;
        }
    }
    tidier->line.count = (size_t)(at.to - tidier->line.items);
    return true;
}

void zp_svg_tidier_free(zp_svg_tidier *tidier)
{
    free(tidier->line.items);
    free(tidier->ids.items);
}
