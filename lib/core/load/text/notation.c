#include "core/load/text/notation.h"

#include <float.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/base/vec.h"
#include "core/load/text/text.h"

enum {
    /* Decade d runs from 10^d to 10^(d+1). Numbers outside these say nothing of the notation. */
    LOWEST_DECADE = -8,
    DECADES = DBL_DIG - LOWEST_DECADE,
    TOO_LONG = DBL_DIG + 1, /* digits: a double written in full */
    MAX_DECIMALS = DBL_DIG - 1 - LOWEST_DECADE,
    RECENT_FLOATS = 61,
    /* Past so many positions, one in SAMPLING stands for those that fit the usual notation. */
    ALL_TALLIED = 4096,
    SAMPLING = 17,
};

/* The numbers that have a fraction, and one decade and one number of digits. */
typedef struct tally_cell {
    uint32_t count;
    uint16_t seen, telling; /* a bit for each last digit: of any number, and of untyped ones */
} tally_cell;

struct zp_notation_tally {
    tally_cell cells[DECADES][TOO_LONG + 1];
    struct {
        double odds;  /* against so many numbers being floats by chance; 0 before the first */
        bool refuted; /* by a number that no float prints as */
    } floats[DECADES];
    float recent_floats[RECENT_FLOATS]; /* a repeated number is no new evidence */

    size_t positions, next_review;
    zp_notations last_answer;
    int max_digits;          /* of any number that was not too long */
    zp_notations checkpoint; /* as they were when the number of positions last doubled */
};

static const double convincing_odds = 1e4;

zp_notation_tally *zp_notation_tally_create(zp_error *error)
{
    return zp_alloc_zeroed(1, sizeof(zp_notation_tally), error);
}

static int decimals_of(int decade, int digits)
{
    return digits - 1 - decade;
}

/* Whether the line spells the number with no more digits than it needs: 1.25, not 1.250000. */
static bool is_written_short(const char *line, double size, int digits)
{
    for (const char *at = line; at && !zp_ends_line(*at); at++) {
        double value;
        const char *end = zp_is_digit(*at) || *at == '.' ? zp_parse_number(at, &value) : NULL;
        if (!end)
            continue;
        int written = 0;
        for (; at < end && *at != 'e' && *at != 'E'; at++)
            written += zp_is_digit(*at) && (written > 0 || *at != '0');
        if (value == size)
            return written <= digits;
        at = end - 1;
    }
    return true;
}

/* Such as 0.707107. Halving, which is exact, makes long numbers too, but they end in 5. */
static bool is_too_long_to_type(int decimals, int digits, unsigned last_digits)
{
    return decimals > 4 && digits > 4 && last_digits & ~(1u << 5);
}

static bool looks_typed(uint64_t significand)
{
    int nonzero = 0;
    for (; significand > 0; significand /= 10)
        nonzero += significand % 10 != 0;
    return nonzero < 3;
}

/* Where the text is finer than a float, few of the numbers that it can write are floats. */
static void tally_float(zp_notation_tally *tally, double size, int decade, int digits)
{
    double *odds = &tally->floats[decade - LOWEST_DECADE].odds;
    const int decimals = decimals_of(decade, ZP_MIN(digits, DBL_DIG));
    const float nearest = (float)size;
    const double miss = fabs(nearest - size) * zp_powers_of_ten[decimals]; /* in last places */
    if (miss > 0.501) {
        tally->floats[decade - LOWEST_DECADE].refuted = true;
        return;
    }
    /* 5000000.5 and 1.00390625 are floats, but that does not make their writer's numbers so. */
    uint32_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    if (*odds >= convincing_odds || (miss == 0 && (digits <= FLT_DECIMAL_DIG || bits % 16 == 0)) ||
        tally->recent_floats[bits % RECENT_FLOATS] == nearest)
        return;
    const double spacing = (nextafterf(nearest, INFINITY) - nearest) * zp_powers_of_ten[decimals];
    if (spacing > 1.5) {
        tally->recent_floats[bits % RECENT_FLOATS] = nearest;
        *odds = fmax(*odds, 1) * spacing;
        tally->next_review = 0;
    }
}

