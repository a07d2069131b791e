#include "core/scene/rounding.h"

#include "core/scene/moves.h"
#include "core/scene/vertices.h"

#define TEN_POWERS(first)                                                                  \
    (first), (first)*1e1, (first)*1e2, (first)*1e3, (first)*1e4, (first)*1e5, (first)*1e6, \
        (first)*1e7, (first)*1e8, (first)*1e9

/* From far below the last digit of the smallest coordinate to above the largest. */
static inline double power_of_ten(int exponent)
{
    static const double powers[] = {
        TEN_POWERS(1e-50), TEN_POWERS(1e-40), TEN_POWERS(1e-30),
        TEN_POWERS(1e-20), TEN_POWERS(1e-10), TEN_POWERS(1.0),
        TEN_POWERS(1e10),  TEN_POWERS(1e20),  TEN_POWERS(1e30),
    };
    return powers[ZP_CLAMP(exponent + 50, 0, (int)ZP_COUNT_OF(powers) - 1)];
}

/* The value of a number's last digit, if `digits` are written. */
static inline double last_decimal_place(double magnitude, int digits)
{
    if (magnitude < 1 / ZP_MAX_COORDINATE)
        return 0;
    const union {
        double value;
        uint64_t bits;
    } number = {magnitude};
    const int binary = (int)(number.bits >> (DBL_MANT_DIG - 1)) - (DBL_MAX_EXP - 1);
    int above = (binary * 1233 >> 12) + 1; /* times log10(2), which may be one short */
    above += power_of_ten(above) <= magnitude;
    return power_of_ten(above - ZP_MIN(digits, DBL_DECIMAL_DIG));
}

/* Clearing a double's fraction leaves the power of two below it. */
static double last_float_place(double magnitude)
{
    union {
        double value;
        uint64_t bits;
    } power = {magnitude};
    power.bits &= UINT64_MAX << (DBL_MANT_DIG - 1);
    return power.value * FLT_EPSILON;
}

/* From a coordinate to the next that its file could have written. A float that is written as text
 * was rounded twice, so the two add up. */
static inline double last_place(const zp_rounding *rounding, double step, double magnitude)
{
    magnitude *= 1 + 1e-9; /* undoing a placement may leave 1 just below 1 */
    const double decimal = rounding->digits ? last_decimal_place(magnitude, rounding->digits) : 0;
    const double binary = rounding->single_precision ? last_float_place(magnitude) : 0;
    return ZP_MAX(step, decimal) + binary;
}

/* A step along a file's axis j moves a point this far along `direction`. */
static zp_vec3 pull_back(const zp_transform *transform, zp_vec3 direction)
{
    return (zp_vec3){zp_dot(zp_transform_column(transform, 0), direction),
                     zp_dot(zp_transform_column(transform, 1), direction),
                     zp_dot(zp_transform_column(transform, 2), direction)};
}

/* As its file wrote it. */
static inline zp_vec3 unplaced(const zp_vertex_run *run, zp_vec3 position)
{
    if (!run->invertible)
        return position;
    const zp_vec3 *rows = run->inverse_rows,
                  offset = zp_sub(position, zp_transform_column(&run->placement, 3));
    return (zp_vec3){zp_dot(rows[0], offset), zp_dot(rows[1], offset), zp_dot(rows[2], offset)};
}

/* The run in which a vertex was added, and for a moved object's copy, the pose since. */
typedef struct provenance {
    const zp_vertex_run *run;
    const zp_transform *pose; /* or NULL */
    uint32_t vertex;          /* the original */
} provenance;

static inline provenance provenance_of(const zp_scene *scene, uint32_t vertex)
{
    const zp_vertex_run *run = &scene->vertex_runs.items[zp_vertex_run_of(scene, vertex)];
    if (run->moved_object == ZP_NONE)
        return (provenance){run, NULL, vertex};
    const zp_object *object = &scene->objects.items[run->moved_object];
    if (!object->rest || !zp_range_holds(object->rest->copies, vertex))
        return (provenance){run, NULL, vertex}; /* made later, where a face's edges cross */
    const uint32_t original = object->rest->originals[vertex - object->rest->copies.begin];
    return (provenance){&scene->vertex_runs.items[zp_vertex_run_of(scene, original)], &object->pose,
                        original};
}

