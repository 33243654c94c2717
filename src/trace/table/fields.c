#include "src/trace/table/fields.h"

#include "src/trace/format.h"

enum { SHORTEST_NAME = 2, LONGEST_NAME = 64, NAMES_LISTED = 12, RANK_WITH_UNIT = 50 };

/* Names in lower case without punctuation, best first. They include those of W3C logs, nginx,
 * Caddy, Envoy, Traefik, Cloudflare, Azure, Google Cloud, Vercel, Wikimedia, Meta and the Elastic
 * Common Schema. Tables and JSON both go by this list. */
static const struct {
    const char *name;
    const char *synonyms;
    unsigned contents;
} fields[SC_FIELD_NONE] = {
    [SC_FIELD_URL] =
        {"url", .synonyms =
                    "url urls fullurl requesturl httpurl urlfull httprequestrequesturl "
                    "urloriginal originalrequesturiwithargs requesturi clientrequesturi csuri uri "
                    "csuristem uristem requestpath clientrequestpath urlpath proxypath path "
                    "pageurl titleurl "
                    "link href key cachekey objid objectid object hashedhostpathquery "
                    "hashedpathquery hashedhostandpath"},
    [SC_FIELD_SIZE] =
        {"size", .contents = SC_HAS_SIZES,
         .synonyms = "size sizebytes sizeinbytes sizeb bytes bodybytessent bodybytes "
                     "responsesize responsebytes objsize objectsize scbytes bytessent sentbytes "
                     "contentlength contentsize filesize edgeresponsebodybytes edgeresponsebytes "
                     "downstreamcontentsize httprequestresponsesize "
                     "httpresponsebodybytes responsebodylen responsebodysize length"},
    [SC_FIELD_TIME] = {"time", .contents = SC_HAS_TIMES,
                       .synonyms =
                           "timestamp datetime timeiso8601 timelocal timeutc timestamputc ts "
                           "time visittime unixtime epoch msec timestampms starttime startutc "
                           "edgestarttimestamp timegenerated relativeunix optime"},
    [SC_FIELD_METHOD] =
        {"method",
         .synonyms =
             "method httpmethod requestmethod csmethod verb "
             "clientrequestmethod httprequestmethod httprequestrequestmethod proxymethod op "
             "operation"},
    [SC_FIELD_STATUS] = {"status", .contents = SC_HAS_STATUSES,
                         .synonyms =
                             "proxystatuscode status statuscode httpstatus httpstatuscode "
                             "responsestatus responsecode "
                             "scstatus edgeresponsestatus downstreamstatus httprequeststatus "
                             "httpresponsestatuscode response code"},
    [SC_FIELD_CLIENT] = {"client", .contents = SC_HAS_CLIENTS,
                         .synonyms =
                             "client clientid user userid username clientip requestclientip "
                             "ip ipaddress cip remoteaddr remoteip requestremoteip "
                             "remotehost clienthost httprequestremoteip sourceip xforwardedfor "
                             "downstreamremoteaddress requestip proxyclientip"},
    [SC_FIELD_TTL] = {"ttl", .contents = SC_HAS_TTLS, .synonyms = "ttl timetolive"},
    [SC_FIELD_REQUEST] = {"request", .synonyms = "request requestline"},
    [SC_FIELD_DATE] = {"date", .contents = SC_HAS_TIMES, .synonyms = "datelocal date visitdate"},
    [SC_FIELD_HOST] =
        {"host",
         .synonyms =
             "xhostheader originalhost authority httphost requesthost proxyhost host cshost "
             "clientrequesthost vhost urldomain servername"},
    [SC_FIELD_QUERY] =
        {"query",
         .synonyms =
             "csuriquery querystring args query urlquery uriquery requestquery clientrequestquery"},
    [SC_FIELD_SITE] = {"site", .synonyms = "ssitename"},
    [SC_FIELD_OBSERVED] = {"cache status", .contents = SC_HAS_OBSERVED,
                           .synonyms = "cachestatus upstreamcachestatus cachecachestatus "
                                       "xedgeresulttype cfcachestatus xcache proxyvercelcache"},
    [SC_FIELD_SOURCE] = {"source", .synonyms = "clientrequestsource workersubrequest"},
    [SC_FIELD_COUNT] = {"count", .synonyms = "opcount"},
    [SC_FIELD_RANGE_START] = {"range start", .synonyms = "rangestart"},
    [SC_FIELD_RANGE_END] = {"range end", .synonyms = "rangeend"},
};

