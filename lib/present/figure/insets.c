#include "present/figure/insets.h"

#include "core/base/memory.h"
#include "present/figure/annotate.h"
#include "present/text/numbers.h"

#define USUAL_ZOOM 4.0

/* A summed-area table (Crow, 1984): entry (x, y) counts the wrong pixels above and left of it. */
typedef struct error_sums {
    uint32_t *entries;
    zp_rect corners;
} error_sums;

static uint32_t *sum_at(const error_sums *sums, int x, int y)
{
    return &sums->entries[zp_rect_index(sums->corners, zp_rect_width(sums->corners), x, y)];
}

static bool is_wrong_in_any(const zp_comparison *comparison, size_t pixel)
{
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (comparison->verdicts[i].expected && comparison->verdicts[i].expected[pixel] != ZP_NONE)
            return true;
    return false;
}

static void add_up(const zp_comparison *comparison, const error_sums *sums)
{
    size_t pixel = 0;
    for (int y = 1; y < sums->corners.y1; y++) {
        uint32_t in_row = 0;
        for (int x = 1; x < sums->corners.x1; x++) {
            in_row += is_wrong_in_any(comparison, pixel++);
            *sum_at(sums, x, y) = *sum_at(sums, x, y - 1) + in_row;
        }
    }
}

static uint32_t wrong_within(const error_sums *sums, zp_rect area)
{
    return *sum_at(sums, area.x1, area.y1) - *sum_at(sums, area.x0, area.y1) -
           *sum_at(sums, area.x1, area.y0) + *sum_at(sums, area.x0, area.y0);
}

static bool is_free(const zp_insets *insets, zp_rect area)
{
    for (int i = 0; i < insets->count; i++) {
        const zp_area other = insets->regions[i];
        if (area.x0 < other.x + other.width && other.x < area.x1 &&
            area.y0 < other.y + other.height && other.y < area.y1)
            return false;
    }
    return true;
}

/* The middle counts again, so that a small cluster of errors is centred. Inside a large one there
 * is nothing to see, so past two thirds, more wrong pixels make a region less worth showing. */
static size_t worth_of(const error_sums *sums, zp_rect area)
{
    const int x = (area.x1 - area.x0) / 3, y = (area.y1 - area.y0) / 3;
    const size_t pixels = zp_rect_width(area) * zp_rect_height(area),
                 wrong = wrong_within(sums, area);
    const zp_rect middle = {area.x0 + x, area.y0 + y, area.x1 - x, area.y1 - y};
    return ZP_MIN(wrong, 2 * (pixels - wrong)) + wrong_within(sums, middle);
}

static bool add_worst(zp_insets *insets, const error_sums *sums, zp_vec2 size)
{
    const int width = (int)ceil(size.x), height = (int)ceil(size.y);
    size_t most = 0;
    for (int y = 0; y + height < sums->corners.y1; y++)
        for (int x = 0; x + width < sums->corners.x1; x++) {
            const zp_rect area = {x, y, x + width, y + height};
            const size_t worth = worth_of(sums, area);
            if (worth > most && is_free(insets, area)) {
                most = worth;
                insets->regions[insets->count] = (zp_area){x, y, size.x, size.y};
            }
        }
    insets->count += most > 0;
    return most > 0;
}

static bool add_all_worst(zp_insets *insets, const zp_comparison *comparison, int wanted,
                          zp_vec2 size, zp_error *error)
{
    const int width = comparison->view.width, height = comparison->view.height;
    const error_sums sums = {
        zp_alloc_zeroed(((size_t)width + 1) * ((size_t)height + 1), sizeof *sums.entries, error),
        {0, 0, width + 1, height + 1}};
    if (!sums.entries)
        return false;
    add_up(comparison, &sums);
    for (bool found = true; found && insets->count < wanted;)
        found = add_worst(insets, &sums, size);
    free(sums.entries);
    return true;
}

/* The length of each of `count` parts of a side, with gaps between them. */
static double share_of(int side, int count, int gap)
{
    return ZP_MAX((side + gap) / count - gap, 1);
}

bool zp_choose_insets(const zp_comparison_sheet_desc *desc, bool paired, zp_insets *insets,
                      zp_error *error)
{
    const zp_view_desc *view = &desc->comparison->view;
    const int wanted = ZP_MIN(desc->insets, ZP_MAX_INSETS), gap = view->width / 100;
    *insets = (zp_insets){.zoom = desc->inset_zoom > 0 ? desc->inset_zoom : USUAL_ZOOM,
                          .columns = paired ? wanted : ZP_MIN(wanted, 2)};
    const int rows = paired || wanted > 2 ? 2 : 1;
    insets->size =
        (zp_vec2){share_of(view->width, insets->columns, gap), share_of(view->height, rows, gap)};
    const zp_vec2 size = {insets->size.x / insets->zoom, insets->size.y / insets->zoom};
    if (desc->inset_center)
        insets->regions[insets->count++] = (zp_area){
            desc->inset_center->x - size.x / 2, desc->inset_center->y - size.y / 2, size.x, size.y};
    return add_all_worst(insets, desc->comparison, wanted, size, error);
}

/* With its number on a tab, if there are several. */
static void draw_frame(cairo_t *cr, const zp_insets *insets, int index, zp_area area, double em)
{
    const zp_number_text number = zp_count_text((size_t)index + 1);
    zp_draw_tabbed_frame(cr, area, insets->count > 1 ? number.text : NULL, round(0.7 * em));
}

void zp_mark_insets(cairo_t *cr, const zp_insets *insets, double em)
{
    for (int i = 0; i < insets->count; i++) {
        zp_draw_frame(cr, insets->regions[i], ceil(em / 16), ZP_THEME_PAPER);
        draw_frame(cr, insets, i, insets->regions[i], em);
    }
}

bool zp_draw_insets(cairo_t *cr, const zp_insets *insets, const zp_verdict_picture *pictures,
                    size_t picture_count, double em, zp_error *error)
{
    const zp_view_desc *view = &pictures->comparison->view;
    const zp_vec2 size = insets->size;
    const zp_vec2 step = {(view->width - size.x) / ZP_MAX(insets->columns - 1, 1),
                          view->height - size.y};
    bool ok = true;
    for (int i = 0; i < insets->count; i++)
        for (int k = 0; ok && k < (int)picture_count; k++) {
            const int column = i % insets->columns, row = i / insets->columns + k;
            cairo_save(cr);
            cairo_translate(cr, round(column * step.x), row * step.y);
            cairo_rectangle(cr, 0, 0, size.x, size.y);
            cairo_clip(cr);
            ok = zp_draw_verdict_detail(cr, &pictures[k], insets->regions[i], insets->zoom, error);
            draw_frame(cr, insets, i, (zp_area){0, 0, size.x, size.y}, em);
            cairo_restore(cr);
        }
    return ok;
}
