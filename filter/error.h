/* SC_ERROR, the one GError domain of filter/, cache/ and src/. The library's users need it too, so
 * the installed header declares it. */
#pragma once

#include "filter/splaycache-filter.h"
