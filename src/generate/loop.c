/* The same URLs in the same order, round and round: the worst case for LRU. */
#include "src/generate/web.h"

static void next(const ScRecipe *recipe, G_GNUC_UNUSED void *state, G_GNUC_UNUSED ScRandom *random,
                 uint64_t index, ScRow *row)
{
    /* The order is fixed, so the seed only chooses which URLs go round. */
    sc_row_request_object(row, index, recipe->seed * SC_MAX_GENERATED_URLS + index % recipe->urls);
}

const ScModel sc_model_loop = {
    .name = "loop",
    .min_urls = 1,
    .next = next,
};
