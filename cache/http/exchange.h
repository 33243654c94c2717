/* One request with its response, as far as caching cares. */
#pragma once

#include "cache/request.h"

void sc_exchange_free(ScExchange *exchange);
