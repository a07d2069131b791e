#include "core/scene/labels.h"

#include <string.h>

bool zp_label_list_add(zp_label_list *list, const zp_label_desc *label, zp_error *error)
{
    const size_t text_size = strlen(label->text) + 1;
    const size_t font_size = label->font ? strlen(label->font) + 1 : 0;
    char *texts = ZP_RESERVE(*list, list->count + 1, error)
                      ? zp_alloc(text_size + font_size, 1, error)
                      : NULL;
    if (!texts)
        return false;
    zp_label_desc *copy = &list->items[list->count++];
    *copy = *label;
    copy->text = memcpy(texts, label->text, text_size);
    if (label->font)
        copy->font = memcpy(&texts[text_size], label->font, font_size);
    return true;
}

void zp_label_list_free(zp_label_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free((char *)list->items[i].text);
    free(list->items);
}
