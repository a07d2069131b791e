/* Assimp gives floats, and says nothing of how coarsely the file held them. */
#include "core/load/assimp/child/child.h"

#include <float.h>
#include <string.h>

#include "core/load/text/text.h"

static bool is_text_format(const char *path)
{
    const zp_word extension = zp_extension_of(path);
    if (!zp_word_among(extension, "fbx x"))
        return zp_word_among(extension, "dae zae amf x3d ifc ac ase");
    char start[16] = "";
    FILE *file = fopen(path, "rb");
    const bool known = file && fread(start, sizeof start, 1, file) == 1;
    if (file)
        fclose(file);
    return known && (zp_word_is(extension, "x") ? memcmp(start + 8, "txt", 3) == 0
                                                : memcmp(start, "Kaydara", 7) != 0);
}

/* A float keeps any six digits, though Assimp may miss the nearest float by one. Longer numbers
 * cannot be recovered, and stay as they are. */
static double as_written(float value)
{
    const double size = fabsf(value);
    if (!(size > 1e-8 && size < 1e6))
        return value;
    const double scale = zp_powers_of_ten[FLT_DIG - 1 - (int)floor(log10(size))];
    const double written = round(value * scale) / scale;
    return fabs(written - value) <= FLT_EPSILON * size ? written : value;
}

zp_rounding zp_text_rounding(zp_child *child)
{
    if (!is_text_format(child->import->path))
        return (zp_rounding){.single_precision = true};
    zp_notation_tally *tally = zp_notation_tally_create(NULL);
    if (!tally)
        zp_child_fail(child, "bad_alloc");
    size_t short_numbers = 0, long_numbers = 0;
    for (unsigned i = 0; i < child->scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = child->scene->mMeshes[i];
        for (unsigned v = 0; mesh->mVertices && v < mesh->mNumVertices; v++) {
            const struct aiVector3D *at = &mesh->mVertices[v];
            const zp_vec3 written = {as_written(at->x), as_written(at->y), as_written(at->z)};
            if (zp_tally_position(tally, written, NULL).digits <= FLT_DIG)
                short_numbers++;
            else
                long_numbers++;
        }
    }
    const zp_rounding usual = zp_usual_rounding(tally);
    free(tally);
    /* Longer numbers may have had as few as seven digits. */
    if (long_numbers > short_numbers)
        return (zp_rounding){.digits = FLT_DIG + 1, .single_precision = true};
    return usual;
}

static bool lies_on_grid(const struct aiMesh *mesh, const zp_box *box, double step,
                         double tolerance)
{
    for (unsigned v = 0; v < mesh->mNumVertices; v++) {
        const struct aiVector3D *at = &mesh->mVertices[v];
        const zp_vec3 offset = zp_sub((zp_vec3){at->x, at->y, at->z}, box->min);
        for (int axis = 0; axis < 3; axis++)
            if (fabs(remainder(zp_component(offset, axis), step)) > tolerance)
                return false;
    }
    return true;
}

/* Draco divides the longest side of a mesh's box into 2^bits - 1 steps. */
double zp_draco_step(const struct aiMesh *mesh)
{
    enum { FEWEST_BITS = 6 };
    zp_box box = zp_box_empty();
    for (unsigned v = 0; v < mesh->mNumVertices; v++)
        zp_box_include(&box,
                       (zp_vec3){mesh->mVertices[v].x, mesh->mVertices[v].y, mesh->mVertices[v].z});
    const double side = zp_largest_magnitude(zp_sub(box.max, box.min));
    const double tolerance = 2 * FLT_EPSILON * (side + zp_largest_magnitude(box.min));
    if (!(side > 0) || lies_on_grid(mesh, &box, side, tolerance))
        return 0; /* a cube's corners are on every grid */
    for (int bits = FEWEST_BITS; bits < FLT_MANT_DIG; bits++) {
        const double step = side / (ldexp(1, bits) - 1);
        if (step > 4 * tolerance && lies_on_grid(mesh, &box, step, tolerance))
            return step;
    }
    return 0;
}
