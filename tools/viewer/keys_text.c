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
    {.lead = "1 … 7", .text = "one back end"},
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
    {.lead = "H", .text = "hide these keys"},
};

typedef struct setting {
    char key[8];
    const char *name;
    choice_word value;
    bool changed; /* from what the scene has with no options */
} setting;

typedef struct setting_list {
    setting items[16];
    size_t count;
} setting_list;

static setting near_plane(const viewer *shown, double near)
{
    setting made = {"[  ]", "near plane", {"none"}, near != shown->orbit.home.near};
    if (near > 0)
        snprintf(made.value.text, sizeof made.value.text, "%.3g", near);
    return made;
}

static setting_list list_settings(const viewer *shown)
{
    const zp_view_desc view = viewer_view(shown);
    zp_view_desc usual = {.width = view.width, .height = view.height, .camera = view.camera};
    zp_view_resolve(shown->stage.scene, &usual, NULL);

    setting_list list = {0};
    for (const view_switch *which; (which = switch_at(list.count)); list.count++)
        list.items[list.count] = (setting){{(char)toupper(which->key)},
                                           which->name,
                                           switch_value(which, &view),
                                           which->current(&view) != which->current(&usual)};
    list.items[list.count++] = near_plane(shown, view.camera.near);
    return list;
}

static void add_rows(sidebar_text *text, const sidebar_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_row(text, rows[i], "%s", rows[i].text);
}

sidebar_text keys_text(const viewer *shown)
{
    sidebar_text text = {.lead_width = 7};
    add_rows(&text, moving_rows, COUNT_OF(moving_rows));
    const setting_list list = list_settings(shown);
    for (size_t i = 0; i < list.count; i++) {
        const setting *item = &list.items[i];
        sidebar_row row = {.color = item->changed ? ZP_THEME_RIGHT : 0, .starts_group = i == 0};
        snprintf(row.lead, sizeof row.lead, "%s", item->key);
        snprintf(row.value, sizeof row.value, "%s", item->value.text);
        add_row(&text, row, "%s", item->name);
    }
    add_rows(&text, closing_rows, COUNT_OF(closing_rows));
    return text;
}

scratch_text settings_summary(const viewer *shown)
{
    scratch_text summary = EMPTY_TEXT;
    if (shown->settings.shows_keys)
        return summary;
    append_text(&summary, "H shows the keys");
    const setting_list list = list_settings(shown);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].changed)
            append_text(&summary, " · %s: %s", list.items[i].name, list.items[i].value.text);
    return summary;
}
