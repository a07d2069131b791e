#include "support/student_zbuffer.h"

#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>

/* All that is interpolated. Q is 1 / depth in perspective, and else 1. */
enum { X, Y, Z, Q, RED, GREEN, BLUE, VALUES };

typedef struct point {
    double at[VALUES];
} point;

typedef struct canvas {
    const student *who;
    const lab_scene *scene;
    int scale, width, height;
    float *depths;
    uint32_t *colors;
    point corners[3];
} canvas;

static point project(const canvas *to, const lab_vertex *vertex)
{
    const lab_scene *scene = to->scene;
    point p = {{vertex->x, vertex->y, vertex->z, 1}};
    if (scene->fov > 0) {
        const double *eye = scene->eye, level = hypot(eye[0], eye[2]), far = hypot(level, eye[1]);
        const double towards = (vertex->x * eye[0] + vertex->z * eye[2]) / level;
        const double right = (vertex->x * eye[2] - vertex->z * eye[0]) / level;
        const double up = (vertex->y * level - towards * eye[1]) / far;
        const double depth = far - (towards * level + vertex->y * eye[1]) / far;
        const double focal = scene->height / 2.0 / tan(scene->fov * M_PI / 360) / depth;
        p = (point){{scene->width / 2.0 + right * focal, scene->height / 2.0 + up * focal, -depth,
                     1 / depth}};
    }
    for (int axis = X; axis <= Y; axis++) {
        p.at[axis] *= to->scale;
        if (to->who->vertices != KEEP_VERTICES)
            p.at[axis] =
                to->who->vertices == ROUND_VERTICES ? round(p.at[axis]) : trunc(p.at[axis]);
        p.at[axis] -= to->who->corners ? 0 : 0.5;
    }
    for (int c = 0; c < 3; c++)
        p.at[RED + c] = vertex->color[c] * (to->who->affine_colors ? 1 : p.at[Q]);
    return p;
}

static point mix(point a, point b, double t)
{
    for (int i = 0; i < VALUES; i++)
        a.at[i] += (b.at[i] - a.at[i]) * t;
    return a;
}

/* Larger is nearer. */
static double depth_of(const canvas *to, point p, point span_start)
{
    const student *who = to->who;
    const point *corners = to->corners;
    if (who->bug == ZP_BUG_ONE_DEPTH_PER_TRIANGLE)
        return who->bug_form % 2 ? corners[0].at[Z]
                                 : (corners[0].at[Z] + corners[1].at[Z] + corners[2].at[Z]) / 3;
    if (who->bug == ZP_BUG_DEPTH_NOT_STEPPED)
        p = span_start;
    const bool linear = to->scene->fov == 0 || who->bug == ZP_BUG_LINEAR_DEPTH_IN_PERSPECTIVE;
    const double z = linear ? p.at[Z] : -1 / p.at[Q];
    if (who->bug == ZP_BUG_DEPTH_TRUNCATED)
        return who->bug_form % 3 < 2 ? trunc(z) : linear ? floor(z / 1.7) : floor(100 * p.at[Q]);
    return who->bug == ZP_BUG_REVERSED_DEPTH_TEST ? -z : z;
}

static void plot(const canvas *to, int x, int y, point p, point span_start)
{
    const student *who = to->who;
    if (x < 0 || y < 0 || x >= to->width || y >= to->height)
        return;
    const int at = (who->bug == ZP_BUG_FLIPPED_Y ? y : to->height - 1 - y) * to->width + x;
    const float depth = (float)depth_of(to, p, span_start);
    if (who->bug != ZP_BUG_NO_DEPTH_TEST &&
        (who->first_wins ? depth <= to->depths[at] : depth < to->depths[at]))
        return;
    to->depths[at] = depth;
    if (who->bug == ZP_BUG_COLOR_NOT_INTERPOLATED)
        p = to->corners[who->bug_form % 3];
    to->colors[at] = 0;
    for (int c = 0; c < 3; c++) {
        const int channel = who->bug == ZP_BUG_CHANNELS_SWAPPED ? BLUE - c : RED + c;
        const double level = p.at[channel] / (who->affine_colors ? 1 : p.at[Q]) + 1e-6;
        to->colors[at] = to->colors[at] << 8 | (uint32_t)(level < 0     ? 0
                                                          : level > 255 ? 255
                                                                        : level);
    }
}

static double edge_function(point a, point b, double x, double y)
{
    return (b.at[X] - a.at[X]) * (y - a.at[Y]) - (b.at[Y] - a.at[Y]) * (x - a.at[X]);
}

static bool is_inside(const canvas *to, point a, point b, double sign, int x, int y)
{
    const double side = sign * edge_function(a, b, x, y);
    const double dx = sign * (b.at[X] - a.at[X]), dy = sign * (b.at[Y] - a.at[Y]);
    if (to->who->bug == ZP_BUG_CRACKS)
        return side > (to->who->bug_form % 2) * 0.4 * sqrt(dx * dx + dy * dy) * to->scale;
    return side > 0 || (side == 0 && (to->who->generous || dy < 0 || (dy == 0 && dx < 0)));
}

