/* The events file: CSV, a row for each request. */
#pragma once

#include "cache/event.h"

#include <stdio.h>

/* With two @tiers or more, a last column says which of them served the request. */
void sc_events_write_header(FILE *file, uint32_t tiers);

/* @scratch is any string, whose room is reused from row to row. */
void sc_events_write(FILE *file, const ScEvent *event, uint32_t tiers, GString *scratch);
