#include "vector/visible/paths.h"

bool zp_path_store_append(zp_path_store *store, const zp_path_store *more, zp_error *error)
{
    const size_t first = store->points.count;
    if (first + more->points.count > UINT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "too many corners for one vector figure");
    if (!ZP_RESERVE(store->points, first + more->points.count, error) ||
        !ZP_RESERVE(store->runs, store->runs.count + more->runs.count, error))
        return false;
    for (size_t i = 0; i < more->points.count; i++)
        store->points.items[first + i] = more->points.items[i];
    store->points.count += more->points.count;
    for (size_t i = 0; i < more->runs.count; i++) {
        zp_subpath run = more->runs.items[i];
        run.first += (uint32_t)first;
        store->runs.items[store->runs.count++] = run;
    }
    return true;
}
