/* A finding in plain sentences: what is wrong, why, and what would fix it. */
#include "backends/backends.h"
#include "core/scene/ranges.h"
#include "present/text/words.h"

enum { MAX_NAMED = 6 }; /* of a ring */

static const struct {
    const char *option, *measure;
} keys[] = {{"average", "average depth"},
            {"nearest", "nearest corner"},
            {"farthest", "farthest corner"},
            {"none", "place in the file"}};

typedef struct subject {
    const zp_scene *scene;
    const zp_view_desc *view;
    const zp_backend *backend;
    const zp_finding *finding;
    size_t name_limit;
    zp_text_arena *texts;
    zp_sentences said;
} subject;

#define SAY(topic, part, ...) zp_text_append((topic)->texts, &(topic)->said.part, __VA_ARGS__)

static const char *name_of(const subject *topic, uint32_t polygon)
{
    return zp_polygon_name(topic->texts, topic->scene, polygon, topic->name_limit);
}

static bool is_part(const zp_scene *scene, uint32_t polygon)
{
    return polygon != ZP_NONE && scene->polygons.items[polygon].flags & ZP_POLYGON_PART;
}

static void describe_what(subject *topic)
{
    const zp_finding *finding = topic->finding;
    const char *name = name_of(topic, finding->shown.polygon);
    const bool is_lower = *name >= 'a' && *name <= 'z';
    const char *shown =
        is_lower ? zp_text_format(topic->texts, "%c%s", *name - 'a' + 'A', name + 1) : name;
    if (finding->shown.polygon == finding->expected.polygon) {
        SAY(topic, what, "%s is drawn where it is not, as at pixel %d,%d.", shown, finding->x,
            finding->y);
        return;
    }
    SAY(topic, what, "%s is shown over %s, ", shown, name_of(topic, finding->expected.polygon));
    if (finding->coplanar)
        SAY(topic, what,
            "which lies in the same plane and comes later in the file, as at pixel %d,%d.",
            finding->x, finding->y);
    else if (finding->shown.polygon == ZP_NONE)
        SAY(topic, what, "as at pixel %d,%d.", finding->x, finding->y);
    else
        SAY(topic, what, "which is nearer: depth %s against %s at pixel %d,%d.",
            zp_distinct_text(finding->expected_depth, finding->shown_depth).text,
            zp_distinct_text(finding->shown_depth, finding->expected_depth).text, finding->x,
            finding->y);
}

static void describe_order(subject *topic)
{
    const zp_finding_face *shown = &topic->finding->shown, *expected = &topic->finding->expected;
    const zp_sort_key key = topic->view->sort_key;
    if (topic->backend != &zp_painter_backend) {
        if (shown->turn > 0 && expected->turn > 0)
            SAY(topic, why, "They are drawn as numbers %zu and %zu. ", shown->turn, expected->turn);
    } else if (key == ZP_SORT_NONE) {
        SAY(topic, why, "With no sort key, the later in the file is painted last. ");
    } else if (topic->finding->keys_tie) {
        SAY(topic, why, "Their keys (%s) tie at %s, so the later in the file is painted last. ",
            keys[key].measure, zp_distinct_text(shown->sort_key, shown->sort_key).text);
    } else {
        SAY(topic, why, "The one shown is painted later, since its key (%s) is %s against %s. ",
            keys[key].measure, zp_distinct_text(shown->sort_key, expected->sort_key).text,
            zp_distinct_text(expected->sort_key, shown->sort_key).text);
    }
}

static void add_point(subject *topic, zp_vec3 point, double size)
{
    const int decimals = (int)ZP_CLAMP(3 - floor(log10(size)), 0, 30);
    const double step = pow(10, -decimals);
    for (int axis = 0; axis < 3; axis++)
        SAY(topic, why, "%s%.12g", axis ? ", " : "(",
            round(zp_component(point, axis) / step) * step + 0.0);
    SAY(topic, why, ")");
}

static void describe_intersection(subject *topic)
{
    const zp_box shown = zp_polygon_bounds(topic->scene, topic->finding->shown.polygon);
    const zp_box expected = zp_polygon_bounds(topic->scene, topic->finding->expected.polygon);
    const double size = fmin(zp_box_radius(&shown), zp_box_radius(&expected));
    SAY(topic, why, "The two pass through each other from ");
    add_point(topic, topic->finding->crossing[0], size);
    SAY(topic, why, " to ");
    add_point(topic, topic->finding->crossing[1], size);
    SAY(topic, why, ", so each is in front on one side of that line.");
    SAY(topic, fix, "Cut one of them along the line, as the BSP painter does, or use a z-buffer.");
}

