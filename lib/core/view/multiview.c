#include "core/view/multiview.h"

#include "core/view/camera.h"
#include "core/view/sprites.h"

#define MARGIN 0.04       /* round each view, in the sheet's shorter side */
#define WIDEST_MARGIN 0.1 /* for labels */

enum { COLUMNS = 5 }; /* and there are fewer rows */

typedef struct cell {
    int column, row;
} cell;

/* The columns, or the rows. */
typedef struct tracks {
    double sizes[COLUMNS]; /* in the scene's units */
    bool used[COLUMNS];
    int starts[COLUMNS + 1]; /* in pixels */
} tracks;

static bool has_view(const zp_standard_views *views, zp_standard_view view)
{
    for (size_t i = 0; i < views->count; i++)
        if (views->items[i] == view)
            return true;
    return false;
}

/* The isometric view takes a free corner, or else the end of the row. */
static cell cell_of(const zp_standard_views *views, zp_standard_view view)
{
    const int sign = views->first_angle ? -1 : 1;
    const cell cells[] = {
        [ZP_FROM_FRONT] = {1, 1},       [ZP_FROM_BACK] = {3, 1},
        [ZP_FROM_LEFT] = {1 - sign, 1}, [ZP_FROM_RIGHT] = {1 + sign, 1},
        [ZP_FROM_TOP] = {1, 1 - sign},  [ZP_FROM_BOTTOM] = {1, 1 + sign},
    };
    if (view != ZP_FROM_ISO)
        return cells[view];
    if (!has_view(views, ZP_FROM_TOP) && !has_view(views, ZP_FROM_BOTTOM))
        return (cell){4, 1};
    return (cell){
        cells[has_view(views, ZP_FROM_LEFT) && !has_view(views, ZP_FROM_RIGHT) ? ZP_FROM_LEFT
                                                                               : ZP_FROM_RIGHT]
            .column,
        cells[has_view(views, ZP_FROM_TOP) ? ZP_FROM_TOP : ZP_FROM_BOTTOM].row};
}

static double margin_of(const zp_scene *scene, const zp_view_desc *sheet)
{
    const double side = ZP_MIN(sheet->width, sheet->height);
    double margin = MARGIN * side;
    for (size_t i = 0; i < scene->marks.count; i++)
        if (scene->marks.items[i].kind != ZP_MARK_BILLBOARD) {
            const zp_vec2 reach = zp_measure_mark(scene, sheet, &scene->marks.items[i]);
            margin = fmax(margin, fmax(reach.x, reach.y));
        }
    return fmin(margin, WIDEST_MARGIN * side);
}

static void widen_track(tracks *all, int index, double size)
{
    all->sizes[index] = fmax(all->sizes[index], size);
    all->used[index] = true;
}

typedef struct totals {
    double size;
    int count;
} totals;

static totals totals_of(const tracks *all)
{
    totals sum = {0, 0};
    for (int i = 0; i < COLUMNS; i++)
        sum = (totals){sum.size + all->sizes[i], sum.count + all->used[i]};
    return sum;
}

/* In pixels for a unit of the scene. */
static double largest_scale(const tracks *all, int pixels, double margin)
{
    const totals sum = totals_of(all);
    return fmax(pixels - 2 * margin * sum.count, pixels / 4.0) / sum.size;
}

/* They share what is left over, up to twice their margins, and the rest goes round the sheet. */
static void place_tracks(tracks *all, int pixels, double scale, double margin)
{
    const totals sum = totals_of(all);
    const double spare = pixels - scale * sum.size, padding = fmin(spare / sum.count, 4 * margin);
    double at = (spare - padding * sum.count) / 2;
    for (int i = 0; i <= COLUMNS; i++) {
        all->starts[i] = (int)round(at);
        if (i < COLUMNS && all->used[i])
            at += scale * all->sizes[i] + padding;
    }
}

bool zp_lay_out_views(const zp_scene *scene, const zp_view_desc *sheet,
                      const zp_standard_views *views, zp_placed_view *placed, zp_error *error)
{
    tracks columns = {0}, rows = {0};
    for (size_t i = 0; i < views->count; i++) {
        zp_view_desc *view = &placed[i].view;
        *view = *sheet;
        view->camera = (zp_camera){.up = sheet->camera.up, .from = views->items[i]};
        if (!zp_view_resolve(scene, view, error))
            return false;
        const zp_vec2 size = zp_center_camera(scene, &view->camera);
        const cell at = cell_of(views, views->items[i]);
        widen_track(&columns, at.column, size.x);
        widen_track(&rows, at.row, size.y);
    }

    const double margin = margin_of(scene, sheet);
    double scale = fmin(largest_scale(&columns, sheet->width, margin),
                        largest_scale(&rows, sheet->height, margin));
    if (sheet->camera.ortho_height > 0) {
        const double least = sheet->height / fmin(largest_scale(&columns, sheet->width, 1),
                                                  largest_scale(&rows, sheet->height, 1));
        if (sheet->camera.ortho_height < least)
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "the views need a sheet that is %.4g scene units high", 1.001 * least);
        scale = sheet->height / sheet->camera.ortho_height;
    }
    scale = isfinite(scale) ? scale : 1; /* a lone point has no size */
    place_tracks(&columns, sheet->width, scale, margin);
    place_tracks(&rows, sheet->height, scale, margin);

    for (size_t i = 0; i < views->count; i++) {
        const cell at = cell_of(views, views->items[i]);
        zp_view_desc *view = &placed[i].view;
        placed[i].x = columns.starts[at.column];
        placed[i].y = rows.starts[at.row];
        view->width = columns.starts[at.column + 1] - placed[i].x;
        view->height = rows.starts[at.row + 1] - placed[i].y;
        view->camera.ortho_height = view->height / scale;
        if (view->width < 1 || view->height < 1)
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "%dx%d pixels are too few for %zu views",
                           sheet->width, sheet->height, views->count);
    }
    return true;
}
