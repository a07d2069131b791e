/* Collecting a figure's parts. */
#include "present/figure/layout.h"

#include <stdio.h>

#include "core/base/text.h"

zp_sheet *zp_sheet_create(const zp_sheet_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error))
        return NULL;
    if (desc->panel_width < 1 || desc->panel_height < 1 || desc->columns < 0) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "a figure cannot have %d columns of %dx%d panels",
                     desc->columns, desc->panel_width, desc->panel_height);
        return NULL;
    }
    zp_sheet *figure = zp_alloc_zeroed(1, sizeof *figure, error);
    if (!figure)
        return NULL;
    figure->desc = *desc;
    figure->desc.title = figure->title = zp_copy_text(desc->title ? desc->title : "", error);
    figure->desc.caption = figure->caption =
        zp_copy_text(desc->caption ? desc->caption : "", error);
    if (figure->title && figure->caption)
        return figure;
    zp_sheet_destroy(figure);
    return NULL;
}

static void release_panel(const zp_panel *panel)
{
    if (panel->owns_image)
        zp_image_destroy(panel->image);
    if (panel->owns_user)
        free((void *)panel->user);
}

void zp_sheet_destroy(zp_sheet *figure)
{
    if (!figure)
        return;
    for (size_t i = 0; i < figure->panels.count; i++)
        release_panel(&figure->panels.items[i]);
    free(figure->panels.items);
    free(figure->keys.items);
    free(figure->title);
    free(figure->caption);
    free(figure);
}

bool zp_sheet_add_panel(zp_sheet *figure, const zp_panel *panel, zp_error *error)
{
    if (ZP_GIVEN(figure, error) && ZP_PUSH(figure->panels, *panel, error))
        return true;
    release_panel(panel);
    return false;
}

bool zp_sheet_add_key(zp_sheet *figure, zp_color color, const char *label, zp_error *error)
{
    if (!ZP_GIVEN(figure, error) || !ZP_GIVEN(label, error))
        return false;
    zp_legend_key key = {.color = color};
    zp_repair_text(label, key.label, sizeof key.label);
    return ZP_PUSH(figure->keys, key, error);
}

void zp_sheet_set_color_bar(zp_sheet *figure, const zp_color_bar *bar)
{
    if (!figure)
        return;
    figure->bar = *bar;
    figure->has_bar = true;
}
