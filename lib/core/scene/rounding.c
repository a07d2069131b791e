#include "core/scene/rounding.h"

#include "core/scene/moves.h"
#include "core/scene/vertices.h"

/* The value of a number's last digit, if `digits` are written. */
static double last_decimal_place(double magnitude, int digits)
{
    if (magnitude < 1 / ZP_MAX_COORDINATE)
        return 0;
    double place = 10; /* just above the first digit */
    while (place <= magnitude)
        place *= 10;
    while (place > 10 * magnitude)
        place *= 0.1;
    for (int i = 0; i < ZP_MIN(digits, DBL_DECIMAL_DIG); i++)
        place *= 0.1;
    return place;
}

static double last_float_place(double magnitude)
{
    int exponent;
    return frexp(magnitude, &exponent) > 0 ? ldexp(1, exponent - FLT_MANT_DIG) : 0;
}

/* From a coordinate to the next that its file could have written. */
static double last_place(const zp_rounding *rounding, int axis, double magnitude)
{
    magnitude *= 1 + 1e-9; /* undoing a placement may leave 1 just below 1 */
    const double decimal = rounding->digits ? last_decimal_place(magnitude, rounding->digits) : 0;
    const double binary = rounding->single_precision ? last_float_place(magnitude) : 0;
    return ZP_MAX(zp_component(rounding->step, axis), ZP_MAX(decimal, binary));
}

static zp_vec3 column(const zp_transform *transform, int j)
{
    return (zp_vec3){transform->m[0][j], transform->m[1][j], transform->m[2][j]};
}

/* A step along a file's axis j moves a point this far along `direction`. */
static zp_vec3 pull_back(const zp_transform *transform, zp_vec3 direction)
{
    return (zp_vec3){zp_dot(column(transform, 0), direction),
                     zp_dot(column(transform, 1), direction),
                     zp_dot(column(transform, 2), direction)};
}

/* As its file wrote it, by Cramer's rule. */
static zp_vec3 unplaced(const zp_vertex_run *run, zp_vec3 position)
{
    const zp_transform *by = &run->placement;
    const double determinant = run->placed ? zp_transform_determinant(by) : 0;
    if (determinant == 0)
        return position;
    const zp_vec3 x = column(by, 0), y = column(by, 1), z = column(by, 2);
    const zp_vec3 offset = zp_scale(zp_sub(position, column(by, 3)), 1 / determinant);
    return (zp_vec3){zp_dot(zp_cross(y, z), offset), zp_dot(zp_cross(z, x), offset),
                     zp_dot(zp_cross(x, y), offset)};
}

/* The run in which a vertex was added, and for a moved object's copy, the pose since. */
typedef struct provenance {
    const zp_vertex_run *run;
    const zp_transform *pose; /* or NULL */
    uint32_t vertex;          /* the original */
} provenance;

static provenance provenance_of(const zp_scene *scene, uint32_t vertex)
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

static double error_within(provenance from, const zp_box *written, zp_vec3 direction)
{
    if (from.pose)
        direction = pull_back(from.pose, direction);
    if (from.run->placed)
        direction = pull_back(&from.run->placement, direction);
    double error = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double largest =
            ZP_MAX(-zp_component(written->min, axis), zp_component(written->max, axis));
        error += fabs(zp_component(direction, axis)) *
                 last_place(&from.run->rounding, axis, largest) / 2;
    }
    return error;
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
static zp_vec3 largest_terms(const zp_scene *scene, const uint32_t *vertices, size_t count)
{
    const provenance from = provenance_of(scene, vertices[0]);
    zp_box terms = zp_box_empty();
    zp_box_include(&terms, column(&from.run->placement, 3));
    if (from.pose) {
        zp_box_include(&terms, column(from.pose, 3));
        zp_box_include(&terms, scene->positions.items[from.vertex]);
    }
    for (size_t i = 0; i < count; i++)
        zp_box_include(&terms, scene->positions.items[vertices[i]]);
    return (zp_vec3){ZP_MAX(-terms.min.x, terms.max.x), ZP_MAX(-terms.min.y, terms.max.y),
                     ZP_MAX(-terms.min.z, terms.max.z)};
}

double zp_arithmetic_error(const zp_scene *scene, const uint32_t *vertices, size_t count)
{
    return ZP_ARITHMETIC_ERROR * zp_largest_magnitude(largest_terms(scene, vertices, count));
}

zp_plane_error zp_polygon_plane_error(const zp_scene *scene, uint32_t polygon, zp_vec3 normal)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *vertices = zp_polygon_vertices(scene, own);
    const zp_box box = zp_polygon_bounds(scene, polygon);
    const int axis = zp_main_axis(normal);
    const bool level = zp_component(box.min, axis) == zp_component(box.max, axis);
    const zp_vec3 terms = largest_terms(scene, vertices, own->corner_count);
    return (zp_plane_error){
        .rounding = zp_rounding_along(scene, vertices, own->corner_count, normal),
        .arithmetic =
            ZP_ARITHMETIC_ERROR * (level ? zp_component(terms, axis) : zp_largest_magnitude(terms)),
        .level_axis = level ? axis : -1,
    };
}
