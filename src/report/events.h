/* The events file: CSV, a row for each request. */
#pragma once

#include "cache/event.h"

#include <stdio.h>

void sc_events_write_header(FILE *file);

/* @scratch is any string, whose room is reused from row to row. */
void sc_events_write(FILE *file, const ScEvent *event, GString *scratch);
