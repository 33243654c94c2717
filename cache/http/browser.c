#include "cache/http/stored.h"

#include <inttypes.h>

/* One request on its way through the rules. The verdict starts as a miss that keeps the entry. */
typedef struct {
    const ScBrowser *browser;
    const ScExchange *exchange;
    ScRequestDirectives directives;
    int64_t now;
    ScStored *stored;
    const char *absence; /* why there is none */
    ScState state;
    ScVerdict *verdict;
} Turn;

/* Adds a clause to the reason. */
G_GNUC_PRINTF(2, 3) static void say(const Turn *turn, const char *format, ...)
{
    char *reason = turn->verdict->reason;
    size_t size = sizeof turn->verdict->reason;
    if (reason[0] != '\0')
        g_strlcat(reason, "; ", size);
    size_t used = strlen(reason);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(reason + used, size - used, format, arguments);
    va_end(arguments);
    for (char *letter = reason + used; *letter != '\0'; letter++)
        if (!g_ascii_isprint(*letter))
            *letter = '?';
}

static void download(const Turn *turn, uint64_t bytes)
{
    turn->verdict->used_network = true;
    turn->verdict->network_bytes = bytes;
}

static void drop(const Turn *turn)
{
    turn->verdict->stored = NULL;
}

/* The full response comes, and neither it nor the entry is kept. */
static void discard(const Turn *turn)
{
    download(turn, turn->exchange->size);
    drop(turn);
}

static bool is_head(const Turn *turn)
{
    return sc_exchange_is(turn->exchange, "HEAD");
}

static bool is_ranged(const Turn *turn)
{
    return turn->directives.range.length > 0;
}

/* Whether the response is the very range that was asked for. */
static bool read_part(const Turn *turn, ScRange *part, uint64_t *total)
{
    ScSpan header = sc_list_first(sc_headers_get(turn->exchange->response, "content-range"));
    ScRange wanted;
    return is_ranged(turn) && sc_content_range_parse(header, part, total) &&
           sc_range_parse(turn->directives.range, *total, &wanted) && part->start == wanted.start &&
           part->end <= wanted.end;
}

/* A video player asks for all the rest of a file, and then reads only what it needs. */
static ScRange as_far_as_read(const Turn *turn, ScRange range)
{
    if (turn->exchange->cut_short)
        range.end = MIN(range.end, range.start + turn->exchange->size);
    return range;
}

static bool asks_for_credentials(const Turn *turn)
{
    return turn->exchange->status == 401 || turn->exchange->status == 407;
}

/* Why @fresh may not be stored, or NULL. Gives a 206 its bytes. */
static const char *admit(const Turn *turn, ScStored *fresh)
{
    if (is_head(turn) && !(turn->browser->keying & SC_KEY_HEAD))
        return "it answers a HEAD";
    if (fresh->freshness.basis == SC_BY_NO_STORE) {
        /* Even this is kept in memory, if the next request for it will look there. */
        unsigned reuse = turn->exchange->next_reuse & turn->browser->reuse;
        return reuse & (SC_REUSE_IMAGE | SC_REUSE_ICON) && fresh->held == NULL ? NULL : "no-store";
    }
    if (turn->directives.no_store)
        return "the request has no-store";
    if (!fresh->freshness.storable || fresh->status < 200 || fresh->status == 304 ||
        fresh->status == 416 || asks_for_credentials(turn))
        return "its status rules that out";
    if (turn->browser->redirect_needs_location && fresh->status / 100 == 3 &&
        sc_headers_get(fresh->response, "location") == NULL)
        return "a redirect needs a Location";
    if (fresh->held == NULL)
        return turn->exchange->cut_short ? "the download was cut short" : NULL;
    ScRange part;
    if (!read_part(turn, &part, &fresh->total))
        return "Content-Range is not the range asked for";
    if (sc_list_has(sc_headers_get(fresh->response, "accept-ranges"), "none"))
        return "Accept-Ranges: none";
    if (!sc_stored_is_resumable(fresh, turn->browser))
        return "a range needs a strong ETag";
    sc_stored_hold(fresh, as_far_as_read(turn, part));
    return NULL;
}

