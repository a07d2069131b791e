#include "present/text/verdicts.h"

#include <string.h>

#include "backends/backends.h"
#include "present/text/words.h"

const char *zp_backend_title(const zp_backend *backend)
{
    return backend->title ? backend->title : backend->name;
}

const char *zp_settings_in_force(zp_text_arena *texts, const zp_backend *backend,
                                 const zp_view_desc *view)
{
    static const char *const keys[] = {[ZP_SORT_NEAREST] = "nearest corner",
                                       [ZP_SORT_FARTHEST] = "farthest corner",
                                       [ZP_SORT_NONE] = "file order"};
    const char *const settings[] = {
        backend->sorts_by_key ? keys[view->sort_key] : NULL,
        backend->has_zbuffer && view->depth_bits > 0
            ? zp_text_format(texts, "%d-bit depth", view->depth_bits)
            : NULL,
        backend->has_zbuffer && view->naive_transparency ? "naive transparency" : NULL,
        view->cull_back ? "back faces culled" : NULL,
    };
    const char *all = "";
    for (size_t i = 0; i < ZP_COUNT_OF(settings); i++)
        if (settings[i])
            zp_text_append(texts, &all, "%s%s", *all ? ", " : "", settings[i]);
    return all;
}

const char *zp_verdict_title(zp_text_arena *texts, const zp_comparison *comparison,
                             const zp_verdict *verdict)
{
    const char *settings = zp_settings_in_force(texts, verdict->backend, &comparison->view);
    return zp_text_format(texts, "%s%s%s", zp_backend_title(verdict->backend),
                          *settings ? ", " : "", settings);
}

/* A line does not break before its unit. */
static const char *named_time(zp_text_arena *texts, const char *name, double ms)
{
    const zp_number_text time = zp_time_text(ms);
    const int digits = (int)strcspn(time.text, " ");
    return zp_text_format(texts, "%s %.*s\u00a0%s", name, digits, time.text,
                          &time.text[digits + 1]);
}

const char *zp_verdict_cost(zp_text_arena *texts, const zp_verdict *verdict, bool hide_times)
{
    const char *cost = zp_counted(texts, verdict->build.fragments,
                                  verdict->backend->cuts_polygons ? "fragment" : "polygon");
    if (!hide_times)
        zp_text_append(texts, &cost, " · %s: %s, %s", zp_version_name(verdict->textbook),
                       named_time(texts, zp_has_build_step(verdict->backend) ? "build" : "set-up",
                                  verdict->build.build_ms),
                       named_time(texts, "frame", verdict->frame.frame_ms));
    return cost;
}
