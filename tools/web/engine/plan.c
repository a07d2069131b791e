/* The BSP tree of a floor plan, its walk for one eye, and the picture that this order paints. Each
 * object of the scene is one upright wall. See Plan in protocol.ts. */
#include <stdlib.h>

#include "algorithms/algorithms.h"
#include "backends/bsp_build.h"
#include "calls.h"
#include "scenes.h"

typedef struct plan {
    zp_scene *scene;
    zp_view_desc view;
    zp_bsp *tree;
    uint32_t *order; /* of the fragments, from back to front */
    json_t *walk;
} plan;

static bool holds_part_of(const zp_bsp *tree, uint32_t id, uint32_t polygon)
{
    if (id == ZP_NONE)
        return false;
    const zp_bsp_node *node = &tree->nodes.items[id];
    for (uint32_t i = 0; i < node->fragment_count; i++)
        if (tree->polygon_of.items[node->first_fragment + i] == polygon)
            return true;
    return holds_part_of(tree, node->front, polygon) || holds_part_of(tree, node->back, polygon);
}

/* The wall's name, and an f or a b for each cut on the way down to the fragment's node. */
static const char *fragment_name(const plan *self, uint32_t own_node, uint32_t polygon)
{
    const zp_bsp *tree = self->tree;
    const uint32_t wall = zp_scene_get_polygon(self->scene, polygon).object;
    const char *name = zp_scene_get_object(self->scene, wall).name;
    for (uint32_t id = tree->root; id != own_node;) {
        const zp_bsp_node *node = &tree->nodes.items[id];
        const bool in_front = node->back == ZP_NONE || own_node < node->back; /* in pre-order */
        if (holds_part_of(tree, in_front ? node->back : node->front, polygon))
            name = format_text("%s%c", name, in_front ? 'f' : 'b');
        id = in_front ? node->front : node->back;
    }
    return name;
}

static zp_vec3 corner_of(const zp_bsp *tree, uint32_t fragment, uint32_t corner)
{
    const uint32_t first = tree->fragments.items[fragment].first_corner;
    return tree->positions.items[tree->corners.items[first + corner]];
}

static json_t *fragment_json(const plan *self, uint32_t node, uint32_t fragment)
{
    const uint32_t polygon = self->tree->polygon_of.items[fragment];
    json_t *corners = json_array();
    for (uint32_t i = 0; i < self->tree->fragments.items[fragment].corner_count; i++)
        corners = zp_json_append(corners, zp_json_vector(corner_of(self->tree, fragment, i)));
    return json_pack("{si so si so}", "id", (int)fragment, "name",
                     zp_json_string(fragment_name(self, node, polygon)), "wall",
                     (int)zp_scene_get_polygon(self->scene, polygon).object, "corners", corners);
}

static json_t *node_json(const plan *self, uint32_t id)
{
    if (id == ZP_NONE)
        return json_null();
    const zp_bsp_node *node = &self->tree->nodes.items[id];
    json_t *fragments = json_array();
    for (uint32_t i = 0; i < node->fragment_count; i++)
        fragments = zp_json_append(fragments, fragment_json(self, id, node->first_fragment + i));
    return json_pack("{si so so so so so}", "id", (int)id, "point",
                     zp_json_vector(node->plane.point), "normal",
                     zp_json_vector(node->plane.normal), "fragments", fragments, "front",
                     node_json(self, node->front), "back", node_json(self, node->back));
}

static void on_entered(void *user, uint32_t node, bool eye_in_front, uint32_t next_rank)
{
    plan *self = user;
    self->walk = zp_json_append(self->walk, json_pack("{si sb si}", "node", (int)node, "eyeInFront",
                                                      eye_in_front, "painted", (int)next_rank));
}

static void on_ranked(void *user, uint32_t node, uint32_t first_rank)
{
    plan *self = user;
    const uint32_t painted = first_rank + self->tree->nodes.items[node].fragment_count;
    self->walk = zp_json_append(self->walk,
                                json_pack("{si si}", "node", (int)node, "painted", (int)painted));
}