static const ScFieldUnit units[] = {
    {"b byte bytes", SC_FIELD_SIZE, .of_size = NULL},
    {"kb kilobytes", SC_FIELD_SIZE, .of_size = "KB"},
    {"kib", SC_FIELD_SIZE, .of_size = "KiB"},
    {"mb megabytes", SC_FIELD_SIZE, .of_size = "MB"},
    {"mib", SC_FIELD_SIZE, .of_size = "MiB"},
    {"gb gigabytes", SC_FIELD_SIZE, .of_size = "GB"},
    {"gib", SC_FIELD_SIZE, .of_size = "GiB"},
    {"s sec secs second seconds utc gmt", SC_FIELD_TIME, .seconds = 1},
    {"ms msec millis milliseconds", SC_FIELD_TIME, .seconds = 1e-3},
    {"us usec micros microseconds", SC_FIELD_TIME, .seconds = 1e-6},
    {"ns nsec nanos nanoseconds", SC_FIELD_TIME, .seconds = 1e-9},
    {"min minutes", SC_FIELD_TIME, .seconds = 60},
    {"h hours", SC_FIELD_TIME, .seconds = 3600},
};

const char *sc_field_name(ScField field)
{
    return fields[field].name;
}

unsigned sc_field_contents(ScField field)
{
    return fields[field].contents;
}

/* Takes the last run of letters and digits off @name, with the punctuation after it. */
static ScSpan take_last_word(ScSpan *name)
{
    while (name->length > 0 && !g_ascii_isalnum(name->bytes[name->length - 1]))
        name->length--;

    const char *const end = sc_span_end(*name);
    while (name->length > 0 && g_ascii_isalnum(name->bytes[name->length - 1]))
        name->length--;
    return sc_span_between(sc_span_end(*name), end);
}

const ScFieldUnit *sc_field_unit(ScField field, ScSpan name)
{
    const ScSpan word = take_last_word(&name);

    for (size_t i = 0; name.length > 0 && i < G_N_ELEMENTS(units); i++)
        if (units[i].field ==
                (field == SC_FIELD_TTL || field == SC_FIELD_DATE ? SC_FIELD_TIME : field) &&
            sc_span_is_among(word, units[i].names))
            return &units[i];
    return NULL;
}

bool sc_method_name_is_vague(ScSpan name, const ScReaderOptions *options)
{
    return options->columns[SC_COLUMN_METHOD] == NULL &&
           sc_span_is_among(take_last_word(&name), "op operation");
}

static bool is_chosen(ScField field, const ScReaderOptions *options)
{
    const ScField chooser = field == SC_FIELD_REQUEST ? SC_FIELD_URL
                            : field == SC_FIELD_DATE  ? SC_FIELD_TIME
                                                      : field;

    return (int)chooser < SC_COLUMN_COUNT && options->columns[chooser] != NULL;
}

static bool is_chosen_name(ScSpan name, const char *choice)
{
    return choice != NULL && sc_span_is(sc_span_trim(name), choice) &&
           !sc_span_is_digits(sc_span(choice));
}

static ScMeaning look_up(ScSpan name, const ScReaderOptions *options)
{
    char letters[LONGEST_NAME];
    ScSpan plain = {letters, 0};

    for (size_t i = 0; i < name.length; i++)
        if (g_ascii_isalnum(name.bytes[i]))
            letters[plain.length++] = name.bytes[i];
    for (ScField field = 0; plain.length > 0 && field < SC_FIELD_NONE; field++) {
        const int rank = sc_span_find(plain, fields[field].synonyms);

        if (rank >= 0 && !is_chosen(field, options))
            return (ScMeaning){field, rank};
    }
    return (ScMeaning){SC_FIELD_NONE, 0};
}

ScMeaning sc_field_meaning(ScSpan name, const ScReaderOptions *options)
{
    const ScMeaning none = {SC_FIELD_NONE, 0};

    for (ScField field = 0; (int)field < SC_COLUMN_COUNT; field++)
        if (is_chosen_name(name, options->columns[field]))
            return (ScMeaning){field, -1};
    if (name.length < SHORTEST_NAME || name.length > LONGEST_NAME || sc_span_has(name, '/'))
        return none;

    ScMeaning meaning = look_up(name, options);
    if (meaning.field != SC_FIELD_NONE)
        return meaning;

    /* A known name with a unit after it: "object size (byte)", "time in ms". */
    ScSpan stem = name;
    take_last_word(&stem);

    ScSpan shorter = stem;
    meaning = look_up(sc_span_is(take_last_word(&shorter), "in") ? shorter : stem, options);
    meaning.rank += RANK_WITH_UNIT;
    return sc_field_unit(meaning.field, name) != NULL ? meaning : none;
}

