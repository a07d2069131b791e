/* Clocks and cores. */
#ifndef ZP_CORE_BASE_SYSTEM_H
#define ZP_CORE_BASE_SYSTEM_H

enum { ZP_MAX_THREADS = 256 };

double zp_now_ms(void);
double zp_cpu_ms(void); /* that all the threads of the process have used */

/* `wanted`, or one a core for 0. */
int zp_thread_count(int wanted);

#endif
