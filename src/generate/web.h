/* The made-up web that the models share: its names, and the sizes of its objects. */
#pragma once

#include "src/generate/model.h"
#include "src/util/digits.h"

/* Each appends to the row's URL. */
void sc_row_append(ScRow *row, const char *text);
void sc_row_append_number(ScRow *row, uint64_t number);

/* A host under .example that no other @site has: "news.example", ... "news2.example". */
void sc_row_append_host(ScRow *row, uint64_t site);

/* Sets the size from the URL: @typical bytes at the median, with a long tail above. */
void sc_row_set_size(ScRow *row, uint64_t typical);

/* The whole of row @index, as a request for @object. Each object has a long URL of its own, on one
 * of 4,096 sites, and the order of the URLs says nothing about the order of the objects. */
void sc_row_request_object(ScRow *row, uint64_t index, uint64_t object);
