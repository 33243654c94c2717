/* Exports often run newest first. While a file's times may still turn out to do so, its records are
 * held back. If they fall all the way to its end, they are given out in reverse. */
#pragma once

#include "src/trace/file.h"

/* Call this after each parse while file->order.is_open. Looks at the batch, which may be empty, and
 * takes its records if they must wait. Returns true if there is more to do before reading on. */
bool sc_order_hold(ScTraceFile *file);

/* Fills the empty batch with records that need wait no longer, and says whether there were any. */
bool sc_order_deliver(ScTraceFile *file);
