/* Independent requests, with popularity by Zipf's law. */
#include "src/generate/ranks.h"
#include "src/generate/web.h"

static void *start(const ScRecipe *recipe)
{
    const ScRanks ranks = sc_ranks_new(recipe->urls, recipe->alpha);

    return g_memdup2(&ranks, sizeof ranks);
}

static void next(G_GNUC_UNUSED const ScRecipe *recipe, void *ranks, ScRandom *random,
                 uint64_t index, ScRow *row)
{
    sc_row_request_object(row, index, sc_ranks_draw(ranks, random));
}

const ScModel sc_model_zipf = {
    .name = "zipf",
    .has_alpha = true,
    .min_urls = 1,
    .start = start,
    .next = next,
};
