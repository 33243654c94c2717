/* A model of traffic: one file, and one row in the table in model.c.
 *
 * The same recipe gives the same rows on every machine, so a model draws on filter/random.h alone
 * and calls nothing in libm that rounds. */
#pragma once

#include "filter/random.h"

#include <glib.h>
#include <stdbool.h>

#define SC_MAX_GENERATED_REQUESTS UINT64_C(1000000000000)
#define SC_MAX_GENERATED_URLS UINT64_C(1000000000)
#define SC_MAX_GENERATED_CLIENTS UINT64_C(1000000)
#define SC_MAX_ALPHA 10

/* Traces begin at 2025-01-01 00:00:00 UTC. */
#define SC_GENERATED_EPOCH UINT64_C(1735689600)

typedef struct ScModel ScModel;

typedef struct {
    const ScModel *model;
    uint64_t requests;
    uint64_t urls;
    uint64_t clients;
    uint64_t seed;
    double alpha;
} ScRecipe;

typedef struct {
    uint64_t time;   /* seconds since 1970 */
    uint64_t client; /* from 1; 0 in a model without clients */
    uint64_t size;   /* bytes; always the same for one URL */
    uint32_t url_length;
    char url[160]; /* NUL-terminated, and with nothing that CSV would quote */
} ScRow;

struct ScModel {
    const char *name;
    bool has_clients;
    bool has_alpha;
    uint64_t min_urls;

    /* Optional. Returns the model's state: one block, for g_free(). */
    void *(*start)(const ScRecipe *recipe);

    /* Fills in @row, number @index from 0. */
    void (*next)(const ScRecipe *recipe, void *state, ScRandom *random, uint64_t index, ScRow *row);
};

/* The name in row @index of the table, or NULL past its end. */
const char *sc_model_name(size_t index);

/* The defaults for the model called @name. Fails with SC_ERROR_INVALID and the valid names. */
bool sc_recipe_init(ScRecipe *recipe, const char *name, GError **error);

/* Sets "requests", "urls", "alpha", "clients" or "seed" from text. Fails with SC_ERROR_INVALID on
 * a value out of range, or a setting that the model has no use for. */
bool sc_recipe_set(ScRecipe *recipe, const char *name, const char *value, GError **error);

typedef struct ScGenerator ScGenerator;

ScGenerator *sc_generator_new(const ScRecipe *recipe);
void sc_generator_free(ScGenerator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGenerator, sc_generator_free)

/* The next row, which lasts until the next call; NULL after the last. */
const ScRow *sc_generator_next(ScGenerator *generator);
