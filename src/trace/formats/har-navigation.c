/* Back and Forward use stale entries, but a HAR does not say how a page was reached. The request
 * for the page does: going back repeats an earlier request, Referer and all, whereas a link has
 * the page being left as its Referer. */
#include "cache/http/stored.h"
#include "src/trace/formats/har.h"

/* Between the end of one part and the start of the next, while a page is still loading. */
#define PART_GAP G_TIME_SPAN_SECOND
/* Between the end of the last part and the load event. */
#define LOAD_GAP (250 * G_TIME_SPAN_MILLISECOND)
/* After this long the browser is taken to have been closed. */
#define NEW_SITTING (30 * G_TIME_SPAN_MINUTE)

typedef struct {
    ScNavigation came_by;
    bool is_repeat; /* this tab has made the page's request before, so it may be in the history */
    bool settled;   /* an entry has confirmed or corrected came_by */
    int64_t parts_ended;
    int64_t loaded; /* the time of the load event, where the file has it; else SC_NO_TIME */
} PageLoad;

typedef struct {
    const ScHar *har;
    GHashTable *loads;   /* of PageLoad, by opener */
    GHashTable *showing; /* for each tab, the entry of its page */
    GHashTable *history; /* a set of what identify() returns */
    GHashTable *latest;  /* by slot: the last request that reached the network */
    guint corrected;
} Browsing;

static const char *referer_of(const ScHarEntry *entry)
{
    const char *referer = sc_har_request_header(entry, "referer");
    return referer != NULL ? referer : "";
}

/* Only Playwright tells tabs apart, by their frames. */
static const char *identify(const ScHar *har, const ScHarEntry *page)
{
    return sc_har_intern(har, "%s %s %s", page->frame != NULL ? page->frame : "", page->key,
                         referer_of(page));
}

/* A link to another origin names only the origin of the page that it is on. */
static bool could_be_link(const ScHarEntry *from, const ScHarEntry *to)
{
    ScSpan origin = sc_har_origin(from->key);
    const char *referer = referer_of(to);
    if (strcmp(referer, from->key) == 0)
        return true;
    return !sc_span_equal(origin, sc_har_origin(to->key)) &&
           sc_span_equal(origin, sc_har_origin(referer));
}

/* How @entry's page was reached, going by the request alone. The tab was showing @from. */
static ScNavigation guess(const ScHar *har, const ScHarEntry *from, const ScHarEntry *entry)
{
    if (could_be_link(from, entry))
        return SC_NAVIGATION_PLAIN;
    /* Firefox adds no header to a reload. */
    if (identify(har, from) == identify(har, entry))
        return har->recorder == SC_RECORDER_FIREFOX ? SC_NAVIGATION_RELOAD : SC_NAVIGATION_PLAIN;
    /* With no Referer on either page, they are typed addresses or a script's list of them. */
    if (*referer_of(entry) == '\0' && *referer_of(from) == '\0')
        return SC_NAVIGATION_PLAIN;
    return SC_NAVIGATION_HISTORY;
}

/* "page" for the pageref "page_7". Whoever joins two recordings must rename the pages of one. */
static ScSpan recording_of(const ScHarEntry *entry)
{
    const char *mark = entry->page != NULL ? strrchr(entry->page, '_') : NULL;
    return mark != NULL ? sc_span_between(entry->page, mark) : sc_span("");
}

/* A restart loses the history and the memory cache. */
static bool follows_restart(const ScHarEntry *from, const ScHarEntry *entry)
{
    return from == NULL || entry->started - NEW_SITTING > from->started ||
           (from->page != NULL && entry->page != NULL &&
            !sc_span_equal(recording_of(from), recording_of(entry)));
}

static void begin_load(const Browsing *browsing, ScHarEntry *entry)
{
    const ScHar *har = browsing->har;
    const ScHarEntry *from = g_hash_table_lookup(browsing->showing, entry->frame);
    const ScHarPage *page = g_hash_table_lookup(har->pages, entry->page);
    PageLoad *load = g_new0(PageLoad, 1);
    bool restarted = follows_restart(from, entry);
    entry->stay = restarted || from->site != entry->site ? entry : from->stay;
    /* Firefox gives all pages the same load time, and Playwright gives a tab its last one. */
    bool timed = page != NULL && entry->frame == NULL && har->recorder == SC_RECORDER_OTHER;
    load->loaded = timed && page->loaded > entry->started ? page->loaded : SC_NO_TIME;
    load->parts_ended = entry->ended;
    if (sc_list_has(sc_har_request_header(entry, "cache-control"), "max-age=0")) {
        load->came_by = SC_NAVIGATION_RELOAD;
    } else if (!restarted && sc_har_request_header(entry, "cache-control") == NULL &&
               g_hash_table_contains(browsing->history, identify(har, entry))) {
        load->is_repeat = true;
        load->came_by = guess(har, from, entry);
    }
    /* A link on a page that the back/forward cache kept: its process has lived on too. */
    if (!restarted && !load->is_repeat && entry->referring_page != NULL &&
        entry->referring_page->frame == entry->frame)
        entry->stay = entry->referring_page->stay;
    g_hash_table_insert(browsing->loads, (void *)entry, load);
}

static bool is_awaited(const ScHarEntry *entry)
{
    return entry->purpose != SC_FOR_SCRIPT && entry->purpose != SC_FOR_BROWSER;
}

