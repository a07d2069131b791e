#include "newell_results.h"

#include "backends/backends.h"
#include "present/text/numbers.h"
#include "text.h"

static const struct {
    const char *key, *words;
} tests[ZP_NEWELL_ALL_FAILED] = {
    [ZP_NEWELL_APART_IN_X] = {"apart_in_x", "apart in x"},
    [ZP_NEWELL_APART_IN_Y] = {"apart_in_y", "apart in y"},
    [ZP_NEWELL_P_BEHIND] = {"p_behind_q", "P behind Q"},
    [ZP_NEWELL_Q_IN_FRONT] = {"q_in_front_of_p", "Q in front of P"},
    [ZP_NEWELL_NO_OVERLAP] = {"no_overlap", "no overlap"},
};

bool is_newell(const zp_backend *backend)
{
    return backend == &zp_newell_backend;
}

const char *newell_text(const zp_newell_stats *stats)
{
    scratch_text text = EMPTY_TEXT;
    for (size_t i = 0; i < ZP_NEWELL_ALL_FAILED; i++)
        append_text(&text, "%s %s %s", i == 0 ? "pairs settled:" : ",",
                    zp_count_text((size_t)stats->settled_by[i]).text, tests[i].words);
    append_text(&text, "; %s, %s", counted((size_t)stats->swaps, "swap"),
                counted((size_t)stats->cuts, "cut"));
    return text.text;
}

json_t *newell_json(const zp_newell_stats *stats)
{
    json_t *settled = json_object();
    for (size_t i = 0; i < ZP_NEWELL_ALL_FAILED; i++)
        settled =
            zp_json_set(settled, tests[i].key, json_integer((json_int_t)stats->settled_by[i]));
    return json_pack("{so sI sI}", "settled_by", settled, "swaps", (json_int_t)stats->swaps, "cuts",
                     (json_int_t)stats->cuts);
}
