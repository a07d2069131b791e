/* Users' text in a page that has no script. */
#ifndef ZP_PRESENT_WRITE_HTML_H
#define ZP_PRESENT_WRITE_HTML_H

#include <stdio.h>

/* <tag>text</tag>. Any bytes stay text, with '?' for those that cannot be printed. */
void zp_write_element(FILE *stream, const char *tag, const char *text);

#endif
