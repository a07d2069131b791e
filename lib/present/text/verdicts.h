/* What figures and pages call a back end, and what they say of its cost. */
#ifndef ZP_PRESENT_TEXT_VERDICTS_H
#define ZP_PRESENT_TEXT_VERDICTS_H

#include <zpaint/compare.h>

#include "core/base/text.h"

const char *zp_backend_title(const zp_backend *backend);

/* The view's settings that change which faces this back end shows, as in "8-bit depth, back faces
 * culled". "" if there are none. */
const char *zp_settings_in_force(zp_text_arena *texts, const zp_backend *backend,
                                 const zp_view_desc *view);
/* The back end's title, and then those settings. */
const char *zp_verdict_title(zp_text_arena *texts, const zp_comparison *comparison,
                             const zp_verdict *verdict);

/* As in "13 fragments · tuned: build 0.02 ms, frame 4.1 ms". */
const char *zp_verdict_cost(zp_text_arena *texts, const zp_verdict *verdict, bool hide_times);

#endif
