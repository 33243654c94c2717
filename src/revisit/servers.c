#include "src/revisit/servers.h"

#include "src/util/units.h"

/* Whatever has no rule is checked at every use. That is safe for files that were not recorded. */
#define BY_DEFAULT "no-cache"

typedef struct {
    char *path; /* of one file, or of a folder and all below it */
    bool is_folder;
    ScLabel control;
} Rule;

typedef struct {
    const char *name;
    const char *place;
    const char *opening;
    void (*write)(GString *block, const Rule *rule, guint index);
    const char *closing;
} Server;

/* $uri is the file that is sent, so a fallback to index.html never gets the rule of what was asked
 * for; and without "always", errors get no header. */
static void write_nginx(GString *block, const Rule *rule, guint index G_GNUC_UNUSED)
{
    g_autofree char *pattern = g_regex_escape_string(rule->path, -1);
    g_string_append_printf(block, "    ~^%s%s \"%s\";\n", pattern, rule->is_folder ? "" : "$",
                           rule->control.text);
}

static void write_apache(GString *block, const Rule *rule, guint index G_GNUC_UNUSED)
{
    g_autofree char *pattern = g_regex_escape_string(rule->path, -1);
    const bool is_lifetime = g_str_has_prefix(rule->control.text, "max-age");
    g_string_append_printf(
        block, "Header set Cache-Control \"%s\" \"expr=%%{REQUEST_URI} =~ m#^%s%s#%s\"\n",
        rule->control.text, pattern, rule->is_folder ? "" : "$",
        is_lifetime ? " && %{REQUEST_STATUS} < 400 && %{CONTENT_TYPE} !~ /html/" : "");
}

static void write_caddy(GString *block, const Rule *rule, guint index)
{
    const bool is_lifetime = g_str_has_prefix(rule->control.text, "max-age");
    g_string_append_printf(block, "@cache%u {\n    path %s%s\n%s}\n", index, rule->path,
                           rule->is_folder ? "*" : "", is_lifetime ? "    file\n" : "");
    g_string_append_printf(block, "header @cache%u Cache-Control \"%s\"\n", index,
                           rule->control.text);
}

static void write_headers_file(GString *block, const Rule *rule, guint index G_GNUC_UNUSED)
{
    g_string_append_printf(block, "%s%s\n  Cache-Control: %s\n", rule->path,
                           rule->is_folder ? "*" : "", rule->control.text);
}

static const Server servers[] = {
    {
        .name = "nginx",
        .place = "Put it above the server block, and take out the lines that set expires or "
                 "Cache-Control. Repeat its last line in each block that has an add_header.",
        .opening = "map $uri $cache_control {\n    default \"" BY_DEFAULT "\";\n",
        .write = write_nginx,
        .closing = "}\nadd_header Cache-Control $cache_control;",
    },
    {
        .name = "apache",
        .place = "Put it in the virtual host, with mod_headers on, and take out the lines that set "
                 "Expires or Cache-Control.",
        .opening = "Header merge Cache-Control " BY_DEFAULT "\n",
        .write = write_apache,
        .closing = "",
    },
    {
        .name = "caddy",
        .place = "Put it in the site's block, and take out the lines that set Cache-Control.",
        .opening = "header ?Cache-Control " BY_DEFAULT "\n",
        .write = write_caddy,
        .closing = "",
    },
    {
        .name = "_headers",
        .place = "Put it in _headers, for Netlify or Cloudflare Pages, and take out the lines that "
                 "set Cache-Control.",
        .opening = "# The host has browsers check all other files at every use.\n",
        .write = write_headers_file,
        .closing = "",
    },
};

const char *sc_server_name(size_t index)
{
    return index < G_N_ELEMENTS(servers) ? servers[index].name : NULL;
}

const char *sc_server_place(size_t index)
{
    return servers[index].place;
}

/* What is private or never stored stays so, and an image keeps a lifetime that it was given. */
static ScLabel control_for(const ScBrowser *browser, const ScResource *resource,
                           const ScExchange *response)
{
    g_autoptr(ScStored) stored = sc_stored_new(browser, response, 0);
    const ScFreshness *freshness = &stored->freshness;
    const ScContent content = sc_resource_content(resource, response);
    const bool is_file = content == SC_CONTENT_CODE || content == SC_CONTENT_MEDIA;
    const bool is_given = freshness->basis == SC_BY_MAX_AGE || freshness->basis == SC_BY_EXPIRES;

    if (resource->no_store)
        return sc_label("no-store");
    if (sc_personal_sign(response) != NULL)
        return sc_label("private, " BY_DEFAULT);
    if (resource->version == SC_VERSIONED && (is_file || content == SC_CONTENT_DATA) &&
        resource->personal == NULL && !resource->is_signed)
        return sc_label(SC_A_YEAR);
    const bool may_last = content == SC_CONTENT_MEDIA || (resource->version == SC_MAYBE_VERSIONED &&
                                                          resource->look != SC_LOOK_RELEASE);
    if (is_file && may_last && is_given && freshness->lifetime > 0)
        return sc_label("max-age=%" G_GINT64_FORMAT, freshness->lifetime / G_USEC_PER_SEC);
    return sc_label(BY_DEFAULT);
}

