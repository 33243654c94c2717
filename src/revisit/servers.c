#include "src/revisit/servers.h"

#include "src/util/units.h"

/* Whatever has no rule is checked at every use. That is safe for files that were not recorded. */
#define BY_DEFAULT "no-cache"

/* A pattern has up to four letters for each byte, and nginx takes words of up to 4,096. */
enum { LONGEST_PATH = 900 };

typedef struct {
    char *sent; /* as in a URL: the path of one file, or of a folder and all below it */
    char *path; /* as a server compares it; NULL if no rule can name it */
    bool is_folder;
    ScLabel control;
    const ScResource *resource; /* of a file's rule */
} Rule;

typedef struct {
    const char *name;
    const char *place;
    const char *opening;
    void (*write)(GString *block, const Rule *rule, guint index);
    const char *closing;
    const char *wildcards; /* letters that it cannot be made to take as they are, or NULL */
} Server;

/* A regular expression for the path of @rule. Each letter that might mean something to it, or to
 * the file around it, is written as a number: that of its character if @in_unicode, and otherwise
 * those of its bytes. So it needs no quotes in any server. */
static char *pattern_of(const Rule *rule, bool in_unicode)
{
    g_autofree char *path = in_unicode ? g_utf8_make_valid(rule->path, -1) : g_strdup(rule->path);
    GString *pattern = g_string_new("^");
    for (const char *at = path; *at != '\0'; at = in_unicode ? g_utf8_next_char(at) : at + 1) {
        if (g_ascii_isalnum(*at) || strchr("/._~@-", *at) != NULL)
            g_string_append_printf(pattern, *at == '.' ? "\\%c" : "%c", *at);
        else if (in_unicode && (guchar)*at >= 0x80)
            g_string_append_printf(pattern, "\\x{%X}", g_utf8_get_char(at));
        else
            g_string_append_printf(pattern, "\\x%02X", (guchar)*at);
    }
    return g_string_free(g_string_append(pattern, rule->is_folder ? "" : "$"), false);
}

static bool is_lifetime(ScLabel control)
{
    return g_str_has_prefix(control.text, "max-age");
}

/* $uri is the file that is sent, so a fallback to index.html never gets the rule of what was asked
 * for; and without "always", errors get no header. */
static void write_nginx(GString *block, const Rule *rule, guint index G_GNUC_UNUSED)
{
    g_autofree char *pattern = pattern_of(rule, false);
    g_string_append_printf(block, "    ~%s \"%s\";\n", pattern, rule->control.text);
}

static void write_apache(GString *block, const Rule *rule, guint index G_GNUC_UNUSED)
{
    g_autofree char *pattern = pattern_of(rule, false);
    g_string_append_printf(
        block, "Header set Cache-Control \"%s\" \"expr=%%{REQUEST_URI} =~ m#%s#%s\"\n",
        rule->control.text, pattern,
        is_lifetime(rule->control) ? " && %{REQUEST_STATUS} < 400 && %{CONTENT_TYPE} !~ /html/"
                                   : "");
}

/* Caddy's simpler "path" ignores case, and so would give one file's lifetime to another. Without
 * "defer", errors would get the header too. */
static void write_caddy(GString *block, const Rule *rule, guint index)
{
    g_autofree char *pattern = pattern_of(rule, true);
    g_string_append_printf(block, "@cache%u {\n    path_regexp %s\n%s}\n", index, pattern,
                           is_lifetime(rule->control) ? "    file\n" : "");
    g_string_append_printf(block, "header @cache%u {\n    Cache-Control \"%s\"\n    defer\n}\n",
                           index, rule->control.text);
}

