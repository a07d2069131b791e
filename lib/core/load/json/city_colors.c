/* The colours of a city map, by CityGML's kinds of object and surface. */

#include <string.h>

#include "core/load/json/cityjson.h"

zp_color zp_city_color(const char *type, zp_color otherwise)
{
    /* The first that the type starts with, so "Building" covers "BuildingPart" too. */
    static const struct {
        const char *start;
        zp_color color;
    } colors[] = {
        {"RoofSurface", 0xffd0664a},
        {"WallSurface", 0xfff0e3cc},
        {"GroundSurface", 0xff8f8a82},
        {"ClosureSurface", 0xffd8d2c6},
        {"OuterCeilingSurface", 0xffcfc4b0},
        {"OuterFloorSurface", 0xffb5ab9a},
        {"InteriorWallSurface", 0xffeee9df},
        {"CeilingSurface", 0xffeee9df},
        {"FloorSurface", 0xffb9a07c},
        {"Window", 0xff7fb2d6},
        {"Door", 0xff7a5238},
        {"Water", 0xff6aaed6},
        {"TrafficArea", 0xff8e9196},
        {"AuxiliaryTrafficArea", 0xffb2b8a6},
        {"TransportationMarking", 0xfff4f4f0},
        {"TransportationHole", 0xff55585c},
        {"Building", 0xffe3b48c},
        {"Bridge", 0xffa59cb5},
        {"Tunnel", 0xff6f6a66},
        {"Road", 0xff8e9196},
        {"Railway", 0xff6d6461},
        {"TransportSquare", 0xffb4b4b0},
        {"PlantCover", 0xff8fbc74},
        {"SolitaryVegetationObject", 0xff4f9153},
        {"LandUse", 0xffdcd8b4},
        {"TINRelief", 0xffc9c7a0},
        {"CityFurniture", 0xffc9a23f},
    };
    for (size_t i = 0; type && i < ZP_COUNT_OF(colors); i++)
        if (strncmp(type, colors[i].start, strlen(colors[i].start)) == 0)
            return colors[i].color;
    return otherwise;
}