/* The full response comes, and takes the place of any entry. */
static void fetch(const Turn *turn)
{
    download(turn, turn->exchange->size);
    ScStored *fresh = sc_stored_new(turn->browser, turn->exchange, turn->now);
    const char *refusal = admit(turn, fresh);
    if (refusal != NULL) {
        say(turn, "not stored: %s", refusal);
        g_clear_pointer(&fresh, sc_stored_free);
    } else if (turn->stored == NULL) {
        char basis[64];
        sc_freshness_describe(&fresh->freshness, basis, sizeof basis);
        say(turn, "%s", basis);
    }
    turn->verdict->stored = fresh;
}

static ScRange wanted_range(const Turn *turn)
{
    ScRange wanted = {0, turn->stored->total};
    if (is_ranged(turn))
        sc_range_parse(turn->directives.range, turn->stored->total, &wanted);
    return as_far_as_read(turn, wanted);
}

/* Whether the range begins past the entry's last byte. The answer then leaves the entry alone. */
static bool is_past_end(const Turn *turn)
{
    return is_ranged(turn) && wanted_range(turn).start == turn->stored->total;
}

static void refresh(const Turn *turn)
{
    if (turn->directives.no_store || is_past_end(turn))
        return;
    sc_stored_refresh(turn->stored, turn->browser, turn->exchange, turn->now);
    if (!turn->stored->freshness.storable) {
        say(turn, "dropped: now no-store");
        drop(turn);
    }
}

static bool is_unchanged(const Turn *turn, ScValidators offered)
{
    return sc_validators_match(offered, sc_response_validators(turn->exchange->response));
}

static const char *validator_name(ScValidators offered)
{
    return offered.etag.length > 0 ? "ETag" : "Last-Modified";
}

/* A conditional request has brought a full response. */
static void take_changed(const Turn *turn)
{
    uint16_t status = turn->exchange->status;
    /* An entry made of ranges is validated by a request for a range, whatever the page wants. */
    bool in_part = is_ranged(turn) || turn->stored->held != NULL;
    if (!turn->browser->caches_ranges ||
        (!in_part && status != 206 && status != 416 && !asks_for_credentials(turn))) {
        fetch(turn);
        return;
    }
    download(turn, turn->exchange->size);
    if (in_part && (status == 200 || status == 206 || (status == 416 && !is_past_end(turn)))) {
        say(turn, "dropped");
        drop(turn);
    }
}

static ScOutcome validate(const Turn *turn)
{
    ScValidators offered = sc_stored_validators(turn->stored, turn->browser, turn->state);
    if (!sc_validators_any(offered)) {
        if (!turn->stored->freshness.storable)
            say(turn, "it was only kept in memory");
        else if (!sc_stored_can_validate(turn->stored, turn->browser))
            say(turn, "a %u is never revalidated", turn->stored->status);
        else
            say(turn, turn->state == SC_STATE_OTHER_VARIANT ? "no ETag" : "no validator");
        if (is_past_end(turn))
            discard(turn);
        else
            fetch(turn);
        return SC_MISS;
    }
    bool unchanged = is_unchanged(turn, offered);
    if (!unchanged || turn->exchange->ignores_validators) {
        say(turn, unchanged ? "the server ignores its %s" : "%s changed", validator_name(offered));
        take_changed(turn);
        return SC_MISS;
    }
    say(turn, "%s unchanged", validator_name(offered));
    download(turn, 0);
    refresh(turn);
    return SC_REVALIDATED;
}

static void say_state(const Turn *turn, ScSpan varied)
{
    const ScFreshness *freshness = &turn->stored->freshness;
    char basis[64];
    sc_freshness_describe(freshness, basis, sizeof basis);
    if (turn->state == SC_STATE_OTHER_VARIANT && sc_span_is(varied, "*"))
        say(turn, "Vary: * matches no request");
    else if (turn->state == SC_STATE_OTHER_VARIANT)
        say(turn, "Vary: %.*s differs", (int)MIN(varied.length, 40), varied.bytes);
    else if (turn->state == SC_STATE_DOUBTED)
        say(turn, "the request has %s", turn->directives.header);
    else if (turn->state == SC_STATE_RELOADED)
        say(turn, "the page is being reloaded");
    else if (freshness->lifetime == 0 && freshness->grace == 0)
        say(turn, "stale: %s", basis);
    else
        say(turn, "%s: %s, age %" PRId64 " s", turn->state == SC_STATE_FRESH ? "fresh" : "stale",
            basis, sc_stored_age(turn->stored, turn->now) / G_USEC_PER_SEC);
}

static bool is_usable(const Turn *turn)
{
    return turn->state == SC_STATE_FRESH || turn->state == SC_STATE_ACCEPTED ||
           turn->state == SC_STATE_GRACE || turn->state == SC_STATE_HISTORY ||
           turn->state == SC_STATE_IN_MEMORY;
}