static void write_headers_file(GString *block, const Rule *rule, guint index G_GNUC_UNUSED)
{
    g_string_append_printf(block, "%s%s\n  Cache-Control: %s\n", rule->sent,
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
        .wildcards = "*:",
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

/* A server decodes a path, and takes out its "//" and "..". NULL if @sent is too long, cannot be
 * decoded, or has a masked secret. */
static char *path_in_server(const char *sent)
{
    g_autofree char *decoded = g_uri_unescape_string(sent, NULL);
    if (decoded == NULL || strlen(decoded) > LONGEST_PATH || strstr(sent, "***") != NULL)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(decoded + strspn(decoded, "/"), "/");
    return g_strconcat(path, g_str_has_suffix(decoded, "/") && path[1] != '\0' ? "/" : "", NULL);
}

/* For the first @length bytes of @url. A backslash there may stand for a byte that is not shown. */
static Rule *new_rule(const char *url, size_t length, bool is_folder, ScLabel control)
{
    g_autofree char *start = g_strndup(url, length);
    Rule *rule = g_new(Rule, 1);
    char *sent = g_uri_escape_string(start, "%!$&'()*+,;=:@/[]|^", false);
    *rule = (Rule){sent, strchr(start, '\\') == NULL ? path_in_server(sent) : NULL, is_folder,
                   control, NULL};
    return rule;
}

static void free_rule(void *data)
{
    Rule *rule = data;
    g_free(rule->sent);
    g_free(rule->path);
    g_free(rule);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rule, free_rule)

/* A rule for each URL of the origin. A server's rules do not see the query, so a version that is
 * only there earns no lifetime. */
static GPtrArray *list_files(const ScStudy *study)
{
    const ScRecordedSite *site = study->site;
    g_autofree const ScExchange **responses =
        sc_recorded_site_responses(site, study->visits, SC_FIRST);
    GPtrArray *files = g_ptr_array_new_with_free_func(free_rule);
    for (guint id = 0; id < site->resources->len; id++) {
        const ScResource *resource = site->resources->pdata[id];
        const char *url = sc_recorded_site_local_url(site, resource->shown);
        if (url[0] != '/' || responses[id]->status >= 300)
            continue;
        Rule *file = new_rule(url, strcspn(url, "?"), false,
                              control_for(site->config.browser, resource, responses[id]));
        if (g_str_equal(file->control.text, SC_A_YEAR) && strchr(url, '?') != NULL &&
            sc_name_look(site->rules, file->sent) < SC_LOOK_HASHED)
            file->control = sc_label(BY_DEFAULT);
        file->resource = resource;
        g_ptr_array_add(files, file);
    }
    return files;
}

/* The control of each file, and of each folder above one but the top; "" where two files differ. */
static GHashTable *find_controls(const GPtrArray *files)
{
    GHashTable *controls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        Rule *file = files->pdata[i];
        const char *path = file->path != NULL ? file->path : file->sent;
        for (size_t length = 2; length <= strnlen(path, LONGEST_PATH); length++) {
            if (path[length - 1] != '/' && path[length] != '\0')
                continue;
            char *key = g_strndup(path, length);
            const char *known = g_hash_table_lookup(controls, key);
            const bool agrees = known == NULL || g_str_equal(known, file->control.text);
            g_hash_table_replace(controls, key, agrees ? file->control.text : "");
        }
    }
    return controls;
}

static bool has_control(GHashTable *controls, const Rule *rule, const char *control)
{
    return rule->path != NULL && g_strcmp0(g_hash_table_lookup(controls, rule->path), control) == 0;
}

/* Whether @rule would give a lifetime to a path that another URL must not have one for. */
static bool is_disputed(GHashTable *controls, const Rule *rule)
{
    return is_lifetime(rule->control) && has_control(controls, rule, "");
}

/* A file's rule covers its own folder if all that was recorded there is treated alike, since the
 * next release will have other names in it. */
static void write_rules(GString *block, const Server *server, const ScStudy *study)
{
    g_autoptr(GPtrArray) files = list_files(study);
    g_autoptr(GHashTable) controls = find_controls(files);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        const Rule *file = files->pdata[i];
        const size_t folder_length = (size_t)(strrchr(file->sent, '/') + 1 - file->sent);
        g_autoptr(Rule) folder = new_rule(file->sent, folder_length, true, file->control);
        const Rule *rule = has_control(controls, folder, file->control.text) ? folder : file;
        if (g_str_equal(rule->control.text, BY_DEFAULT) || is_disputed(controls, rule) ||
            !g_hash_table_add(written, g_strdup(rule->path != NULL ? rule->path : rule->sent)))
            continue;
        if (rule->path != NULL &&
            (server->wildcards == NULL || strpbrk(rule->sent, server->wildcards) == NULL))
            server->write(block, rule, g_hash_table_size(written));
        else
            g_string_append_printf(block, "# No rule here can name %.200s, which needs: %s\n",
                                   rule->sent, rule->control.text);
    }
}

static bool needs_config(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++)
        if (((const ScFinding *)findings->pdata[i])->cause->by_config)
            return true;
    return false;
}

bool sc_server_has_block(const ScStudy *study)
{
    return needs_config(study->findings[SC_LIST_HAZARDS]) ||
           needs_config(study->findings[SC_LIST_OWN]);
}

char *sc_server_block(size_t index, const ScStudy *study)
{
    if (!sc_server_has_block(study))
        return NULL;
    const Server *server = &servers[index];
    GString *block = g_string_new(server->opening);
    write_rules(block, server, study);
    g_string_append(block, server->closing);
    return g_strchomp(g_string_free(block, false));
}

ScVisits *sc_server_visits(const ScStudy *study)
{
    g_autoptr(GPtrArray) files = list_files(study);
    g_autoptr(GHashTable) controls = find_controls(files);
    g_autofree const char **given = g_new0(const char *, study->site->resources->len);
    for (guint i = 0; i < files->len; i++) {
        const Rule *file = files->pdata[i];
        given[file->resource->id] = is_disputed(controls, file) ? BY_DEFAULT : file->control.text;
    }
    ScVisits *visits = sc_visits_copy(study->visits, study->visits);
    for (ScVisit visit = SC_FIRST; visit < SC_VISIT_COUNT; visit++) {
        SC_EACH_FETCH (fetch, visits->fetches[visit]) {
            if (given[fetch->resource->id] != NULL)
                sc_visits_set_header(visits, &fetch->exchange.response, "cache-control",
                                     given[fetch->resource->id]);
        }
    }
    return visits;
}