/* Whether @entry began before its page's load event. */
static bool is_during(const PageLoad *load, const ScHarEntry *entry)
{
    if (load->loaded != SC_NO_TIME)
        return entry->started <= load->loaded;
    return entry->started <= load->parts_ended + (is_awaited(entry) ? PART_GAP : LOAD_GAP);
}

/* Whether the response to @earlier was plainly stale by the time of @entry, with nothing else,
 * such as Vary or stale-while-revalidate, to explain what the browser did with it. */
static bool is_plainly_stale(const ScHarEntry *earlier, const ScHarEntry *entry)
{
    const char *vary = sc_har_response_header(earlier, "vary");
    for (ScSpan name; sc_list_next(&vary, &name);)
        if (!sc_span_is(name, "accept-encoding") && entry->record.http->seen != SC_SEEN_HIT)
            return false;
    g_autoptr(ScStored) stored =
        sc_stored_new(sc_browser_at(0), earlier->record.http, earlier->started);
    const ScFreshness *freshness = &stored->freshness;
    int64_t overdue = sc_stored_age(stored, entry->started) - freshness->lifetime;
    return stored->status == 200 && freshness->storable && freshness->grace == 0 &&
           (freshness->lifetime == 0 || overdue > 2 * G_TIME_SPAN_SECOND);
}

/* A repeated request can be either: Forward looks just like following the same link again. The
 * first stale entry that the page needs tells which it was. If that overrules the guess, the entry
 * is marked as a witness, and left out of the agreement. */
static void check_guess(Browsing *browsing, PageLoad *load, const ScHarEntry *entry)
{
    const ScHarEntry *earlier = g_hash_table_lookup(browsing->latest, entry->slot);
    ScExchange *exchange = entry->record.http;
    if (earlier == NULL || earlier->opener == entry->opener || exchange->seen == SC_SEEN_NOTHING)
        return;
    bool used = exchange->seen == SC_SEEN_HIT;
    bool has_validators = sc_validators_any(sc_response_validators(earlier->record.http->response));
    if (load->came_by == SC_NAVIGATION_RELOAD) {
        /* A reload checks the page, however fresh it is, unless it is immutable. */
        load->settled = true;
        if (!used || sc_list_has(sc_har_response_header(entry, "cache-control"), "immutable"))
            return;
        load->came_by = SC_NAVIGATION_PLAIN;
    } else {
        load->settled =
            is_plainly_stale(earlier, entry) && (used || entry->was_conditional || !has_validators);
        if (!load->settled || used == (load->came_by == SC_NAVIGATION_HISTORY))
            return;
        load->came_by = used ? SC_NAVIGATION_HISTORY : SC_NAVIGATION_PLAIN;
    }
    exchange->witness = true;
    browsing->corrected++;
}

static void follow(Browsing *browsing, ScHarEntry *entry)
{
    if (entry->opener == entry)
        begin_load(browsing, entry);
    else if (entry->opener != NULL)
        entry->stay = entry->opener->stay;
    PageLoad *load = g_hash_table_lookup(browsing->loads, entry->opener);
    if (load != NULL && is_awaited(entry) && is_during(load, entry)) {
        load->parts_ended = MAX(load->parts_ended, entry->ended);
        if (load->is_repeat && !load->settled)
            check_guess(browsing, load, entry);
    }
    if (entry->loads_page && !sc_har_is_redirect(entry)) {
        g_hash_table_insert(browsing->showing, (void *)entry->frame, (void *)entry);
        g_hash_table_add(browsing->history, (void *)identify(browsing->har, entry));
    }
    if (entry->record.http->seen != SC_SEEN_HIT)
        g_hash_table_insert(browsing->latest, (void *)entry->slot, (void *)entry);
}

/* Chromium's recorders list the refresh of a stale-while-revalidate entry as a request that the
 * browser made by itself, soon after the page's own. */
static void find_refreshes(const ScHar *har)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        const ScHarEntry *served = g_hash_table_lookup(latest, entry->slot);
        int64_t grace;
        if (entry->purpose == SC_FOR_BROWSER && served != NULL &&
            !served->record.http->is_refresh && served->opener == entry->opener &&
            sc_directive_time(sc_browser_at(0), sc_har_response_header(served, "cache-control"),
                              "stale-while-revalidate", &grace) == SC_PRESENT)
            entry->record.http->is_refresh = served->record.http->refresh_listed = true;
        g_hash_table_insert(latest, (void *)entry->slot, (void *)entry);
    }
}

void sc_har_find_navigations(const ScHar *har)
{
    g_autoptr(GHashTable) loads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) showing = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) history = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    Browsing browsing = {har, loads, showing, history, latest, 0};
    find_refreshes(har);
    for (guint i = 0; i < har->entries->len; i++)
        follow(&browsing, sc_har_entry(har, i));
    for (guint i = 0; i < har->entries->len; i++) {
        const ScHarEntry *entry = sc_har_entry(har, i);
        const PageLoad *load = g_hash_table_lookup(loads, entry->opener);
        /* A frame from another site runs in another process, which a reload does not reach. */
        if (load != NULL && is_during(load, entry) &&
            !(load->came_by == SC_NAVIGATION_RELOAD && entry->is_foreign_frame))
            entry->record.http->came_by = load->came_by;
    }
    if (browsing.corrected > 0)
        sc_file_warn(har->file,
                     "headers cannot tell Back, Forward or a reload from a new visit in %u page "
                     "%s; what the browser did with one request of each decided, and those are "
                     "left out of the agreement",
                     browsing.corrected, browsing.corrected == 1 ? "load" : "loads");
}
