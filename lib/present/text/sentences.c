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
    zp_words shown, expected;
} subject;

static bool is_part(const zp_scene *scene, uint32_t polygon)
{
    return polygon != ZP_NONE && scene->polygons.items[polygon].flags & ZP_POLYGON_PART;
}

static void describe_what(const subject *topic, zp_words *words)
{
    const zp_finding *finding = topic->finding;
    if (finding->shown.polygon == finding->expected.polygon) {
        zp_words_add(words, "%s is drawn where it is not, as at pixel %d,%d.", topic->shown.text,
                     finding->x, finding->y);
        return;
    }
    zp_words_add(words, "%s is shown over %s, ", topic->shown.text, topic->expected.text);
    if (finding->coplanar)
        zp_words_add(words,
                     "which lies in the same plane and comes later in the file, as at pixel %d,%d.",
                     finding->x, finding->y);
    else if (finding->shown.polygon == ZP_NONE)
        zp_words_add(words, "as at pixel %d,%d.", finding->x, finding->y);
    else
        zp_words_add(words, "which is nearer: depth %s against %s at pixel %d,%d.",
                     zp_depth_words(finding->expected_depth, finding->shown_depth).text,
                     zp_depth_words(finding->shown_depth, finding->expected_depth).text, finding->x,
                     finding->y);
}

static void describe_order(const subject *topic, zp_words *words)
{
    const zp_finding_face *shown = &topic->finding->shown, *expected = &topic->finding->expected;
    const zp_sort_key key = topic->view->sort_key;
    if (topic->backend != &zp_painter_backend) {
        if (shown->turn > 0 && expected->turn > 0)
            zp_words_add(words, "They are drawn as numbers %zu and %zu. ", shown->turn,
                         expected->turn);
    } else if (key == ZP_SORT_NONE) {
        zp_words_add(words, "With no sort key, the later in the file is painted last. ");
    } else if (topic->finding->keys_tie) {
        zp_words_add(words, "Their keys (%s) tie at %s, so the later in the file is painted last. ",
                     keys[key].measure, zp_depth_words(shown->sort_key, shown->sort_key).text);
    } else {
        zp_words_add(words, "The one shown is painted later, since its key (%s) is %s against %s. ",
                     keys[key].measure, zp_depth_words(shown->sort_key, expected->sort_key).text,
                     zp_depth_words(expected->sort_key, shown->sort_key).text);
    }
}

static void add_point(zp_words *words, zp_vec3 point, double size)
{
    const int decimals = (int)ZP_CLAMP(3 - floor(log10(size)), 0, 30);
    const double step = pow(10, -decimals);
    for (int axis = 0; axis < 3; axis++)
        zp_words_add(words, "%s%.12g", axis ? ", " : "(",
                     round(zp_component(point, axis) / step) * step + 0.0);
    zp_words_add(words, ")");
}

static void describe_intersection(const subject *topic, zp_finding_words *words)
{
    const zp_box shown = zp_polygon_bounds(topic->scene, topic->finding->shown.polygon);
    const zp_box expected = zp_polygon_bounds(topic->scene, topic->finding->expected.polygon);
    const double size = fmin(zp_box_radius(&shown), zp_box_radius(&expected));
    zp_words_add(&words->why, "The two pass through each other from ");
    add_point(&words->why, topic->finding->crossing[0], size);
    zp_words_add(&words->why, " to ");
    add_point(&words->why, topic->finding->crossing[1], size);
    zp_words_add(&words->why, ", so each is in front on one side of that line.");
    zp_words_add(&words->fix,
                 "Cut one of them along the line, as the BSP painter does, or use a z-buffer.");
}

static void describe_cycle(const subject *topic, zp_finding_words *words)
{
    const zp_finding *finding = topic->finding;
    const size_t count = finding->ring_length, named = count > MAX_NAMED ? MAX_NAMED - 1 : count;
    zp_words_add(&words->why, "They are on a ring of %zu faces: the one shown", count);
    for (size_t i = 1; i < named; i++)
        zp_words_add(
            &words->why, "%s covers %s", i > 1 ? ", which" : "",
            zp_polygon_words(topic->scene, finding->ring[count - 1 - i].face.polygon).text);
    if (named < count)
        zp_words_add(&words->why, ", and so on through %zu more, the last of", count - named);
    zp_words_add(&words->why, "%s which covers the one shown.", named < count ? "" : ",");
    zp_words_add(&words->fix, "No order of whole faces is right. Cut any one between its two "
                              "overlaps, as the BSP painter does, or use a z-buffer.");
}

