/* The directory and the members of a zip archive in memory. */
#ifndef ZP_CORE_LOAD_3MF_ZIP_H
#define ZP_CORE_LOAD_3MF_ZIP_H

#include "core/load/loader.h"
#include "core/load/text/text.h"

typedef struct zp_zip_member {
    zp_word name;
    size_t size, packed_size, offset; /* SIZE_MAX stands for any more */
    uint32_t checksum;
    uint16_t method;
} zp_zip_member;

/* Start with the loader, and the rest zero. */
typedef struct zp_zip {
    zp_loader *loader;
    unsigned char *bytes;
    size_t size;
    ZP_ARRAY(zp_zip_member) members;
} zp_zip;

/* Reads the loader's file. */
bool zp_zip_open(zp_zip *zip);
/* The caller frees it. */
char *zp_zip_unpack(const zp_zip *zip, const zp_zip_member *member);
void zp_zip_free(zp_zip *zip);

#endif
