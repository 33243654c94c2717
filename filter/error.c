#include "filter/error.h"

GQuark sc_error_quark(void)
{
    return g_quark_from_static_string("splaycache-error");
}
