/* render --from with a list: several views on one sheet. */
#ifndef ZPAINT_MULTIVIEW_SHEET_H
#define ZPAINT_MULTIVIEW_SHEET_H

#include "json.h"

static inline bool wants_sheet(const command_options *options)
{
    return options->from.count > 1;
}

bool check_sheet_options(const command_options *options, zp_error *error);

/* `sheet` is a resolved view, which gives the size and the style. A sheet has an image and no maps.
 */
bool draw_sheet_in_pixels(const command_options *options, const zp_renderer *renderer,
                          const zp_view_desc *sheet, const zp_target *target, zp_error *error);
zp_drawing *draw_sheet_in_paths(const command_options *options, const zp_renderer *renderer,
                                const zp_view_desc *sheet, const zp_drawing_desc *desc,
                                zp_error *error);

/* Where each view is, and its camera. NULL is a failure. */
json_t *sheet_json(const command_options *options, const zp_scene *scene,
                   const zp_view_desc *sheet);

#endif
