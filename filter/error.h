/* The one GError domain of filter/, cache/ and src/. */
#pragma once

#include <glib.h>

#define SC_ERROR (sc_error_quark())

typedef enum {
    SC_ERROR_INVALID, /* an argument or setting that makes no sense */
    SC_ERROR_INPUT,   /* a file that is damaged or not what it should be */
    SC_ERROR_IO,      /* the system refused a read or a write */
    SC_ERROR_LIMIT,   /* past a stated limit, or more memory than there is */
} ScError;

GQuark sc_error_quark(void);
