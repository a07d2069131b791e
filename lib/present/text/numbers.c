/* Numbers for captions. Fixed-point ones go through printf as whole numbers, since its decimal mark
 * follows the locale. */
#include "present/text/numbers.h"

#include <math.h>
#include <stdio.h>

#include "core/base/vec.h"

enum { MAX_DECIMALS = 9 };

zp_number_text zp_count_text(size_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%zu", count);
    zp_number_text result = {""};
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0)
            result.text[to++] = ',';
        result.text[to++] = digits[from];
    }
    return result;
}

static zp_number_text fixed_text(double value, int decimals, const char *unit)
{
    const long long scale = llround(pow(10, decimals));
    const long long scaled = llround(fmin(fabs(value) * (double)scale, 1e15));
    const char *sign = value < 0 && scaled > 0 ? "-" : "";
    zp_number_text result;
    const int length =
        snprintf(result.text, sizeof result.text, "%s%lld%s%.*lld%s", sign, scaled / scale,
                 decimals ? "." : "", decimals, scaled % scale, unit);
    return length < (int)sizeof result.text ? result : (zp_number_text){"?"};
}

/* How many decimals show two digits of `value`. */
static int decimals_for(double value)
{
    return value > 0 ? (int)ZP_CLAMP(1 - floor(log10(value)), 0, MAX_DECIMALS) : 0;
}

zp_number_text zp_tick_text(double value, double step)
{
    const double exponent = floor(log10(step) + 1e-9);
    if (exponent >= -6 && exponent <= 6)
        return fixed_text(value, exponent < 0 ? (int)-exponent : 0, "");
    char unit[16];
    snprintf(unit, sizeof unit, "e%d", (int)exponent);
    return fixed_text(value / pow(10, exponent), 0, unit);
}

zp_number_text zp_share_text(size_t part, size_t whole)
{
    if (part == 0 || whole == 0)
        return fixed_text(0, 0, "%");
    const double percent = 100 * (double)part / (double)whole;
    if (part >= whole)
        return fixed_text(percent, 0, "%");
    return fixed_text(fmin(percent, 99.9), ZP_MAX(decimals_for(percent), 1), "%");
}

zp_number_text zp_time_text(double milliseconds)
{
    if (milliseconds >= 1000)
        return fixed_text(milliseconds / 1000, 1, " s");
    return fixed_text(milliseconds, ZP_MIN(decimals_for(milliseconds), 2), " ms");
}

zp_number_text zp_distinct_text(double value, double other)
{
    enum { FEWEST_DIGITS = 4, MAX_DIGITS = 9 };
    const double size = fmax(fabs(value), fabs(other));
    const double needed = ceil(log10(size / fabs(value - other))) + 2;
    const double whole = fmin(floor(log10(size)) + 1, MAX_DIGITS); /* 12345 is not 1.234e+04 */
    const double digits = fmax(needed <= MAX_DIGITS + 2 ? needed : 0, fmax(whole, FEWEST_DIGITS));
    zp_number_text result;
    snprintf(result.text, sizeof result.text, "%.*g", (int)digits, value);
    return result;
}
