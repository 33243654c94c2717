/* URLs in few columns. All of it is escaped, hides secrets, and takes no longer for a long URL. */
#pragma once

#include "cache/urls.h"

/* The widest label, in columns. */
#define SC_LABEL_COLUMNS 240

/* By value, like ScLabel. */
typedef struct {
    char text[4 * SC_LABEL_COLUMNS + 1];
} ScName;

/* The whole URL, less its middle if that does not fit @width. */
ScName sc_url_in_full(const ScUrl *url, int width, bool ascii);

/* The short names of a table's keys. A key has one, in every pane. Apart from its scheme, it leaves
 * out only what decides nothing about the key's place among the others, so the labels of URLs with
 * one scheme sort as they do. It follows from the set of keys alone, and not from their order. */
typedef struct ScLabels ScLabels;

/* @keys must outlive the labels, and may grow. */
ScLabels *sc_labels_new(const ScUrls *keys);
void sc_labels_free(ScLabels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLabels, sc_labels_free)

ScName sc_labels_get(ScLabels *labels, const ScUrl *url, bool ascii);

/* A record of @text that belongs to no table, to be hashed or shown. Free it with g_free(). */
ScUrl *sc_loose_url(const char *text, size_t length);
