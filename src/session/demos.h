/* The traces that are built in. */
#pragma once

#include "src/settings/settings.h"

typedef struct {
    const char *name;
    const char *path;
    const char *label;
    const char *browser; /* whose rules it is played under; or NULL */
} ScDemo;

/* Row @index of the table, and its name; NULL past the end. */
const ScDemo *sc_demo_at(size_t index);
const char *sc_demo_name(size_t index);

/* Finds demo @name (NULL for the first), and changes @settings to suit it. */
const ScDemo *sc_demo_choose(const char *name, ScSettings *settings, GError **error);

/* Whether @settings make no sense for typed URLs alone, so that a demo should be suggested. */
bool sc_settings_need_trace(const ScSettings *settings);
