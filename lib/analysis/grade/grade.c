#include "analysis/grade/grade.h"

#include "analysis/grade/diagnosis.h"
#include "analysis/grade/exact_match.h"
#include "core/base/image.h"
#include "core/load/picture.h"

#define FLIPPED_LEFTOVER 0.1 /* of its wrong pixels, that a picture may keep when turned over */

/* Whether a lab lights its faces is a convention too, unless the view says how. */
typedef enum lighting { AS_VIEWED, UNLIT, LIGHTINGS } lighting;

struct zp_grader {
    const zp_scene *scene;
    bool screen_space;
    size_t reference_count;
    zp_reference references[LIGHTINGS];
    zp_candidates candidates[LIGHTINGS];
    zp_marking markings[LIGHTINGS], flipped;
    lighting last; /* of the picture that was graded last */
};

static bool check_scene(const zp_scene *scene, const zp_view_desc *view, zp_error *error)
{
    if (scene->polygons.count == 0)
        return ZP_FAIL(error, ZP_ERROR_INPUT, "the scene has no faces to grade a picture against");
    if (scene->translucent_count > 0)
        return ZP_FAIL(error, ZP_ERROR_INPUT,
                       "the scene has translucent faces, and only opaque ones can be graded");
    if (scene->any_flags & ZP_POLYGON_TEXTURED && view->coloring == ZP_COLOR_FILE)
        return ZP_FAIL(error, ZP_ERROR_INPUT,
                       "the scene has textures, and only flat and vertex colours can be graded");
    if (scene->marks.count > 0)
        return ZP_FAIL(error, ZP_ERROR_INPUT,
                       "the scene has lines, points or labels, and only faces can be graded; "
                       "export writes its faces alone");
    return true;
}

zp_grader *zp_grader_create(const zp_scene *scene, const zp_view_desc *view, bool screen_space,
                            zp_error *error)
{
    zp_view_desc desc = *view;
    desc.samples = 1;
    desc.edges = false;
    if (!zp_view_resolve(scene, &desc, error) || !check_scene(scene, &desc, error))
        return NULL;
    zp_grader *grader = zp_alloc_zeroed(1, sizeof *grader, error);
    if (!grader)
        return NULL;
    const bool may_be_unlit = desc.light.mode == ZP_LIT && view->light.mode != ZP_LIT;
    *grader = (zp_grader){scene, screen_space, .reference_count = may_be_unlit ? LIGHTINGS : 1};
    for (size_t i = 0; i < grader->reference_count; i++) {
        if (!zp_reference_init(&grader->references[i], scene, &desc, error) ||
            !zp_candidates_init(&grader->candidates[i], &grader->references[i].grid, error)) {
            zp_grader_destroy(grader);
            return NULL;
        }
        desc.light.mode = ZP_UNLIT;
    }
    return grader;
}

void zp_grader_destroy(zp_grader *grader)
{
    if (!grader)
        return;
    for (size_t i = 0; i < LIGHTINGS; i++) {
        zp_reference_free(&grader->references[i]);
        zp_candidates_free(&grader->candidates[i]);
        zp_marking_free(&grader->markings[i]);
    }
    zp_marking_free(&grader->flipped);
    free(grader);
}

static bool is_blank(const zp_image *picture)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (*zp_image_at(picture, x, y) != picture->pixels[0])
                return false;
    return true;
}

static bool try_flipped(zp_grader *grader, const zp_marking *marking, zp_grade *grade,
                        zp_error *error)
{
    const size_t limit = (size_t)(FLIPPED_LEFTOVER * (double)marking->wrong.count);
    zp_align_picture(&grader->flipped, marking->reference, marking->picture, true);
    if (!zp_mark_picture(&grader->flipped, limit, error))
        return false;
    const size_t left = grader->flipped.wrong.count;
    if (left > limit || (grade->bug != ZP_BUG_UNKNOWN && left >= ZP_LEAST_WRONG_PIXELS))
        return true;
    if (grade->bug != ZP_BUG_UNKNOWN)
        grade->also_fits |= 1u << grade->bug;
    grade->bug = ZP_BUG_FLIPPED_Y;
    return true;
}

