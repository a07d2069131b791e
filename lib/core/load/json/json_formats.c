/* Which of the two JSON formats a file holds. */
#include "core/load/json/json.h"

static bool read_document(const zp_json *root, zp_json_text *rest)
{
    const zp_json type = zp_json_member(root, "type");
    if (zp_json_is(&type, "CityJSON") || json_object_get(root->value, "CityObjects"))
        return zp_read_cityjson(root, rest);
    if (!zp_json_has_more(rest) || type.value)
        return zp_read_scene_file(root);
    return zp_json_refuse_rest(rest);
}

bool zp_read_json(zp_loader *loader)
{
    if (loader->size > INT32_MAX)
        return ZP_FAIL(loader->error, ZP_ERROR_LIMIT, "a JSON file may be at most 2 GiB");
    zp_json_text text = {.loader = loader};
    char *bytes = zp_loader_read_all(loader, &text.size);
    text.bytes = bytes;
    const zp_json root = {.loader = loader,
                          .value = bytes ? zp_json_parse_past_attributes(&text) : NULL};
    const bool succeeded = root.value && read_document(&root, &text);
    json_decref(root.value);
    free(bytes);
    return succeeded;
}
