/* Two back ends written outside the library, compared with zpaint's, explained and timed. The
 * figure goes to own.png. */
#include <math.h>
#include <stdlib.h>

#include <zpaint/zpaint.h>

static bool out_of_memory(zp_error *error)
{
    if (error)
        *error = (zp_error){ZP_ERROR_MEMORY, "out of memory"};
    return false;
}

/* A painter only puts shapes in order. This one sorts by the middle of their range of depths. */

typedef struct entry {
    double depth;
    uint32_t shape;
} entry;

static int farthest_first(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return (a->shape > b->shape) - (a->shape < b->shape);
}

static bool order_by_middle(const void *state, const zp_view *view, zp_draw_list *list,
                            zp_error *error)
{
    (void)state;
    const uint32_t count = zp_view_shape_count(view);
    entry *entries = calloc((size_t)count + 1, sizeof *entries);
    if (!entries)
        return out_of_memory(error);
    for (uint32_t shape = 0; shape < count; shape++) {
        const double nearest = zp_view_sort_key(view, shape, ZP_SORT_NEAREST);
        const double farthest = zp_view_sort_key(view, shape, ZP_SORT_FARTHEST);
        entries[shape] = (entry){(nearest + farthest) / 2, shape};
    }
    qsort(entries, count, sizeof *entries, farthest_first);

    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = zp_draw_list_add(list, view, entries[i].shape, error);
    free(entries);
    return ok;
}

static const zp_backend my_painter = {.name = "my-painter", .order = order_by_middle};

/* A raw back end decides at each sample. This one is a z-buffer. */

static void draw_piece(zp_band *band, const zp_scanned_piece *piece, zp_backdrop *buffer)
{
    const zp_rect area = zp_band_area(band);
    for (size_t i = 0; i < piece->span_count; i++) {
        const zp_span span = piece->spans[i];
        for (int x = span.x0; x < span.x1; x++) {
            zp_backdrop *cell = &buffer[(span.y - area.y0) * (area.x1 - area.x0) + x - area.x0];
            const double nearness = zp_depth_at(&piece->depth, x + 0.5, span.y + 0.5);
            if (nearness >= cell->nearness) {
                *cell = (zp_backdrop){nearness, piece->shape};
                zp_band_write(band, piece->shape, (zp_span){span.y, x, x + 1});
            }
        }
    }
}

static bool draw_band(zp_band *band, const void *state, zp_error *error)
{
    (void)state;
    const zp_rect area = zp_band_area(band);
    const size_t size = (size_t)(area.x1 - area.x0) * (size_t)(area.y1 - area.y0);
    zp_backdrop *buffer = calloc(size, sizeof *buffer);
    if (!buffer)
        return out_of_memory(error);
    for (size_t i = 0; i < size; i++)
        buffer[i] = (zp_backdrop){-INFINITY, ZP_NONE};

    for (size_t i = 0; i < zp_band_piece_count(band); i++) {
        const zp_scanned_piece piece = zp_band_scan_piece(band, i);
        if (!piece.translucent)
            draw_piece(band, &piece, buffer);
    }
    const bool ok = zp_band_blend_translucent(band, buffer, error);
    free(buffer);
    return ok;
}

static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *error)
{
    return zp_draw_all_in_bands(view, target, draw_band, state, error);
}

static const zp_backend my_zbuffer = {.name = "my-zbuffer", .compares_depths = true, .draw = draw};

/* From here on, they are like any other. */

static bool save_figure(const zp_comparison *comparison, zp_error *error)
{
    const zp_comparison_sheet_desc desc = {.comparison = comparison, .title = "Mine and zpaint's"};
    zp_sheet *sheet = zp_comparison_sheet(&desc, error);
    zp_image *figure = sheet ? zp_sheet_render(sheet, error) : NULL;
    const bool ok = figure && zp_image_save(figure, "own.png", NULL, error);
    zp_image_destroy(figure);
    zp_sheet_destroy(sheet);
    return ok;
}

static void explain(const zp_comparison *comparison, const zp_verdict *verdict)
{
    printf("%s: %zu wrong pixels\n", verdict->backend->name, verdict->wrong_pixels);
    if (verdict->wrong_pixels == 0)
        return;
    int at = 0;
    while (verdict->causes[at] == ZP_CAUSE_NONE)
        at++;
    printf("  at %d,%d it shows %s in place of %s: %s\n", at % comparison->view.width,
           at / comparison->view.width,
           zp_polygon_words(comparison->scene, verdict->shown[at]).text,
           zp_polygon_words(comparison->scene, verdict->expected[at]).text,
           zp_cause_meaning(verdict->causes[at]));
}

int main(int argc, char **argv)
{
    enum { COUNT = 3 };
    const zp_backend *const backends[COUNT] = {&my_painter, &my_zbuffer, zp_backend_named("bsp")};
    const zp_view_desc view = {.width = ZP_PANEL_WIDTH, .height = ZP_PANEL_HEIGHT};
    zp_error error;
    zp_scene *scene = zp_scene_open(argc > 1 ? argv[1] : "demo:cycle", &error);
    bool ok = scene != NULL;

    zp_renderer *renderers[COUNT] = {0};
    for (int i = 0; ok && i < COUNT; i++) {
        renderers[i] =
            zp_renderer_create(scene, &(zp_renderer_desc){.backend = backends[i]}, &error);
        ok = renderers[i] != NULL;
    }
    const zp_compare_desc contest = {
        .renderers = (const zp_renderer *const *)renderers, .renderer_count = COUNT, .view = view};
    zp_comparison *comparison = ok ? zp_compare(&contest, &error) : NULL;
    ok = comparison && save_figure(comparison, &error);
    for (int i = 0; ok && i < COUNT; i++)
        explain(comparison, &comparison->verdicts[i]);
    zp_comparison_destroy(comparison);
    for (int i = 0; i < COUNT; i++)
        zp_renderer_destroy(renderers[i]);

    for (int i = 0; ok && i < COUNT; i++) {
        const zp_measure_desc trial = {.renderer.backend = backends[i], .view = view, .frames = 5};
        zp_measurement result;
        ok = zp_measure(scene, &trial, &result, &error);
        if (ok)
            printf("%s: %.2f ms a frame\n", backends[i]->name, result.frame_ms.median);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    zp_scene_destroy(scene);
    return ok ? 0 : 1;
}
