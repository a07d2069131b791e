#include "ties.h"

#include "present/text/numbers.h"

const char *ties_text(const zp_tie_info *ties)
{
    scratch_text text = EMPTY_TEXT;
    append_text(&text, "%s face%s", zp_count_text(ties->faces).text, ties->faces == 1 ? "" : "s");
    if (ties->largest_gap > 0)
        append_text(&text, ", across gaps of up to %.3g", ties->largest_gap);
    else if (ties->faces > 0)
        append_text(&text, ", with no gap");
    return text.text;
}

json_t *ties_json(const zp_tie_info *ties)
{
    return json_pack("{so so}", "faces", zp_json_count(ties->faces), "largest_gap",
                     zp_json_number(ties->largest_gap));
}