static void fill_by_edge_functions(const canvas *to)
{
    const point a = to->corners[0], b = to->corners[1], c = to->corners[2];
    const double area = edge_function(a, b, c.at[X], c.at[Y]), sign = area < 0 ? -1 : 1;
    int low[2], high[2];
    for (int axis = X; axis <= Y; axis++) {
        low[axis] = (int)floor(fmin(a.at[axis], fmin(b.at[axis], c.at[axis])));
        high[axis] = (int)ceil(fmax(a.at[axis], fmax(b.at[axis], c.at[axis])));
    }
    for (int y = low[Y]; area != 0 && y <= high[Y]; y++) {
        point start = {{NAN}};
        for (int x = low[X]; x <= high[X]; x++) {
            if (!is_inside(to, a, b, sign, x, y) || !is_inside(to, b, c, sign, x, y) ||
                !is_inside(to, c, a, sign, x, y))
                continue;
            point p = mix(a, b, edge_function(c, a, x, y) / area);
            for (int i = 0; i < VALUES; i++)
                p.at[i] += (c.at[i] - a.at[i]) * edge_function(a, b, x, y) / area;
            start = isnan(start.at[X]) ? p : start;
            plot(to, x, y, p, start);
        }
    }
}

static point edge_at(point low, point high, int y)
{
    const double rise = high.at[Y] - low.at[Y];
    return mix(low, high, rise > 0 ? (y - low.at[Y]) / rise : 0);
}

static void fill_span(const canvas *to, int y, point left, point right)
{
    double first = ceil(left.at[X]), last = ceil(right.at[X]) - 1;
    if (to->who->bug == ZP_BUG_CRACKS) {
        last -= to->scale;
    } else if (to->who->generous) {
        first = left.at[X] = floor(left.at[X]);
        last = right.at[X] = floor(right.at[X]);
    }
    const double run = right.at[X] - left.at[X];
    for (int x = (int)first; x <= last; x++)
        plot(to, x, y, mix(left, right, run > 0 ? (x - left.at[X]) / run : 0), left);
}

static int by_height(const void *a, const void *b)
{
    const double rise = ((const point *)a)->at[Y] - ((const point *)b)->at[Y];
    return (rise > 0) - (rise < 0);
}

static void fill_by_scan_lines(const canvas *to)
{
    point p[3] = {to->corners[0], to->corners[1], to->corners[2]};
    qsort(p, 3, sizeof *p, by_height);
    const double last = to->who->generous ? floor(p[2].at[Y]) : ceil(p[2].at[Y]) - 1;
    for (int y = (int)ceil(p[0].at[Y]); y <= last; y++) {
        const point one = edge_at(p[0], p[2], y);
        const point other = y < p[1].at[Y] ? edge_at(p[0], p[1], y) : edge_at(p[1], p[2], y);
        const bool ordered = one.at[X] <= other.at[X];
        fill_span(to, y, ordered ? one : other, ordered ? other : one);
    }
}

/* What the shift uncovers is black. */
static uint32_t resolve(const canvas *from, int x, int y)
{
    x = (x - from->who->shift_x) * from->scale;
    y = (y - from->who->shift_y) * from->scale;
    if (x < 0 || y < 0 || x >= from->width || y >= from->height)
        return 0;
    const uint32_t *own = &from->colors[y * from->width + x];
    if (from->scale == 1)
        return *own;
    uint32_t mean = 0;
    for (uint32_t mask = 0xff; mask <= 0xff0000; mask <<= 8)
        mean |= ((own[0] & mask) + (own[1] & mask) + (own[from->width] & mask) +
                 (own[from->width + 1] & mask)) /
                    4 &
                mask;
    return mean;
}

static void write_to_stream(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

void compress_as_jpeg(const zp_image *image, int quality)
{
    int width = image->width, height = image->height;
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *bytes = must_allocate(count, 3);
    for (size_t i = 0; i < 3 * count; i++)
        bytes[i] = (uint8_t)(image->pixels[i / 3] >> (16 - i % 3 * 8));
    char *file;
    size_t size;
    FILE *stream = open_memstream(&file, &size);
    assert_true(stbi_write_jpg_to_func(write_to_stream, stream, width, height, 3, bytes, quality));
    fclose(stream);
    free(bytes);
    bytes = stbi_load_from_memory((const uint8_t *)file, (int)size, &width, &height, NULL, 3);
    for (size_t i = 0; i < count; i++)
        image->pixels[i] =
            0xff000000 | (uint32_t)(bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2]);
    stbi_image_free(bytes);
    free(file);
}

zp_image *student_draw(const student *who, const lab_scene *scene)
{
    const int scale = who->anti_aliased ? 2 : 1;
    canvas to = {who, scene, scale, scene->width * scale, .height = scene->height * scale};
    const size_t samples = (size_t)to.width * (size_t)to.height;
    to.depths = must_allocate(samples, sizeof *to.depths);
    to.colors = must_allocate(samples, sizeof *to.colors);
    for (size_t i = 0; i < samples; i++) {
        to.depths[i] = who->bug == ZP_BUG_DEPTH_CLEARED_TO_ZERO ? 0 : -INFINITY;
        to.colors[i] = who->background;
    }
    for (size_t i = 0; i < scene->count; i++) {
        for (int corner = 0; corner < 3; corner++)
            to.corners[corner] = project(&to, &scene->triangles[i][corner]);
        (who->scan_lines ? fill_by_scan_lines : fill_by_edge_functions)(&to);
    }
    zp_image *image = zp_image_create(scene->width, scene->height, NULL);
    for (int y = 0; y < scene->height; y++)
        for (int x = 0; x < scene->width; x++)
            image->pixels[y * scene->width + x] = 0xff000000 | resolve(&to, x, y);
    free(to.depths);
    free(to.colors);
    return image;
}
