/* How a text file rounded its coordinates, worked out from the numbers themselves. The rule is in
 * docs/formats.md, under "Rounding". */
#ifndef ZP_CORE_LOAD_TEXT_NOTATION_H
#define ZP_CORE_LOAD_TEXT_NOTATION_H

#include <zpaint/scene.h>

/* The digits that it takes to write some numbers, without zeros at either end. */
typedef struct zp_number_length {
    uint8_t decimals, digits;
} zp_number_length;

typedef struct zp_notation_tally zp_notation_tally;

/* The caller frees it. */
zp_notation_tally *zp_notation_tally_create(zp_error *error);

/* `line` is the text that the position was read from, or NULL if that is not at hand. */
zp_number_length zp_tally_position(zp_notation_tally *tally, zp_vec3 position, const char *line);

enum { ZP_MAX_NOTATIONS = 3 };

/* A file has several if it was put together from parts. The most common comes first. */
typedef struct zp_notations {
    zp_number_length longest[ZP_MAX_NOTATIONS]; /* `decimals` is UINT8_MAX if `digits` is fixed */
    uint8_t count;
    bool single_precision;
} zp_notations;

/* Takes some microseconds, so until the file is `complete` it may repeat its last answer if the
 * numbers since then showed nothing new. */
zp_notations zp_tallied_notations(zp_notation_tally *tally, bool complete);

/* The first that can write such numbers, or `count` if none can. */
static inline unsigned zp_notation_of(const zp_notations *notations, zp_number_length length)
{
    unsigned i = 0;
    while (i < notations->count && (length.decimals > notations->longest[i].decimals ||
                                    length.digits > notations->longest[i].digits))
        i++;
    return i;
}

zp_rounding zp_notation_rounding(const zp_notations *notations, unsigned index);

/* That of the most common notation. */
zp_rounding zp_usual_rounding(zp_notation_tally *tally);

#endif
