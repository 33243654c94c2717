/* The dates in Date, Expires and Last-Modified. */
#pragma once

#include "cache/http/headers.h"

/* Reads @text as microseconds since 1970. The standard has three spellings (RFC 9110, 5.6.7). If
 * @lenient, so does any text with a day, a month and a year in it, as browsers read it. */
bool sc_http_date_parse(ScSpan text, bool lenient, int64_t *time);
