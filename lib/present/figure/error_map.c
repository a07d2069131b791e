/* Wrong pixels in a strong colour over a pale grey picture, so that lightness alone shows them. */
#include "present/figure/error_map.h"

#include <zpaint/backend.h>

#include "core/base/color.h"
#include "present/figure/text.h"
#include "present/text/words.h"

enum { FADE = 70, HALO_STRENGTH = 105 }; /* of 255 */
/* A wrong pixel is lone if, within this reach, no more are wrong than on one thin line. */
enum { LONE_REACH = 2, LONE_LIMIT = 2 * LONE_REACH + 1 };

static bool is_wrong(const zp_verdict *verdict, size_t pixel)
{
    return verdict->expected[pixel] != ZP_NONE;
}

zp_color zp_cause_color(zp_cause cause)
{
    /* The painter's three differ in lightness as well as in hue. */
    static const zp_color colors[ZP_CAUSE_COUNT] = {
        [ZP_CAUSE_NONE] = ZP_THEME_WRONG,   [ZP_CAUSE_INTERSECTION] = ZP_THEME_WRONG,
        [ZP_CAUSE_CYCLE] = 0xff5b2a86,      [ZP_CAUSE_SORT_KEY] = 0xff00b6a0,
        [ZP_CAUSE_PRECISION] = 0xff0050c8,  [ZP_CAUSE_BLENDING] = 0xffe0a800,
        [ZP_CAUSE_COVERAGE] = ZP_THEME_INK, [ZP_CAUSE_FARTHER_FACE] = 0xff7a4a12,
    };
    return (unsigned)cause < ZP_CAUSE_COUNT ? colors[cause] : ZP_THEME_WRONG;
}

static zp_color halo_color(zp_color mark)
{
    return zp_pixel_over(zp_pixel_scale(mark, HALO_STRENGTH), ZP_WHITE);
}

static bool occurs(const zp_comparison *comparison, zp_cause cause)
{
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (comparison->verdicts[i].cause_pixels[cause] > 0)
            return true;
    return false;
}

bool zp_is_cause_listed(const zp_comparison *comparison, zp_cause cause)
{
    const zp_view_desc *view = &comparison->view;
    return cause <= ZP_CAUSE_SORT_KEY || (cause == ZP_CAUSE_PRECISION && view->depth_bits > 0) ||
           (cause == ZP_CAUSE_BLENDING && view->naive_transparency) || occurs(comparison, cause);
}

static size_t list_keys(const zp_comparison *comparison,
                        bool (*is_listed)(const zp_comparison *, zp_cause), zp_legend_key *keys)
{
    bool has_causes = false;
    for (size_t i = 0; i < comparison->verdict_count; i++)
        has_causes |= comparison->verdicts[i].causes != NULL;
    size_t count = 0;
    if (!has_causes)
        keys[count++] =
            (zp_legend_key){ZP_THEME_WRONG, "wrong: the face shown is not the nearest", "wrong"};
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; has_causes && cause < ZP_CAUSE_COUNT; cause++)
        if (is_listed(comparison, cause))
            keys[count++] = (zp_legend_key){zp_cause_color(cause), zp_cause_definition(cause),
                                            zp_cause_title(cause)};
    if (count > 0)
        keys[count++] = (zp_legend_key){halo_color(keys[0].color), "halo: not counted", "halo"};
    return count;
}

size_t zp_error_map_keys(const zp_comparison *comparison, zp_legend_key keys[ZP_MAX_ERROR_KEYS])
{
    return list_keys(comparison, zp_is_cause_listed, keys);
}

bool zp_add_error_map_keys(zp_sheet *figure, const zp_comparison *comparison, zp_error *error)
{
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    const size_t count =
        list_keys(comparison, figure->desc.for_print ? occurs : zp_is_cause_listed, keys);
    return zp_figure_add_keys(figure, keys, count, error);
}

static void describe_errors(zp_text_arena *texts, zp_panel *map, const zp_verdict *verdict,
                            size_t covered)
{
    const size_t wrong = verdict->wrong_pixels;
    map->title_color = wrong ? ZP_THEME_WRONG : ZP_THEME_RIGHT;
    map->title = wrong ? zp_counted(texts, wrong, "wrong pixel") : "No wrong pixels";
    const char *causes = "";
    bool several = false;
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++) {
        const size_t pixels = verdict->cause_pixels[cause];
        several |= pixels > 0 && pixels < wrong;
        if (pixels > 0)
            zp_text_append(texts, &causes, "%s %s %s", *causes ? "," : ":",
                           pixels == wrong ? "all" : zp_count_text(pixels).text,
                           zp_cause_title(cause));
    }
    const char *whole = several
                            ? "" /* there is no room */
                            : zp_text_format(texts, " of %s covered", zp_count_text(covered).text);
    map->note = zp_text_format(texts, "%s%s%s", zp_share_text(wrong, covered).text, whole, causes);
}

