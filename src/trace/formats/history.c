/* The history databases of Chrome (and Edge, Brave and the like), Firefox and Safari. */
#include "src/trace/io/snapshot.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* The year 9999, in microseconds. */
#define LATEST_TIME INT64_C(253402300799000000)

/* What a query gives for each visit. */
enum { URL, TIME, FAILED, NOT_GET, SYNCED, LEFT_BY_REDIRECT, COLUMNS };

/* Browsers add columns as they grow, so each of ours lists SQL expressions, of which those that
 * work in a database are or'ed together. The time is in microseconds since 1970. */
typedef struct {
    const char *description;
    const char *tables;
    const char *columns[COLUMNS][2];
} Browser;

static const Browser browsers[] = {
    {"Chrome's visits",
     "visits v JOIN urls u ON u.id = v.url",
     {[URL] = {"u.url"},
      [TIME] = {"nullif(v.visit_time, 0) - 11644473600000000"}, /* from 1601 */
      [SYNCED] = {"v.id IN (SELECT id FROM visit_source WHERE source = 0)",
                  "ifnull(v.originator_cache_guid, '') != ''"},
      /* A client redirect, but neither the start nor the end of its chain. */
      [LEFT_BY_REDIRECT] = {"v.transition & 0xF0000000 = 0x40000000"}}},
    {"Firefox's visits",
     "moz_historyvisits v JOIN moz_places p ON p.id = v.place_id",
     {[URL] = {"p.url"}, [TIME] = {"v.visit_date"}}},
    {"Safari's visits",
     "history_visits v JOIN history_items i ON i.id = v.history_item",
     {[URL] = {"i.url"},
      [TIME] = {"round((v.visit_time + 978307200) * 1000000)"}, /* from 2001 */
      [FAILED] = {"NOT v.load_successful"},
      [NOT_GET] = {"v.http_non_get"},
      [SYNCED] = {"v.origin != 0"}}},
};

static ScMatch recognize(const ScHead *head)
{
    static const char signature[] = "SQLite format 3";
    const size_t length = MIN(head->bytes.length, sizeof signature);

    if (memcmp(head->bytes.bytes, signature, length) != 0)
        return SC_MATCH_NO;
    return length == sizeof signature ? SC_MATCH_YES : SC_MATCH_NEED_MORE;
}

/* @last is the URL of this device's visit before. */
static bool read_visit(ScTraceFile *file, sqlite3_stmt *visit, GString *last, GError **error)
{
    const char *text = (const char *)sqlite3_column_text(visit, URL);
    const ScSpan url = {text, (size_t)sqlite3_column_bytes(visit, URL)};
    const bool has_time = sqlite3_column_type(visit, TIME) != SQLITE_NULL;
    const int64_t time = sqlite3_column_int64(visit, TIME);
    const bool is_synced = sqlite3_column_int(visit, SYNCED);

    /* When a page sends the browser on, Chrome records that page a second time. */
    const bool is_repeat =
        sqlite3_column_int(visit, LEFT_BY_REDIRECT) && sc_span_equal(url, sc_string_span(last));

    if (!is_synced)
        sc_string_add(g_string_truncate(last, 0), url);
    if (!sc_is_http_url(url))
        sc_file_skip(file, SC_SKIP_NOT_HTTP);
    else if (is_synced || is_repeat)
        sc_file_skip(file, SC_SKIP_NOT_A_VISIT);
    else if (sqlite3_column_int(visit, FAILED))
        sc_file_skip(file, SC_SKIP_NO_RESPONSE);
    else if (sqlite3_column_int(visit, NOT_GET))
        sc_file_skip(file, SC_SKIP_NOT_GET);
    else if (url.length > SC_MAX_URL_LENGTH)
        return sc_file_fail(file, error, SC_ERROR_LIMIT,
                            "the URL %s is longer than the limit of 2 MiB; delete that visit",
                            sc_span_quote(url).text);
    else
        sc_collection_add(
            file->collection,
            &(ScRecord){
                .url = url.bytes,
                .url_length = (uint32_t)url.length,
                .size = SC_NO_SIZE,
                .time = has_time && time >= 0 && time <= LATEST_TIME ? time : SC_NO_TIME,
            });
    return true;
}

static bool read_visits(ScTraceFile *file, sqlite3_stmt *visits, GError **error)
{
    g_autoptr(GString) last = g_string_new(NULL);
    int result;

    while ((result = sqlite3_step(visits)) == SQLITE_ROW)
        if (!read_visit(file, visits, last, error))
            return false;
    return result == SQLITE_DONE || sc_snapshot_fail(file, sqlite3_db_handle(visits), error);
}

static int prepare(sqlite3 *database, const Browser *browser, const char *columns,
                   sqlite3_stmt **visits)
{
    g_autofree char *query =
        g_strdup_printf("SELECT %s FROM %s ORDER BY v.id", columns, browser->tables);

    return sqlite3_prepare_v2(database, query, -1, visits, NULL);
}

static int prepare_visits(sqlite3 *database, const Browser *browser, sqlite3_stmt **visits)
{
    g_autoptr(GString) columns = g_string_new(NULL);

    g_string_printf(columns, "%s, %s", browser->columns[URL][0], browser->columns[TIME][0]);
    for (size_t column = TIME + 1; column < COLUMNS; column++) {
        g_string_append(columns, ", 0");
        for (size_t i = 0; i < 2 && browser->columns[column][i] != NULL; i++) {
            g_autoptr(sqlite3_stmt) trial = NULL;

            if (prepare(database, browser, browser->columns[column][i], &trial) == SQLITE_OK)
                g_string_append_printf(columns, " OR (%s)", browser->columns[column][i]);
        }
    }
    return prepare(database, browser, columns->str, visits);
}

static bool read_all(ScTraceFile *file, GError **error)
{
    g_autoptr(sqlite3) database = sc_snapshot_open(file, error);

    if (database == NULL)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(browsers); i++) {
        g_autoptr(sqlite3_stmt) visits = NULL;
        const int result = prepare_visits(database, &browsers[i], &visits);

        if (result == SQLITE_OK) {
            sc_file_declare(file, SC_HAS_TIMES, browsers[i].description);
            return read_visits(file, visits, error);
        }
        if (result != SQLITE_ERROR)
            return sc_snapshot_fail(file, database, error);
    }
    return sc_file_fail(file, error, SC_ERROR_INPUT,
                        "an SQLite database, but not a browser's history; give Chrome's History, "
                        "Firefox's places.sqlite or Safari's History.db, or export a table with "
                        "`sqlite3 -csv -header`");
}

const ScFormat sc_format_history = {
    .name = "history",
    .summary = "the history database of Chrome, Firefox or Safari",
    .recognize_head = recognize,
    .read_all = read_all,
};
