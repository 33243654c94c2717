#include "src/cli/commands.h"
#include "src/util/fatal.h"

#include <locale.h>
#include <signal.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc G_GNUC_UNUSED, char **argv)
{
    /* Only the character set: numbers that scripts read must not follow the locale. */
    setlocale(LC_CTYPE, "");

    /* A file-size limit then fails the write, as a full disk does, and is reported. */
    signal(SIGXFSZ, SIG_IGN);

#ifdef __GLIBC__
    /* Left alone, glibc raises this threshold, and then keeps every array that has been outgrown.
     */
    mallopt(M_MMAP_THRESHOLD, 1 << 19);
#endif

    sc_catch_fatal_errors();
    return sc_commands_run((const char *const *)argv);
}