/* Takes off `count` zeros if there are that many, with no branch to mispredict. */
static inline void drop_zeros(uint64_t *significand, int *digits, uint64_t power, int count)
{
    const uint64_t quotient = *significand / power;
    const uint64_t divisible = -(uint64_t)(quotient * power == *significand);
    *significand ^= (*significand ^ quotient) & divisible;
    *digits -= count & (int)divisible;
}

static bool is_telling_size(double size)
{
    return size >= 1e-8 && size < 1e15;
}

/* The binary exponent times log10(2) is the decade, or one less. */
static inline int decade_of(double size)
{
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const int guess = ((int)(bits >> 52) * 1233 - 1023 * 1233 + 4096 * 16) / 4096 - 16;
    const int decade = ZP_MAX(guess, LOWEST_DECADE);
    return decade + (size * zp_powers_of_ten[decimals_of(decade, DBL_DIG)] >= 1e15);
}

static zp_number_length tally_number(zp_notation_tally *tally, double size, const char *line,
                                     uint32_t weight)
{
    if (!is_telling_size(size))
        return (zp_number_length){0, 0};
    const int decade = decade_of(size);
    const double scale = zp_powers_of_ten[decimals_of(decade, DBL_DIG)];
    const int64_t rounded = (int64_t)(size * scale + 0.5);
    uint64_t significand = (uint64_t)rounded;
    int digits = TOO_LONG;
    if ((double)rounded / scale == size) {
        digits = DBL_DIG;
        drop_zeros(&significand, &digits, 100000000, 8);
        drop_zeros(&significand, &digits, 10000, 4);
        drop_zeros(&significand, &digits, 100, 2);
        drop_zeros(&significand, &digits, 10, 1);
    }
    const int decimals = decimals_of(decade, digits);
    if (decimals <= 0)
        return (zp_number_length){0, (uint8_t)digits};

    tally_cell *cell = &tally->cells[decade - LOWEST_DECADE][digits];
    const uint16_t last_digit = (uint16_t)(1 << significand % 10);
    cell->count += weight;
    if (!(cell->seen & last_digit) && !looks_typed(significand)) {
        cell->seen |= last_digit;
        if (is_too_long_to_type(decimals, digits, last_digit) ||
            is_written_short(line, size, digits))
            cell->telling |= last_digit;
        tally->next_review = 0;
    }
    if (!tally->floats[decade - LOWEST_DECADE].refuted && digits > FLT_DIG)
        tally_float(tally, size, decade, digits);
    return (zp_number_length){(uint8_t)decimals, (uint8_t)digits};
}

static inline bool has_no_more_decimals(double size, int decimals)
{
    const double scale = zp_powers_of_ten[decimals];
    return (double)(int64_t)(size * scale + 0.5) / scale == size;
}

/* Much quicker than tallying. If so, `length` is the most that the numbers can need. */
static bool surely_fit(zp_number_length limit, const double sizes[3], zp_number_length *length)
{
    const double largest = ZP_MAX(sizes[0], ZP_MAX(sizes[1], sizes[2]));
    if (!is_telling_size(largest) || isnan(sizes[0] + sizes[1]))
        return false;
    if (limit.decimals != UINT8_MAX) {
        const int digits = decade_of(largest) + 1 + limit.decimals;
        *length = (zp_number_length){limit.decimals, (uint8_t)ZP_MAX(digits, 0)};
        return digits <= DBL_DIG && has_no_more_decimals(sizes[0], limit.decimals) &&
               has_no_more_decimals(sizes[1], limit.decimals) &&
               has_no_more_decimals(sizes[2], limit.decimals);
    }
    *length = (zp_number_length){0, limit.digits};
    for (int axis = 0; axis < 3; axis++) {
        if (!is_telling_size(sizes[axis]))
            continue;
        const int decimals = decimals_of(decade_of(sizes[axis]), limit.digits);
        if (decimals < 0 || !has_no_more_decimals(sizes[axis], decimals))
            return false;
        length->decimals = (uint8_t)ZP_MAX(length->decimals, decimals);
    }
    return true;
}

