#include <string.h>

#include <zpaint/figure.h>

#include "core/base/memory.h"
#include "core/base/text.h"

/* The length of the character at `text`, or 0 if it is malformed (RFC 3629) or one of the
 * noncharacters, which Cairo refuses too. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool noncharacter = (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
    return code < smallest[length] || code > 0x10ffff || surrogate || noncharacter ? 0 : length;
}

void zp_repair_text(const char *text, char *repaired, size_t size)
{
    static const char replacement[] = "\xef\xbf\xbd";
    size_t used = 0;
    while (*text) {
        const size_t length = character_length((const unsigned char *)text);
        const size_t added = length ? length : sizeof replacement - 1;
        if (used + added >= size)
            break;
        memcpy(&repaired[used], length ? text : replacement, added);
        used += added;
        text += length ? length : 1;
    }
    repaired[used] = '\0';
}

size_t zp_printable_length(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    const bool is_c1 = bytes[0] == 0xc2 && bytes[1] < 0xa0; /* U+0080 to U+009F */
    return bytes[0] < ' ' || bytes[0] == 0x7f || is_c1 ? 0 : character_length(bytes);
}

void zp_make_drawable(const char *text, char *drawable, size_t size)
{
    zp_repair_text(text, drawable, size);
    char *to = drawable;
    for (const char *from = drawable; *from;) {
        const size_t length = character_length((const unsigned char *)from);
        if (*from == '\n' || zp_printable_length(from) > 0) {
            memmove(to, from, length);
            to += length;
        } else if (*from != '\r' || from[1] != '\n') {
            *to++ = ' ';
        }
        from += length;
    }
    *to = '\0';
}

void zp_make_printable(char *text)
{
    while (*text) {
        const size_t length = zp_printable_length(text);
        if (length == 0)
            *text++ = '?';
        text += length;
    }
}

char *zp_repaired_copy(const char *text, zp_error *error)
{
    const size_t size = 3 * strlen(text) + 1;
    char *repaired = zp_alloc(size, 1, error);
    if (repaired)
        zp_repair_text(text, repaired, size);
    return repaired;
}
