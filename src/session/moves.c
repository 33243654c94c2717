#include "src/session/moves.h"

#include "src/session/tree-text.h"

char *sc_moves_take_word(ScSpan *rest, bool *exact)
{
    *rest = sc_span_skip_blanks(*rest);
    *exact = sc_span_starts(*rest, "\"");

    size_t end = 1;
    while (*exact && end < rest->length && rest->bytes[end] != '"')
        end += rest->bytes[end] == '\\' ? 2 : 1;
    if (!*exact || end >= rest->length) {
        const ScSpan word = sc_span_next_word(rest);

        *exact = false;
        return word.length > 0 ? g_strndup(word.bytes, word.length) : NULL;
    }

    g_autofree char *inside = g_strndup(rest->bytes + 1, end - 1);
    *rest = sc_span_after(*rest, end + 1);
    return g_strcompress(inside);
}

/* Takes a word such as "20KB" off @rest, if that is next. */
static int64_t take_size(ScSpan *rest)
{
    ScSpan after = *rest;
    const ScSpan word = sc_span_next_word(&after);
    g_autofree char *text = g_strndup(word.bytes, word.length);
    uint64_t size = 0;

    if (!g_str_has_suffix(text, "B") || !sc_parse_bytes(text, &size, NULL))
        return SC_NO_SIZE;
    *rest = after;
    return (int64_t)size;
}

static bool visit(ScSession *session, const char *keys, GError **error)
{
    ScSpan rest = sc_span(keys);
    bool exact = false;

    if (sc_address_is_sequence(rest))
        return sc_address_visit(session, rest, error);
    for (;;) {
        g_autofree char *word = sc_moves_take_word(&rest, &exact);

        if (word == NULL)
            return true;

        const int64_t size = take_size(&rest);
        g_autoptr(GString) url =
            exact ? g_string_new(word) : sc_address_complete(session, sc_span(word));

        if ((exact || size != SC_NO_SIZE) && url->len > 0 && url->len <= SC_MAX_URL_LENGTH)
            sc_session_visit(session, url->str, url->len, size);
        else if (!sc_address_visit(session, sc_span(word), error))
            return false;
    }
}

/* A site's file is cached under its URL and then the name of a partition. */
static const ScUrl *find_cached(ScSession *session, const ScUrl *key)
{
    const ScCache *cache = sc_session_cache(session);

    if (sc_cache_find(cache, key) != SC_NO_SLOT)
        return key;
    for (ScSlot slot = sc_cache_next(cache, SC_NO_SLOT); slot; slot = sc_cache_next(cache, slot)) {
        const ScUrl *url = sc_cache_detail(cache, slot)->url;

        if (url->url_length == key->length && memcmp(url->text, key->text, key->length) == 0)
            return url;
    }
    return key;
}

static bool remove_keys(ScSession *session, const char *keys, G_GNUC_UNUSED GError **error)
{
    ScSpan rest = sc_span(keys);
    bool exact = false;

    for (;;) {
        g_autofree char *word = sc_moves_take_word(&rest, &exact);

        if (word == NULL)
            return true;

        g_autoptr(GString) url =
            exact ? g_string_new(word) : sc_address_complete(session, sc_span(word));
        const ScUrl *key =
            sc_script_key(sc_session_script(session), url->str, MIN(url->len, SC_MAX_URL_LENGTH));

        if (!exact && sc_script_catalog(sc_session_script(session))->partitioned) {
            sc_session_settle(session);
            key = find_cached(session, key);
        }
        sc_session_remove(session, key);
    }
}

static bool clear(ScSession *session, G_GNUC_UNUSED const char *nothing,
                  G_GNUC_UNUSED GError **error)
{
    sc_session_clear(session);
    return true;
}

