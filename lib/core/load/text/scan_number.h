/* The quick way to parse the short, plain numbers that large files are made of. It takes eight
 * decimals at once, with no branch on how many there are. */
#ifndef ZP_CORE_LOAD_TEXT_SCAN_NUMBER_H
#define ZP_CORE_LOAD_TEXT_SCAN_NUMBER_H

#include "core/load/bytes.h"
#include "core/load/text/text.h"

enum { ZP_SCAN_PADDING = 8 }; /* bytes that must be readable after the text */

#define ZP_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Reads up to eight digits, and returns how many there were. */
static inline unsigned zp_scan_digits(const char *at, uint64_t *value)
{
    uint64_t lanes = zp_u64_at((const unsigned char *)at, false) ^ ZP_EACH_BYTE('0');
    const uint64_t others = (lanes | (lanes + ZP_EACH_BYTE(6))) & ZP_EACH_BYTE(0xf0);
    const unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;

    /* The digits move to the top, under leading zeros. Then neighbours join: 2, 4, and all 8. */
    lanes = lanes << (32 - 4 * count) << (32 - 4 * count);
    lanes = (lanes * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ff;
    lanes = (lanes * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffff;
    *value = (lanes * (UINT64_C(10000) << 32 | 1)) >> 32;
    return count;
}

/* Gives what zp_parse_number does. Up to 15 digits are exact in a double, so one division rounds
 * them correctly. */
static inline const char *zp_scan_number(const char *start, double *value)
{
    enum { MAX_DIGITS = 15 };
    static const uint64_t shifts[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    static const double signs[] = {1, -1};
    const bool negative = *start == '-';
    uint64_t digits = 0;
    const char *at = zp_take_digits(start + negative, &digits);
    size_t count = (size_t)(at - start) - negative;
    double size = (double)(int64_t)digits;
    if (*at == '.') {
        const char *const fraction = at + 1;
        uint64_t eight;
        const unsigned found = zp_scan_digits(fraction, &eight);
        digits = digits * shifts[found] + eight;
        at = zp_take_digits(fraction + found, &digits);
        count += (size_t)(at - fraction);
        if (count <= MAX_DIGITS)
            size = (double)(int64_t)digits / zp_powers_of_ten[at - fraction];
    }
    if (count == 0 || count > MAX_DIGITS || *at == 'e' || *at == 'E')
        return zp_parse_number(start, value);
    *value = size * signs[negative];
    return at;
}

#endif