static void clear_rule(void *data)
{
    g_free(((Rule *)data)->path);
}

static GArray *new_rules(void)
{
    GArray *rules = g_array_new(false, false, sizeof(Rule));
    g_array_set_clear_func(rules, clear_rule);
    return rules;
}

/* A rule for each URL of the origin. A server's rules do not see the query, so a version that is
 * only there earns no lifetime. */
static GArray *list_files(const ScStudy *study)
{
    const ScRecordedSite *site = study->site;
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(site, study->visits, SC_FIRST);
    GArray *files = new_rules();
    for (guint id = 0; id < site->resources->len; id++) {
        const ScResource *resource = site->resources->pdata[id];
        const char *url = sc_recorded_site_local_url(site, resource->shown);
        if (url[0] != '/' || responses[id]->status >= 300)
            continue;
        Rule file = {g_strndup(url, strcspn(url, "?")), false,
                     control_for(site->config.browser, resource, responses[id])};
        if (g_str_equal(file.control.text, SC_A_YEAR) && strchr(url, '?') != NULL &&
            sc_name_look(site->rules, file.path) < SC_LOOK_HASHED)
            file.control = sc_label(BY_DEFAULT);
        g_array_append_val(files, file);
    }
    return files;
}

/* Notes @control for @path, or "" once two files there differ. */
static void note_control(GHashTable *controls, const char *path, size_t length, const char *control)
{
    char *key = g_strndup(path, length);
    const char *known = g_hash_table_lookup(controls, key);
    g_hash_table_replace(controls, key,
                         (void *)(known == NULL || g_str_equal(known, control) ? control : ""));
}

/* Only such a path means the same in every server's language, with no quoting. */
static bool is_plain(const char *path)
{
    return g_regex_match_simple("^[A-Za-z0-9/._~@-]{1,200}$", path,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

/* A file's rule covers its own folder if all that was recorded there is treated alike, since the
 * next release will have other names in it. Paths that are plain, or else those that are not. */
static GArray *list_rules(const ScStudy *study, bool plain)
{
    g_autoptr(GArray) files = list_files(study);
    g_autoptr(GHashTable) controls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        const Rule *file = &g_array_index(files, Rule, i);
        for (size_t length = 2; length <= MIN(strlen(file->path), 200); length++)
            if (file->path[length - 1] == '/' || file->path[length] == '\0')
                note_control(controls, file->path, length, file->control.text);
    }

    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *rules = new_rules();
    for (guint i = 0; i < files->len; i++) {
        const Rule *file = &g_array_index(files, Rule, i);
        const char *control = file->control.text;
        g_autofree char *folder =
            g_strndup(file->path, (size_t)(strrchr(file->path, '/') + 1 - file->path));
        const bool is_folder = g_strcmp0(g_hash_table_lookup(controls, folder), control) == 0;
        const char *path = is_folder ? folder : file->path;
        const bool is_disputed = g_strcmp0(g_hash_table_lookup(controls, path), "") == 0;
        if (g_str_equal(control, BY_DEFAULT) || is_plain(path) != plain ||
            g_hash_table_contains(written, path) ||
            (is_disputed && g_str_has_prefix(control, "max-age")))
            continue;
        const Rule rule = {g_strdup(path), is_folder, file->control};
        g_hash_table_add(written, rule.path);
        g_array_append_val(rules, rule);
    }
    return rules;
}

static bool needs_config(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++)
        if (((const ScFinding *)findings->pdata[i])->cause->by_config)
            return true;
    return false;
}

char *sc_server_block(size_t index, const ScStudy *study)
{
    if (!needs_config(study->findings[SC_LIST_HAZARDS]) &&
        !needs_config(study->findings[SC_LIST_OWN]))
        return NULL;
    const Server *server = &servers[index];
    g_autoptr(GArray) rules = list_rules(study, true);
    GString *block = g_string_new(server->opening);
    for (guint i = 0; i < rules->len; i++)
        server->write(block, &g_array_index(rules, Rule, i), i + 1);
    g_string_append(block, server->closing);
    return g_strchomp(g_string_free(block, false));
}

char *sc_server_omissions(const ScStudy *study)
{
    g_autoptr(GArray) rules = list_rules(study, false);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < rules->len; i++) {
        const Rule *rule = &g_array_index(rules, Rule, i);
        g_string_append_printf(text, "%s%s (%s)", i > 0 ? ", " : "", rule->path,
                               rule->control.text);
    }
    return g_string_free(text, rules->len == 0);
}
