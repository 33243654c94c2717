/* The history databases of Chrome (and Edge, Brave and the like), Firefox and Safari. */
#include "src/trace/io/snapshot.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* The year 9999, in microseconds. */
#define LATEST_TIME INT64_C(253402300799000000)

/* Each query gives a visit's URL, its time in microseconds since 1970, and whether it loaded. */
static const struct {
    const char *description;
    const char *query;
} browsers[] = {
    {"Chrome's visits",
     "SELECT u.url, nullif(v.visit_time, 0) - 11644473600000000, 1" /* from 1601 */
     " FROM visits v JOIN urls u ON u.id = v.url ORDER BY v.id"},
    {"Firefox's visits",
     "SELECT p.url, v.visit_date, 1"
     " FROM moz_historyvisits v JOIN moz_places p ON p.id = v.place_id ORDER BY v.id"},
    {"Safari's visits",
     "SELECT i.url, round((v.visit_time + 978307200) * 1000000), v.load_successful" /* from 2001 */
     " FROM history_visits v JOIN history_items i ON i.id = v.history_item ORDER BY v.id"},
    {"Safari's visits",
     "SELECT i.url, round((v.visit_time + 978307200) * 1000000), 1"
     " FROM history_visits v JOIN history_items i ON i.id = v.history_item ORDER BY v.id"},
};

static ScMatch recognize(const ScHead *head)
{
    static const char signature[] = "SQLite format 3";
    const size_t length = MIN(head->bytes.length, sizeof signature);

    if (memcmp(head->bytes.bytes, signature, length) != 0)
        return SC_MATCH_NO;
    return length == sizeof signature ? SC_MATCH_YES : SC_MATCH_NEED_MORE;
}

static bool read_visit(ScTraceFile *file, sqlite3_stmt *visit, GError **error)
{
    const char *text = (const char *)sqlite3_column_text(visit, 0);
    const ScSpan url = {text, (size_t)sqlite3_column_bytes(visit, 0)};
    const bool has_time = sqlite3_column_type(visit, 1) != SQLITE_NULL;
    const int64_t time = sqlite3_column_int64(visit, 1);

    if (!sc_is_http_url(url))
        sc_file_skip(file, SC_SKIP_NOT_HTTP);
    else if (sqlite3_column_int(visit, 2) == 0)
        sc_file_skip(file, SC_SKIP_NO_RESPONSE);
    else if (url.length > SC_MAX_URL_LENGTH)
        return sc_file_fail(file, error, SC_ERROR_LIMIT,
                            "the URL %s is longer than the limit of 2 MiB; delete that visit",
                            sc_span_quote(url).text);
    else
        sc_file_collect(
            file, &(ScRecord){
                      .url = url.bytes,
                      .url_length = (uint32_t)url.length,
                      .size = SC_NO_SIZE,
                      .time = has_time && time >= 0 && time <= LATEST_TIME ? time : SC_NO_TIME,
                  });
    return true;
}

static bool read_visits(ScTraceFile *file, sqlite3_stmt *visits, GError **error)
{
    int result;

    while ((result = sqlite3_step(visits)) == SQLITE_ROW)
        if (!read_visit(file, visits, error))
            return false;
    return result == SQLITE_DONE || sc_snapshot_fail(file, sqlite3_db_handle(visits), error);
}

static bool read_all(ScTraceFile *file, GError **error)
{
    g_autoptr(sqlite3) database = sc_snapshot_open(file, error);

    if (database == NULL)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(browsers); i++) {
        g_autoptr(sqlite3_stmt) visits = NULL;
        const int result = sqlite3_prepare_v2(database, browsers[i].query, -1, &visits, NULL);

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
