#include "analysis/compare/tally.h"

#include "analysis/compare/truth.h"
#include "core/base/vec.h"

int zp_tally_order(const void *left, const void *right)
{
    const zp_tally *a = left, *b = right;
    if (a->shown != b->shown)
        return ZP_COMPARE(a->shown, b->shown);
    return a->expected != b->expected ? ZP_COMPARE(a->expected, b->expected)
                                      : ZP_COMPARE(a->cause, b->cause);
}

static int by_pair_and_place(const void *left, const void *right)
{
    const zp_tally *a = left, *b = right;
    const int order = zp_tally_order(a, b);
    return order ? order : a->y != b->y ? ZP_COMPARE(a->y, b->y) : ZP_COMPARE(a->x, b->x);
}

static int worst_first(const void *left, const void *right)
{
    const zp_tally *a = left, *b = right;
    return a->pixels != b->pixels ? ZP_COMPARE(b->pixels, a->pixels) : zp_tally_order(a, b);
}

static bool find_runs(const zp_view_desc *view, const zp_verdict *verdict, zp_tallies *runs,
                      zp_error *error)
{
    for (int y = 0; y < view->height; y++)
        for (int x = 0; x < view->width; x++) {
            const size_t at = zp_pixel_index(view, x, y);
            if (verdict->expected[at] == ZP_NONE)
                continue;
            const zp_tally pixel = {
                verdict->shown[at], verdict->expected[at], verdict->causes[at], 1, 1, x, y};
            if (x > 0 && verdict->expected[at - 1] != ZP_NONE &&
                zp_tally_order(&runs->items[runs->count - 1], &pixel) == 0)
                runs->items[runs->count - 1].pixels++;
            else if (!ZP_PUSH(*runs, pixel, error))
                return false;
        }
    return true;
}

/* The middle of the run that holds the median pixel stands for them all. */
static zp_tally join_runs(const zp_tally *runs, size_t count)
{
    size_t pixels = 0, passed = 0;
    for (size_t i = 0; i < count; i++)
        pixels += runs[i].pixels;
    while ((passed += runs->pixels) <= pixels / 2)
        runs++;
    zp_tally joined = *runs;
    joined.x += (int)runs->pixels / 2;
    joined.pixels = pixels;
    return joined;
}

bool zp_tally_polygons(const zp_comparison *comparison, const zp_verdict *verdict,
                       zp_tallies *pairs, zp_error *error)
{
    if (!ZP_RESERVE(*pairs, 1, error) || !find_runs(&comparison->view, verdict, pairs, error))
        return false;
    zp_tally *runs = pairs->items;
    const size_t run_count = pairs->count;
    qsort(runs, run_count, sizeof *runs, by_pair_and_place);
    pairs->count = 0;
    for (size_t first = 0, end = 0; first < run_count; first = end) {
        while (end < run_count && zp_tally_order(&runs[first], &runs[end]) == 0)
            end++;
        pairs->items[pairs->count++] = join_runs(&runs[first], end - first);
    }
    return true;
}

uint32_t zp_group_of(const zp_scene *scene, uint32_t polygon, zp_grouping grouping)
{
    if (polygon == ZP_NONE)
        return ZP_NONE;
    return grouping == ZP_BY_FACE ? scene->polygons.items[polygon].face
                                  : zp_scene_object_of(scene, polygon);
}

typedef struct member {
    zp_tally group; /* only its pair and cause are set */
    const zp_tally *pair;
} member;

static int by_group(const void *left, const void *right)
{
    const member *a = left, *b = right;
    const int order = zp_tally_order(&a->group, &b->group);
    return order ? order : worst_first(a->pair, b->pair);
}

bool zp_tally_groups(const zp_scene *scene, const zp_tallies *pairs, zp_grouping grouping,
                     zp_tallies *groups, zp_error *error)
{
    member *members = ZP_RESERVE(*groups, pairs->count + 1, error)
                          ? zp_alloc(pairs->count, sizeof *members, error)
                          : NULL;
    if (!members)
        return false;
    for (size_t i = 0; i < pairs->count; i++) {
        const zp_tally *pair = &pairs->items[i];
        members[i] = (member){{zp_group_of(scene, pair->shown, grouping),
                               zp_group_of(scene, pair->expected, grouping), .cause = pair->cause},
                              pair};
    }
    qsort(members, pairs->count, sizeof *members, by_group);
    for (size_t i = 0; i < pairs->count; i++) {
        if (i == 0 || zp_tally_order(&members[i - 1].group, &members[i].group) != 0) {
            groups->items[groups->count++] = *members[i].pair;
            continue;
        }
        groups->items[groups->count - 1].pixels += members[i].pair->pixels;
        groups->items[groups->count - 1].polygon_pairs++;
    }
    qsort(groups->items, groups->count, sizeof *groups->items, worst_first);
    free(members);
    return true;
}
