#include "cache/policy/policy.h"

#include "filter/error.h"

extern const ScPolicy sc_policy_lru, sc_policy_fifo;

static const ScPolicy *const policies[] = {
    &sc_policy_lru,
    &sc_policy_fifo,
};

const ScPolicy *sc_policy_at(size_t index)
{
    return index < G_N_ELEMENTS(policies) ? policies[index] : NULL;
}

bool sc_policy_choose(const char *text, ScPolicyChoice *choice, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(policies); i++) {
        if (g_ascii_strcasecmp(text, policies[i]->name) == 0) {
            *choice = (ScPolicyChoice){.policy = policies[i]};
            g_strlcpy(choice->label, policies[i]->name, sizeof choice->label);
            return true;
        }
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", policies[i]->name);
    }
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "no policy \"%s\"; choose from %s", text,
                names->str);
    return false;
}
