/* The colours of a city map, by CityGML's kinds of object and surface. */
#ifndef ZP_CORE_LOAD_JSON_CITY_COLORS_H
#define ZP_CORE_LOAD_JSON_CITY_COLORS_H

#include <zpaint/base.h>

/* `type` may be NULL. A type that we do not know gets `otherwise`. */
zp_color zp_city_color(const char *type, zp_color otherwise);

#endif
