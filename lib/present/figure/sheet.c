/* Collecting a sheet's parts. */
#include "present/figure/sheet.h"

#include <stdio.h>

#include "core/base/text.h"

zp_sheet *zp_sheet_create(const zp_sheet_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error))
        return NULL;
    if (desc->panel_width < 1 || desc->panel_height < 1 || desc->columns < 0) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "a sheet cannot have %d columns of %dx%d panels",
                     desc->columns, desc->panel_width, desc->panel_height);
        return NULL;
    }
    zp_sheet *sheet = zp_alloc_zeroed(1, sizeof *sheet, error);
    if (!sheet)
        return NULL;
    sheet->desc = *desc;
    sheet->desc.title = sheet->title = zp_copy_text(desc->title ? desc->title : "", error);
    sheet->desc.caption = sheet->caption = zp_copy_text(desc->caption ? desc->caption : "", error);
    if (sheet->title && sheet->caption)
        return sheet;
    zp_sheet_destroy(sheet);
    return NULL;
}

static void release_panel(const zp_panel *panel)
{
    if (panel->owns_image)
        zp_image_destroy(panel->image);
    if (panel->owns_user)
        free((void *)panel->user);
}

void zp_sheet_destroy(zp_sheet *sheet)
{
    if (!sheet)
        return;
    for (size_t i = 0; i < sheet->panels.count; i++)
        release_panel(&sheet->panels.items[i]);
    free(sheet->panels.items);
    free(sheet->keys.items);
    free(sheet->title);
    free(sheet->caption);
    free(sheet);
}

bool zp_sheet_add_panel(zp_sheet *sheet, const zp_panel *panel, zp_error *error)
{
    if (ZP_GIVEN(sheet, error) && ZP_PUSH(sheet->panels, *panel, error))
        return true;
    release_panel(panel);
    return false;
}

bool zp_sheet_add_key(zp_sheet *sheet, zp_color color, const char *label, zp_error *error)
{
    if (!ZP_GIVEN(sheet, error) || !ZP_GIVEN(label, error))
        return false;
    zp_legend_key key = {.color = color};
    zp_repair_text(label, key.label, sizeof key.label);
    return ZP_PUSH(sheet->keys, key, error);
}

void zp_sheet_set_color_bar(zp_sheet *sheet, const zp_color_bar *bar)
{
    if (!sheet)
        return;
    sheet->bar = *bar;
    sheet->has_bar = true;
}
