#include "analysis/measure/machine.h"

#include <cairo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/base/system.h"

/* From a file whose lines are "key: value". Leaves `value` alone if there is no such key. */
static void read_field(const char *path, const char *key, char *value, size_t size)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *text = line + strlen(key);
        text += strspn(text, ": \t");
        snprintf(value, size, "%.*s", (int)strcspn(text, "\n"), text);
        break;
    }
    fclose(file);
}

size_t zp_peak_bytes(void)
{
    char kibibytes[32] = "0";
    read_field("/proc/self/status", "VmHWM", kibibytes, sizeof kibibytes);
    return (size_t)strtoull(kibibytes, NULL, 10) * 1024;
}

size_t zp_reset_peak_bytes(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (!file)
        return 0;
    fputs("5", file); /* see proc(5) */
    return fclose(file) == 0 ? zp_peak_bytes() : 0;
}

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
    read_field("/proc/cpuinfo", "model name", machine.cpu, sizeof machine.cpu);
    return machine;
}
