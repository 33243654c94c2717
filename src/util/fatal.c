#include "src/util/fatal.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

typedef void (*Hook)(void);

/* Must not allocate, since memory may have run out. */
static void die(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                const char *message, void *hook)
{
    const char *allocation = strstr(message, "failed to allocate");

    if (hook != NULL)
        ((Hook)hook)();
    fprintf(stderr, "splaycache: %s%s\n",
            allocation != NULL ? "not enough memory: past the limit of this machine or process; "
                               : "",
            allocation != NULL ? allocation : message);
    _exit(1);
}

void sc_set_fatal_hook(void (*hook)(void))
{
    /* The handler that was set last is the one that GLib calls. */
    const GLogLevelFlags fatal = G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION;

    g_log_set_handler("GLib", fatal, die, (void *)hook);
    g_log_set_handler(NULL, fatal, die, (void *)hook);
}

void sc_catch_fatal_errors(void)
{
    sc_set_fatal_hook(NULL);
}
