/* The ray caster as a back end: cutting bands into packets, and turning hits into colours. */
#include <float.h>

#include "backends/backends.h"
#include "core/base/system.h"
#include "core/raster/bands.h"
#include "fast/ray_packets.h"

/* Every translucent hit of a packet is held at once, so such packets are smaller. */
enum { PACKET_ROWS = 16, TRANSLUCENT_PACKET_ROWS = 4 };

typedef struct ray_caster {
    const zp_bvh *bvh;
    bool (*cast)(zp_packet *packet, zp_error *error);
    uint32_t polygon_end;
} ray_caster;

/* One ray's translucent hits that are still to be blended. */
typedef struct layer_range {
    size_t next, end;
} layer_range;

typedef struct band_job {
    zp_band *band;
    zp_packet packet;
    /* For one row. */
    uint32_t *shapes;
    layer_range *ranges;
    ZP_ARRAY(zp_hit) sorted;
} band_job;

/* Lines, points and labels have their shape on the screen, not in the scene. */
static bool add_sprite(band_job *job, const zp_piece *piece, zp_error *error)
{
    const zp_view *view = job->band->view;
    const size_t rows = zp_band_scan(job->band, piece, job->packet.area);
    if (rows == 0)
        return true;
    const zp_depth_plane plane = zp_view_depth_plane(view, piece->shape);
    for (const zp_span *span = job->band->spans; span < job->band->spans + rows; span++)
        for (int x = span->x0; x < span->x1; x++) {
            const double nearness = zp_depth_at(&plane, x + 0.5, span->y + 0.5);
            const bool past_horizon = view->projection.perspective && nearness <= 0;
            const zp_hit hit = {.depth = past_horizon ? DBL_MAX : zp_view_eye_depth(view, nearness),
                                .shape = piece->shape};
            if (!zp_keep_hit(&job->packet, zp_packet_hit(&job->packet, x, span->y), hit, error))
                return false;
        }
    return true;
}

/* Shades and writes each run of one shape. Returns whether there was any. */
static bool write_shapes(const band_job *job, int y)
{
    const zp_rect area = job->packet.area;
    bool any = false;
    for (zp_span run = {y, area.x0, area.x0}; run.x0 < area.x1; run.x0 = run.x1) {
        const uint32_t shape = job->shapes[run.x0 - area.x0];
        while (run.x1 < area.x1 && job->shapes[run.x1 - area.x0] == shape)
            run.x1++;
        if (shape == ZP_NONE)
            continue;
        zp_band_shade(job->band, shape, &run, 1);
        zp_band_write(job->band, shape, run);
        any = true;
    }
    return any;
}

static int far_first(const void *left, const void *right)
{
    return zp_hit_is_in_front(left, right) - zp_hit_is_in_front(right, left);
}

static bool sort_layers(band_job *job, const zp_hit *opaque, layer_range *range, zp_error *error)
{
    const zp_hit *layers = job->packet.layers.items;
    range->next = job->sorted.count;
    for (uint32_t at = opaque->next_layer; at != ZP_NONE; at = layers[at].next_layer)
        if (zp_hit_is_in_front(&layers[at], opaque) && !ZP_PUSH(job->sorted, layers[at], error))
            return false;
    range->end = job->sorted.count;
    if (range->end - range->next > 1)
        qsort(&job->sorted.items[range->next], range->end - range->next, sizeof(zp_hit), far_first);
    return true;
}

/* The farthest layer of every ray is blended first, then the next, so that runs can form. */
static bool write_row(band_job *job, int y, zp_error *error)
{
    const size_t width = zp_rect_width(job->packet.area);
    const zp_hit *hits = zp_packet_hit(&job->packet, job->packet.area.x0, y);
    for (size_t i = 0; i < width; i++)
        job->shapes[i] = hits[i].shape;
    write_shapes(job, y);
    if (job->packet.layers.count == 0)
        return true;

    job->sorted.count = 0;
    for (size_t i = 0; i < width; i++)
        if (!sort_layers(job, &hits[i], &job->ranges[i], error))
            return false;
    do {
        for (size_t i = 0; i < width; i++) {
            layer_range *left = &job->ranges[i];
            job->shapes[i] =
                left->next < left->end ? job->sorted.items[left->next++].shape : ZP_NONE;
        }
    } while (write_shapes(job, y));
    return true;
}