static inline zp_vec3 largest_coordinates(const zp_box *box)
{
    return (zp_vec3){ZP_MAX(-box->min.x, box->max.x), ZP_MAX(-box->min.y, box->max.y),
                     ZP_MAX(-box->min.z, box->max.z)};
}

static inline double error_within(provenance from, const zp_box *written, zp_vec3 direction)
{
    if (from.pose)
        direction = pull_back(from.pose, direction);
    if (from.run->placed)
        direction = pull_back(&from.run->placement, direction);
    const zp_rounding *rounding = &from.run->rounding;
    const zp_vec3 largest = largest_coordinates(written);
    return (fabs(direction.x) * last_place(rounding, rounding->step.x, largest.x) +
            fabs(direction.y) * last_place(rounding, rounding->step.y, largest.y) +
            fabs(direction.z) * last_place(rounding, rounding->step.z, largest.z)) /
           2;
}

double zp_rounding_along(const zp_scene *scene, const uint32_t *vertices, size_t count,
                         zp_vec3 direction)
{
    if (!scene->any_rounded || count == 0)
        return 0;
    double error = 0;
    zp_box written = zp_box_empty();
    provenance last = provenance_of(scene, vertices[0]);
    for (size_t i = 0; i < count; i++) {
        const provenance own = i > 0 ? provenance_of(scene, vertices[i]) : last;
        if (own.run != last.run) {
            error = fmax(error, error_within(last, &written, direction));
            written = zp_box_empty();
        }
        zp_box_include(&written, unplaced(own.run, scene->positions.items[own.vertex]));
        last = own;
    }
    return fmax(error, error_within(last, &written, direction));
}

/* A sum is only as precise as its largest term, so a translation counts even if it cancels. */
static inline zp_vec3 largest_terms(const zp_scene *scene, provenance from, zp_box bounds)
{
    if (from.run->placed)
        zp_box_include(&bounds, zp_transform_column(&from.run->placement, 3));
    if (from.pose) {
        zp_box_include(&bounds, zp_transform_column(from.pose, 3));
        zp_box_include(&bounds, scene->positions.items[from.vertex]);
    }
    return largest_coordinates(&bounds);
}

double zp_arithmetic_error(const zp_scene *scene, const uint32_t *vertices, size_t count)
{
    const zp_vec3 terms = largest_terms(scene, provenance_of(scene, vertices[0]),
                                        zp_vertex_bounds(scene->positions.items, vertices, count));
    return ZP_ARITHMETIC_ERROR * zp_largest_magnitude(terms);
}

/* zp_rounding_along, but quicker in the usual case: all corners came in one run, and never moved.
 */
static inline double polygon_rounding(const zp_scene *scene, const zp_polygon *polygon,
                                      provenance from, const zp_box *bounds, zp_vec3 normal)
{
    const uint32_t *vertices = zp_polygon_vertices(scene, polygon);
    const zp_vertex_run *run = from.run;
    const bool is_last = run + 1 == scene->vertex_runs.items + scene->vertex_runs.count;
    const zp_range held = {run->first_vertex, is_last ? UINT32_MAX : run[1].first_vertex};
    zp_box written = run->invertible ? zp_box_empty() : *bounds;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        if (!zp_range_holds(held, vertices[i]) || run->moved_object != ZP_NONE)
            return zp_rounding_along(scene, vertices, polygon->corner_count, normal);
        if (run->invertible)
            zp_box_include(&written, unplaced(run, scene->positions.items[vertices[i]]));
    }
    return error_within(from, &written, normal);
}

void zp_find_plane_error(const zp_scene *scene, const zp_polygon *polygon, const zp_box *bounds,
                         const zp_vec3 *normal, zp_plane_error *error)
{
    const provenance from = provenance_of(scene, *zp_polygon_vertices(scene, polygon));
    const int axis = zp_main_axis(*normal);
    const bool level = zp_component(bounds->min, axis) == zp_component(bounds->max, axis);
    const zp_vec3 terms = largest_terms(scene, from, *bounds);
    *error = (zp_plane_error){
        .rounding =
            scene->any_rounded ? polygon_rounding(scene, polygon, from, bounds, *normal) : 0,
        .arithmetic =
            ZP_ARITHMETIC_ERROR * (level ? zp_component(terms, axis) : zp_largest_magnitude(terms)),
        .level_axis = level ? axis : -1,
    };
}
