#include "src/generate/model.h"

#include "filter/error.h"
#include "src/util/text.h"
#include "src/util/units.h"

extern const ScModel sc_model_browse, sc_model_zipf, sc_model_loop, sc_model_scan;

static const ScModel *const models[] = {
    &sc_model_browse,
    &sc_model_zipf,
    &sc_model_loop,
    &sc_model_scan,
};

struct ScGenerator {
    ScRecipe recipe;
    ScRandom random;
    void *state;
    uint64_t index;
    ScRow row;
};

const char *sc_model_name(size_t index)
{
    return index < G_N_ELEMENTS(models) ? models[index]->name : NULL;
}

bool sc_recipe_init(ScRecipe *recipe, const char *name, GError **error)
{
    size_t index = 0;

    if (!sc_names_find(sc_model_name, "model", name, &index, error))
        return false;
    *recipe = (ScRecipe){
        .model = models[index],
        .requests = 100000,
        .urls = 10000,
        .clients = 10,
        .seed = 1,
        .alpha = 0.9,
    };
    return true;
}

static bool set_alpha(ScRecipe *recipe, const char *value, GError **error)
{
    double alpha = 0;

    if (!sc_parse_number(value, &alpha, error))
        return false;
    if (alpha < 0 || alpha > SC_MAX_ALPHA) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s is outside the range 0 to %d", value,
                    SC_MAX_ALPHA);
        return false;
    }
    recipe->alpha = alpha;
    return true;
}

bool sc_recipe_set(ScRecipe *recipe, const char *name, const char *value, GError **error)
{
    const ScModel *model = recipe->model;

    if (g_str_equal(name, "requests"))
        return sc_parse_count(value, 1, SC_MAX_GENERATED_REQUESTS, &recipe->requests, error);
    if (g_str_equal(name, "urls"))
        return sc_parse_count(value, model->min_urls, SC_MAX_GENERATED_URLS, &recipe->urls, error);
    if (g_str_equal(name, "seed"))
        return sc_parse_count(value, 0, UINT64_MAX, &recipe->seed, error);
    if (g_str_equal(name, "alpha") && model->has_alpha)
        return set_alpha(recipe, value, error);
    if (g_str_equal(name, "clients") && model->has_clients)
        return sc_parse_count(value, 1, SC_MAX_GENERATED_CLIENTS, &recipe->clients, error);

    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "the %s model has no such setting; it takes requests, urls%s%s and seed",
                model->name, model->has_alpha ? ", alpha" : "",
                model->has_clients ? ", clients" : "");
    return false;
}

ScGenerator *sc_generator_new(const ScRecipe *recipe)
{
    ScGenerator *generator = g_new0(ScGenerator, 1);

    generator->recipe = *recipe;
    generator->random = (ScRandom){recipe->seed};
    if (recipe->model->start != NULL)
        generator->state = recipe->model->start(recipe);
    return generator;
}

void sc_generator_free(ScGenerator *generator)
{
    g_free(generator->state);
    g_free(generator);
}

const ScRow *sc_generator_next(ScGenerator *generator)
{
    const ScRecipe *recipe = &generator->recipe;

    if (generator->index == recipe->requests)
        return NULL;
    generator->row.url_length = 0;
    recipe->model->next(recipe, generator->state, &generator->random, generator->index++,
                        &generator->row);
    return &generator->row;
}
