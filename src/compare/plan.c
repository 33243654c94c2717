#include "src/compare/plan.h"

typedef struct yajl_val_s Tree;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, yajl_tree_free)

ScPlan *sc_plan_new(void)
{
    ScPlan *plan = g_new(ScPlan, 1);

    plan->traces = g_ptr_array_new_with_free_func(g_free);
    plan->names = g_ptr_array_new_with_free_func(g_free);
    return plan;
}

void sc_plan_free(ScPlan *plan)
{
    g_ptr_array_unref(plan->traces);
    g_ptr_array_unref(plan->names);
    g_free(plan);
}

void sc_plan_add(ScPlan *plan, const char *trace, const char *name)
{
    g_ptr_array_add(plan->traces, g_strdup(trace));
    g_ptr_array_add(plan->names, g_strdup(name));
}

void sc_plan_print(const ScPlan *plan, FILE *file)
{
    g_autoptr(ScJson) json = sc_json_new(file);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_begin_array(json, "jobs");
    for (guint i = 0; i < plan->traces->len; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "trace", plan->traces->pdata[i]);
        sc_json_string(json, "result", plan->names->pdata[i]);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

/* NULL with no error when the file is there but is not ours. */
static Tree *read_tree(const char *path, GError **error)
{
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;

    g_autoptr(Tree) tree = yajl_tree_parse(text, NULL, 0);
    yajl_val schema = sc_json_member(tree, "schema", yajl_t_number);

    return schema != NULL && strcmp(schema->u.number.r, "1") == 0 ? g_steal_pointer(&tree) : NULL;
}

ScPlan *sc_plan_read(const char *path)
{
    g_autoptr(Tree) tree = read_tree(path, NULL);
    g_autoptr(ScPlan) plan = sc_plan_new();
    yajl_val jobs = sc_json_member(tree, "jobs", yajl_t_array);

    for (size_t i = 0; jobs != NULL && i < jobs->u.array.len; i++) {
        yajl_val trace = sc_json_member(jobs->u.array.values[i], "trace", yajl_t_string);
        yajl_val name = sc_json_member(jobs->u.array.values[i], "result", yajl_t_string);

        if (trace == NULL || name == NULL)
            return NULL;
        sc_plan_add(plan, trace->u.string, name->u.string);
    }
    return plan->traces->len > 0 ? g_steal_pointer(&plan) : NULL;
}

char *sc_plan_result_path(const ScPlan *plan, const char *folder, uint32_t job)
{
    g_autofree char *file = g_strconcat(plan->names->pdata[job], ".json", NULL);

    return g_build_filename(folder, SC_JOBS_RESULTS, file, NULL);
}

ScResults *sc_plan_read_result(const char *path, GError **error)
{
    g_autoptr(Tree) tree = read_tree(path, error);

    return tree != NULL ? sc_results_read(tree) : NULL;
}
