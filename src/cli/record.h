/* Visits in a headless browser, as `record` and `revisit` make them. */
#pragma once

#include "src/settings/command.h"

/* --chromium and --timeout. */
extern const ScOption sc_record_options[];

/* Visits the NULL-terminated @urls in one tab, and writes the HAR to @file. */
bool sc_record(const ScArgs *args, const char *const *urls, FILE *file, GError **error);
