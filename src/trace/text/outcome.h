/* What a log says became of a request. */
#pragma once

#include "src/trace/reader.h"
#include "src/trace/text/words.h"

/* The HTTP status in "404" or "404 Not Found"; SC_UNANSWERED for 0 or -1; else SC_NO_STATUS. */
uint16_t sc_status_parse(ScSpan text);

/* What a cache's own word, such as "HIT" or "TCP_MISS", says that it did. */
ScObserved sc_observed_parse(ScSpan text);
