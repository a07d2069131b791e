/* Rows that are numbers with blanks between them. */
#include "core/load/text/rows.h"
#include "core/load/text/scan_number.h"

/* As C libraries print them. Only where a number matters is NaN an error. */
static const char *skip_nan(const char *at, double *value)
{
    const zp_word word = zp_word_at(at + (*at == '-' || *at == '+'));
    *value = NAN;
    const bool found = word.length >= 3 && strchr("nNiI1", *word.text) &&
                       zp_word_among(word, "nan inf infinity nan(ind) nan(snan) 1.#qnan 1.#qnan0 "
                                           "1.#ind 1.#ind00 1.#inf 1.#inf00");
    return found ? word.text + word.length : NULL;
}

bool zp_scan_numbers_from(const char *at, zp_row *row, zp_numbers *numbers)
{
    for (;;) {
        double value;
        row->rest = zp_skip_blanks(at);
        if (zp_ends_line(*row->rest))
            return true;
        at = zp_scan_number(row->rest, &value);
        if ((!at || !(zp_ends_word(*at) || (*at == '#' && at[-1] != '.'))) &&
            !(at = skip_nan(row->rest, &value)))
            return true;
        if (!ZP_PUSH(*numbers, value, NULL))
            return false;
    }
}

bool zp_scan_numbers(zp_row *row, zp_numbers *numbers)
{
    return zp_scan_numbers_from(row->text, row, numbers);
}

bool zp_check_row_spent(zp_loader *loader, const zp_row *row)
{
    if (zp_is_spent(row->rest))
        return true;
    const zp_word word = zp_word_at(row->rest);
    return ZP_BAD_INPUT(loader, "\"%.*s\" is not a number", ZP_QUOTE(word));
}
