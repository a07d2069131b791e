#include "analysis/exercise/zbuffer.h"

enum { MADE_UP_FACES = 3, HIGHEST_START = 6 };

#define LEAST_INSET 0.1 /* of a centre from an edge, either way, for the eye to tell its side */

bool zp_face_covers_pixel(const zp_paper_face *face, int x, int y)
{
    return zp_face_inset(face, (zp_vec2){x + 0.5 + 1e-7, y + 0.5 - 1e-11}) > 0;
}

int zp_solve_zbuffer(zp_zbuffer_exercise *zbuffer)
{
    int covered = 0;
    for (int y = 0; y < zbuffer->height; y++)
        for (int x = 0; x < zbuffer->width; x++) {
            double stored = -INFINITY;
            zbuffer->shown[y][x] = ZP_NO_FACE;
            for (size_t i = 0; i < zbuffer->faces.count; i++) {
                const zp_paper_face *face = &zbuffer->faces.items[i];
                const double depth = zp_face_depth_at_pixel(face, x, y);
                if (depth >= stored - ZP_PAPER_EPSILON && zp_face_covers_pixel(face, x, y)) {
                    stored = depth;
                    zbuffer->shown[y][x] = (int)i;
                }
            }
            covered += zbuffer->shown[y][x] != ZP_NO_FACE;
        }
    return covered;
}

void zp_fit_faces_to_grid(zp_zbuffer_exercise *zbuffer)
{
    const zp_extent extent = zp_faces_extent(&zbuffer->faces);
    const zp_vec2 size = zp_sub_2d(extent.high, extent.low);
    const double scale = fmin(zbuffer->width / size.x, zbuffer->height / size.y);
    if (extent.low.x >= 0 && extent.low.y >= 0 && extent.high.x <= zbuffer->width &&
        extent.high.y <= zbuffer->height && scale < 3)
        return;
    const zp_vec2 shift = {(zbuffer->width - scale * (extent.low.x + extent.high.x)) / 2,
                           (zbuffer->height - scale * (extent.low.y + extent.high.y)) / 2};
    for (size_t i = 0; i < zbuffer->faces.count; i++) {
        zp_paper_face *face = &zbuffer->faces.items[i];
        for (size_t j = 0; j < face->count; j++)
            face->corners[j] = (zp_vec2){scale * face->corners[j].x + shift.x,
                                         scale * face->corners[j].y + shift.y};
        const double a = face->depth.a / scale, b = face->depth.b / scale;
        face->depth = (zp_half_plane){a, b, face->depth.c - a * shift.x - b * shift.y};
    }
}

/* ---- Making one up ---- */

/* It has whole depths at the pixels' centres, covers a fair share of them, and ties with no other.
 */
static bool try_face(zp_zbuffer_exercise *zbuffer, zp_random *random)
{
    zp_paper_face face = zp_random_face(random, 2, zbuffer->width, zbuffer->height);
    zp_tilt_at_random(&face, HIGHEST_START, random);
    const double at_center = zp_face_depth_at_pixel(&face, 0, 0);
    face.depth.c += ceil(at_center) - at_center;

    int covered = 0;
    for (int y = 0; y < zbuffer->height; y++)
        for (int x = 0; x < zbuffer->width; x++) {
            const double inset = zp_face_inset(&face, (zp_vec2){x + 0.5, y + 0.5});
            if (fabs(inset) < LEAST_INSET)
                return false;
            covered += inset > 0;
            for (size_t i = 0; inset > 0 && i < zbuffer->faces.count; i++) {
                const zp_paper_face *other = &zbuffer->faces.items[i];
                if (zp_face_depth_at_pixel(other, x, y) == zp_face_depth_at_pixel(&face, x, y) &&
                    zp_face_covers_pixel(other, x, y))
                    return false;
            }
        }
    const int pixels = zbuffer->width * zbuffer->height;
    if (5 * covered < pixels || 3 * covered > 2 * pixels)
        return false;
    zbuffer->faces.items[zbuffer->faces.count++] = face;
    return true;
}

/* Every face hides another somewhere or is hidden, every face shows, and two pass through each
 * other, so that no order of whole faces gives the answer. */
static bool is_worth_solving(zp_zbuffer_exercise *zbuffer)
{
    bool wins[MADE_UP_FACES][MADE_UP_FACES] = {{false}}; /* over itself, if it shows at all */
    const bool has_background = zp_solve_zbuffer(zbuffer) < zbuffer->width * zbuffer->height;
    for (int y = 0; y < zbuffer->height; y++)
        for (int x = 0; x < zbuffer->width; x++)
            for (size_t i = 0; i < MADE_UP_FACES; i++)
                if (zp_face_covers_pixel(&zbuffer->faces.items[i], x, y))
                    wins[zbuffer->shown[y][x]][i] = true;
    bool crossing = false;
    for (size_t i = 0; i < MADE_UP_FACES; i++) {
        const size_t next = (i + 1) % MADE_UP_FACES, last = (i + 2) % MADE_UP_FACES;
        if (!wins[i][i] || !(wins[i][next] || wins[next][i] || wins[i][last] || wins[last][i]))
            return false;
        crossing |= wins[i][next] && wins[next][i];
    }
    return crossing && has_background;
}

void zp_make_up_zbuffer(zp_zbuffer_exercise *zbuffer, zp_random *random)
{
    do {
        zbuffer->faces.count = 0;
        while (zbuffer->faces.count < MADE_UP_FACES)
            try_face(zbuffer, random);
    } while (!is_worth_solving(zbuffer));
}
