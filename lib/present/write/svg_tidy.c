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

char *zp_print_thousandths(char *to, int64_t thousandths)
{
    if (thousandths < 0)
        *to++ = '-';
    const uint64_t size = (uint64_t)llabs(thousandths);
    const unsigned fraction = (unsigned)(size % 1000);
    char *end = to + 1;
    for (uint64_t next_place = 10000; next_place <= size; next_place *= 10)
        end++;
    uint64_t whole = size / 1000;
    for (char *digit = end; digit > to; whole /= 10)
        *--digit = (char)('0' + whole % 10);
    end[0] = '.';
    end[1] = (char)('0' + fraction / 100);
    end[2] = (char)('0' + fraction / 10 % 10);
    end[3] = (char)('0' + fraction % 10);
    return end + 4 - (fraction % 10 == 0) - (fraction % 100 == 0) - 2 * (ptrdiff_t)(fraction == 0);
}

char *zp_print_hex_color(char *to, zp_color color)
{
    *to++ = '#';
    for (int shift = 20; shift >= 0; shift -= 4)
        *to++ = "0123456789abcdef"[color >> shift & 15];
    return to;
}

/* "M 1 2 L 3 4 L 5 6 Z M 1 2 " is "M1 2 3 4 5 6Z": a move that leads nowhere draws nothing. */
static void shorten_path(cursor *at)
{
    char command = '\0', *idle_move = NULL;
    while (*at->from && *at->from != '"') {
        const char letter = *at->from;
        if (is_digit(letter)) {
            at->to = zp_print_thousandths(at->to, (read_number(at) + 500) / 1000);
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
    zp_color color = 0;
    for (int i = 0; i < 3; i++) {
        color = color << 8 | (zp_color)((read_number(at) * 255 + 50000000) / 100000000 % 256);
        skip(at, i < 2 ? "%," : "%)");
        if (i < 2)
            skip(at, " ");
    }
    at->to = zp_print_hex_color(at->to, color);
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