char *sc_columns_describe(const ScColumns *columns, const ScSpan *names)
{
    GString *text = g_string_new(NULL);

    for (ScField field = 0; field < SC_FIELD_NONE; field++) {
        const int column = columns->of[field];

        if (column < 0)
            continue;
        g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", fields[field].name);
        if (names == NULL)
            g_string_append_printf(text, " from column %d", column + 1);
        else if (!sc_span_is(names[column], fields[field].name))
            g_string_append_printf(text, " from %s", sc_span_quote(names[column]).text);
    }
    return g_string_free(text, false);
}

char *sc_columns_list(const ScSpan *names, size_t count)
{
    GString *text = g_string_new(NULL);

    for (size_t i = 0; i < MIN(count, NAMES_LISTED); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", sc_span_quote(names[i]).text);
    if (count > NAMES_LISTED)
        g_string_append_printf(text, " and %zu more", count - NAMES_LISTED);
    return g_string_free(text, false);
}

static bool match_names(const ScSpan *names, size_t count, const ScReaderOptions *options,
                        ScColumns *columns, GError **error)
{
    int ranks[SC_FIELD_NONE] = {0};
    size_t twin = 0;

    for (size_t i = 0; i < count; i++) {
        const ScMeaning meaning = sc_field_meaning(names[i], options);

        if (meaning.field == SC_FIELD_NONE)
            continue;
        if (columns->of[meaning.field] < 0 || meaning.rank < ranks[meaning.field]) {
            columns->of[meaning.field] = (int)i;
            ranks[meaning.field] = meaning.rank;
            twin = meaning.field == SC_FIELD_URL ? 0 : twin;
        } else if (meaning.field == SC_FIELD_URL && meaning.rank == ranks[SC_FIELD_URL]) {
            twin = i;
        }
    }
    if (twin > 0)
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "columns %d and %zu are both named %s; give one's number to --url-column",
                    columns->of[SC_FIELD_URL] + 1, twin + 1, sc_span_quote(names[twin]).text);
    return twin == 0;
}

static bool apply_choice(const ScSpan *names, size_t count, ScField field, const char *choice,
                         ScColumns *columns, GError **error)
{
    guint64 number;

    if (columns->of[field] >= 0)
        return true;
    if (count > 0 && g_ascii_string_to_unsigned(choice, 10, 1, count, &number, NULL)) {
        for (ScField other = 0; other < SC_FIELD_NONE; other++)
            if (columns->of[other] == (int)number - 1)
                columns->of[other] = -1;
        columns->of[field] = (int)number - 1;
        return true;
    }

    g_autofree char *list = names != NULL ? sc_columns_list(names, count) : NULL;
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "no column %s for --%s-column; give %s%s%sa number from 1 to %zu",
                sc_span_quote(sc_span(choice)).text, fields[field].name, list ? "one of " : "",
                list ? list : "", list ? ", or " : "", count);
    return false;
}

bool sc_columns_find(const ScSpan *names, size_t count, const ScReaderOptions *options,
                     ScColumns *columns, GError **error)
{
    for (ScField field = 0; field < SC_FIELD_NONE; field++)
        columns->of[field] = -1;
    if (names != NULL && !match_names(names, count, options, columns, error))
        return false;
    for (ScField field = 0; (int)field < SC_COLUMN_COUNT; field++)
        if (options->columns[field] != NULL &&
            !apply_choice(names, count, field, options->columns[field], columns, error))
            return false;

    /* Tables made from Common logs call the client "host". */
    const int host = columns->of[SC_FIELD_HOST];
    if (names != NULL && host >= 0 && columns->of[SC_FIELD_CLIENT] < 0 &&
        options->columns[SC_COLUMN_HOST] == NULL && sc_span_is(names[host], "host")) {
        columns->of[SC_FIELD_CLIENT] = host;
        columns->of[SC_FIELD_HOST] = -1;
    }
    return true;
}