static bool grade_against(zp_grader *grader, lighting which, zp_grade *grade, zp_error *error)
{
    zp_marking *marking = &grader->markings[which];
    if (!zp_mark_picture(marking, SIZE_MAX, error))
        return false;
    *grade = (zp_grade){.background = marking->background};
    const bool within_tolerances = marking->wrong.count < ZP_LEAST_WRONG_PIXELS;
    if (within_tolerances &&
        !zp_match_exactly(&grader->candidates[which].zbuffers, marking, &grade->bug, error))
        return false;
    if (within_tolerances && grade->bug == ZP_BUG_NONE) {
        marking->judged = (zp_rect){0}; /* strays are not marked */
        return true;
    }

    zp_evidence evidence;
    zp_gather_evidence(marking, &evidence);
    zp_list_mixups(marking, &evidence, grade);
    if (!within_tolerances &&
        (!zp_diagnose(&grader->candidates[which], marking, &evidence, grader->screen_space, grade,
                      error) ||
         !try_flipped(grader, marking, grade, error) || !zp_extend_marks(marking, error)))
        return false;
    if (grade->bug == ZP_BUG_UNKNOWN && zp_shows_cracks(marking, &evidence))
        grade->bug = ZP_BUG_CRACKS;
    grade->background = marking->background;
    grade->blank = is_blank(marking->picture);
    grade->wrong_pixels = marking->wrong.count;
    return true;
}

static bool check_size(const zp_grader *grader, int width, int height, zp_error *error)
{
    const zp_image *exact = grader->references[AS_VIEWED].exact;
    return (width == exact->width && height == exact->height) ||
           ZP_FAIL(error, ZP_ERROR_INPUT, "it is %dx%d pixels, and should be %dx%d", width, height,
                   exact->width, exact->height);
}

bool zp_grade_picture(zp_grader *grader, const zp_image *picture, zp_grade *grade, zp_error *error)
{
    if (!check_size(grader, picture->width, picture->height, error))
        return false;
    for (size_t i = 0; i < grader->reference_count; i++)
        zp_align_picture(&grader->markings[i], &grader->references[i], picture, false);
    const bool has_choice = grader->reference_count == LIGHTINGS;
    grader->last = has_choice && grader->markings[UNLIT].misfit < grader->markings[AS_VIEWED].misfit
                       ? UNLIT
                       : AS_VIEWED;
    if (!grade_against(grader, grader->last, grade, error))
        return false;
    if (!has_choice || grade->bug != ZP_BUG_UNKNOWN)
        return true;

    /* A bug that changes most colours can hide which lighting was meant. */
    const lighting other = grader->last == UNLIT ? AS_VIEWED : UNLIT;
    zp_grade second;
    if (!grade_against(grader, other, &second, error))
        return false;
    if (second.bug != ZP_BUG_UNKNOWN) {
        *grade = second;
        grader->last = other;
    }
    return true;
}

zp_image *zp_grade_file(zp_grader *grader, const void *bytes, size_t size, zp_grade *grade,
                        zp_error *error)
{
    int width, height;
    if (zp_picture_size(bytes, size, &width, &height) && !check_size(grader, width, height, error))
        return NULL;
    zp_image *picture = zp_decode_picture(bytes, size, error);
    if (picture && zp_grade_picture(grader, picture, grade, error))
        return picture;
    zp_image_destroy(picture);
    return NULL;
}

bool zp_grader_marks(const zp_grader *grader, int x, int y)
{
    const zp_marking *marking = &grader->markings[grader->last];
    return zp_is_marked(marking, x - marking->shift_x, y - marking->shift_y);
}

const zp_image *zp_grader_reference(const zp_grader *grader)
{
    return grader->references[grader->last].exact;
}

const zp_scene *zp_grader_scene(const zp_grader *grader)
{
    return grader->scene;
}
