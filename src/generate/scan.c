/* Zipf requests, broken by sweeps through URLs that never come again, as a crawler makes. */
#include "src/generate/web.h"

/* A round is this many times `urls` requests, and its last `urls` are the sweep. */
#define ROUND 3

extern const ScModel sc_model_zipf;

static void *start(const ScRecipe *recipe)
{
    return sc_model_zipf.start(recipe);
}

static void next(const ScRecipe *recipe, void *state, ScRandom *random, uint64_t index, ScRow *row)
{
    if (index / recipe->urls % ROUND == ROUND - 1)
        sc_row_request_object(row, index, recipe->urls + index);
    else
        sc_model_zipf.next(recipe, state, random, index, row);
}

const ScModel sc_model_scan = {
    .name = "scan",
    .has_alpha = true,
    .min_urls = 1,
    .start = start,
    .next = next,
};
