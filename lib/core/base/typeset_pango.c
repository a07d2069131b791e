/* Text, by Pango. Loading it and the dozen libraries that it needs takes a seventh as long as a
 * small picture does, so it is not linked, but loaded when the first text is laid out. */
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include <pango/pangocairo.h>

#include "core/base/context.h"
#include "core/base/text.h"
#include "core/base/typeset.h"

#define REPLACEMENT_CHARACTER 0xfffd
#define LINE_SEPARATOR 0x2028
#define ELLIPSIS "\xe2\x80\xa6"

/* Every block is laid out at this size and then scaled, since Pango searches the system's fonts
 * again for each new size. */
#define LAYOUT_SIZE 32.0

#define PANGO_FUNCTIONS(X)                      \
    X(g_object_unref)                           \
    X(pango_attr_insert_hyphens_new)            \
    X(pango_attr_list_insert)                   \
    X(pango_attr_list_new)                      \
    X(pango_attr_list_unref)                    \
    X(pango_cairo_context_set_font_options)     \
    X(pango_cairo_font_map_get_default)         \
    X(pango_cairo_layout_line_path)             \
    X(pango_cairo_show_layout_line)             \
    X(pango_context_set_language)               \
    X(pango_context_set_round_glyph_positions)  \
    X(pango_font_description_free)              \
    X(pango_font_description_new)               \
    X(pango_font_description_set_absolute_size) \
    X(pango_font_description_set_family)        \
    X(pango_font_description_set_style)         \
    X(pango_font_description_set_weight)        \
    X(pango_font_map_create_context)            \
    X(pango_language_from_string)               \
    X(pango_layout_get_lines_readonly)          \
    X(pango_layout_line_get_extents)            \
    X(pango_layout_new)                         \
    X(pango_layout_set_attributes)              \
    X(pango_layout_set_ellipsize)               \
    X(pango_layout_set_font_description)        \
    X(pango_layout_set_height)                  \
    X(pango_layout_set_text)                    \
    X(pango_layout_set_width)                   \
    X(pango_layout_set_wrap)

#define DECLARE(name) __typeof__(name) *(name);
#define FIND(name) &&(*(void **)&loaded.name = dlsym(library, #name))

static struct {
    bool complete;
    PANGO_FUNCTIONS(DECLARE)
} loaded;

static void load_once(void);

static void load(void)
{
    /* A child forked meanwhile could not load Assimp, so a fork waits. */
    pthread_atfork(load_once, NULL, NULL);
    void *library = dlopen(ZP_PANGO_LIBRARY, RTLD_LAZY);
    loaded.complete = library PANGO_FUNCTIONS(FIND);
}

static void load_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
}