zp_number_length zp_tally_position(zp_notation_tally *tally, zp_vec3 position, const char *line)
{
    const double sizes[3] = {fabs(position.x), fabs(position.y), fabs(position.z)};
    const size_t number = ++tally->positions;
    if (number >= ALL_TALLIED && (number & (number - 1)) == 0)
        tally->checkpoint = zp_tallied_notations(tally, true);
    zp_number_length longest;
    const bool usual =
        tally->checkpoint.count > 0 && surely_fit(tally->checkpoint.longest[0], sizes, &longest);
    /* Until more digits have been seen, it is open whether decimals or digits are fixed. */
    const bool sampled = usual && longest.digits <= tally->max_digits;
    if (sampled && number % SAMPLING != 0)
        return longest;

    longest = (zp_number_length){0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const zp_number_length own = tally_number(tally, sizes[axis], line, sampled ? SAMPLING : 1);
        longest.decimals = ZP_MAX(longest.decimals, own.decimals);
        longest.digits = ZP_MAX(longest.digits, own.digits);
    }
    if (longest.digits < TOO_LONG)
        tally->max_digits = ZP_MAX(tally->max_digits, longest.digits);
    return longest;
}

/* For a notation of one length, in decimals or in digits. */
typedef struct length_votes {
    int64_t count;
    unsigned last_digits;
    bool too_long_to_type;
} length_votes;

/* Rounding to a length leaves many numbers of that length, and none that is one digit longer. */
static void add_votes(length_votes *votes, const tally_cell *cell, zp_number_length length)
{
    if (cell[0].count <= cell[1].count)
        return;
    votes->count += cell[0].count - cell[1].count;
    votes->last_digits |= cell->telling;
    votes->too_long_to_type |= is_too_long_to_type(length.decimals, length.digits, cell->telling);
}

static int64_t support(const length_votes *votes)
{
    return __builtin_popcount(votes->last_digits) >= 3 || votes->too_long_to_type ? votes->count
                                                                                  : 0;
}

/* Adds the best notation for the numbers that those found so far cannot write. */
static bool find_notation(const zp_notation_tally *tally, zp_notations *found)
{
    length_votes by_decimals[MAX_DECIMALS + 1] = {{0}}, by_digits[DBL_DIG + 1] = {{0}};
    for (int row = 0; row < DECADES; row++)
        for (int digits = 1; digits <= DBL_DIG; digits++) {
            const tally_cell *cell = &tally->cells[row][digits];
            const zp_number_length length = {(uint8_t)decimals_of(row + LOWEST_DECADE, digits),
                                             (uint8_t)digits};
            if (cell->count > 0 && zp_notation_of(found, length) == found->count) {
                add_votes(&by_decimals[length.decimals], cell, length);
                add_votes(&by_digits[digits], cell, length);
            }
        }
    int64_t best = 0;
    zp_number_length *longest = &found->longest[found->count];
    for (uint8_t decimals = MAX_DECIMALS; decimals > 0; decimals--)
        if (support(&by_decimals[decimals]) > best) {
            best = support(&by_decimals[decimals]);
            *longest = (zp_number_length){decimals, DBL_DIG};
        }
    for (uint8_t digits = DBL_DIG; digits > 0; digits--)
        if (support(&by_digits[digits]) > best) {
            best = support(&by_digits[digits]);
            *longest = (zp_number_length){UINT8_MAX, digits};
        }
    return best > 0;
}

zp_notations zp_tallied_notations(zp_notation_tally *tally, bool complete)
{
    if (!complete && tally->positions < tally->next_review)
        return tally->last_answer;
    zp_notations found = {.count = 0};
    while (found.count < ZP_MAX_NOTATIONS && find_notation(tally, &found))
        found.count++;
    double odds = 1;
    for (int row = 0; row < DECADES; row++)
        odds *= tally->floats[row].refuted ? 1 : fmax(tally->floats[row].odds, 1);
    found.single_precision = odds >= convincing_odds;
    tally->next_review = tally->positions + tally->positions / 4 + 1;
    return tally->last_answer = found;
}

zp_rounding zp_notation_rounding(const zp_notations *notations, unsigned index)
{
    zp_rounding rounding = {.single_precision = notations->single_precision};
    if (index >= notations->count)
        return rounding;
    const zp_number_length longest = notations->longest[index];
    if (longest.decimals == UINT8_MAX) {
        rounding.digits = longest.digits;
    } else {
        const double step = 1 / zp_powers_of_ten[longest.decimals];
        rounding.step = (zp_vec3){step, step, step};
    }
    return rounding;
}

zp_rounding zp_usual_rounding(zp_notation_tally *tally)
{
    const zp_notations notations = zp_tallied_notations(tally, true);
    return zp_notation_rounding(&notations, 0);
}
