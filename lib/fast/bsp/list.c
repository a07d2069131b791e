#include "fast/bsp/list.h"

bool zp_bsp_list_polygons(zp_bsp_job *job, zp_bsp_list *list)
{
    const uint32_t count = (uint32_t)job->scene->polygons.count;
    if (!zp_bsp_list_begin(job->workers, count, list)) {
        zp_bsp_worker_fail(job->workers);
        return false;
    }
    double smallest = INFINITY, largest = 0;
#pragma omp parallel for schedule(static) reduction(min                              \
                                                    : smallest) reduction(max        \
                                                                          : largest) \
    num_threads(job->worker_count)
    for (uint32_t polygon = 0; polygon < count; polygon++) {
        if (zp_bsp_job_failed(job))
            continue;
        zp_bsp_worker *worker = zp_bsp_job_worker(job);
        zp_bsp_fragment *fragment = zp_bsp_fragment_create(worker, polygon);
        list->items[polygon] = fragment;
        if (!fragment) {
            zp_bsp_worker_fail(worker);
            continue;
        }
        smallest = ZP_MIN(smallest, fragment->size);
        largest = ZP_MAX(largest, fragment->size);
    }
    list->count = count;
    list->smallest = smallest;
    list->largest = largest;
    return !zp_bsp_job_failed(job);
}
