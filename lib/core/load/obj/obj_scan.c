#include "core/load/obj/obj_scan.h"

/* NULL if there is no whole number. */
static inline const char *take_index(const char *at, double *index)
{
    enum { MAX_DIGITS = 18 };
    const bool negative = *at == '-';
    at += negative || *at == '+';
    uint64_t digits = 0;
    const char *end = zp_take_digits(at, &digits);
    if (end == at || end - at > MAX_DIGITS)
        return NULL;
    *index = (double)(negative ? -(int64_t)digits : (int64_t)digits);
    return end;
}

/* v, v/vt, v//vn or v/vt/vn */
static bool scan_corners(const char *at, zp_row *row, zp_numbers *numbers)
{
    for (;;) {
        row->rest = zp_skip_blanks(at);
        if (zp_ends_line(*row->rest))
            return true;
        if (!ZP_RESERVE(*numbers, numbers->count + 3, NULL))
            return false;
        double *corner = &numbers->items[numbers->count];
        corner[1] = corner[2] = 0;
        at = take_index(row->rest, &corner[0]);
        for (int i = 1; at && i < 3 && *at == '/'; i++) {
            const char *end = take_index(at + 1, &corner[i]);
            at = end ? end : at + 1;
        }
        if (!at || !(zp_ends_word(*at) || *at == '#'))
            return true;
        numbers->count += 3;
    }
}

static zp_obj_statement statement_of(zp_word keyword)
{
    const char first = zp_lower(keyword.text[0]);
    if (keyword.length == 1)
        return first == 'v'   ? ZP_OBJ_VERTEX
               : first == 'f' ? ZP_OBJ_FACE
               : first == 'l' ? ZP_OBJ_LINE
               : first == 'p' ? ZP_OBJ_POINTS
                              : ZP_OBJ_OTHER;
    return zp_word_is(keyword, "vt")   ? ZP_OBJ_UV
           : zp_word_is(keyword, "vn") ? ZP_OBJ_NORMAL
           : zp_word_is(keyword, "fo") ? ZP_OBJ_FACE
                                       : ZP_OBJ_OTHER;
}

bool zp_scan_obj(zp_row *row, zp_numbers *numbers)
{
    const char *at = row->text;
    row->kind = statement_of(zp_take_word(&at));
    if (row->kind == ZP_OBJ_OTHER)
        return true;
    return row->kind >= ZP_OBJ_FACE ? scan_corners(at, row, numbers)
                                    : zp_scan_numbers_from(at, row, numbers);
}
