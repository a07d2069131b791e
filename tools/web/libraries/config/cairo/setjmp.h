/* Cairo jumps only when memory runs out. A real setjmp() would send each call of its scan converter
 * through JavaScript, so the module stops there instead, and the page starts another. */
#ifndef ZPAINT_WEB_SETJMP_H
#define ZPAINT_WEB_SETJMP_H

typedef int jmp_buf[1];
#define setjmp(buffer) 0
#define longjmp(buffer, value) __builtin_trap()

#endif
