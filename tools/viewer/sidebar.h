/* The text beside the pictures: the keys with their settings, or a pixel's history. */
#ifndef ZPAINT_VIEWER_SIDEBAR_H
#define ZPAINT_VIEWER_SIDEBAR_H

#include "viewer.h"

enum { MAX_SIDEBAR_ROWS = 32 + 3 * MAX_BACKENDS }; /* more than the keys or a history need */

/* A text that is NULL is empty. */
typedef struct sidebar_row {
    const char *lead;  /* bold, in the first column; with no `text`, it may take the whole row */
    const char *text;  /* in the second column */
    const char *value; /* at the right edge */
    zp_color color;    /* of the lead, or of the value if there is one; 0: the usual */
    bool starts_group, muted;
    int lines; /* that the text may wrap to; 0: one */
} sidebar_row;

typedef struct sidebar_text {
    double lead_width; /* em */
    size_t count;
    sidebar_row rows[MAX_SIDEBAR_ROWS];
} sidebar_text;

void add_row(sidebar_text *text, sidebar_row row);
uint64_t hash_sidebar(const sidebar_text *text);
double sidebar_height(cairo_t *cr, const sidebar_text *text, double width, double em);
/* Smaller than `em` if it must be. */
void draw_sidebar_text(cairo_t *cr, const sidebar_text *text, zp_area area, double em);

/* In keys_text.c. The summary stands in for the keys when they are hidden. */
sidebar_text keys_text(const viewer *shown);
const char *settings_summary(const viewer *shown);

/* In history_text.c. */
sidebar_text history_text(const viewer *shown);

#endif
