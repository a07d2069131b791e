/* Smooth colour as linear gradients, which stay vectors in every format. One is exact where the
 * colour varies in one direction, as light on one material does. Elsewhere the region is cut in two
 * until each part is close enough. */
#include "core/base/color.h"
#include "vector/fills/filler.h"
#include "vector/fills/fit.h"

/* In steps of 255. */
#define CLOSE_ENOUGH 3.0
#define CLOSE_ENOUGH_IF_STEEP 6.0 /* strips too narrow to be seen as bands */
#define WORTH_OWN_UNDERCOAT 24.0  /* a seam would show the undercoat's colour, which is the mean */
/* In pixels. */
#define SPECK 4.0
#define NARROW 2.0
#define NARROWEST 0.1
#define UNDERLAP 1.5 /* a part reaches this far under the next, so that no seam shows */

enum { MAX_CUTS = 24 };

typedef struct shader {
    zp_filler *filler;
    zp_region region;
    ZP_ARRAY(zp_color_sample) samples;
    zp_line cuts[MAX_CUTS]; /* the part in hand is inside all of them */
    bool underlaps[MAX_CUTS];
    int cut_count;
    bool opaque;
    double tolerance;
} shader;

/* Leaves the corners in the filler, in place of the last cell's. */
static bool cut_cell(shader *work, size_t index, double underlap, zp_convex *part, zp_error *error)
{
    zp_filler *filler = work->filler;
    const zp_cell *cell = zp_region_cell(filler, work->region, index);
    filler->corners.count = 0;
    bool ok = zp_convex_copy(&filler->corners, zp_cell_corners(&filler->visible->map, cell),
                             cell->outline.count, part, error);
    for (int i = 0; ok && i < work->cut_count && part->count > 0; i++) {
        zp_line cut = work->cuts[i];
        cut.c += work->underlaps[i] ? underlap : 0;
        ok = zp_convex_split(&filler->corners, *part, &cut, part, NULL, error);
    }
    return ok;
}

static void sample_at(shader *work, zp_vec2 point)
{
    const zp_cell *cell = zp_region_cell(work->filler, work->region, 0);
    work->samples.items[work->samples.count++] =
        (zp_color_sample){point, zp_fill_color(work->filler, cell, point),
                          zp_cell_depth_rate(work->filler->visible, cell, point)};
}

/* At the corners; and since perspective bends colour, between those that are far apart. */
static bool sample_part(shader *work, zp_error *error)
{
    const double far_apart = 1.5;
    work->samples.count = 0;
    for (size_t i = 0; i < work->region.count; i++) {
        zp_convex part;
        if (!cut_cell(work, i, 0, &part, error) ||
            !ZP_RESERVE(work->samples, work->samples.count + 4 * (size_t)part.count, error))
            return false;
        const zp_corner *corners = &work->filler->corners.items[part.first];
        for (uint32_t k = 0; k < part.count; k++) {
            const zp_vec2 from = corners[k].at, to = corners[(k + 1) % part.count].at;
            const int steps = zp_distance_2d(from, to) > far_apart ? 4 : 1;
            for (int step = 0; step < steps; step++)
                sample_at(work, zp_between(from, to, (double)step / steps));
        }
    }
    return true;
}

static bool add_part(shader *work, const zp_fit *fit, zp_error *error)
{
    zp_filler *filler = work->filler;
    zp_drawing *drawing = filler->drawing;
    for (size_t i = 0; i < work->region.count; i++) {
        zp_convex part;
        if (!cut_cell(work, i, work->opaque ? UNDERLAP : 0, &part, error) ||
            !zp_path_builder_add_convex(&filler->builder, &filler->corners.items[part.first],
                                        part.count, error))
            return false;
    }
    const bool flat = fit->flat_error <= work->tolerance;
    zp_item item = {.kind = flat ? ZP_ITEM_FILL : ZP_ITEM_GRADIENT,
                    .color = fit->middle,
                    .content = (uint32_t)drawing->gradients.count};
    return zp_path_builder_unite(&filler->builder, error) &&
           zp_trace_outlines(&filler->builder, &drawing->paths, &item.path, error) &&
           (flat || ZP_PUSH(drawing->gradients, fit->gradient, error)) &&
           zp_add_item(&filler->group->passes[ZP_FILLS], item, error);
}

