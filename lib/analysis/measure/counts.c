/* What a plain algorithm does in one build and one frame. It is counted from the trace of a run of
 * its own, so no timed frame pays for it. */
#include "algorithms/algorithms.h"
#include "analysis/measure/measure.h"
#include "backends/backends.h"
#include "backends/bsp_build.h"
#include "backends/renderer.h"

typedef struct counter {
    zp_counts counts;
    const zp_fragment *splitter; /* which is in its own plane without a test */
} counter;

static zp_counts *counts_in(void *user)
{
    return &((counter *)user)->counts;
}

static void on_sorted(void *user, uint64_t comparisons)
{
    counts_in(user)->comparisons += comparisons;
}

/* Newell's third and fourth tests are against planes. */
static void on_compared(void *user, const struct zp_newell *list, const struct zp_newell_piece *p,
                        const struct zp_newell_piece *q, int test)
{
    (void)list, (void)p, (void)q;
    counts_in(user)->comparisons++;
    counts_in(user)->plane_tests += test > ZP_NEWELL_P_BEHIND ? 2 : test == ZP_NEWELL_P_BEHIND;
}

static void on_chosen(void *user, const zp_splitter *splitter)
{
    ((counter *)user)->splitter = splitter->fragment;
}

static void on_classified(void *user, const zp_fragment *fragment, int side)
{
    (void)side;
    counter *self = user;
    if (fragment == self->splitter)
        self->splitter = NULL; /* its memory will be used again */
    else
        self->counts.build_plane_tests++;
}

static void on_split(void *user, const zp_fragment *front, const zp_fragment *back)
{
    (void)front, (void)back;
    counts_in(user)->cuts++;
}

static void on_entered(void *user, uint32_t node, bool eye_in_front, uint32_t next_rank)
{
    (void)node, (void)eye_in_front, (void)next_rank;
    counts_in(user)->plane_tests++;
}

static void on_tested(void *user, uint32_t shape, int x, int y, double nearness, double depth,
                      bool passed)
{
    (void)shape, (void)x, (void)y, (void)nearness, (void)depth, (void)passed;
    counts_in(user)->depth_tests++;
}

static void on_depths_compared(void *user, int count)
{
    counts_in(user)->depth_tests += (uint64_t)count;
}

static void on_box_tested(void *user, const struct zp_bvh_node *node)
{
    (void)node;
    counts_in(user)->comparisons++;
}

static void on_polygon_tested(void *user, uint32_t polygon, bool hit)
{
    (void)polygon;
    counts_in(user)->plane_tests++;
    counts_in(user)->depth_tests += hit;
}

/* Cairo does not say how many samples it fills, so a painter's pieces are scanned. */
static bool scan_band(zp_band *band, const void *context, zp_error *error)
{
    (void)context, (void)error;
    for (size_t i = 0; i < band->piece_count; i++) {
        const size_t rows = zp_band_scan(band, zp_band_piece(band, i), band->area);
        for (size_t row = 0; row < rows; row++)
            band->counts.samples_written += (size_t)(band->spans[row].x1 - band->spans[row].x0);
    }
    return true;
}

static bool trace_frame(const zp_renderer *renderer, const zp_view_desc *desc,
                        const zp_tracer *tracer, zp_frame_stats *stats, zp_error *error)
{
    const zp_backend *backend = renderer->desc.backend;
    const zp_target target = {.stats = stats};
    zp_draw_list list = {0};
    zp_view view;
    bool ok = zp_renderer_begin_view(renderer, desc, ZP_VIEW_PICTURE, &view, error);
    view.tracer = tracer;
    view.stats = stats;
    if (ok && backend->order)
        ok = backend->order(renderer->state, &view, &list, error) &&
             zp_draw_in_bands(&view, &list, &target, scan_band, NULL, error);
    else if (ok)
        ok = backend->draw(renderer->state, &view, &target, error);
    zp_draw_list_free(&list);
    zp_view_free(&view);
    return ok;
}

static bool trace_build(const zp_renderer *renderer, const zp_tracer *tracer, zp_error *error)
{
    const zp_backend *backend = renderer->desc.backend;
    if (backend != &zp_bsp_backend && backend != &zp_cbuffer_backend)
        return true;
    zp_bsp *tree = zp_bsp_build(renderer->scene, &renderer->desc, tracer, error);
    const bool built = tree != NULL;
    zp_bsp_destroy(tree);
    return built;
}

bool zp_count_work(const zp_scene *scene, const zp_measure_desc *desc, zp_counts *counts,
                   zp_error *error)
{
    zp_view_desc view = desc->view;
    view.samples = view.samples ? view.samples : 1;
    zp_renderer_desc plain = desc->renderer;
    plain.textbook = true;

    counter work = {0};
    const zp_tracer tracer = {.user = &work,
                              .sorted = on_sorted,
                              .compared = on_compared,
                              .chosen = on_chosen,
                              .classified = on_classified,
                              .split = on_split,
                              .entered = on_entered,
                              .tested = on_tested,
                              .depths_compared = on_depths_compared,
                              .box_tested = on_box_tested,
                              .polygon_tested = on_polygon_tested};
    zp_frame_stats stats = {0};
    zp_renderer *renderer =
        zp_view_resolve(scene, &view, error) ? zp_renderer_create(scene, &plain, error) : NULL;
    const bool ok = renderer && trace_build(renderer, &tracer, error) &&
                    trace_frame(renderer, &view, &tracer, &stats, error);
    zp_renderer_destroy(renderer);

    *counts = work.counts;
    counts->plane_tests += counts->build_plane_tests;
    counts->cuts += stats.newell.cuts;
    counts->samples_written = stats.samples_written;
    return ok;
}
