#include "src/util/divert.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void sc_diversion_begin(ScDiversion *diversion)
{
    fflush(stdout);
    diversion->real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    diversion->is_on = diversion->real_output >= 0;
    if (diversion->is_on)
        dup2(STDERR_FILENO, STDOUT_FILENO);
}

void sc_diversion_end(ScDiversion *diversion)
{
    if (!diversion->is_on)
        return;
    fflush(stdout);
    dup2(diversion->real_output, STDOUT_FILENO);
    close(diversion->real_output);
    diversion->is_on = false;
}
