/* URLs in few columns. All of it is escaped, hides passwords, and takes no longer for a long URL.
 */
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

/* Labels that are seen together read best when they all start alike. */
typedef enum {
    SC_FROM_HOST, /* the first to fit of en.wikipedia.org/wiki/Cache, wikipedia/Cache, w/Cache... */
    SC_FROM_SITE, /* the same, but shop.example/a is shop/a even where it would fit */
    SC_FROM_PATH, /* /wiki/Cache, Cache */
} ScLabelStart;

/* The most telling part that fits @width. */
ScName sc_url_label(const ScUrl *url, ScLabelStart start, int width, bool ascii);

/* Whether the whole host and path fit @width. */
bool sc_url_fits(const ScUrl *url, int width, bool ascii);

/* The labels that have been given out, so that no two keys get the same one. */
typedef struct ScLabels ScLabels;

ScLabels *sc_labels_new(void);
void sc_labels_free(ScLabels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLabels, sc_labels_free)

/* sc_url_label(), ending in #2, #3... where another key has that label already. A key keeps its
 * number at any width that cannot tell the two apart. @url must outlive @labels. */
ScName sc_labels_get(ScLabels *labels, const ScUrl *url, ScLabelStart start, int width, bool ascii);

/* Starts afresh if it remembers very many. Call it between one picture and the next. */
void sc_labels_trim(ScLabels *labels);

/* A record of @text that belongs to no table, to be hashed or shown. Free it with g_free(). */
ScUrl *sc_loose_url(const char *text, size_t length);