static bool plant(ScSession *session, const char *text, GError **error)
{
    const ScCacheConfig *config = sc_session_config(session);
    g_autoptr(GPtrArray) names = sc_tree_parse(text, config->sort, error);

    if (names == NULL)
        return false;
    if (!config->capacity.in_bytes && names->len > config->capacity.amount) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "the tree has %u keys, and the cache holds %s; raise the capacity", names->len,
                    sc_format_count(config->capacity.amount).text);
        return false;
    }

    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScRequest));
    for (guint i = 0; i < names->len; i++) {
        ScRequest request = sc_script_new_request(sc_session_script(session), names->pdata[i],
                                                  strlen(names->pdata[i]), SC_NO_SIZE);

        request.next = SC_NEVER;
        g_array_append_val(keys, request);
    }
    sc_session_plant(session, keys);
    return true;
}

static bool play_on(ScSession *session, const char *text, GError **error)
{
    const uint64_t goal = sc_session_goal(session);
    const uint64_t waiting = sc_script_length(sc_session_script(session)) - goal;
    uint64_t count = 1;

    if (text[0] != '\0' && !sc_parse_count(text, 1, UINT64_MAX, &count, error))
        return false;
    if (count > waiting) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "only %s requests of a trace are waiting",
                    sc_format_count(waiting).text);
        return false;
    }
    sc_session_seek(session, goal + count);
    return true;
}

static const ScMove moves[] = {
    {"visit", "KEY...", "request each key", visit, 0},
    {"remove", "KEY...", "delete it from the cache, as a textbook does", remove_keys, 0},
    {"clear", "", "empty the cache", clear, 0},
    {"tree", "TREE", "start from a tree, such as 50(30(20,40),70)", plant, 0},
    {"next", "[N]", "play the trace's next requests", play_on, 0},
    {"open", "URL", "load a site's page, with its files", NULL, SC_MOVE_OPEN},
    {"click", "N", "follow the page's link of that number", NULL, SC_MOVE_CLICK},
    {"back", "", "go to the page before", NULL, SC_MOVE_BACK},
    {"forward", "", "go to the page after", NULL, SC_MOVE_FORWARD},
    {"reload", "", "ask the server about the page again", NULL, SC_MOVE_RELOAD},
    {"hard-reload", "", "fetch the page and all its files again", NULL, SC_MOVE_HARD_RELOAD},
    {"restart", "", "close the browser and open it again", NULL, SC_MOVE_RESTART},
    {"wait", "TIME", "let time pass, such as 10m", NULL, SC_MOVE_WAIT},
    {"deploy", "PATTERN", "put new versions of those files on the server", NULL, SC_MOVE_DEPLOY},
    {"header", "PATTERN Name: value", "change what the server sends with them", NULL,
     SC_MOVE_HEADER},
    {"serve", "URL SIZE [| Name: value...]", "give a plain key a size and headers", NULL,
     SC_MOVE_SERVE},
};

const ScMove *sc_move_at(size_t index)
{
    return index < G_N_ELEMENTS(moves) ? &moves[index] : NULL;
}

const char *sc_move_name(size_t index)
{
    return index < G_N_ELEMENTS(moves) ? moves[index].name : NULL;
}

char *sc_deed_spell(const ScDeed *deed)
{
    const ScMove *move = moves;

    while (move->make != NULL || move->in_browser != deed->kind)
        move++;
    return g_strconcat(move->name, deed->argument[0] != '\0' ? " " : "", deed->argument, NULL);
}

/* The move that @text begins with, or NULL. */
static const ScMove *find_move(ScSpan text, GError **error)
{
    const ScSpan word = sc_span_next_word(&text);
    g_autofree char *name = g_strndup(word.bytes, MIN(word.length, 100));
    size_t index = 0;

    name[strcspn(name, ";")] = '\0';
    return sc_names_find(sc_move_name, "move", name, &index, error) ? &moves[index] : NULL;
}

static bool suits(const ScMove *move, ScSpan text)
{
    sc_span_next_word(&text);
    return sc_span_trim(text).length > 0 ? move->usage[0] != '\0'
                                         : strchr("[", move->usage[0]) != NULL;
}

