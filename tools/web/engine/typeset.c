/* Text for the browser, in place of typeset_pango.c: the fonts that the page carries, through Cairo
 * and FreeType. It kerns and joins letters as Pango does, so Latin, Greek and Cyrillic come out
 * alike. It does not shape or reorder other scripts. */
#include "core/base/typeset.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include <cairo-ft.h>

#include "core/base/context.h"
#include "core/base/text.h"

enum { REPLACEMENT_CHARACTER = 0xfffd, ELLIPSIS = 0x2026 };
static const double layout_size = 32; /* as typeset_pango.c has it, so that outlines round alike */

/* Characters */

/* The bytes of the character at `text`; 0 if it is malformed, or one that Cairo refuses. */
static size_t decode(const char *text, wchar_t *code)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const int length = mbtowc(code, text, MB_CUR_MAX);
    const bool refused =
        length <= 0 || (*code >= 0xfdd0 && *code <= 0xfdef) || (*code & 0xfffe) == 0xfffe;
    return refused ? 0 : (size_t)length;
}

static bool is_control(wchar_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

size_t zp_printable_length(const char *text)
{
    wchar_t code = 0;
    const size_t length = decode(text, &code);
    return is_control(code) ? 0 : length;
}

static wchar_t next_character(const char **text)
{
    wchar_t code;
    const size_t length = decode(*text, &code);
    *text += ZP_MAX(length, 1);
    return length > 0 ? code : REPLACEMENT_CHARACTER;
}

char *zp_repaired_copy(const char *text, zp_error *error)
{
    char *copy = zp_alloc_zeroed(strlen(text) + 1, 3, error);
    for (char *end = copy; copy && *text;) {
        const wchar_t code = next_character(&text);
        end += wctomb(end, code);
    }
    return copy;
}

/* Fonts */

typedef struct font {
    FT_Face face;
    cairo_scaled_font_t *scaled; /* at the layout's size */
} font;

static const font *font_for(const zp_text_block *block)
{
    static const char *const paths[] = {"/fonts/DejaVuSans.ttf", "/fonts/DejaVuSans-Bold.ttf",
                                        "/fonts/DejaVuSansMono.ttf",
                                        "/fonts/DejaVuSansMono-Bold.ttf"};
    static font fonts[ZP_COUNT_OF(paths)];
    static FT_Library library;
    const char *family = block->family ? block->family : "";
    const size_t index = (strstr(family, "Mono") || strstr(family, "mono") ? 2u : 0u) + block->bold;
    font *chosen = &fonts[index];
    if (chosen->scaled)
        return chosen;
    if ((!library && FT_Init_FreeType(&library)) ||
        FT_New_Face(library, paths[index], 0, &chosen->face))
        return NULL;

    cairo_matrix_t scale, identity;
    cairo_matrix_init_scale(&scale, layout_size, layout_size);
    cairo_matrix_init_identity(&identity);
    cairo_font_options_t *options = zp_unhinted_font_options();
    chosen->scaled = cairo_scaled_font_create(
        cairo_ft_font_face_create_for_ft_face(chosen->face, 0), &scale, &identity, options);
    cairo_font_options_destroy(options);
    return chosen;
}

/* Layout, in units of the layout's size */

typedef struct letter {
    wchar_t code;
    FT_UInt glyph;
    double advance; /* with the kerning against the next */
} letter;

typedef ZP_ARRAY(letter) letter_list;

static wchar_t next_ligature(const char **text)
{
    static const struct {
        const char *letters;
        wchar_t code;
    } ligatures[] = {
        {"ffi", 0xfb03}, {"ffl", 0xfb04}, {"ff", 0xfb00}, {"fi", 0xfb01}, {"fl", 0xfb02},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(ligatures); i++) {
        const size_t length = strlen(ligatures[i].letters);
        if (strncmp(*text, ligatures[i].letters, length) == 0) {
            *text += length;
            return ligatures[i].code;
        }
    }
    return next_character(text);
}

static letter letter_of(const font *used, wchar_t code)
{
    const FT_UInt glyph = FT_Get_Char_Index(used->face, (FT_ULong)code);
    cairo_text_extents_t extents;
    cairo_scaled_font_glyph_extents(used->scaled, &(cairo_glyph_t){glyph, 0, 0}, 1, &extents);
    return (letter){code, glyph, extents.x_advance};
}

static bool add_letter(letter_list *letters, const font *used, wchar_t code)
{
    const letter next = letter_of(used, code);
    letter *last = letters->count > 0 ? &letters->items[letters->count - 1] : NULL;
    FT_Vector kerning;
    if (last && !FT_Get_Kerning(used->face, last->glyph, next.glyph, FT_KERNING_UNSCALED, &kerning))
        last->advance += (double)kerning.x * layout_size / used->face->units_per_EM;
    return ZP_PUSH(*letters, next, NULL);
}

static bool read_letters(const zp_text_block *block, const font *used, letter_list *letters)
{
    const char *at = block->text;
    while (*at && at - block->text < ZP_MAX_TYPESET_BYTES) {
        wchar_t code = FT_IS_FIXED_WIDTH(used->face) ? next_character(&at) : next_ligature(&at);
        if (code == '\r' && *at == '\n')
            continue;
        if (is_control(code) && (code != '\n' || block->max_lines == 1))
            code = ' ';
        if (!add_letter(letters, used, code))
            return false;
    }
    return !*at || add_letter(letters, used, ELLIPSIS);
}

/* How many of the letters fit in `width`, up to a line feed; at least one, if there is one. */
static size_t count_fitting(const letter *letters, size_t count, double width)
{
    size_t fitting = 0;
    for (; fitting < count && letters[fitting].code != '\n'; fitting++) {
        width -= letters[fitting].advance;
        if (width < 0 && fitting > 0)
            break;
    }
    return fitting;
}

/* The same, but it ends before a space if the line must wrap and has one. */
static size_t count_on_line(const letter *letters, size_t count, double width)
{
    const size_t fitting = count_fitting(letters, count, width);
    if (fitting == count || letters[fitting].code == '\n')
        return fitting;
    size_t space = fitting;
    while (space > 0 && letters[space].code != ' ')
        space--;
    return space > 0 ? space : fitting;
}

static void draw_glyphs(cairo_t *cr, const zp_text_block *block, const font *used,
                        cairo_glyph_t *glyphs, size_t count, zp_vec2 start)
{
    cairo_save(cr);
    cairo_translate(cr, start.x, start.y);
    cairo_scale(cr, block->size / layout_size, block->size / layout_size);
    cairo_set_scaled_font(cr, used->scaled);
    /* Pango starts from the current point, which Cairo rounds to its own grid. */
    zp_vec2 rounded;
    cairo_move_to(cr, 0, 0);
    cairo_get_current_point(cr, &rounded.x, &rounded.y);
    for (size_t i = 0; i < count; i++) {
        glyphs[i].x += rounded.x;
        glyphs[i].y += rounded.y;
    }
    cairo_new_path(cr);
    if (block->as_outlines) {
        cairo_glyph_path(cr, glyphs, (int)count);
        cairo_fill(cr);
    } else {
        cairo_show_glyphs(cr, glyphs, (int)count);
    }
    cairo_restore(cr);
}

typedef struct typesetter {
    cairo_t *cr;
    const zp_text_block *block;
    const font *used;
    zp_vec2 origin;
    cairo_glyph_t *glyphs; /* room for any line */
    zp_text_metrics metrics;
} typesetter;

static void place_line(typesetter *self, const letter *letters, size_t count)
{
    double advance = 0;
    for (size_t i = 0; i < count; i++) {
        self->glyphs[i] = (cairo_glyph_t){letters[i].glyph, advance, 0};
        advance += letters[i].advance;
    }
    const zp_text_block *block = self->block;
    zp_text_metrics *metrics = &self->metrics;
    const double unit = block->size / layout_size, width = advance * unit;
    const zp_vec2 start = {-width * (int)block->align / 2,
                           metrics->line_count++ * block->line_pitch};
    metrics->width = fmax(metrics->width, width);

    cairo_text_extents_t ink;
    cairo_scaled_font_glyph_extents(self->used->scaled, self->glyphs, (int)count, &ink);
    if (ink.width <= 0 || ink.height <= 0)
        return;
    const zp_vec2 low = {start.x + (self->glyphs[0].x + ink.x_bearing) * unit,
                         start.y + ink.y_bearing * unit};
    zp_extent_include(&metrics->ink, low);
    zp_extent_include(&metrics->ink,
                      (zp_vec2){low.x + ink.width * unit, low.y + ink.height * unit});
    if (self->cr)
        draw_glyphs(self->cr, block, self->used, self->glyphs, count,
                    (zp_vec2){self->origin.x + start.x, self->origin.y + start.y});
}

/* `letters` has room for one more. */
static void place_lines(typesetter *self, letter *letters, size_t count)
{
    const zp_text_block *block = self->block;
    /* A text that was measured must fit again in that very width. */
    const double width =
        block->width > 0 ? block->width * layout_size / block->size + 1e-3 : INFINITY;
    for (;;) {
        size_t taken = count_on_line(letters, count, width);
        if (taken < count && self->metrics.line_count + 1 == block->max_lines) {
            const letter ellipsis = letter_of(self->used, ELLIPSIS);
            taken = count_fitting(letters, count, width - ellipsis.advance);
            letters[taken++] = ellipsis;
            count = taken;
        }
        place_line(self, letters, taken);
        if (taken == count)
            return;
        taken += letters[taken].code == ' ' || letters[taken].code == '\n';
        letters += taken;
        count -= taken;
    }
}

zp_text_metrics zp_typeset(cairo_t *cr, const zp_text_block *block, zp_vec2 origin)
{
    typesetter self = {cr, block, font_for(block), origin, .metrics.ink = ZP_NO_EXTENT};
    letter_list letters = {0};
    if (self.used && read_letters(block, self.used, &letters) && add_letter(&letters, self.used, 0))
        self.glyphs = zp_alloc(letters.count, sizeof *self.glyphs, NULL);
    if (self.glyphs)
        place_lines(&self, letters.items, letters.count - 1);
    else if (cr)
        cairo_append_path(cr, &(cairo_path_t){.status = CAIRO_STATUS_NO_MEMORY});
    free(self.glyphs);
    free(letters.items);
    if (self.metrics.ink.low.x > self.metrics.ink.high.x)
        self.metrics.ink = (zp_extent){0};
    return self.metrics;
}