/* The entry has all the bytes that are asked for. */
static void serve(const Turn *turn)
{
    if (!is_usable(turn)) {
        turn->verdict->outcome = validate(turn);
        return;
    }
    turn->verdict->outcome = SC_HIT;
    if (turn->state == SC_STATE_ACCEPTED)
        say(turn, "the request has max-stale");
    if (turn->state == SC_STATE_HISTORY)
        say(turn, "Back and Forward use it all the same");
    if (turn->state == SC_STATE_IN_MEMORY)
        say(turn, turn->exchange->reuse & SC_REUSE_IMAGE ? "the page has already loaded it"
                                                         : "an icon is used all the same");
    if (turn->state != SC_STATE_GRACE)
        return;
    say(turn, "used under stale-while-revalidate and refreshed");
    if (!turn->exchange->refresh_listed)
        validate(turn);
}

/* The entry is ranges, and lacks some of @wanted. They are asked for one gap at a time. */
static void fill_gaps(const Turn *turn, ScRange wanted, uint64_t held)
{
    ScStored *stored = turn->stored;
    ScValidators offered = sc_stored_validators(stored, turn->browser, turn->state);
    uint16_t status = turn->exchange->status;
    say(turn, "only other ranges are stored");
    if (!sc_validators_any(offered)) {
        fetch(turn);
    } else if (status != 200 && status != 206) {
        download(turn, turn->exchange->size);
        /* A stored first piece is validated before any gap is asked for. */
        if (is_unchanged(turn, offered) && !(is_ranged(turn) && is_usable(turn)) &&
            sc_ranges_overlap(stored->held, (ScRange){wanted.start, wanted.start + 1}) > 0)
            refresh(turn);
    } else if (is_unchanged(turn, offered)) {
        download(turn, wanted.end - wanted.start - held);
        sc_stored_hold(stored, wanted);
        refresh(turn);
    } else {
        say(turn, "%s changed", validator_name(offered));
        discard(turn);
    }
}

static void serve_ranges(const Turn *turn)
{
    ScStored *stored = turn->stored;
    if (is_head(turn)) {
        if (is_usable(turn)) {
            turn->verdict->outcome = SC_HIT;
        } else {
            say(turn, "dropped: a HEAD cannot validate ranges");
            discard(turn);
        }
        return;
    }
    if (!sc_stored_is_resumable(stored, turn->browser)) {
        say(turn, "its ranges have no strong validator");
        fetch(turn);
        return;
    }
    ScRange wanted = wanted_range(turn);
    uint64_t held = sc_ranges_overlap(stored->held, wanted);
    if (is_past_end(turn))
        turn->verdict->outcome = validate(turn);
    else if (held == wanted.end - wanted.start)
        serve(turn);
    else
        fill_gaps(turn, wanted, held);
}

/* The request goes to the origin as it is. */
static void pass(const Turn *turn)
{
    turn->verdict->bypassed = true;
    download(turn, turn->exchange->size);
}

static void pass_conditional(const Turn *turn)
{
    ScValidators offered = sc_request_validators(turn->exchange->request);
    bool unchanged = turn->exchange->status == 304 || is_unchanged(turn, offered);
    bool ours = turn->stored != NULL && turn->stored->status == 200 &&
                sc_validators_come_from(offered, sc_response_validators(turn->stored->response));
    say(turn, "the page sent its own %s", turn->directives.header);
    download(turn, unchanged ? 0 : turn->exchange->size);
    if (unchanged && turn->stored != NULL)
        turn->verdict->outcome = SC_REVALIDATED;
    else if (!ours)
        turn->verdict->bypassed = true;
    if (ours && unchanged)
        refresh(turn);
    else if (ours)
        take_changed(turn);
}

static bool invalidates(const Turn *turn)
{
    const ScExchange *exchange = turn->exchange;
    ScDemand demand = turn->directives.demand;
    bool succeeded = exchange->status >= 200 && exchange->status < 400;
    if (turn->browser->invalidation != SC_INVALIDATE_FOUR_METHODS)
        return !sc_exchange_is_safe(exchange) &&
               (succeeded || turn->browser->invalidation == SC_INVALIDATE_ALWAYS);
    if (sc_exchange_is(exchange, "POST"))
        return succeeded && demand != SC_DEMAND_PASS;
    /* Chromium looks these three up as it does a GET. So a header that bypasses the cache spares
     * the entry, and no-cache or a demand for credentials removes it. */
    bool opens = sc_exchange_is(exchange, "PUT") || sc_exchange_is(exchange, "PATCH") ||
                 sc_exchange_is(exchange, "DELETE");
    return opens && demand != SC_DEMAND_PASS && demand != SC_DEMAND_CONDITIONAL &&
           (succeeded || demand == SC_DEMAND_REFETCH || asks_for_credentials(turn));
}

