#include "core/load/text/text.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

bool zp_word_among(zp_word word, const char *list)
{
    while (*list)
        if (zp_same_word(word, zp_take_word(&list)))
            return true;
    return false;
}

zp_word zp_rest_of_line(const char *at)
{
    at = zp_skip_blanks(at);
    size_t length = strcspn(at, "\r\n");
    while (length > 0 && zp_is_blank(at[length - 1]))
        length--;
    return (zp_word){at, length};
}

zp_word zp_extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? (zp_word){dot + 1, strlen(dot + 1)} : (zp_word){"", 0};
}

size_t zp_mark_length(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

enum { MAX_EXACT_DIGITS = 19, HUGE_EXPONENT = 100000 };

const double zp_powers_of_ten[ZP_MAX_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits * 10^exponent, where that is quick. If both factors are exact doubles, one operation
 * rounds correctly (Clinger, 1990). Longer digits fit a long double; rounding twice is then safe
 * unless the result lies next to the midpoint of two doubles. */
static bool scale_exactly(uint64_t digits, long exponent, double *value)
{
    if (labs(exponent) > ZP_MAX_EXACT_POWER)
        return false;
    const double power = zp_powers_of_ten[labs(exponent)];
    if (digits <= UINT64_C(1) << DBL_MANT_DIG) {
        const double whole = (double)(int64_t)digits;
        *value = exponent < 0 ? whole / power : whole * power;
        return true;
    }
    const long double wide =
        exponent < 0 ? (long double)digits / power : (long double)digits * power;
    const long double error = wide * LDBL_EPSILON;
    *value = (double)wide;
    return LDBL_MANT_DIG >= 64 && (double)(wide - error) == (double)(wide + error);
}

static double parse_slowly(const char *at)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return NAN;
    const locale_t before = uselocale(plain);
    const double value = strtod(at, NULL);
    uselocale(before);
    freelocale(plain);
    return value;
}

static const char *take_exponent(const char *at, long *exponent)
{
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!zp_is_digit(*digit))
        return at;
    long size = 0;
    for (; zp_is_digit(*digit); digit++)
        if (size < HUGE_EXPONENT)
            size = size * 10 + (*digit - '0');
    *exponent += at[1] == '-' ? -size : size;
    return digit;
}

const char *zp_parse_number(const char *at, double *value)
{
    const bool negative = *at == '-';
    const char *const start = at + (negative || *at == '+');
    uint64_t digits = 0;
    at = zp_take_digits(start, &digits);
    long count = at - start, exponent = 0;
    if (*at == '.') {
        const char *const fraction = at + 1;
        at = zp_take_digits(fraction, &digits);
        exponent = fraction - at;
        count -= exponent;
    }
    if (count == 0)
        return NULL;
    if (*at == 'e' || *at == 'E')
        at = take_exponent(at, &exponent);

    double size;
    if (count > MAX_EXACT_DIGITS || !scale_exactly(digits, exponent, &size))
        size = parse_slowly(start);
    *value = size * (1 - 2 * negative); /* a branch on the sign would be mispredicted */
    return at;
}
