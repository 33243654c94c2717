/* Chooses what to do with a request, given its headers and the state of its entry. */
#include "cache/http/turn.h"

#include <inttypes.h>

static void say_state(const ScHttpTurn *turn, ScSpan varied)
{
    const ScFreshness *freshness = &turn->stored->freshness;
    char basis[64];
    sc_freshness_describe(freshness, basis, sizeof basis);
    if (turn->state == SC_STATE_OTHER_VARIANT && sc_span_is(varied, "*"))
        sc_turn_say(turn, "Vary: * matches no request");
    else if (turn->state == SC_STATE_OTHER_VARIANT)
        sc_turn_say(turn, "Vary: %.*s differs", (int)MIN(varied.length, 40), varied.bytes);
    else if (turn->state == SC_STATE_DOUBTED)
        sc_turn_say(turn, "the request has %s", turn->directives.header);
    else if (turn->state == SC_STATE_RELOADED)
        sc_turn_say(turn, "the page is being reloaded");
    else if (freshness->lifetime == 0 && freshness->grace == 0)
        sc_turn_say(turn, "stale: %s", basis);
    else
        sc_turn_say(turn, "%s: %s, age %" PRId64 " s",
                    turn->state == SC_STATE_FRESH ? "fresh" : "stale", basis,
                    sc_stored_age(turn->stored, turn->now) / G_USEC_PER_SEC);
}

static bool is_usable(const ScHttpTurn *turn)
{
    return turn->state == SC_STATE_FRESH || turn->state == SC_STATE_ACCEPTED ||
           turn->state == SC_STATE_GRACE || turn->state == SC_STATE_HISTORY ||
           turn->state == SC_STATE_IN_MEMORY;
}

/* The entry has all the bytes that are asked for. */
static void serve(const ScHttpTurn *turn)
{
    if (!is_usable(turn)) {
        turn->verdict->outcome = sc_turn_validate(turn);
        return;
    }
    turn->verdict->outcome = SC_HIT;
    if (turn->state == SC_STATE_ACCEPTED)
        sc_turn_say(turn, "the request has max-stale");
    if (turn->state == SC_STATE_HISTORY)
        sc_turn_say(turn, "Back and Forward use it all the same");
    if (turn->state == SC_STATE_IN_MEMORY)
        sc_turn_say(turn, turn->exchange->reuse & SC_REUSE_IMAGE ? "the page has already loaded it"
                                                                 : "an icon is used all the same");
    if (turn->state != SC_STATE_GRACE)
        return;
    sc_turn_say(turn, "used under stale-while-revalidate and refreshed");
    if (!turn->exchange->refresh_listed)
        sc_turn_validate(turn);
}

/* The entry is ranges, and lacks some of @wanted. They are asked for one gap at a time. */
static void fill_gaps(const ScHttpTurn *turn, ScRange wanted, uint64_t held)
{
    ScStored *stored = turn->stored;
    ScValidators offered = sc_stored_validators(stored, turn->browser, turn->state);
    uint16_t status = turn->exchange->status;
    sc_turn_say(turn, "only other ranges are stored");
    if (!sc_validators_any(offered)) {
        sc_turn_fetch(turn);
    } else if (status != 200 && status != 206) {
        sc_turn_download(turn, turn->exchange->size);
        /* A stored first piece is validated before any gap is asked for. */
        if (sc_turn_is_unchanged(turn, offered) && !(sc_turn_is_ranged(turn) && is_usable(turn)) &&
            sc_ranges_overlap(stored->held, (ScRange){wanted.start, wanted.start + 1}) > 0)
            sc_turn_refresh(turn);
    } else if (sc_turn_is_unchanged(turn, offered)) {
        sc_turn_download(turn, wanted.end - wanted.start - held);
        sc_stored_hold(stored, wanted);
        sc_turn_refresh(turn);
    } else {
        sc_turn_say(turn, "%s changed", sc_validators_name(offered));
        sc_turn_discard(turn);
    }
}

static void serve_ranges(const ScHttpTurn *turn)
{
    ScStored *stored = turn->stored;
    if (sc_turn_is_head(turn)) {
        if (is_usable(turn)) {
            turn->verdict->outcome = SC_HIT;
        } else {
            sc_turn_say(turn, "dropped: a HEAD cannot validate ranges");
            sc_turn_discard(turn);
        }
        return;
    }
    if (!sc_stored_is_resumable(stored, turn->browser)) {
        sc_turn_say(turn, "its ranges have no strong validator");
        sc_turn_fetch(turn);
        return;
    }
    ScRange wanted = sc_turn_wanted_range(turn);
    uint64_t held = sc_ranges_overlap(stored->held, wanted);
    if (sc_turn_is_past_end(turn))
        turn->verdict->outcome = sc_turn_validate(turn);
    else if (held == wanted.end - wanted.start)
        serve(turn);
    else
        fill_gaps(turn, wanted, held);
}

