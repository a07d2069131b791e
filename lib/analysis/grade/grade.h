/* Judging a picture of a scene that any program drew, and naming the bug that it shows. */
#ifndef ZP_ANALYSIS_GRADE_GRADE_H
#define ZP_ANALYSIS_GRADE_GRADE_H

#include <zpaint/scene.h>

/* Of two bugs that explain a picture equally well, the earlier is named. */
typedef enum zp_bug {
    ZP_BUG_NONE,
    ZP_BUG_NO_DEPTH_TEST,
    ZP_BUG_REVERSED_DEPTH_TEST,
    ZP_BUG_ONE_DEPTH_PER_TRIANGLE,
    ZP_BUG_DEPTH_NOT_STEPPED,
    ZP_BUG_DEPTH_CLEARED_TO_ZERO,
    ZP_BUG_LINEAR_DEPTH_IN_PERSPECTIVE,
    ZP_BUG_DEPTH_TRUNCATED,
    ZP_BUG_COLOR_NOT_INTERPOLATED,
    ZP_BUG_CHANNELS_SWAPPED,
    ZP_BUG_FLIPPED_Y,
    ZP_BUG_CRACKS,
    ZP_BUG_UNKNOWN,
    ZP_BUG_COUNT,
} zp_bug;

/* In place of a polygon: a colour that neither the background nor any face has at that pixel. */
#define ZP_FOREIGN_COLOR (ZP_NONE - 1)

/* Wrong pixels that show one polygon in place of another. ZP_NONE is the background. */
typedef struct zp_mixup {
    uint32_t shown, expected;
    double share; /* of the wrong pixels, from a sample of them */
    int x, y;     /* one of them, from the top left */
    zp_color shown_color, expected_color;
} zp_mixup;

enum { ZP_MAX_MIXUPS = 5 };

typedef struct zp_grade {
    size_t wrong_pixels; /* 0: the picture is right */
    zp_bug bug;
    unsigned also_fits; /* a bit for each other bug that would draw this picture of this scene */
    bool blank;         /* nothing at all is drawn */
    zp_color background;
    zp_mixup mixups[ZP_MAX_MIXUPS]; /* the commonest first */
    size_t mixup_count;
} zp_grade;

/* It learns about its scene as it goes, so it serves one thread at a time. */
typedef struct zp_grader zp_grader;

/* Borrows `scene`. With `screen_space`, the program under test is known to compare the scene's own
 * z; otherwise its depth may have any origin and scale. */
zp_grader *zp_grader_create(const zp_scene *scene, const zp_view_desc *view, bool screen_space,
                            zp_error *error);
void zp_grader_destroy(zp_grader *grader); /* accepts NULL */

/* A picture of another size than the view's is a ZP_ERROR_INPUT. */
bool zp_grade_picture(zp_grader *grader, const zp_image *picture, zp_grade *grade, zp_error *error);
/* The same for the bytes of a file, as zp_decode_picture reads them. The caller destroys the
 * picture that it returns. */
zp_image *zp_grade_file(zp_grader *grader, const void *bytes, size_t size, zp_grade *grade,
                        zp_error *error);

/* Of the picture that was graded last: is this one of its wrong pixels? */
bool zp_grader_marks(const zp_grader *grader, int x, int y);
/* The right picture, lit or not as that one was, with a transparent background. */
const zp_image *zp_grader_reference(const zp_grader *grader);
const zp_scene *zp_grader_scene(const zp_grader *grader);

#endif
