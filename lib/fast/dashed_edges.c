/* A line is stepped along its major axis, a pixel at a time (a DDA). Its pattern is fixed to the
 * picture and not to its ends, so edges that coincide or continue each other share their dashes. */
#include "fast/dashed_edges.h"

#include "core/base/color.h"
#include "core/base/image.h"
#include "core/base/parallel.h"
#include "core/view/clip.h"
#include "core/view/lift.h"
#include "core/view/line_styles.h"
#include "core/view/sprites.h"

#define SAME_DEPTH 1.5 /* pixels: the depths are known only at their centres */

enum { WORTH_THREADS = 2000 }; /* edges */

/* At pixel i of its major axis, from `first` up to `end`, each value is its start plus i steps. */
typedef struct stepped_line {
    int first, end;
    bool steep; /* the major axis is y */
    double minor, slope;
    double stretch;           /* the length of a step */
    double phase, phase_step; /* in periods */
    double nearness, nearness_step;
} stepped_line;

typedef struct dash_job {
    const zp_view *view;
    const zp_edges *edges;
    const float *depths;
    const zp_image *image;
    zp_line_style style;
    double per_period;
    size_t band_count;
    uint8_t *dashed, *solid; /* with `depths`: how much of each pixel those lines cover */
} dash_job;

static zp_vec2 major_first(zp_vec2 point, bool steep)
{
    return steep ? (zp_vec2){point.y, point.x} : point;
}

/* Its steps within a pixel of `rows`. Whatever those are, a step has the same values. */
static bool set_up(const dash_job *job, const zp_edge *edge, zp_rect rows, stepped_line *line)
{
    const zp_view *view = job->view;
    const double shrink = 1.0 / view->scale, reach = view->desc.line_width + job->style.width + 1;
    zp_projected_segment ends;
    if (!zp_project_segment(view, edge->from, edge->to, &ends) ||
        ZP_MAX(ends.from.y, ends.to.y) * shrink < rows.y0 - reach ||
        ZP_MIN(ends.from.y, ends.to.y) * shrink > rows.y1 + reach)
        return false;
    const zp_vec2 start = {ends.from.x * shrink, ends.from.y * shrink};
    const zp_vec2 run = zp_sub_2d((zp_vec2){ends.to.x * shrink, ends.to.y * shrink}, start);
    line->steep = fabs(run.y) > fabs(run.x);
    const zp_vec2 from = major_first(start, line->steep), along = major_first(run, line->steep);
    const zp_vec2 low = major_first((zp_vec2){rows.x0, rows.y0}, line->steep);
    const zp_vec2 high = major_first((zp_vec2){rows.x1, rows.y1}, line->steep);
    line->first = (int)(ZP_CLAMP(from.x + ZP_MIN(along.x, 0), low.x, high.x) + 0.5);
    line->end = (int)(ZP_CLAMP(from.x + ZP_MAX(along.x, 0), low.x, high.x) + 0.5);
    if (line->first >= line->end)
        return false;

    const double per_step = 1 / along.x, steps_to_zero = 0.5 - from.x;
    line->slope = along.y * per_step;
    line->minor = from.y + steps_to_zero * line->slope;
    line->stretch = sqrt(1 + line->slope * line->slope);
    const zp_vec2 forwards = major_first((zp_vec2){1, line->slope}, line->steep);
    const double rate = zp_dashes_run_forwards(forwards) ? job->per_period : -job->per_period;
    line->phase_step = rate * line->stretch;
    line->phase = rate * (0.5 + line->minor * line->slope) / line->stretch;
    if (job->depths) {
        const double nearness = zp_nearness(&view->projection, ends.from_depth);
        line->nearness_step = (zp_nearness(&view->projection, ends.to_depth) - nearness) * per_step;
        line->nearness = nearness + steps_to_zero * line->nearness_step;
    }
    return true;
}

static int64_t fixed_point(double value)
{
    return (int64_t)(value * 0x1p32);
}