/* The request goes to the origin as it is. */
static void pass(const ScHttpTurn *turn)
{
    turn->verdict->bypassed = true;
    sc_turn_download(turn, turn->exchange->size);
}

static void pass_conditional(const ScHttpTurn *turn)
{
    ScValidators offered = sc_request_validators(turn->exchange->request);
    bool unchanged = turn->exchange->status == 304 || sc_turn_is_unchanged(turn, offered);
    bool ours = turn->stored != NULL && turn->stored->status == 200 &&
                sc_validators_come_from(offered, sc_response_validators(turn->stored->response));
    sc_turn_say(turn, "the page sent its own %s", turn->directives.header);
    sc_turn_download(turn, unchanged ? 0 : turn->exchange->size);
    if (unchanged && turn->stored != NULL)
        turn->verdict->outcome = SC_REVALIDATED;
    else if (!ours)
        turn->verdict->bypassed = true;
    if (ours && unchanged && !turn->browser->ignores_own_304)
        sc_turn_refresh(turn);
    else if (ours && !unchanged)
        sc_turn_take_changed(turn);
}

static bool invalidates(const ScHttpTurn *turn)
{
    const ScExchange *exchange = turn->exchange;
    ScDemand demand = turn->directives.demand;
    bool succeeded = exchange->status >= 200 && exchange->status < 400;
    if (turn->browser->invalidation == SC_INVALIDATE_ALWAYS)
        return !sc_exchange_is_safe(exchange) && sc_headers_get(exchange->request, "range") == NULL;
    if (turn->browser->invalidation == SC_INVALIDATE_ON_SUCCESS)
        return !sc_exchange_is_safe(exchange) && succeeded;
    if (sc_exchange_is(exchange, "POST"))
        return succeeded && demand != SC_DEMAND_PASS;
    /* Chromium looks these three up as it does a GET. So a header that bypasses the cache spares
     * the entry, and a demand for credentials removes it. */
    bool opens = sc_exchange_is(exchange, "PUT") || sc_exchange_is(exchange, "PATCH") ||
                 sc_exchange_is(exchange, "DELETE");
    return opens && demand != SC_DEMAND_PASS && demand != SC_DEMAND_CONDITIONAL &&
           (succeeded || sc_turn_asks_for_credentials(turn));
}

static void decide(ScHttpTurn *turn)
{
    const ScExchange *exchange = turn->exchange;
    ScDemand demand = turn->directives.demand;
    if (exchange->intercepted != NULL) {
        sc_turn_say(turn, "answered by %s", exchange->intercepted);
        turn->verdict->bypassed = true;
    } else if (!sc_exchange_is(exchange, "GET") && !sc_turn_is_head(turn)) {
        sc_turn_say(turn, "%s always goes to the server", exchange->method);
        pass(turn);
        if (turn->stored != NULL && invalidates(turn)) {
            sc_turn_say(turn, "it drops the stored response");
            sc_turn_drop(turn);
        }
    } else if (demand == SC_DEMAND_CONDITIONAL) {
        pass_conditional(turn);
    } else if (demand == SC_DEMAND_PASS || demand == SC_DEMAND_REFETCH) {
        sc_turn_say(turn, "the request has %s", turn->directives.header);
        pass(turn);
        if (demand == SC_DEMAND_REFETCH && !sc_turn_is_head(turn))
            sc_turn_fetch(turn);
    } else if (turn->stored == NULL) {
        sc_turn_say(turn, "%s", turn->absence);
        sc_turn_fetch(turn);
    } else {
        ScSpan varied;
        turn->state =
            sc_stored_state(turn->stored, exchange, &turn->directives, turn->now, &varied);
        if (exchange->other_query)
            sc_turn_say(turn, "asked for with another query, which No-Vary-Search allows");
        say_state(turn, varied);
        if (turn->stored->held != NULL)
            serve_ranges(turn);
        else
            serve(turn);
    }
}

/* Takes note of what other responses have done to the entry since it was last asked for.
 * A wiped entry lasts for as long as the browser has it in memory. */
static void check_wipes(ScHttpTurn *turn)
{
    unsigned wipes = turn->stored != NULL ? turn->stored->wipes & turn->browser->wipes : 0;
    if (wipes == 0 || (turn->exchange->reuse & turn->browser->reuse & SC_REUSE_PART))
        return;
    turn->absence = wipes & SC_WIPE_LOCATION ? "removed when a write named it as a Location"
                                             : "removed by Clear-Site-Data";
    turn->stored = NULL;
    sc_turn_drop(turn);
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
    ScHttpTurn turn = {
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
