#include "src/session/demos.h"

/* Few enough cells to read on one row of 80 columns, and false positives worth waiting for. */
#define DEMO_FP_RATE "10%"

static const ScDemo demos[] = {
    {"synthetic", SC_BUILT_IN "demo.csv", "demo: synthetic browsing", NULL},
    {"browser", SC_BUILT_IN "demo.har", "demo: a real Chromium recording", "chromium"},
};

const ScDemo *sc_demo_at(size_t index)
{
    return index < G_N_ELEMENTS(demos) ? &demos[index] : NULL;
}

const char *sc_demo_name(size_t index)
{
    return index < G_N_ELEMENTS(demos) ? demos[index].name : NULL;
}

const ScDemo *sc_demo_choose(const char *name, ScSettings *settings, GError **error)
{
    size_t index = 0;

    if (name != NULL && !sc_names_find(sc_demo_name, "demo", name, &index, error))
        return NULL;

    const ScDemo *demo = &demos[index];

    if (!sc_settings_set(settings, "fp-rate", DEMO_FP_RATE, error) ||
        (demo->browser != NULL && !sc_settings_set(settings, "browser", demo->browser, error)))
        return NULL;
    return demo;
}

bool sc_settings_need_trace(const ScSettings *settings)
{
    return sc_settings_need_distinct_urls(settings) || settings->cache.per_client ||
           settings->trace.warm_up.time > 0;
}