static bool draw_packet(band_job *job, const ray_caster *caster, zp_rect area, zp_error *error)
{
    zp_packet *packet = &job->packet;
    packet->area = area;
    packet->layers.count = 0;
    for (size_t i = 0; i < zp_rect_width(area) * zp_rect_height(area); i++)
        packet->nearest[i] = (zp_hit){INFINITY, ZP_NONE, ZP_NONE};

    bool ok = caster->polygon_end == 0 || caster->cast(packet, error);
    for (size_t i = 0; ok && i < job->band->piece_count; i++) {
        const zp_piece *piece = zp_band_piece(job->band, i);
        ok = piece->shape == ZP_NONE || add_sprite(job, piece, error);
    }
    for (int y = area.y0; ok && y < area.y1; y++)
        ok = write_row(job, y, error);
    return ok;
}

static bool draw_band(zp_band *band, const void *context, zp_error *error)
{
    const ray_caster *caster = context;
    const int rows = band->view->scene->translucent_count ? TRANSLUCENT_PACKET_ROWS : PACKET_ROWS;
    const size_t width = zp_rect_width(band->area);
    band_job job = {
        .band = band,
        .packet = {.view = band->view,
                   .bvh = caster->bvh,
                   .polygon_end = caster->polygon_end,
                   .nearest = zp_alloc(width * (size_t)rows, sizeof(zp_hit), error)},
        .shapes = zp_alloc(width, sizeof *job.shapes, error),
        .ranges = zp_alloc(width, sizeof *job.ranges, error),
    };
    bool ok = job.packet.nearest && job.shapes && job.ranges;
    for (zp_rect area = band->area; ok && area.y0 < band->area.y1; area.y0 += rows) {
        area.y1 = ZP_MIN(area.y0 + rows, band->area.y1);
        ok = draw_packet(&job, caster, area, error);
    }
    free(job.packet.nearest);
    free(job.packet.layers.items);
    free(job.shapes);
    free(job.ranges);
    free(job.sorted.items);
    return ok;
}

/* Rays take the polygons in no order, so a draw limit counts them as the z-buffer does. */
static bool apply_limit(const zp_view *view, zp_draw_limit *limit, ray_caster *caster,
                        zp_error *error)
{
    zp_draw_list all = {0};
    const bool ok = zp_draw_list_add_all(&all, view, error);
    zp_draw_list_until(&all, view, limit, false);
    zp_draw_list_free(&all);
    if (limit->after < limit->total)
        caster->polygon_end = limit->after > 0 ? limit->last_polygon + 1 : 0;
    return ok;
}

/* Only bands with pieces are drawn, so one piece of no shape stands for all the polygons. */
static bool add_screen(zp_draw_list *list, const zp_view *view, zp_error *error)
{
    const double width = view->screen.x1, height = view->screen.y1;
    const zp_vec2 corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    return zp_draw_list_add_outline(list, ZP_NONE, corners, ZP_COUNT_OF(corners), error);
}

static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *error)
{
    const double start = zp_now_ms();
    ray_caster caster = *(const ray_caster *)state;
    zp_draw_list list = {0};
    bool ok = !target->limit || apply_limit(view, target->limit, &caster, error);
    const bool stopped = target->limit && target->limit->after < target->limit->total;
    ok = ok && add_screen(&list, view, error) &&
         (stopped || zp_draw_list_add_sprites(&list, view, error)) &&
         zp_draw_in_bands(view, &list, target, draw_band, &caster, error);
    if (target->stats)
        target->stats->fill_ms += zp_now_ms() - start;
    zp_draw_list_free(&list);
    return ok;
}

static bool prepare(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                    zp_build_stats *stats, zp_error *error)
{
    const zp_bvh *bvh = zp_scene_bvh(scene, desc->threads, error);
    ray_caster *caster = bvh ? zp_alloc(1, sizeof *caster, error) : NULL;
    if (!caster)
        return false;
    *caster = (ray_caster){bvh, desc->textbook ? zp_cast_rays : zp_cast_packet,
                           (uint32_t)scene->polygons.count};
    *state = caster;
    stats->build_ms = bvh->cost.ms; /* which includes the shared planes' */
    stats->bytes += bvh->cost.bytes;
    return true;
}

const zp_backend zp_raycast_backend = {
    .name = "raycast",
    .title = "Ray casting",
    .compares_depths = true,
    .prepare = prepare,
    .release = free,
    .draw = draw,
};
