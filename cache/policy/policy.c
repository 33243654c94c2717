#include "cache/policy/policy.h"

#include "cache/policy/plugin.h"
#include "filter/error.h"

#include <math.h>

#define POLICIES(ROW)                                                                              \
    ROW(lru)                                                                                       \
    ROW(splay)                                                                                     \
    ROW(fifo)                                                                                      \
    ROW(random)                                                                                    \
    ROW(clock)                                                                                     \
    ROW(lfu)                                                                                       \
    ROW(slru)                                                                                      \
    ROW(2q)                                                                                        \
    ROW(arc)                                                                                       \
    ROW(lirs)                                                                                      \
    ROW(sieve)                                                                                     \
    ROW(s3fifo)                                                                                    \
    ROW(wtinylfu)                                                                                  \
    ROW(gdsf)                                                                                      \
    ROW(lfuda)                                                                                     \
    ROW(lhd)                                                                                       \
    ROW(hyperbolic)                                                                                \
    ROW(lecar)                                                                                     \
    ROW(opt)                                                                                       \
    ROW(opt_size)                                                                                  \
    ROW(chromium)                                                                                  \
    ROW(firefox)

#define DECLARE(name) extern const ScPolicy sc_policy_##name;
#define ADDRESS(name) &sc_policy_##name,

POLICIES(DECLARE)

static const ScPolicy *const policies[] = {POLICIES(ADDRESS)};

const ScPolicy *sc_policy_at(size_t index)
{
    return index < G_N_ELEMENTS(policies) ? policies[index] : NULL;
}

static const ScPolicy *find_policy(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(policies); i++) {
        if (g_ascii_strcasecmp(name, policies[i]->name) == 0)
            return policies[i];
        g_string_append_printf(names, "%s, ", policies[i]->name);
    }
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "no policy \"%s\"; choose from %sor a plug-in such as ./mine.so", name, names->str);
    return NULL;
}

static const ScParameter *find_parameter(const ScPolicy *policy, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (size_t i = 0; i < SC_MAX_PARAMETERS && policy->parameters[i].name != NULL; i++) {
        const ScParameter *parameter = &policy->parameters[i];

        if (g_ascii_strcasecmp(name, parameter->name) == 0)
            return parameter;
        g_string_append_printf(names, "%s%s=%g (%s)", i > 0 ? ", " : "", parameter->name,
                               parameter->fallback, parameter->summary);
    }
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s has no parameter \"%s\"; it takes %s",
                policy->name, name, names->len > 0 ? names->str : "none");
    return NULL;
}

/* Reads "0.2" or "20%". */
static bool read_value(const ScPolicy *policy, const ScParameter *parameter, const char *text,
                       double *value, GError **error)
{
    char *end = NULL;

    *value = g_ascii_strtod(text, &end);
    if (end != text && *end == '%' && parameter->min == 0) {
        *value /= 100;
        end++;
    }
    if (end != text && *end == '\0' && *value >= parameter->min && *value <= parameter->max &&
        (!parameter->whole || *value == floor(*value)))
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                "%s:%s must be a %snumber from %g to %g, not \"%s\"; for example %s:%s=%g",
                policy->name, parameter->name, parameter->whole ? "whole " : "", parameter->min,
                parameter->max, text, policy->name, parameter->name, parameter->fallback);
    return false;
}

/* Takes in one "name=value", which it may alter. */
static bool set_parameter(ScPolicyChoice *choice, char *setting, bool given[], GError **error)
{
    const ScPolicy *policy = choice->policy;
    char *value = setting + strcspn(setting, "=");

    if (*value != '\0')
        *value++ = '\0';

    const ScParameter *parameter = find_parameter(policy, g_strstrip(setting), error);
    if (parameter == NULL)
        return false;

    const size_t index = (size_t)(parameter - policy->parameters);
    if (given[index]) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s:%s is given twice; keep one",
                    policy->name, parameter->name);
        return false;
    }
    given[index] = true;
    return read_value(policy, parameter, g_strstrip(value), &choice->values[index], error);
}

/* However it was typed, a choice has one label, which reads back as that choice. */
static void write_label(ScPolicyChoice *choice, const bool given[])
{
    g_autoptr(GString) label = g_string_new(choice->policy->name);
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    for (size_t i = 0; i < SC_MAX_PARAMETERS; i++) {
        if (given[i])
            g_string_append_printf(
                label, ":%s=%s", choice->policy->parameters[i].name,
                g_ascii_formatd(number, sizeof number, "%.15g", choice->values[i]));
    }
    g_strlcpy(choice->label, label->str, sizeof choice->label);
}

bool sc_policy_choose(const char *text, ScPolicyChoice *choice, GError **error)
{
    if (sc_plugin_is_path(text))
        return sc_plugin_choose(text, choice, error);

    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    ScPolicyChoice chosen = {.policy = find_policy(parts[0] ? g_strstrip(parts[0]) : "", error)};
    bool given[SC_MAX_PARAMETERS] = {false};

    if (chosen.policy == NULL)
        return false;
    for (size_t i = 0; i < SC_MAX_PARAMETERS; i++)
        chosen.values[i] = chosen.policy->parameters[i].fallback;
    for (size_t i = 1; parts[i] != NULL; i++) {
        if (!set_parameter(&chosen, parts[i], given, error))
            return false;
    }
    write_label(&chosen, given);
    *choice = chosen;
    return true;
}

ScPolicyState *sc_policy_describe(const ScPolicy *policy, const ScStore *store)
{
    ScPolicyState *state = sc_state_new();

    if (policy->describe != NULL) {
        policy->describe(store, state);
    } else {
        sc_state_legend(state, "in no order");
        sc_state_begin(state, "entries", false);
        sc_state_add_residents(state, store, NULL);
    }
    return state;
}

const char *sc_policy_caveat(const ScPolicyChoice *choice, bool in_bytes)
{
    return in_bytes ? choice->policy->caveat_in_bytes : NULL;
}
