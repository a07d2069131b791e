/* Which of the two JSON formats a file holds. */
#include "core/load/json/json.h"

static bool is_city(const zp_json *root)
{
    const zp_json type = zp_json_member(root, "type");
    return zp_json_is(&type, "CityJSON") || json_object_get(root->value, "CityObjects");
}

/* The first document, or NULL with an error. The caller frees the text's bytes in either case. */
static json_t *parse_file(zp_json_text *text)
{
    zp_loader *loader = text->loader;
    if (loader->size > INT32_MAX) {
        zp_error_set(loader->error, ZP_ERROR_LIMIT, "a JSON file may be at most 2 GiB");
        return NULL;
    }
    text->bytes = zp_loader_read_all(loader, &text->size);
    return text->bytes ? zp_json_parse_past_attributes(text) : NULL;
}

bool zp_parse_if_scene_file(zp_loader *loader, json_t **root)
{
    zp_json_text text = {.loader = loader};
    const zp_json parsed = {.loader = loader, .value = parse_file(&text)};
    const bool is_scene = parsed.value && !is_city(&parsed) && !zp_json_has_more(&text);
    *root = is_scene ? json_incref(parsed.value) : NULL;
    json_decref(parsed.value);
    free((char *)text.bytes);
    return parsed.value != NULL;
}

static bool read_document(const zp_json *root, zp_json_text *rest)
{
    if (is_city(root))
        return zp_read_cityjson(root, rest);
    if (!zp_json_has_more(rest) || json_object_get(root->value, "type"))
        return zp_read_scene_file(root);
    return zp_json_refuse_rest(rest);
}

bool zp_read_json(zp_loader *loader)
{
    zp_json_text text = {.loader = loader};
    const zp_json root = {.loader = loader, .value = parse_file(&text)};
    const bool succeeded = root.value && read_document(&root, &text);
    json_decref(root.value);
    free((char *)text.bytes);
    return succeeded;
}
