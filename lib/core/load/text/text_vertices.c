/* Vertices read from text, and telling the scene how they were rounded. */
#include <string.h>

#include "core/load/loader.h"

bool zp_load_vertex(zp_loader *loader, const zp_vec3 *position, const char *line, uint32_t *vertex)
{
    zp_text_vertices *text = &loader->text_vertices;
    if (!zp_scene_add_vertices(loader->scene, position, 1, vertex, loader->error))
        return false;
    if (!line)
        return true;
    if (!text->tally) {
        text->first = *vertex;
        text->tally = zp_notation_tally_create(loader->error);
        if (!text->tally)
            return false;
    }
    /* A face that crosses itself adds vertices between the file's own. */
    const zp_number_length length = zp_tally_position(text->tally, *position, line);
    while (text->first + text->lengths.count <= *vertex)
        if (!ZP_PUSH(text->lengths, length, loader->error))
            return false;
    return true;
}

bool zp_load_state_rounding(zp_loader *loader, bool complete)
{
    zp_text_vertices *text = &loader->text_vertices;
    if (!text->tally || (!complete && text->stated == text->lengths.count))
        return true;
    const zp_notations notations = zp_tallied_notations(text->tally, complete);
    if (complete || memcmp(&notations, &text->notations, sizeof notations) != 0)
        text->stated = 0;
    text->notations = notations;

    /* Each call covers all later vertices too, so only a change needs another. */
    for (unsigned previous = ZP_NONE; text->stated < text->lengths.count; text->stated++) {
        const unsigned own = zp_notation_of(&notations, text->lengths.items[text->stated]);
        if (own != previous &&
            !zp_scene_set_rounding(loader->scene, text->first + (uint32_t)text->stated,
                                   zp_notation_rounding(&notations, own), loader->error))
            return false;
        previous = own;
    }
    return true;
}
