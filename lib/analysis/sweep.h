/* Reading a sweep's grid. */
#ifndef ZP_ANALYSIS_SWEEP_H
#define ZP_ANALYSIS_SWEEP_H

#include <zpaint/sweep.h>

/* The view of the grid that stands for this bearing. */
const zp_sweep_view *zp_sweep_cell(const zp_sweep *sweep, zp_bearing bearing);

#endif
