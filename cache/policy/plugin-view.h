/* Turns what a plug-in says of itself into a description and a commentary. */
#pragma once

#include "cache/policy/splaycache-policy.h"
#include "cache/policy/state.h"

/* Each calls that hook of @view with @cache, which is how the plug-in sees @store. */
void sc_plugin_describe(const ScPluginView *view, const ScPluginCache *cache, const ScStore *store,
                        ScPolicyState *state);
void sc_plugin_explain(const ScPluginView *view, const ScPluginCache *cache, const ScStore *store);
