/* The painter once for each sort key, so that one comparison can hold them all. */
#include <zpaint/compare.h>

#include "backends/backends.h"
#include "core/view/view.h"

static zp_view with_key(const zp_view *view, zp_sort_key key)
{
    zp_view keyed = *view;
    keyed.desc.sort_key = key;
    return keyed;
}

#define DEFINE_PAINTER(word, key, caption)                                                      \
    static bool order_by_##word(const void *state, const zp_view *view, zp_draw_list *list,     \
                                zp_error *error)                                                \
    {                                                                                           \
        const zp_view keyed = with_key(view, key);                                              \
        return zp_painter_backend.order(state, &keyed, list, error);                            \
    }                                                                                           \
    static bool draw_by_##word(const void *state, const zp_view *view, const zp_target *target, \
                               zp_error *error)                                                 \
    {                                                                                           \
        const zp_view keyed = with_key(view, key);                                              \
        return zp_painter_backend.draw(state, &keyed, target, error);                           \
    }                                                                                           \
    static const zp_backend by_##word = {.name = "painter-" #word,                              \
                                         .title = "Painter, " caption,                          \
                                         .prepare = zp_prepare_clusters,                        \
                                         .order = order_by_##word,                              \
                                         .draw = draw_by_##word};

DEFINE_PAINTER(average, ZP_SORT_AVERAGE, "average depth")
DEFINE_PAINTER(nearest, ZP_SORT_NEAREST, "nearest corner")
DEFINE_PAINTER(farthest, ZP_SORT_FARTHEST, "farthest corner")
DEFINE_PAINTER(none, ZP_SORT_NONE, "file order")

const zp_backend *zp_backend_sorting_by(zp_sort_key key)
{
    static const zp_backend *const painters[] = {&by_average, &by_nearest, &by_farthest, &by_none};
    return (unsigned)key <= ZP_SORT_NONE ? painters[key] : &zp_unknown_backend;
}
