/* Splitting a DXF file into groups, and looking them up. */
#include "core/load/dxf/dxf.h"

static bool holds_number(int code)
{
    return (code >= 10 && code < 100) || (code >= 210 && code < 240) || code == ZP_DXF_TRUE_COLOR ||
           code == 440 || code == 1071;
}

static zp_word take_line(zp_loader *loader, const char **at)
{
    const zp_word line = zp_rest_of_line(*at);
    *at += strcspn(*at, "\r\n");
    *at += (*at)[0] == '\r' && (*at)[1] == '\n' ? 2 : **at != '\0';
    loader->line++;
    return line;
}

static bool is_number(zp_word word, double *value)
{
    return zp_parse_number(word.text, value) == word.text + word.length && isfinite(*value);
}

bool zp_dxf_split(zp_dxf *dxf, const char *text, size_t size)
{
    zp_loader *loader = dxf->loader;
    if (strncmp(text, "AutoCAD Binary DXF", strlen("AutoCAD Binary DXF")) == 0)
        return ZP_BAD_INPUT(loader, "binary DXF is not read; save it as text (ASCII) DXF");
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        return ZP_BAD_INPUT(loader, "the text is UTF-16; save it as UTF-8");
    for (const char *at = text + zp_mark_length(text, size); *at;) {
        const zp_word code = take_line(loader, &at);
        double number;
        if (!is_number(code, &number) || !zp_is_index(number, INT16_MAX))
            return ZP_BAD_INPUT(loader, "expected a group code, not \"%.*s\"", ZP_QUOTE(code));
        const zp_word value = take_line(loader, &at);
        zp_dxf_group group = {value.text, 0, (int)number};
        if (holds_number(group.code) && !is_number(value, &group.number))
            return ZP_BAD_INPUT(loader, "expected a number, not \"%.*s\"", ZP_QUOTE(value));
        if (!ZP_PUSH(dxf->groups, group, loader->error))
            return false;
        if (group.code == ZP_DXF_TYPE && zp_word_is(value, "EOF"))
            return ZP_PUSH(dxf->groups, group, loader->error);
    }
    return ZP_BAD_INPUT(loader, "the file is cut short: it does not end with EOF");
}

void zp_dxf_locate(const zp_dxf *dxf, const zp_dxf_group *group)
{
    dxf->loader->line = 2 * (uint64_t)(group - dxf->groups.items) + 2;
}

const zp_dxf_group *zp_dxf_next(const zp_dxf_group *record)
{
    do
        record++;
    while (record->code != ZP_DXF_TYPE);
    return record;
}

bool zp_dxf_is(const zp_dxf_group *record, const char *types)
{
    return zp_word_among(zp_word_at(record->text), types);
}

const zp_dxf_group *zp_dxf_find(const zp_dxf_group *from, int code)
{
    while ((++from)->code != ZP_DXF_TYPE)
        if (from->code == code)
            return from;
    return NULL;
}

double zp_dxf_number(const zp_dxf_group *record, int code, double otherwise)
{
    const zp_dxf_group *group = zp_dxf_find(record, code);
    return group ? group->number : otherwise;
}

int32_t zp_dxf_integer(const zp_dxf_group *record, int code, int32_t otherwise)
{
    const double number = zp_dxf_number(record, code, otherwise);
    return (int32_t)fmax(-INT32_MAX, fmin(number, INT32_MAX));
}

zp_word zp_dxf_text(const zp_dxf_group *record, int code)
{
    const zp_dxf_group *group = zp_dxf_find(record, code);
    return zp_rest_of_line(group ? group->text : "");
}

zp_vec3 zp_dxf_point(const zp_dxf_group *record, int code)
{
    return (zp_vec3){zp_dxf_number(record, code, 0), zp_dxf_number(record, code + 10, 0),
                     zp_dxf_number(record, code + 20, 0)};
}

bool zp_dxf_leave_out(zp_dxf *dxf, zp_word what)
{
    const json_t *count = json_object_getn(dxf->left_out, what.text, what.length);
    return zp_remember(dxf->loader, &dxf->left_out, what.text, what.length,
                       (size_t)json_integer_value(count) + 1);
}