zp_panel zp_error_panel_label(const zp_comparison *comparison, const zp_verdict *verdict,
                              zp_text_arena *texts)
{
    if (!verdict->expected)
        return (zp_panel){.title = "Not judged",
                          .title_color = ZP_THEME_MUTED,
                          .message = "It hides nothing, so no pixel is right or wrong."};
    zp_panel panel = {0};
    describe_errors(texts, &panel, verdict, comparison->covered_pixels);
    return panel;
}

bool zp_error_panel(const zp_comparison *comparison, const zp_verdict *verdict,
                    zp_text_arena *texts, zp_panel *panel, zp_error *error)
{
    *panel = zp_error_panel_label(comparison, verdict, texts);
    if (!verdict->expected)
        return true;
    panel->image = zp_error_map(comparison, verdict, error);
    panel->owns_image = true;
    return panel->image != NULL;
}

/* Over white, from 0 to 255. */
static int lightness(uint32_t pixel)
{
    const uint32_t weighted = 77 * zp_channel(pixel, ZP_RED_SHIFT) +
                              150 * zp_channel(pixel, ZP_GREEN_SHIFT) +
                              29 * zp_channel(pixel, ZP_BLUE_SHIFT);
    return (int)((weighted >> 8) + 0xff - zp_channel(pixel, ZP_ALPHA_SHIFT));
}

uint32_t zp_faded_pixel(uint32_t pixel, zp_color background)
{
    const int contrast = abs(lightness(pixel) - lightness(zp_premultiply(background)));
    return ZP_WHITE - (uint32_t)(contrast * FADE >> 8) * 0x010101;
}

static zp_rect window_round(const zp_image *map, int x, int y, int reach)
{
    return zp_rect_intersect((zp_rect){x - reach, y - reach, x + reach + 1, y + reach + 1},
                             (zp_rect){0, 0, map->width, map->height});
}

static size_t pixel_at(const zp_image *map, int x, int y)
{
    return (size_t)y * (size_t)map->width + (size_t)x;
}

static bool is_lone(const zp_image *map, const zp_verdict *verdict, int x, int y)
{
    const zp_rect window = window_round(map, x, y, LONE_REACH);
    int wrong = 0;
    for (int j = window.y0; j < window.y1 && wrong <= LONE_LIMIT; j++)
        for (int i = window.x0; i < window.x1; i++)
            wrong += is_wrong(verdict, pixel_at(map, i, j));
    return wrong <= LONE_LIMIT;
}

static void draw_halo(zp_image *map, const zp_verdict *verdict, int x, int y, zp_color color)
{
    /* It grows with the picture, which will be shown that much smaller. */
    const int radius = ZP_CLAMP(ZP_MAX(map->width, map->height) / 300, 2, 16);
    const zp_rect window = window_round(map, x, y, radius);
    for (int j = window.y0; j < window.y1; j++)
        for (int i = window.x0; i < window.x1; i++)
            if ((i - x) * (i - x) + (j - y) * (j - y) <= radius * (radius + 1) &&
                !is_wrong(verdict, pixel_at(map, i, j)))
                map->pixels[pixel_at(map, i, j)] = color;
}

void zp_mark_wrong_pixels(zp_image *map, const zp_verdict *verdict)
{
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            const size_t at = pixel_at(map, x, y);
            if (!is_wrong(verdict, at))
                continue;
            const zp_color mark =
                zp_cause_color(verdict->causes ? verdict->causes[at] : ZP_CAUSE_NONE);
            map->pixels[at] = mark;
            if (is_lone(map, verdict, x, y))
                draw_halo(map, verdict, x, y, halo_color(mark));
        }
}

zp_image *zp_faded_copy(const zp_image *picture, zp_color background, zp_error *error)
{
    zp_image *copy = zp_image_create(picture->width, picture->height, error);
    const size_t width = (size_t)picture->width;
    for (size_t y = 0; copy && y < (size_t)picture->height; y++)
        for (size_t x = 0; x < width; x++)
            copy->pixels[y * width + x] =
                zp_faded_pixel(picture->pixels[y * picture->stride + x], background);
    return copy;
}

zp_image *zp_error_map(const zp_comparison *comparison, const zp_verdict *verdict, zp_error *error)
{
    if (!verdict->image) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "an error map needs a comparison with images");
        return NULL;
    }
    zp_image *map = zp_faded_copy(verdict->image, comparison->view.background, error);
    if (map && verdict->wrong_pixels > 0)
        zp_mark_wrong_pixels(map, verdict);
    return map;
}
