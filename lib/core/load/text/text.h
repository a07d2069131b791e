/* Words and numbers in a line of text, whatever the process's locale. A line ends at CR, LF or a
 * zero byte. */
#ifndef ZP_CORE_LOAD_TEXT_TEXT_H
#define ZP_CORE_LOAD_TEXT_TEXT_H

#include <string.h>

#include <zpaint/base.h>

#include "core/base/text.h"

typedef struct zp_word {
    const char *text;
    size_t length;
} zp_word;

/* A message quotes no more than the start of a long word, cut between characters. */
static inline int zp_quoted_length(zp_word word)
{
    enum { MOST = 40 };
    return (int)(word.length <= MOST ? word.length : zp_character_start(word.text, MOST));
}

/* The arguments for "%.*s". */
#define ZP_QUOTE(word) zp_quoted_length(word), (word).text

static inline bool zp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool zp_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool zp_ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static inline bool zp_ends_word(char c)
{
    return (unsigned char)c <= ' ' && (zp_is_blank(c) || zp_ends_line(c));
}

static inline const char *zp_skip_blanks(const char *at)
{
    while (zp_is_blank(*at))
        at++;
    return at;
}

/* Nothing is left of the line but, perhaps, a comment. */
static inline bool zp_is_spent(const char *at)
{
    return zp_ends_line(*at) || *at == '#';
}

/* Moves `at` on to the word after. At the end of the line the word is empty. */
static inline zp_word zp_take_word(const char **at)
{
    const char *start = zp_skip_blanks(*at), *end = start;
    while (!zp_ends_word(*end))
        end++;
    *at = zp_skip_blanks(end);
    return (zp_word){start, (size_t)(end - start)};
}

static inline zp_word zp_word_at(const char *at)
{
    return zp_take_word(&at);
}

static inline char zp_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* In any letter case. */
static inline bool zp_same_word(zp_word a, zp_word b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (zp_lower(a.text[i]) != zp_lower(b.text[i]))
            return false;
    return true;
}

static inline bool zp_word_is(zp_word word, const char *text)
{
    return zp_same_word(word, (zp_word){text, strlen(text)});
}

/* `list` is words with spaces between them. */
bool zp_word_among(zp_word word, const char *list);

/* Up to the end of the line, without the blanks at either end. */
zp_word zp_rest_of_line(const char *at);

/* What follows the last dot in a file's name; empty if there is none. */
zp_word zp_extension_of(const char *path);

/* The length of the UTF-8 byte order mark that `text` starts with, or 0. */
size_t zp_mark_length(const char *text, size_t size);

enum { ZP_MAX_EXACT_POWER = 22 };
extern const double zp_powers_of_ten[ZP_MAX_EXACT_POWER + 1];

/* Appends any digits to `digits`, which wraps round past 19 of them. */
static inline const char *zp_take_digits(const char *at, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; zp_is_digit(*at); at++)
        sum = sum * 10 + (uint64_t)(*at - '0');
    *digits = sum;
    return at;
}

/* Reads a decimal number, correctly rounded. Returns its end, or NULL if none starts here. "nan"
 * and "inf" are not numbers. */
const char *zp_parse_number(const char *at, double *value);

/* Whether `value` is one of 0, 1, ... `limit` - 1. */
static inline bool zp_is_index(double value, uint64_t limit)
{
    return value >= 0 && value < (double)limit && value == (double)(int64_t)value;
}

#endif
