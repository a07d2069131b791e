/* The same hits as zp_cast_rays, found for all the rays of a packet at once. */
#ifndef ZP_FAST_RAY_PACKETS_H
#define ZP_FAST_RAY_PACKETS_H

#include "algorithms/raycast.h"

bool zp_cast_packet(zp_packet *packet, zp_error *error);

#endif
