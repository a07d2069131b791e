#include "analysis/measure/machine.h"

#include <cairo.h>
#include <stdio.h>
#include <sys/utsname.h>

#include "core/base/platform.h"
#include "core/base/system.h"

zp_machine zp_describe_machine(void)
{
    zp_machine machine = {.threads = zp_thread_count(0), .cairo_version = cairo_version_string()};
#ifdef __clang__
    machine.compiler = __VERSION__;
#else
    machine.compiler = "GCC " __VERSION__;
#endif
#if defined __OPTIMIZE__ && !defined __SANITIZE_ADDRESS__
    machine.optimized = true;
#endif
    struct utsname system;
    if (uname(&system) == 0) {
        snprintf(machine.system, sizeof machine.system, "%s %s", system.sysname, system.release);
        snprintf(machine.cpu, sizeof machine.cpu, "%s", system.machine);
    }
    zp_cpu_name(machine.cpu, sizeof machine.cpu);
    return machine;
}
