/* Vectors, boxes and planes, in double precision. */
#ifndef ZP_CORE_BASE_VEC_H
#define ZP_CORE_BASE_VEC_H

#include <math.h>

#include <zpaint/base.h>

#define ZP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ZP_MAX(a, b) ((a) > (b) ? (a) : (b))
#define ZP_CLAMP(value, low, high) ZP_MIN(ZP_MAX(value, low), high)
/* -1, 0 or 1, as qsort wants. */
#define ZP_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline double zp_radians(double degrees)
{
    return degrees * (M_PI / 180);
}

static inline zp_vec3 zp_add(zp_vec3 a, zp_vec3 b)
{
    return (zp_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline zp_vec3 zp_sub(zp_vec3 a, zp_vec3 b)
{
    return (zp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline zp_vec3 zp_scale(zp_vec3 a, double factor)
{
    return (zp_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline zp_vec3 zp_add_scaled(zp_vec3 a, zp_vec3 b, double factor)
{
    return zp_add(a, zp_scale(b, factor));
}

static inline zp_vec3 zp_lerp(zp_vec3 from, zp_vec3 to, double t)
{
    return zp_add_scaled(from, zp_sub(to, from), t);
}

static inline double zp_dot(zp_vec3 a, zp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline zp_vec3 zp_cross(zp_vec3 a, zp_vec3 b)
{
    return (zp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double zp_length(zp_vec3 a)
{
    return sqrt(zp_dot(a, a));
}

/* The zero vector stays zero. */
static inline zp_vec3 zp_unit(zp_vec3 a)
{
    const double length = zp_length(a);
    return length > 0 ? zp_scale(a, 1 / length) : a;
}

static inline bool zp_equal(zp_vec3 a, zp_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool zp_is_zero(zp_vec3 a)
{
    return zp_equal(a, (zp_vec3){0, 0, 0});
}

/* False for NaN too. */
static inline bool zp_in_range(zp_vec3 a)
{
    return fabs(a.x) <= ZP_MAX_COORDINATE && fabs(a.y) <= ZP_MAX_COORDINATE &&
           fabs(a.z) <= ZP_MAX_COORDINATE;
}

static inline double zp_component(zp_vec3 a, int axis)
{
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

/* The axis along which `a` is longest. */
static inline int zp_main_axis(zp_vec3 a)
{
    const double x = fabs(a.x), y = fabs(a.y), z = fabs(a.z);
    const int is_z = (z >= x) & (z >= y); /* with no branch, which could only be guessed */
    return 2 * is_z + (1 - is_z) * (y >= x);
}

static inline zp_vec3 zp_unit_axis(int axis)
{
    static const zp_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return axes[axis];
}

static inline double zp_largest_magnitude(zp_vec3 a)
{
    return ZP_MAX(fabs(a.x), ZP_MAX(fabs(a.y), fabs(a.z)));
}

static inline zp_box zp_box_empty(void)
{
    return (zp_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool zp_box_is_empty(const zp_box *box)
{
    return box->min.x > box->max.x;
}

static inline void zp_box_include_box(zp_box *box, const zp_box *other)
{
    const zp_vec3 low = other->min, high = other->max;
    box->min =
        (zp_vec3){ZP_MIN(box->min.x, low.x), ZP_MIN(box->min.y, low.y), ZP_MIN(box->min.z, low.z)};
    box->max = (zp_vec3){ZP_MAX(box->max.x, high.x), ZP_MAX(box->max.y, high.y),
                         ZP_MAX(box->max.z, high.z)};
}

static inline void zp_box_include(zp_box *box, zp_vec3 point)
{
    zp_box_include_box(box, &(zp_box){point, point});
}

static inline zp_vec3 zp_box_center(const zp_box *box)
{
    return zp_box_is_empty(box) ? (zp_vec3){0, 0, 0} : zp_lerp(box->min, box->max, 0.5);
}

/* Half the diagonal. */
static inline double zp_box_radius(const zp_box *box)
{
    return zp_box_is_empty(box) ? 0 : zp_length(zp_sub(box->max, box->min)) / 2;
}

static inline zp_box zp_box_padded(zp_box box, double margin)
{
    const zp_vec3 pad = {margin, margin, margin};
    return (zp_box){zp_sub(box.min, pad), zp_add(box.max, pad)};
}

static inline bool zp_boxes_meet(const zp_box *a, const zp_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y &&
           b->min.y <= a->max.y && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

/* Bits 0 to 2 of `index` pick the high side in x, y and z. */
static inline zp_vec3 zp_box_corner(const zp_box *box, int index)
{
    return (zp_vec3){index & 1 ? box->max.x : box->min.x, index & 2 ? box->max.y : box->min.y,
                     index & 4 ? box->max.z : box->min.z};
}

static inline double zp_plane_distance(const zp_plane *plane, zp_vec3 point)
{
    return zp_dot(plane->normal, zp_sub(point, plane->point));
}

static inline zp_vec3 zp_closest_on_plane(const zp_plane *plane, zp_vec3 point)
{
    return zp_add_scaled(point, plane->normal, -zp_plane_distance(plane, point));
}

/* Negative for a mirror. */
double zp_transform_determinant(const zp_transform *transform);
/* The result has length 1, or is zero. */
zp_vec3 zp_transform_normal(const zp_transform *transform, zp_vec3 normal);

/* About x, then y, then z. */
zp_transform zp_transform_rotation_xyz(zp_vec3 degrees);
zp_vec3 zp_transform_point(const zp_transform *transform, zp_vec3 point);
zp_vec3 zp_transform_direction(const zp_transform *transform, zp_vec3 direction);

#endif
