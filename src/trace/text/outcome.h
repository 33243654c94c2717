/* What a log says became of a request. */
#pragma once

#include "cache/request.h"

/* "304", "304 Not Modified" or "304.0". Whatever is no HTTP status counts as 200. */
int sc_status_parse(ScSpan text);

/* HIT, TCP_MEM_HIT, RefreshHit, "Miss from cloudfront". Asking the origin whether a copy is still
 * good counts as going there. */
ScObserved sc_observed_parse(ScSpan text);
