/* A city's attributes come from databases, with all that Jansson refuses: integers of 20 digits,
 * NaN, zero bytes, Latin-1, repeated keys. None of them is drawn, so text that does not parse gets
 * a second try with blanks in their place. */
#include "core/load/json/json.h"
#include "core/load/text/text.h"

static bool is_key(zp_word key, const char *name)
{
    return key.length == strlen(name) && memcmp(key.text, name, key.length) == 0;
}

/* Every key that the reader looks up. One with an escape in it may spell any of them. */
static bool is_read(zp_word key)
{
    return memchr(key.text, '\\', key.length) ||
           zp_word_among(key, "type version transform scale translate vertices CityObjects "
                              "children geometry lod boundaries semantics surfaces values "
                              "geometry-templates templates vertices-templates template "
                              "transformationMatrix appearance materials textures");
}

static char *skip_space(char *at)
{
    return at + strspn(at, " \t\r\n");
}

/* From its opening quote to just past its closing one. */
static char *skip_string(char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

static char *skip_value(char *at)
{
    if (*at != '"' && *at != '{' && *at != '[')
        return at + strcspn(at, ",]}\" \t\r\n");
    int depth = 0;
    do {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at = *at == '"' ? skip_string(at) : at + 1;
    } while (*at && depth > 0);
    return at;
}

/* The comma after the member goes with it, or else the one before. Line ends stay, so that errors
 * keep their line numbers. */
static char *blank_member(char *key, char *colon, char *comma_before)
{
    char *end = skip_space(skip_value(skip_space(colon + 1)));
    if (*end != ',' && *end != '}')
        return end; /* damage, which the parser will name */
    if (*end == ',')
        end++;
    else if (comma_before)
        *comma_before = ' ';
    for (char *at = key; at < end; at++)
        *at = *at == '\n' ? '\n' : ' ';
    return end;
}

/* Goes through one document, and returns whether it has city objects. */
static bool blank_unread_members(char *at)
{
    bool is_city = false, in_objects = false;
    char *comma = NULL;
    int depth = 0;
    at = skip_space(at);
    do {
        if (*at == '"') {
            char *end = skip_string(at), *colon = skip_space(end);
            if (*colon != ':') {
                at = end;
                continue;
            }
            const zp_word key = {at + 1, (size_t)(end - at) - 2};
            if (depth == 1)
                in_objects = is_key(key, "CityObjects");
            is_city |= in_objects;
            const bool is_id = in_objects && depth == 2;
            at = is_id || is_read(key) ? end : blank_member(at, colon, comma);
        } else if (*at) {
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            comma = *at == ',' ? at : *at == '{' ? NULL : comma;
            at++;
        }
    } while (*at && depth > 0);
    return is_city;
}

json_t *zp_json_parse_past_attributes(zp_json_text *text)
{
    json_t *root = zp_json_parse(text);
    if (root || text->loader->error->status != ZP_ERROR_INPUT ||
        !blank_unread_members((char *)text->bytes + text->offset))
        return root;
    text->loader->line = 0;
    return zp_json_parse(text);
}