static void decide(Turn *turn)
{
    const ScExchange *exchange = turn->exchange;
    ScDemand demand = turn->directives.demand;
    if (exchange->intercepted != NULL) {
        say(turn, "answered by %s", exchange->intercepted);
        turn->verdict->bypassed = true;
    } else if (!sc_exchange_is(exchange, "GET") && !is_head(turn)) {
        say(turn, "%s always goes to the server", exchange->method);
        pass(turn);
        if (turn->stored != NULL && invalidates(turn)) {
            say(turn, "it drops the stored response");
            drop(turn);
        }
    } else if (demand == SC_DEMAND_CONDITIONAL) {
        pass_conditional(turn);
    } else if (demand == SC_DEMAND_PASS || demand == SC_DEMAND_REFETCH) {
        say(turn, "the request has %s", turn->directives.header);
        pass(turn);
        if (demand == SC_DEMAND_REFETCH && !is_head(turn))
            fetch(turn);
    } else if (turn->stored == NULL) {
        say(turn, "%s", turn->absence);
        fetch(turn);
    } else {
        ScSpan varied;
        turn->state =
            sc_stored_state(turn->stored, exchange, &turn->directives, turn->now, &varied);
        if (exchange->other_query)
            say(turn, "asked for with another query, which No-Vary-Search allows");
        say_state(turn, varied);
        if (turn->stored->held != NULL)
            serve_ranges(turn);
        else
            serve(turn);
    }
}

/* Takes note of what other responses have done to the entry since it was last asked for.
 * A wiped entry lasts for as long as the browser has it in memory. */
static void check_wipes(Turn *turn)
{
    unsigned wipes = turn->stored != NULL ? turn->stored->wipes & turn->browser->wipes : 0;
    if (wipes == 0 || (turn->exchange->reuse & turn->browser->reuse & SC_REUSE_PART))
        return;
    turn->absence = wipes & SC_WIPE_LOCATION ? "removed when a write named it as a Location"
                                             : "removed by Clear-Site-Data";
    turn->stored = NULL;
    drop(turn);
}

/* A URL that was typed in has no recorded response, so the origin is taken to have the stored one.
 */
static ScExchange imagine(const ScRequest *request, const ScStored *stored)
{
    ScExchange exchange = {
        .method = "GET",
        .request_abridged = true,
        .status = 200,
        .size = request->size,
        .response_unknown = true,
    };
    if (stored != NULL && stored->held == NULL) {
        exchange.status = stored->status;
        exchange.size = stored->size;
        exchange.response = stored->response;
        exchange.asked = exchange.answered = stored->arrived;
    }
    return exchange;
}

void sc_browser_decide(const ScBrowser *browser, const ScRequest *request, ScStored *stored,
                       ScVerdict *verdict)
{
    static const ScSeen seen[] = {
        [SC_HIT] = SC_SEEN_HIT, [SC_MISS] = SC_SEEN_MISS, [SC_REVALIDATED] = SC_SEEN_REVALIDATED};
    const ScExchange imagined = imagine(request, stored);
    const ScExchange *exchange = request->http != NULL ? request->http : &imagined;
    Turn turn = {
        .browser = browser,
        .exchange = exchange,
        .directives = sc_request_directives(browser, exchange),
        .now = request->time,
        .stored = stored,
        .absence = exchange->warm ? "cached before the recording began" : "not in the cache",
        .verdict = verdict,
    };
    verdict->outcome = SC_MISS;
    verdict->stored = stored;
    check_wipes(&turn);
    decide(&turn);
    if (verdict->stored != NULL)
        verdict->stored->wipes |= exchange->wipes;
    verdict->size = verdict->stored != NULL ? verdict->stored->size : 0;
    verdict->recorded = exchange->seen != SC_SEEN_NOTHING && !exchange->warm && !exchange->witness;
    verdict->agreed = verdict->recorded && exchange->seen == seen[verdict->outcome];
}
