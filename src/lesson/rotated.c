#include "src/lesson/rotated.h"

static void visit(ScRotated *rotated, const ScUrl *url)
{
    ScTree *tree = &rotated->tree;
    const ScSlot slot = url->id + 1;
    const ScPlace place = sc_tree_search(tree, url);

    rotated->compared = sc_tree_depth(tree, place.node != SC_NO_SLOT ? place.node : place.parent);
    rotated->counters.searches++;
    rotated->counters.nodes_visited += rotated->compared;
    if (place.node == SC_NO_SLOT)
        sc_tree_attach(tree, slot, url, place);
    while (tree->root != slot)
        sc_tree_rotate(tree, slot);
}

ScRotated *sc_rotated_new(const ScSession *session, uint64_t most_nodes)
{
    const ScScript *script = sc_session_script(session);
    ScRotated *rotated = g_new0(ScRotated, 1);

    rotated->tree.order = sc_session_config(session)->sort;
    sc_tree_reserve(&rotated->tree, sc_urls_count(sc_script_catalog(script)->urls) + 1);
    for (uint64_t i = 0;
         i < sc_session_position(session) && rotated->counters.nodes_visited <= most_nodes; i++) {
        const ScAction action = sc_script_get(script, i);

        if (action.kind == SC_ACTION_VISIT)
            visit(rotated, action.request.url);
    }
    return rotated;
}

void sc_rotated_free(ScRotated *rotated)
{
    sc_tree_destroy(&rotated->tree);
    g_free(rotated);
}
