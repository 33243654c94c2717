#include "src/session/files.h"

#include "src/session/private.h"

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');

    return dot != NULL && g_ascii_strcasecmp(dot, ending) == 0;
}

bool sc_is_moves_file(const char *path)
{
    return has_ending(path, ".moves");
}

GStrv sc_paths_of_traces(const char *const *paths)
{
    g_autoptr(GStrvBuilder) traces = g_strv_builder_new();

    for (; *paths != NULL; paths++)
        if (!has_ending(*paths, ".site") && !sc_is_moves_file(*paths))
            g_strv_builder_add(traces, *paths);
    return g_strv_builder_end(traces);
}

bool sc_session_read_trace(ScSession *session, const char *const *paths, GPtrArray *warnings,
                           GError **error)
{
    const ScTraceOptions options = sc_settings_trace(sc_session_settings(session));
    ScScript *script = sc_session_script(session);
    g_autoptr(ScReader) reader = sc_reader_open(paths, &options.reader, error);
    g_autoptr(ScBatch) batch = sc_batch_new();

    do {
        if (reader == NULL || !sc_reader_read(reader, batch, error))
            return false;
        sc_script_append(script, batch->records, batch->count);
    } while (batch->count > 0);

    const GPtrArray *found = sc_reader_info(reader)->warnings;
    for (guint i = 0; found != NULL && i < found->len; i++)
        g_ptr_array_add(warnings, g_strdup(found->pdata[i]));
    return sc_trace_check_needs(&options, sc_script_catalog(script), error);
}

bool sc_session_read_sites(ScSession *session, const char *const *paths, bool hars, GError **error)
{
    g_auto(GStrv) recorded = sc_paths_of_traces(paths);

    g_assert(session->sites == NULL);
    session->sites = hars && recorded[0] != NULL ? sc_sites_new() : sc_sites_built_in();
    for (; *paths != NULL; paths++)
        if (has_ending(*paths, ".site") ? !sc_sites_read(session->sites, *paths, error)
                                        : hars && !sc_is_moves_file(*paths) &&
                                              !sc_sites_read_har(session->sites, *paths, error))
            return false;
    return true;
}

bool sc_paths_have_moves(const char *const *paths)
{
    while (*paths != NULL && !sc_is_moves_file(*paths))
        paths++;
    return *paths != NULL;
}

bool sc_session_read_moves(ScSession *session, const char *const *paths, GError **error)
{
    for (; *paths != NULL; paths++)
        if (sc_is_moves_file(*paths) && !sc_moves_read(session, *paths, error))
            return false;
    return true;
}
