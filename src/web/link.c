#include "src/web/link.h"

/* The fields that are not in the table of settings. The rest of each row is NULL. */
static const char *const own_fields[][20] = {
    [SC_FIELD_PLACE] = {"v", "begin", "end", "tab", "demo", "file", "browse", "lesson", "step",
                        "reveal", "quiz", "answer", "missed", "pane", "lane", "frame", "node",
                        "cell"},
    [SC_FIELD_SETTING] = {"network"},
    [SC_FIELD_MOVE] = {"at", "until"},
    [SC_FIELD_ACTION] = {"visit", "revisit", "remove", "clear", "do", "type", "tree"},
};

const ScOption *sc_link_setting_at(size_t index, bool *about_reading)
{
    const ScOption *const lists[] = {sc_cache_options, sc_tier_options, sc_warm_up_options,
                                     sc_trace_options};

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const ScOption *option = lists[i]; option->name != NULL; option++) {
            /* The page has only one thread. */
            if (option->apply == NULL || g_str_equal(option->name, "threads") || index-- > 0)
                continue;
            if (about_reading != NULL)
                *about_reading = lists[i] == sc_trace_options;
            return option;
        }
    }
    return NULL;
}

const ScOption *sc_link_setting_find(const char *name)
{
    const ScOption *option = NULL;

    for (size_t i = 0; (option = sc_link_setting_at(i, NULL)) != NULL; i++) {
        if (g_str_equal(option->name, name))
            break;
    }
    return option;
}

static bool find_kind(ScLinkField *field, GError **error)
{
    for (field->kind = 0; field->kind < G_N_ELEMENTS(own_fields); field->kind++)
        if (g_strv_contains(own_fields[field->kind], field->name))
            return true;
    field->kind = SC_FIELD_SETTING;
    if (sc_link_setting_find(field->name) != NULL)
        return true;
    g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "the page has no field or setting \"%.60s\"",
                field->name);
    return false;
}

static bool read_version(ScLink *link, GError **error)
{
    link->version = 1;
    if (!sc_link_count(link, "v", 1, UINT32_MAX, &link->version, error))
        return false;
    if (link->version <= SC_LINK_VERSION)
        return true;
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                        "it was made by a newer release of splaycache; open it in that one's page");
    return false;
}

static bool split(ScLink *link, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    ScLinkField field = {0};
    GUriParamsIter fields;

    g_uri_params_iter_init(&fields, text, -1, "&", G_URI_PARAMS_WWW_FORM);
    while (g_uri_params_iter_next(&fields, &field.name, &field.value, &cause)) {
        link->fields[link->count++] = field;
        if (link->count > SC_MAX_LINK_FIELDS) {
            g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                        "a link holds at most %d visits and settings; for more, save the URLs in a "
                        "file and drop that on the page",
                        SC_MAX_LINK_FIELDS);
            return false;
        }
    }
    if (cause == NULL &&
        (sc_link_value(link, "begin") == NULL || g_strcmp0(sc_link_value(link, "end"), "1") == 0))
        return true;
    g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                        "it is cut short or garbled; copy the whole link again");
    return false;
}

ScLink *sc_link_parse(const char *text, GError **error)
{
    if (strlen(text) > SC_MAX_LINK_LENGTH) {
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "a link holds at most %s; save the URLs in a file and drop that on the page",
                    sc_format_bytes(SC_MAX_LINK_LENGTH).text);
        return NULL;
    }

    g_autoptr(ScLink) link = g_new0(ScLink, 1);

    link->fields = g_new(ScLinkField, SC_MAX_LINK_FIELDS + 1);
    if (!split(link, text, error) || !read_version(link, error))
        return NULL;
    for (size_t i = 0; i < link->count; i++) {
        if (!find_kind(&link->fields[i], error))
            return NULL;
    }
    return g_steal_pointer(&link);
}

void sc_link_free(ScLink *link)
{
    for (size_t i = 0; i < link->count; i++) {
        g_free(link->fields[i].name);
        g_free(link->fields[i].value);
    }
    g_free(link->fields);
    g_free(link);
}

const char *sc_link_value(const ScLink *link, const char *name)
{
    for (size_t i = link->count; i > 0; i--) {
        if (g_str_equal(link->fields[i - 1].name, name))
            return link->fields[i - 1].value;
    }
    return NULL;
}

const char *sc_link_answer(const ScLink *link, uint32_t number)
{
    const ScLabel start = sc_label("%u:", number);

    for (size_t i = link->count; i > 0; i--) {
        const ScLinkField *field = &link->fields[i - 1];

        if (g_str_equal(field->name, "answer") && g_str_has_prefix(field->value, start.text))
            return field->value + strlen(start.text);
    }
    return NULL;
}

bool sc_link_check_file(const char *name, GError **error)
{
    if (!g_str_equal(name, "-") && strchr(name, '/') == NULL &&
        g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return true;
    g_set_error(
        error, SC_ERROR, SC_ERROR_IO,
        "it needs the file \"%.200s\", which a link cannot carry; drop that file on the page",
        name);
    return false;
}

bool sc_link_count(const ScLink *link, const char *name, uint64_t min, uint64_t max,
                   uint64_t *count, GError **error)
{
    const char *value = sc_link_value(link, name);

    if (value == NULL || sc_parse_count(value, min, max, count, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}