static void describe_better_keys(unsigned better, zp_words *words)
{
    if (!better)
        zp_words_add(words, " No sort key puts this pair in order, but the BSP painter does.");
    for (zp_sort_key key = ZP_SORT_AVERAGE; key <= ZP_SORT_NONE; key++)
        if (better >> key & 1) {
            const bool first = (better & ((1u << key) - 1)) == 0, last = better >> key == 1;
            zp_words_add(words, "%s%s%s",
                         first  ? " --sort-key "
                         : last ? " or "
                                : ", ",
                         keys[key].option, last ? " puts this pair in order." : "");
        }
}

static void describe_sort_key(const subject *topic, zp_finding_words *words)
{
    zp_words_add(&words->why,
                 "They neither cross nor lie on a ring, so only the order is at fault.");
    if (topic->finding->coplanar)
        zp_words_add(&words->fix, "Paint a decal straight after the face that it lies on.");
    else
        zp_words_add(&words->fix, "Paint the two the other way round; nothing has to be cut.");
    if (topic->backend == &zp_painter_backend)
        describe_better_keys(topic->finding->better_keys, &words->fix);
}

static void describe_precision(const subject *topic, zp_finding_words *words)
{
    if (topic->finding->coplanar) {
        zp_words_add(&words->why, "Their depths are equal, and the back end does not let the later "
                                  "face win the tie.");
        zp_words_add(&words->fix, "Give both the same depth plane, and let an equal depth pass.");
        return;
    }
    if (topic->view->depth_bits > 0)
        zp_words_add(&words->why,
                     "With %d bits, both depths round to one value, and the later face wins.",
                     topic->view->depth_bits);
    else
        zp_words_add(&words->why, "The two depths are too close for a float to tell apart.");
    zp_words_add(&words->fix, "Use more depth bits, or move the near plane away from the eye.");
}

static void describe_cause(const subject *topic, zp_finding_words *words)
{
    switch (topic->finding->cause) {
    case ZP_CAUSE_INTERSECTION:
        describe_intersection(topic, words);
        break;
    case ZP_CAUSE_CYCLE:
        describe_cycle(topic, words);
        break;
    case ZP_CAUSE_SORT_KEY:
        describe_sort_key(topic, words);
        break;
    case ZP_CAUSE_PRECISION:
        describe_precision(topic, words);
        break;
    case ZP_CAUSE_FARTHER_FACE:
        zp_words_add(&words->why,
                     "The farther face won by a wide margin, so precision is not to blame.");
        zp_words_add(&words->fix, "Check which way the depth test goes, how depth is "
                                  "interpolated, and that the nearer face is drawn at all.");
        break;
    case ZP_CAUSE_BLENDING:
        zp_words_add(&words->why,
                     "One depth for each pixel cannot keep translucent layers in order.");
        zp_words_add(&words->fix,
                     "Draw the opaque faces first, then blend the rest from the back.");
        break;
    default:
        zp_words_add(&words->why, "The back end does not cover the pixels that the face covers.");
        zp_words_add(&words->fix, "Check its culling, its clipping and its fill rule.");
    }
}

zp_finding_words zp_describe_finding(const zp_explanation *explanation, const zp_finding *finding)
{
    const zp_scene *scene = explanation->comparison->scene;
    const subject topic = {scene,
                           &explanation->comparison->view,
                           explanation->verdict->backend,
                           finding,
                           zp_polygon_words(scene, finding->shown.polygon),
                           zp_polygon_words(scene, finding->expected.polygon)};
    zp_finding_words words = {0};
    describe_what(&topic, &words.what);
    if (*words.what.text >= 'a' && *words.what.text <= 'z')
        *words.what.text = (char)(*words.what.text - 'a' + 'A');
    const bool sorted = finding->cause <= ZP_CAUSE_SORT_KEY;
    if (sorted)
        describe_order(&topic, &words.why);
    describe_cause(&topic, &words);
    if (sorted &&
        (is_part(scene, finding->shown.polygon) || is_part(scene, finding->expected.polygon)))
        zp_words_add(&words.why, " A concave or bent face is sorted in parts%s.",
                     finding->polygon_pairs > 1 ? ", and the count is for all of them" : "");
    return words;
}
