/* How many faces tie, for people and as JSON. */
#ifndef ZPAINT_TIES_H
#define ZPAINT_TIES_H

#include "core/scene/scene.h"
#include "json.h"
#include "text.h"

/* "12 faces, across gaps of up to 0.0005" */
const char *ties_text(const zp_tie_info *ties);
json_t *ties_json(const zp_tie_info *ties);

#endif
