/* The instructions, with each setting beside its key. */
#include <ctype.h>

#include "present/figure/text.h"
#include "sidebar.h"
#include "switches.h"

static const sidebar_row moving_rows[] = {
    {.lead = "drag ←↑→↓", .text = "turn"},
    {.lead = "Z  X", .text = "turn about z"},
    {.lead = "wheel + −", .text = "zoom"},
    {.lead = "right-drag", .text = "pan"},
    {.lead = "Shift-drag", .text = "move an object"},
    {.lead = "R", .text = "reset"},
    {.lead = "click", .text = "a pixel's history", .starts_group = true},
    {.lead = ",  .  Space", .text = "step, or play"},
};

static const sidebar_row panel_rows[] = {
    {.lead = "0", .text = "side by side"},
    {.lead = "E", .text = "error map"},
    {.lead = "D  O", .text = "depth, overdraw"},
};

static const sidebar_row closing_rows[] = {
    {.lead = "with Shift", .text = "the other way"},
    {.lead = "N", .text = "next demo", .starts_group = true},
    {.lead = "drop a file", .text = "open it"},
    {.lead = "S  V", .text = "save PNG, PDF"},
    {.lead = "P", .text = "print command"},
    {.lead = "F11  Q", .text = "full screen, quit"},
    {.lead = "H  I", .text = "hide keys, caption"},
};

static void add_settings(sidebar_text *text, const viewer *shown)
{
    const zp_view_desc view = viewer_view(shown);
    const size_t first = text->count;
    for (const view_switch *which = switches; which->key; which++) {
        const char *value = switch_value(which, &view);
        const bool changed = switch_is_changed(which, shown->live.scene, &view);
        add_row(text, (sidebar_row){format_text("%c", toupper(which->key)), which->name, value,
                                    .color = changed ? ZP_THEME_RIGHT : 0});
    }
    const double near = view.camera.near;
    add_row(text, (sidebar_row){"[  ]", "near plane", near > 0 ? format_text("%.3g", near) : "none",
                                .color = near != shown->orbit.home.near ? ZP_THEME_RIGHT : 0});
    text->rows[first].starts_group = true;
}

static void add_rows(sidebar_text *text, const sidebar_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_row(text, rows[i]);
}

sidebar_text keys_text(const viewer *shown)
{
    int last_key = 1;
    while (numbered_backend(last_key + 1))
        last_key++;
    sidebar_text text = {.lead_width = 7};
    add_rows(&text, moving_rows, ZP_COUNT_OF(moving_rows));
    add_row(&text, (sidebar_row){.lead = format_text("1 … %d", last_key), .text = "one back end"});
    add_rows(&text, panel_rows, ZP_COUNT_OF(panel_rows));
    add_settings(&text, shown);
    add_rows(&text, closing_rows, ZP_COUNT_OF(closing_rows));
    return text;
}

const char *settings_summary(const viewer *shown)
{
    if (shown->settings.shows_keys)
        return "";
    sidebar_text settings = {0};
    add_settings(&settings, shown);
    const char *summary = "H shows the keys";
    for (const sidebar_row *row = settings.rows; row < &settings.rows[settings.count]; row++)
        if (row->color)
            summary = format_text("%s · %s: %s", summary, row->text, row->value);
    return summary;
}