/* One pixel for each step. The phase wraps round by itself, and a gap is written to nowhere, since
 * a branch would often be mispredicted. */
static void plot(const dash_job *job, const stepped_line *line, zp_rect rows)
{
    const uint32_t dash = (uint32_t)fixed_point(ZP_DASH_LENGTH / ZP_DASH_PERIOD),
                   color = job->style.color;
    const size_t stride = job->image->stride;
    const size_t major_stride = line->steep ? stride : 1, minor_stride = line->steep ? 1 : stride;
    const uint64_t least = (uint64_t)(line->steep ? rows.x0 : rows.y0);
    const uint64_t count = line->steep ? zp_rect_width(rows) : zp_rect_height(rows);
    const int64_t slope = fixed_point(line->slope), phase_step = fixed_point(line->phase_step);
    int64_t minor = fixed_point(line->minor) + line->first * slope;
    int64_t phase = fixed_point(line->phase) + line->first * phase_step;
    uint32_t nowhere, *const pixels = job->image->pixels;
    for (size_t i = (size_t)line->first, end = (size_t)line->end; i < end; i++) {
        const uint64_t at = (uint64_t)minor >> 32;
        uint32_t *const places[] = {
            &nowhere, &pixels[i * major_stride + (at - least < count ? at : 0) * minor_stride]};
        *places[(at - least < count) & ((uint32_t)phase < dash)] = color;
        minor += slope;
        phase += phase_step;
    }
}

/* Behind all four pixels round it, so that the slope of its own faces does not count. */
static bool is_hidden(const dash_job *job, zp_vec2 at, double nearness)
{
    const zp_view *view = job->view;
    const int width = view->desc.width, height = view->desc.height;
    const int x = (int)(at.x + 0.5), y = (int)(at.y + 0.5);
    float farthest = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const int column = ZP_CLAMP(x - corner % 2, 0, width - 1),
                  row = ZP_CLAMP(y - corner / 2, 0, height - 1);
        farthest = ZP_MAX(farthest, job->depths[(size_t)row * (size_t)width + (size_t)column]);
    }
    const double lift = SAME_DEPTH * view->scale * zp_nearness_per_sample(view, nearness);
    return (float)zp_view_eye_depth(view, nearness + lift) > farthest;
}

/* The share of a step that is in a dash. */
static double dash_share(const stepped_line *line, int step)
{
    const double half_dash = ZP_DASH_LENGTH / ZP_DASH_PERIOD / 2;
    const double phase = line->phase + step * line->phase_step - half_dash;
    const double inside = half_dash - fabs(phase - floor(phase + 0.5));
    return ZP_CLAMP(0.5 + inside / fabs(line->phase_step), 0, 1);
}

/* Lines that overlap cover no more than the most that one of them does. */
static void cover(const dash_job *job, const stepped_line *line, zp_rect rows)
{
    const zp_view_desc *desc = &job->view->desc;
    const bool smooth = desc->samples > 1;
    const double least = line->steep ? rows.x0 : rows.y0, most = line->steep ? rows.x1 : rows.y1;
    for (int i = line->first; i < line->end; i++) {
        const double middle = line->minor + i * line->slope;
        const bool hidden = is_hidden(job, major_first((zp_vec2){i + 0.5, middle}, line->steep),
                                      line->nearness + i * line->nearness_step);
        const double width = (hidden ? job->style.width : desc->line_width) * line->stretch;
        const double half = (smooth ? width : ZP_MAX(width, 1)) / 2,
                     share = hidden ? dash_share(line, i) : 1;
        const double low = ZP_MAX(middle - half, least), high = ZP_MIN(middle + half, most);
        uint8_t *mask = hidden ? job->dashed : job->solid;
        for (int k = (int)low; share > 0 && k < high; k++) {
            const double across = ZP_MIN(high, k + 1) - ZP_MAX(low, k);
            const uint8_t covered =
                (uint8_t)(smooth ? 255 * share * across : 255 * (share >= 0.5 && across >= 0.5));
            uint8_t *known = &mask[line->steep ? (size_t)i * (size_t)desc->width + (size_t)k
                                               : (size_t)k * (size_t)desc->width + (size_t)i];
            *known = ZP_MAX(*known, covered);
        }
    }
}