/* These are valid UTF-8, but Cairo refuses them. */
static bool is_noncharacter(gunichar code)
{
    return (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
}

static gunichar character_at(const char *valid)
{
    const gunichar code = g_utf8_get_char(valid);
    return is_noncharacter(code) ? REPLACEMENT_CHARACTER : code;
}

size_t zp_printable_length(const char *text)
{
    const gunichar code = g_utf8_get_char_validated(text, -1);
    const bool printable =
        g_unichar_validate(code) && !g_unichar_iscntrl(code) && !is_noncharacter(code);
    return printable ? (size_t)g_unichar_to_utf8(code, NULL) : 0;
}

char *zp_repaired_copy(const char *text, zp_error *error)
{
    char *valid = g_utf8_make_valid(text, -1);
    char *copy = zp_alloc(strlen(valid) + 1, 1, error), *end = copy;
    for (const char *at = valid; copy && *at; at = g_utf8_next_char(at))
        end += g_unichar_to_utf8(character_at(at), end);
    if (copy)
        *end = '\0';
    g_free(valid);
    return copy;
}

/* Pango limits the lines of each paragraph, so a block with a limit is made one paragraph. */
static void set_text(PangoLayout *layout, const zp_text_block *block)
{
    char *repaired = g_utf8_make_valid(block->text, -1);
    GString *text = g_string_new(NULL);
    const char *at = repaired;
    for (; *at && at - repaired < ZP_MAX_TYPESET_BYTES; at = g_utf8_next_char(at)) {
        const gunichar code = character_at(at);
        if (code == '\n' && block->max_lines != 1)
            g_string_append_unichar(text, block->max_lines ? LINE_SEPARATOR : code);
        else if (code != '\r' || at[1] != '\n')
            g_string_append_unichar(text, g_unichar_iscntrl(code) ? ' ' : code);
    }
    if (*at)
        g_string_append(text, ELLIPSIS);
    loaded.pango_layout_set_text(layout, text->str, -1);
    g_string_free(text, TRUE);
    g_free(repaired);
}

static void set_font(PangoLayout *layout, const zp_text_block *block)
{
    char *own = g_utf8_make_valid(block->family ? block->family : ZP_DEFAULT_FONT, -1);
    char *families = g_strconcat(own, "," ZP_DEFAULT_FONT, NULL);
    PangoFontDescription *font = loaded.pango_font_description_new();
    loaded.pango_font_description_set_family(font, families);
    loaded.pango_font_description_set_absolute_size(font, LAYOUT_SIZE * PANGO_SCALE);
    if (block->bold)
        loaded.pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    if (block->italic)
        loaded.pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    loaded.pango_layout_set_font_description(layout, font);
    loaded.pango_font_description_free(font);
    g_free(families);
    g_free(own);
}

/* On the calling thread's own font map. Neither the locale nor the desktop's settings count. */
static PangoLayout *create_layout(void)
{
    PangoContext *context =
        loaded.pango_font_map_create_context(loaded.pango_cairo_font_map_get_default());
    cairo_font_options_t *options = zp_unhinted_font_options();
    loaded.pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    loaded.pango_context_set_round_glyph_positions(context, FALSE);
    loaded.pango_context_set_language(context, loaded.pango_language_from_string("en"));
    PangoLayout *layout = loaded.pango_layout_new(context);
    loaded.g_object_unref(context);

    return layout;
}

/* `unit` is the length of one of Pango's units. */
static void set_limits(PangoLayout *layout, const zp_text_block *block, double unit)
{
    if (block->width <= 0 && block->max_lines == 0)
        return;
    const double width = block->width > 0 ? ceil(block->width / unit) : INFINITY;
    loaded.pango_layout_set_width(layout, (int)fmin(width, G_MAXINT / 2.0));
    loaded.pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (block->max_lines > 0) {
        loaded.pango_layout_set_height(layout, -block->max_lines);
        loaded.pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    /* A hyphen would pass for a part of a file's name. */
    PangoAttrList *attributes = loaded.pango_attr_list_new();
    loaded.pango_attr_list_insert(attributes, loaded.pango_attr_insert_hyphens_new(FALSE));
    loaded.pango_layout_set_attributes(layout, attributes);
    loaded.pango_attr_list_unref(attributes);
}

static void draw_line(cairo_t *cr, const zp_text_block *block, PangoLayoutLine *line, zp_vec2 start)
{
    cairo_save(cr);
    cairo_translate(cr, start.x, start.y);
    cairo_scale(cr, block->size / LAYOUT_SIZE, block->size / LAYOUT_SIZE);
    cairo_new_path(cr);
    cairo_move_to(cr, 0, 0);
    if (block->as_outlines) {
        loaded.pango_cairo_layout_line_path(cr, line);
        cairo_fill(cr);
    } else {
        loaded.pango_cairo_show_layout_line(cr, line);
        cairo_new_path(cr);
    }
    cairo_restore(cr);
}

/* Lines are placed here, so that a tall fallback font does not push them apart. */
static zp_text_metrics place_lines(cairo_t *cr, const zp_text_block *block, PangoLayout *layout,
                                   double unit, zp_vec2 origin)
{
    zp_text_metrics metrics = {.ink = ZP_NO_EXTENT};
    for (const GSList *lines = loaded.pango_layout_get_lines_readonly(layout); lines;
         lines = lines->next) {
        PangoRectangle ink, logical;
        loaded.pango_layout_line_get_extents(lines->data, &ink, &logical);
        const double width = logical.width * unit;
        const zp_vec2 start = {-width * (int)block->align / 2,
                               metrics.line_count++ * block->line_pitch};
        metrics.width = fmax(metrics.width, width);
        if (ink.width <= 0 || ink.height <= 0)
            continue;
        const zp_vec2 low = {start.x + ink.x * unit, start.y + ink.y * unit};
        zp_extent_include(&metrics.ink, low);
        zp_extent_include(&metrics.ink,
                          (zp_vec2){low.x + ink.width * unit, low.y + ink.height * unit});
        if (cr)
            draw_line(cr, block, lines->data, (zp_vec2){origin.x + start.x, origin.y + start.y});
    }
    if (metrics.ink.low.x > metrics.ink.high.x)
        metrics.ink = (zp_extent){0};
    return metrics;
}

zp_text_metrics zp_typeset(cairo_t *cr, const zp_text_block *block, zp_vec2 origin)
{
    load_once();
    if (!loaded.complete) {
        if (cr)
            cairo_append_path(cr, &(cairo_path_t){.status = ZP_CAIRO_STATUS_NO_PANGO});
        return (zp_text_metrics){0};
    }
    if (cr && cairo_status(cr) != CAIRO_STATUS_SUCCESS)
        cr = NULL; /* of which Pango would print a warning */
    const double unit = block->size / (LAYOUT_SIZE * PANGO_SCALE);
    PangoLayout *layout = create_layout();
    set_font(layout, block);
    set_limits(layout, block, unit);
    set_text(layout, block);
    const zp_text_metrics metrics = place_lines(cr, block, layout, unit, origin);
    loaded.g_object_unref(layout);
    return metrics;
}
