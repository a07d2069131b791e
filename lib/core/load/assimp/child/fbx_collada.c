/* What Assimp would get wrong in FBX and Collada without a word. */
#include "core/load/assimp/child/child.h"

#include "core/load/bytes.h"
#include "core/load/text/text.h"

/* Assimp drops a property whose type it does not know, and FBX's two for visibility have types of
 * their own. So each type is overwritten by a plain one, padded to the same length. */
static void retype(unsigned char *bytes, size_t size, const char *name, const char *type)
{
    enum { MAX_GAP = 8 }; /* between a property's name and its type */
    const size_t length = strlen(name);
    const unsigned char *const end = bytes + size;
    for (const unsigned char *at = bytes; (at = zp_find_bytes(at, end, name));) {
        at += length;
        const unsigned char *second =
            zp_find_bytes(at, at + ZP_MIN((size_t)(end - at), MAX_GAP + length + 1), name);
        if (!second || second + length == end || (*at != '"' && *at != 'S'))
            continue;
        const bool text = *at == '"';
        unsigned char *old = bytes + (second - bytes);
        memset(old, text ? ' ' : '\0', length + text);
        for (const char *letter = type; *letter; letter++)
            *old++ = (unsigned char)*letter;
        if (text)
            *old = '"';
    }
}

void zp_prepare_bytes(zp_child *child, unsigned char *bytes, size_t size)
{
    static const struct {
        const char *extension, *sign, *warning;
    } losses[] = {
        {"fbx", "NurbsSurface", "NURBS surfaces are left out"},
        {"fbx", "NurbsCurve", "NURBS curves are left out"},
        {"fbx", "BlendShapeChannel", "blend shapes are not applied"},
        {"dae", "<ph>", "polygons with holes are left out"},
        {"dae", "<spline", "splines are left out"},
        {"dae", "<brep", "boundary representations are left out"},
        {"dae", "<morph", "morph targets are not applied"},
    };
    const zp_word extension = zp_extension_of(child->import->path);
    for (size_t i = 0; !child->rereading && i < ZP_COUNT_OF(losses); i++)
        if (zp_word_is(extension, losses[i].extension) &&
            zp_find_bytes(bytes, bytes + size, losses[i].sign))
            zp_send_text(child, ZP_MESSAGE_WARNING, losses[i].warning);
    if (zp_word_is(extension, "fbx")) {
        retype(bytes, size, "Visibility Inheritance", "bool");
        retype(bytes, size, "Visibility", "Number");
    }
}

static const void *property_of(const struct aiNode *node, const char *key, enum aiMetadataType type)
{
    const struct aiMetadata *all = node->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++)
        if (strcmp(all->mKeys[i].data, key) == 0 && all->mValues[i].mType == type)
            return all->mValues[i].mData;
    return NULL;
}

bool zp_node_is_hidden(const struct aiNode *node)
{
    for (; node; node = node->mParent) {
        const float *visibility = property_of(node, "Visibility", AI_FLOAT);
        const bool *shown = property_of(node, "Show", AI_BOOL);
        const bool *inherits = property_of(node, "Visibility Inheritance", AI_BOOL);
        if ((visibility && *visibility == 0) || (shown && !*shown))
            return true;
        if (inherits && !*inherits)
            break;
    }
    return false;
}

const char *zp_node_name(const struct aiNode *node)
{
    static const char made_up[] = "$ColladaAutoName$";
    if (strncmp(node->mName.data, made_up, strlen(made_up)) != 0)
        return node->mName.data;
    const struct aiString *id = property_of(node, "Collada_id", AI_AISTRING);
    return id ? id->data : "";
}