static bool walk_tree(plan *self, zp_error *error)
{
    const zp_tracer tracer = {.user = self, .entered = on_entered, .ranked = on_ranked};
    self->walk = json_array();
    self->order = zp_alloc(self->tree->fragments.count, sizeof *self->order, error);
    if (!self->order)
        return false;
    zp_view view;
    const bool ok = zp_view_init(&view, self->scene, &self->view, 0, error);
    view.tracer = &tracer;
    if (ok)
        zp_bsp_walk(self->tree, &view, self->order);
    zp_view_free(&view);
    return ok;
}

static bool add_fragment(zp_scene *to, const plan *self, uint32_t fragment, zp_error *error)
{
    const uint32_t count = self->tree->fragments.items[fragment].corner_count;
    const uint32_t polygon = self->tree->polygon_of.items[fragment];
    zp_vec3 *corners = zp_alloc(count, sizeof *corners, error);
    for (uint32_t i = 0; corners && i < count; i++)
        corners[i] = corner_of(self->tree, fragment, i);
    const bool ok =
        corners && zp_scene_add_polygon(to, corners, count,
                                        zp_scene_get_polygon(self->scene, polygon).color, error);
    free(corners);
    return ok;
}

/* So that the walls do not seem to float. */
static bool add_floor(zp_scene *to, zp_box walls, zp_error *error)
{
    static const zp_color color = 0xffe9ecf0;
    const zp_vec3 low = zp_sub(walls.min, (zp_vec3){1, 1, 0}),
                  high = zp_add(walls.max, (zp_vec3){1, 1, 0});
    const zp_vec3 corners[] = {
        low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    return zp_scene_add_polygon(to, corners, ZP_COUNT_OF(corners), color, error);
}

/* The walk's first `count` fragments. Each is a face of its own, so that its outline shows the
 * cuts. */
static zp_image *paint(const plan *self, size_t count, zp_error *error)
{
    zp_scene *fragments = zp_scene_create(error);
    bool ok = fragments && add_floor(fragments, zp_scene_get_info(self->scene).bounds, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_fragment(fragments, self, self->order[i], error);
    const zp_renderer_desc desc = {.backend = zp_backend_named("bsp")};
    zp_renderer *painter = ok ? zp_renderer_create(fragments, &desc, error) : NULL;
    zp_view_desc view = self->view;
    view.edges = true;
    zp_image *image = painter ? zp_render(painter, &view, error) : NULL;
    zp_renderer_destroy(painter);
    zp_scene_destroy(fragments);
    return image;
}

/* The picture is of the walk's first `steps` steps. */
static json_t *plan_json(const plan *self, double steps, zp_error *error)
{
    const size_t taken = (size_t)fmin(steps, (double)json_array_size(self->walk));
    const json_t *last = taken > 0 ? json_array_get(self->walk, taken - 1) : NULL;
    zp_image *image =
        paint(self, (size_t)json_integer_value(json_object_get(last, "painted")), error);
    if (!image)
        return NULL;
    json_t *order = json_array();
    for (size_t i = 0; i < self->tree->fragments.count; i++)
        order = zp_json_append(order, json_integer(self->order[i]));
    json_t *result = json_pack("{so sO so so}", "root", node_json(self, self->tree->root), "walk",
                               self->walk, "order", order, "image", image_json(image));
    zp_image_destroy(image);
    return result;
}

json_t *draw_plan(json_t *arguments, zp_error *error)
{
    command_line *line = read_command_line(json_object_get(arguments, "words"), error);
    plan self = {0};
    self.scene = line ? load_scenes(&line->options, &self.view, error) : NULL;
    self.tree = self.scene ? zp_bsp_build(self.scene, &line->options.renderer, NULL, error) : NULL;
    json_t *result =
        self.tree && walk_tree(&self, error)
            ? plan_json(&self, json_number_value(json_object_get(arguments, "steps")), error)
            : NULL;
    json_decref(self.walk);
    free(self.order);
    zp_bsp_destroy(self.tree);
    zp_scene_destroy(self.scene);
    command_line_destroy(line);
    return result;
}