static bool shade(shader *work, const zp_fit *fit, zp_error *error)
{
    if (fit->gradient_error <= work->tolerance || fit->reach < NARROWEST ||
        work->cut_count == MAX_CUTS)
        return add_part(work, fit, error);

    const int level = work->cut_count++;
    for (int half = 0; half < 2; half++) {
        work->cuts[level] = half ? zp_line_reversed(fit->cut) : fit->cut;
        work->cuts[level].id = work->filler->visible->map.line_count + (uint32_t)level;
        work->underlaps[level] = half == 0;
        if (!sample_part(work, error))
            return false;
        if (work->samples.count == 0)
            continue;
        const zp_fit own =
            zp_fit_gradient(work->samples.items, work->samples.count, work->tolerance);
        if (!shade(work, &own, error))
            return false;
    }
    work->cut_count = level;
    return true;
}

static bool shade_region(shader *work, const zp_fit *fit, zp_error *error)
{
    const zp_item_array *fills = &work->filler->group->passes[ZP_FILLS];
    work->opaque = true;
    for (size_t i = 0; i < work->samples.count; i++)
        work->opaque &= work->samples.items[i].color.channel[ZP_ALPHA] > 254.5f;

    const double strip_width = 2 * fit->reach * CLOSE_ENOUGH / fmax(fit->gradient_error, 1e-9);
    work->tolerance = strip_width < NARROW && fit->gradient_error > CLOSE_ENOUGH
                          ? CLOSE_ENOUGH_IF_STEEP
                          : CLOSE_ENOUGH;
    const zp_fit whole = zp_fit_gradient(work->samples.items, work->samples.count, work->tolerance);
    const size_t first = fills->count;
    if (!shade(work, &whole, error))
        return false;
    if (!work->opaque || fit->flat_error < WORTH_OWN_UNDERCOAT || work->tolerance > CLOSE_ENOUGH ||
        work->filler->visible->surfaces.count == 1)
        return true;
    for (size_t i = first; i < fills->count; i++)
        if (!ZP_PUSH(work->filler->group->passes[ZP_SMOOTH_UNDERCOAT], fills->items[i], error))
            return false;
    return true;
}

/* Much glass makes specks by the million. For those, the outermost corners tell enough. */
static bool is_flat_speck(zp_filler *filler, zp_region region)
{
    const zp_map *map = &filler->visible->map;
    const zp_cell *first = zp_region_cell(filler, region, 0);
    const zp_vec2 *left = &zp_cell_corners(map, first)->at, *right = left, *top = left,
                  *bottom = left;
    for (size_t i = 0; i < region.count; i++) {
        const zp_cell *cell = zp_region_cell(filler, region, i);
        for (uint32_t k = 0; k < cell->outline.count; k++) {
            const zp_vec2 *at = &zp_cell_corners(map, cell)[k].at;
            left = at->x < left->x ? at : left;
            right = at->x > right->x ? at : right;
            top = at->y < top->y ? at : top;
            bottom = at->y > bottom->y ? at : bottom;
        }
    }
    if (right->x - left->x > SPECK || bottom->y - top->y > SPECK)
        return false;
    const zp_vec2 *const outermost[] = {left, right, top, bottom};
    zp_color_sample samples[4];
    size_t count = 0;
    for (size_t i = 0; i < 4; i++)
        if (i < 2 || (outermost[i] != left && outermost[i] != right))
            samples[count++] = (zp_color_sample){
                .at = *outermost[i], .color = zp_fill_color(filler, first, *outermost[i])};
    const zp_fit fit = zp_fit_gradient(samples, count, INFINITY);
    for (size_t i = 0; i < region.count; i++)
        filler->colors[region.cells[i].item] = fit.middle;
    return fit.flat_error <= CLOSE_ENOUGH / 2;
}

bool zp_add_gradients(zp_filler *filler, zp_region region, bool *varies, zp_error *error)
{
    *varies = false;
    if (zp_region_cell(filler, region, 0)->layer_count > 1 && is_flat_speck(filler, region))
        return true;
    shader work = {.filler = filler, .region = region};
    bool ok = sample_part(&work, error);
    if (ok) {
        const zp_fit fit = zp_fit_gradient(work.samples.items, work.samples.count, CLOSE_ENOUGH);
        for (size_t i = 0; i < region.count; i++)
            filler->colors[region.cells[i].item] = fit.middle;
        *varies = fit.flat_error > CLOSE_ENOUGH;
        ok = !*varies || shade_region(&work, &fit, error);
        if (*varies && !work.opaque) /* an undercoat would show through */
            for (size_t i = 0; i < region.count; i++)
                filler->colors[region.cells[i].item] = 0;
    }
    free(work.samples.items);
    return ok;
}
