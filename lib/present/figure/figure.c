/* Collecting a figure's parts. */
#include "present/figure/layout.h"

zp_sheet *zp_figure_create(const zp_figure_desc *desc, zp_error *error)
{
    if (desc->panel_width < 1 || desc->panel_height < 1 || desc->columns < 0) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "a figure cannot have %d columns of %dx%d panels",
                     desc->columns, desc->panel_width, desc->panel_height);
        return NULL;
    }
    zp_sheet *figure = zp_alloc_zeroed(1, sizeof *figure, error);
    if (!figure)
        return NULL;
    figure->desc = *desc;
    figure->desc.title = zp_text_format(&figure->texts, "%s", desc->title ? desc->title : "");
    figure->desc.caption = zp_text_format(&figure->texts, "%s", desc->caption ? desc->caption : "");
    return zp_figure_finish(figure, true, error);
}

zp_sheet *zp_figure_finish(zp_sheet *figure, bool ok, zp_error *error)
{
    if (ok && (!figure->texts.failed || ZP_OUT_OF_MEMORY(error)))
        return figure;
    zp_sheet_destroy(figure);
    return NULL;
}

static void release_panel(const zp_panel *panel)
{
    if (panel->owns_image)
        zp_image_destroy(panel->image);
}

void zp_sheet_destroy(zp_sheet *figure)
{
    if (!figure)
        return;
    for (size_t i = 0; i < figure->panels.count; i++)
        release_panel(&figure->panels.items[i]);
    free(figure->panels.items);
    free(figure->keys.items);
    free(figure->paint_data);
    zp_text_release(&figure->texts, NULL);
    free(figure);
}

bool zp_figure_add_panel(zp_sheet *figure, const zp_panel *panel, zp_error *error)
{
    if (ZP_GIVEN(figure, error) && ZP_PUSH(figure->panels, *panel, error))
        return true;
    release_panel(panel);
    return false;
}

bool zp_figure_add_keys(zp_sheet *figure, const zp_legend_key *keys, size_t count, zp_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!ZP_PUSH(figure->keys, keys[i], error))
            return false;
    return true;
}
