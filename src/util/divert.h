/* Keeps what a plug-in prints out of a command's results. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Start it zeroed. */
typedef struct {
    bool is_on;
    int real_output;
} ScDiversion;

/* From the first call until the second, whatever is printed goes to standard error. */
void sc_diversion_begin(ScDiversion *diversion);
void sc_diversion_end(ScDiversion *diversion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScDiversion, sc_diversion_end)
