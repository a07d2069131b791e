/* Messages from the child process to its parent. */
#include "core/load/assimp/child/child.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

void zp_send(zp_child *child, zp_message_kind kind, const void *start, size_t size, size_t more)
{
    fwrite(&(zp_message){kind, size + more}, sizeof(zp_message), 1, child->pipe);
    fwrite(start, 1, size, child->pipe);
}

void zp_send_text(zp_child *child, zp_message_kind kind, const char *text)
{
    zp_send(child, kind, text, strcspn(text, "\r\n"), 0);
}

/* Waits to be killed, or for the parent to go away. */
void zp_child_finish(zp_child *child)
{
    fflush(child->pipe);
    poll(&(struct pollfd){fileno(child->pipe), 0, 0}, 1, -1);
    _exit(EXIT_SUCCESS);
}

void zp_child_fail(zp_child *child, const char *text)
{
    zp_send_text(child, ZP_MESSAGE_FAILURE, text);
    zp_child_finish(child);
}

void *zp_child_alloc(zp_child *child, size_t count, size_t size)
{
    void *memory = zp_alloc_zeroed(count, size, NULL);
    if (!memory)
        zp_child_fail(child, "bad_alloc");
    return memory;
}