static void describe_cycle(subject *topic)
{
    const zp_finding *finding = topic->finding;
    const size_t count = finding->ring_length, named = count > MAX_NAMED ? MAX_NAMED - 1 : count;
    SAY(topic, why, "They are on a ring of %zu faces: the one shown", count);
    for (size_t i = 1; i < named; i++)
        SAY(topic, why, "%s covers %s", i > 1 ? ", which" : "",
            name_of(topic, finding->ring[count - 1 - i].face.polygon));
    if (named < count)
        SAY(topic, why, ", and so on through %zu more, the last of", count - named);
    SAY(topic, why, "%s which covers the one shown.", named < count ? "" : ",");
    SAY(topic, fix,
        "No order of whole faces is right. Cut any one between its two "
        "overlaps, as the BSP painter does, or use a z-buffer.");
}

static void describe_better_keys(subject *topic)
{
    const unsigned better = topic->finding->better_keys;
    if (!better)
        SAY(topic, fix, " No sort key puts this pair in order, but the BSP painter does.");
    for (zp_sort_key key = ZP_SORT_AVERAGE; key <= ZP_SORT_NONE; key++)
        if (better >> key & 1) {
            const bool first = (better & ((1u << key) - 1)) == 0, last = better >> key == 1;
            SAY(topic, fix, "%s%s%s",
                first  ? " --sort-key "
                : last ? " or "
                       : ", ",
                keys[key].option, last ? " puts this pair in order." : "");
        }
}

static void describe_sort_key(subject *topic)
{
    SAY(topic, why, "They neither cross nor lie on a ring, so only the order is at fault.");
    if (topic->finding->coplanar)
        SAY(topic, fix, "Paint a decal straight after the face that it lies on.");
    else
        SAY(topic, fix, "Paint the two the other way round; nothing has to be cut.");
    if (topic->backend == &zp_painter_backend)
        describe_better_keys(topic);
}

static void describe_precision(subject *topic)
{
    if (topic->finding->coplanar) {
        SAY(topic, why,
            "Their depths are equal, and the back end does not let the later "
            "face win the tie.");
        SAY(topic, fix, "Give both the same depth plane, and let an equal depth pass.");
        return;
    }
    if (topic->view->depth_bits > 0)
        SAY(topic, why, "With %d bits, both depths round to one value, and the later face wins.",
            topic->view->depth_bits);
    else
        SAY(topic, why, "The two depths are too close for a float to tell apart.");
    SAY(topic, fix, "Use more depth bits, or move the near plane away from the eye.");
}

static void describe_cause(subject *topic)
{
    switch (topic->finding->cause) {
    case ZP_CAUSE_INTERSECTION:
        describe_intersection(topic);
        break;
    case ZP_CAUSE_CYCLE:
        describe_cycle(topic);
        break;
    case ZP_CAUSE_SORT_KEY:
        describe_sort_key(topic);
        break;
    case ZP_CAUSE_PRECISION:
        describe_precision(topic);
        break;
    case ZP_CAUSE_FARTHER_FACE:
        SAY(topic, why, "The farther face won by a wide margin, so precision is not to blame.");
        SAY(topic, fix,
            "Check which way the depth test goes, how depth is "
            "interpolated, and that the nearer face is drawn at all.");
        break;
    case ZP_CAUSE_BLENDING:
        SAY(topic, why, "One depth for each pixel cannot keep translucent layers in order.");
        SAY(topic, fix, "Draw the opaque faces first, then blend the rest from the back.");
        break;
    default:
        SAY(topic, why, "The back end does not cover the pixels that the face covers.");
        SAY(topic, fix, "Check its culling, its clipping and its fill rule.");
    }
}

zp_sentences zp_finding_sentences(zp_text_arena *texts, const zp_explanation *explanation,
                                  const zp_finding *finding, size_t name_limit)
{
    const zp_scene *scene = explanation->comparison->scene;
    subject topic = {scene,
                     &explanation->comparison->view,
                     explanation->verdict->backend,
                     finding,
                     name_limit,
                     texts,
                     .said = {"", "", ""}};
    describe_what(&topic);
    const bool sorted = finding->cause <= ZP_CAUSE_SORT_KEY;
    if (sorted)
        describe_order(&topic);
    describe_cause(&topic);
    if (sorted &&
        (is_part(scene, finding->shown.polygon) || is_part(scene, finding->expected.polygon)))
        SAY(&topic, why, " A concave or bent face is sorted in parts%s.",
            finding->polygon_pairs > 1 ? ", and the count is for all of them" : "");
    return topic.said;
}