static bool make_move(ScSession *session, ScSpan text, GError **error)
{
    const ScMove *move = find_move(text, error);
    ScSpan rest = text;

    if (move == NULL)
        return false;
    sc_span_next_word(&rest);

    g_autofree char *argument = g_strstrip(g_strndup(rest.bytes, rest.length));
    if (!suits(move, text))
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "write \"%s%s%s\", to %s", move->name,
                    move->usage[0] != '\0' ? " " : "", move->usage, move->help);
    else if (move->make != NULL ? move->make(session, argument, error)
                                : sc_session_browse(session, move->in_browser, argument, error))
        return true;
    g_prefix_error(error, "%s: ", move->name);
    return false;
}

/* A ";" within quotes belongs to the move; so does one in a header's value, unless a move follows.
 */
static ScSpan take_move(ScSpan *line)
{
    const ScMove *move = find_move(*line, NULL);
    const bool has_headers = move != NULL && strstr(move->usage, "Name:") != NULL;
    bool quoted = false;
    size_t end = 0;

    for (; end < line->length; end++) {
        const ScSpan after = sc_span_after(*line, end + 1);

        if (line->bytes[end] == ';' && !quoted &&
            (!has_headers || sc_span_trim(after).length == 0 || find_move(after, NULL) != NULL))
            break;
        quoted ^= line->bytes[end] == '"' && !has_headers;
        end += quoted && line->bytes[end] == '\\';
    }

    const ScSpan taken = {line->bytes, MIN(end, line->length)};
    *line = sc_span_after(*line, MIN(end + 1, line->length));
    return sc_span_trim(taken);
}

static bool make_line(ScSession *session, ScSpan line, GError **error)
{
    while (line.length > 0) {
        const ScSpan text = take_move(&line);

        if (text.length > 0 && !make_move(session, text, error))
            return false;
    }
    return true;
}

bool sc_moves_make(ScSession *session, const char *text, GError **error)
{
    for (ScSpan rest = sc_span(text); rest.length > 0;)
        if (!make_line(session, sc_span_take_line(&rest, SC_LINES_OF_TEXT), error))
            return false;
    return true;
}

/* Whether the page that is open has a link with the number @text. */
static bool is_link_number(ScSession *session, const char *text)
{
    const uint64_t goal = sc_session_goal(session);
    const ScDeed *deed = goal > 0 ? sc_script_get(sc_session_script(session), goal - 1).deed : NULL;
    uint64_t number = 0;

    return deed != NULL && deed->page != NULL &&
           sc_parse_count(text, 0, deed->page->links->len, &number, NULL) && number > 0;
}

static bool enter_line(ScSession *session, ScSpan line, GError **error)
{
    const ScMove *move = find_move(line, NULL);
    g_autofree char *address = g_strndup(line.bytes, line.length);

    /* A move's name with nothing after it, where it needs something, is a key like any other. */
    if (move != NULL && suits(move, take_move(&(ScSpan){line.bytes, line.length})))
        return make_line(session, line, error);
    if (is_link_number(session, address))
        return sc_session_browse(session, SC_MOVE_CLICK, address, error);
    if (sc_tree_is_likely(address))
        return plant(session, address, error);
    if (sc_session_has_url(session, address))
        return sc_session_browse(session, SC_MOVE_OPEN, address, error);
    return sc_address_visit(session, line, error);
}

bool sc_address_enter(ScSession *session, ScSpan typed, GError **error)
{
    bool entered = true;

    sc_session_batch(session, true);
    while (entered && typed.length > 0) {
        const ScSpan line = sc_span_trim(sc_span_take_line(&typed, SC_LINES_OF_TEXT));

        entered = line.length == 0 || enter_line(session, line, error);
    }
    sc_session_batch(session, false);
    return entered;
}
