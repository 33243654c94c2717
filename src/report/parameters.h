/* Which query parameters split the most requests for one thing among several keys. */
#pragma once

#include "src/util/json.h"

typedef struct ScParameterSplits ScParameterSplits;

/* Tries leaving out each of the commonest parameters of @urls, and the whole query. */
ScParameterSplits *sc_parameter_splits_new(const ScUrls *urls);
void sc_parameter_splits_free(ScParameterSplits *splits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScParameterSplits, sc_parameter_splits_free)

/* The @top that split the most. The text is nothing when none splits any. */
void sc_parameter_splits_print(const ScParameterSplits *splits, uint32_t top, FILE *file);

/* Writes the members "query_parameters" and "extra_urls_from_queries". */
void sc_json_parameter_splits(ScJson *json, const ScParameterSplits *splits, uint32_t top);
