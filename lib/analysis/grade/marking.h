/* Laying a picture over the reference, and marking the pixels that no convention explains. */
#ifndef ZP_ANALYSIS_GRADE_MARKING_H
#define ZP_ANALYSIS_GRADE_MARKING_H

#include "analysis/grade/reference.h"
#include "core/base/image.h"

/* Fewer wrong pixels than this are strays, which a sliver can cause in a right program. */
enum { ZP_LEAST_WRONG_PIXELS = 8 };

/* Pixels are the reference's. Start from {0}; it keeps its memory from one picture to the next. */
typedef struct zp_marking {
    const zp_reference *reference;
    const zp_image *picture;
    bool flipped;
    int shift_x, shift_y;
    size_t misfit;  /* of the samples under that shift; 0 if they are exact */
    zp_rect judged; /* programs differ on the outermost pixels, so those are left out */

    zp_color background;
    zp_color_box background_box; /* all colours, if the background is not plain */
    int noise;                   /* what JPEG has added near edges; 0 in a clean picture */
    int tolerance;               /* in a channel of one pixel */

    zp_pixel_list wrong;
    ZP_ARRAY(bool) is_wrong;
} zp_marking;

/* Finds the picture's conventions, from samples. It borrows both, which have one size. */
void zp_align_picture(zp_marking *marking, const zp_reference *reference, const zp_image *picture,
                      bool flipped);
/* It gives up once it has marked more than `limit` pixels. */
bool zp_mark_picture(zp_marking *marking, size_t limit, zp_error *error);
bool zp_mark_pixel(zp_marking *marking, int x, int y, zp_error *error);
/* Carries the marks on to the edges of the wrong regions, where a convention could explain them. */
bool zp_extend_marks(zp_marking *marking, zp_error *error);
void zp_marking_free(zp_marking *marking);

/* The picture's pixel over one of the reference. */
static inline const uint32_t *zp_marked_pixel(const zp_marking *marking, int x, int y)
{
    const zp_image *picture = marking->picture;
    x = ZP_CLAMP(x + marking->shift_x, 0, picture->width - 1);
    y = ZP_CLAMP(y + marking->shift_y, 0, picture->height - 1);
    y = marking->flipped ? picture->height - 1 - y : y;
    return zp_image_at(picture, x, y);
}

static inline uint32_t zp_marked_color(const zp_marking *marking, int x, int y)
{
    return *zp_marked_pixel(marking, x, y) | 0xff000000;
}

/* Is the picture's colour at a pixel within the box, give or take its noise? */
static inline bool zp_shows(const zp_marking *marking, zp_pixel pixel, zp_color_box box)
{
    box = zp_color_box_over(box, &marking->background_box);
    return zp_color_excess(&box, zp_marked_color(marking, pixel.x, pixel.y)) <= marking->tolerance;
}

static inline bool zp_is_judged(const zp_marking *marking, int x, int y)
{
    const zp_rect *judged = &marking->judged;
    return x >= judged->x0 && x < judged->x1 && y >= judged->y0 && y < judged->y1;
}

static inline bool zp_is_marked(const zp_marking *marking, int x, int y)
{
    return zp_is_judged(marking, x, y) &&
           marking->is_wrong.items[zp_pixel_index(marking->reference, x, y)];
}

/* The colour that most of these pixels have, and what share of them have it. */
zp_color zp_commonest_color(const zp_marking *marking, const zp_pixel_list *pixels, double *share);

#endif
