#include "core/bsp_tree/tree.h"

void zp_bsp_destroy(zp_bsp *tree)
{
    if (!tree)
        return;
    free(tree->nodes.items);
    free(tree->positions.items);
    free(tree->corners.items);
    free(tree->fragments.items);
    free(tree->polygon_of.items);
    free(tree->sizes.items);
    free(tree);
}