static void blend(const dash_job *job, zp_rect rows)
{
    const uint32_t color = zp_premultiply(job->style.color);
    for (int y = rows.y0; y < rows.y1; y++) {
        const size_t start = (size_t)y * zp_rect_width(rows);
        const uint8_t *dashed = &job->dashed[start], *solid = &job->solid[start];
        uint32_t *pixels = zp_image_at(job->image, 0, y);
        for (int x = 0; x < rows.x1; x++)
            if (dashed[x] > solid[x])
                pixels[x] = zp_pixel_over(zp_pixel_scale(color, (uint32_t)(dashed[x] - solid[x])),
                                          pixels[x]);
    }
}

static bool draw_bands(void *context, zp_share *share)
{
    const dash_job *job = context;
    const size_t height = (size_t)job->image->height;
    for (size_t band; zp_next_item(share, &band);) {
        const zp_rect rows = {0, (int)(height * band / job->band_count), job->image->width,
                              (int)(height * (band + 1) / job->band_count)};
        for (size_t i = 0; i < job->edges->count; i++) {
            stepped_line line;
            if (set_up(job, &job->edges->items[i], rows, &line))
                (job->depths ? cover : plot)(job, &line, rows);
        }
        if (job->depths)
            blend(job, rows);
    }
    return true;
}

static bool is_label_on_top(const zp_sprite *sprite)
{
    return sprite->kind == ZP_SPRITE_MARK && zp_sprite_is_on_top(sprite);
}

static void spare_labels(const dash_job *job)
{
    const zp_view *view = job->view;
    for (size_t i = 0; i < view->sprites.count; i++) {
        if (!is_label_on_top(&view->sprites.items[i]))
            continue;
        const zp_rect area = zp_sprite_bounds(&view->sprites.items[i], view->screen);
        for (int y = area.y0 / view->scale; y < area.y1 / view->scale; y++)
            for (int x = area.x0 / view->scale; x < area.x1 / view->scale; x++)
                job->solid[(size_t)y * (size_t)view->desc.width + (size_t)x] = UINT8_MAX;
    }
}

bool zp_dashes_need_depths(const zp_view *view)
{
    const zp_view_desc *desc = &view->desc;
    const zp_line_style style = zp_hidden_edge_style(desc);
    bool needed = desc->samples > 1 || style.width > 1 || desc->line_width < 1 ||
                  !zp_color_is_opaque(style.color) || style.color != desc->edge_color ||
                  style.color != zp_edge_style(desc, true).color;
    for (size_t i = 0; !needed && view->scene->marks.count > 0 && i < view->sprites.count; i++)
        needed = is_label_on_top(&view->sprites.items[i]);
    return needed;
}

bool zp_dash_hidden_edges(const zp_view *view, const float *depths, const zp_image *image,
                          zp_error *error)
{
    dash_job job = {.view = view,
                    .edges = zp_scene_edges(view->scene, view->desc.threads, error),
                    .depths = depths,
                    .image = image,
                    .style = zp_hidden_edge_style(&view->desc)};
    if (!job.edges)
        return false;
    job.per_period = 1 / (ZP_DASH_PERIOD * zp_dash_unit(job.style.width));
    job.band_count = job.edges->count > WORTH_THREADS ? (size_t)view->threads : 1;
    if (depths) {
        const size_t pixels = (size_t)image->width * (size_t)image->height;
        job.dashed = zp_alloc_zeroed(pixels, 2, error);
        if (!job.dashed)
            return false;
        job.solid = job.dashed + pixels;
        spare_labels(&job);
    }
    zp_parallel_for(view->threads, job.band_count, 1, draw_bands, &job, NULL);
    free(job.dashed);
    return true;
}
