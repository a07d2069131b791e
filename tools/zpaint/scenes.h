/* From the options to a scene and its renderers. */
#ifndef ZPAINT_SCENES_H
#define ZPAINT_SCENES_H

#include "options.h"
#include "text.h"

/* For zp_demo_at; just past the last demo if `source` names none. */
size_t demo_index(const char *source);

/* One scene that holds all of `sources`. */
zp_scene *load_sources(const command_options *options, const char *const *sources, size_t count,
                       zp_error *error);
/* The scenes on the command line. Unless `view` is NULL, it gets the options' view, resolved. */
zp_scene *load_scenes(const command_options *options, zp_view_desc *view, zp_error *error);

/* --title, or else the scenes' names without their folders. */
const char *scenes_title(const command_options *options);

/* Those after -b, or else the painter, the BSP painter and the z-buffer. */
backend_list chosen_backends(const command_options *options);

/* Those, with what --sort-keys and --best-order add. */
backend_list backends_to_compare(const command_options *options);

/* The one that a sweep's figure shows for comparison. */
const zp_backend *backend_beside(const zp_backend *swept);

zp_renderer *create_renderer(const command_options *options, const zp_scene *scene,
                             const zp_backend *backend, zp_error *error);

/* Whether a back end has failed because the job is past its limits. */
bool is_refusal(const zp_error *error);

typedef struct renderer_set {
    zp_renderer *renderers[MAX_BACKENDS];
    zp_refusal refusals[MAX_BACKENDS];
    size_t count, refusal_count;
} renderer_set;

/* A back end that is past its limits is refused with a warning, unless all of them are. Destroy the
 * set also after a failure. */
bool create_renderers(const command_options *options, const zp_scene *scene,
                      const backend_list *backends, renderer_set *set, zp_error *error);
void destroy_renderers(renderer_set *set);

/* zp_compare for the set's renderers. Newell's algorithm meets its limits only in a frame; if it
 * `may_refuse`, it then leaves the set in the same way. */
zp_comparison *compare_renderers(renderer_set *set, zp_compare_desc desc, bool may_refuse,
                                 zp_error *error);

/* In worst_view.c: sweeping with the command line's settings, for `sweep` and --worst-view. */
zp_sweep *sweep_with(const command_options *options, const zp_renderer *renderer, zp_error *error);
zp_view_desc worst_view_of(const zp_sweep *sweep);

/* The options' view, as it was typed; or with --worst-view, the painter's worst. */
bool choose_view(const command_options *options, const zp_scene *scene, zp_view_desc *view,
                 zp_error *error);

#endif
