#include "cache/http/turn.h"

void sc_turn_say(const ScHttpTurn *turn, const char *format, ...)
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

void sc_turn_download(const ScHttpTurn *turn, uint64_t bytes)
{
    turn->verdict->used_network = true;
    turn->verdict->network_bytes = bytes;
}

void sc_turn_drop(const ScHttpTurn *turn)
{
    turn->verdict->stored = NULL;
}

void sc_turn_discard(const ScHttpTurn *turn)
{
    sc_turn_download(turn, turn->exchange->size);
    sc_turn_drop(turn);
}

bool sc_turn_is_head(const ScHttpTurn *turn)
{
    return sc_exchange_is(turn->exchange, "HEAD");
}

bool sc_turn_is_ranged(const ScHttpTurn *turn)
{
    return turn->directives.range.length > 0;
}

/* Whether the response is the very range that was asked for. */
static bool read_part(const ScHttpTurn *turn, ScRange *part, uint64_t *total)
{
    ScSpan header = sc_list_first(sc_headers_get(turn->exchange->response, "content-range"));
    ScRange wanted;
    return sc_turn_is_ranged(turn) && sc_content_range_parse(header, part, total) &&
           sc_range_parse(turn->directives.range, *total, &wanted) && part->start == wanted.start &&
           part->end <= wanted.end;
}

/* A video player asks for all the rest of a file, and then reads only what it needs. */
static ScRange as_far_as_read(const ScHttpTurn *turn, ScRange range)
{
    if (turn->exchange->cut_short)
        range.end = MIN(range.end, range.start + turn->exchange->size);
    return range;
}

bool sc_turn_asks_for_credentials(const ScHttpTurn *turn)
{
    return turn->exchange->status == 401 || turn->exchange->status == 407;
}

/* Why @fresh may not be stored, or NULL. Gives a 206 its bytes. */
static const char *admit(const ScHttpTurn *turn, ScStored *fresh)
{
    if (sc_turn_is_head(turn) && !(turn->browser->keying & SC_KEY_HEAD))
        return "it answers a HEAD";
    if (fresh->freshness.basis == SC_BY_NO_STORE) {
        /* Even this is kept in memory, if the next request for it will look there. */
        unsigned reuse = turn->exchange->next_reuse & turn->browser->reuse;
        return reuse & (SC_REUSE_IMAGE | SC_REUSE_ICON) && fresh->held == NULL ? NULL : "no-store";
    }
    if (turn->directives.no_store)
        return "the request has no-store";
    if (!fresh->freshness.storable || fresh->status < 200 || fresh->status == 304 ||
        fresh->status == 416 || sc_turn_asks_for_credentials(turn))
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

void sc_turn_fetch(const ScHttpTurn *turn)
{
    sc_turn_download(turn, turn->exchange->size);
    ScStored *fresh = sc_stored_new(turn->browser, turn->exchange, turn->now);
    const char *refusal = admit(turn, fresh);
    if (refusal != NULL) {
        sc_turn_say(turn, "not stored: %s", refusal);
        g_clear_pointer(&fresh, sc_stored_free);
    } else if (turn->stored == NULL) {
        char basis[64];
        sc_freshness_describe(&fresh->freshness, basis, sizeof basis);
        sc_turn_say(turn, "%s", basis);
    }
    turn->verdict->stored = fresh;
}

ScRange sc_turn_wanted_range(const ScHttpTurn *turn)
{
    ScRange wanted = {0, turn->stored->total};
    if (sc_turn_is_ranged(turn))
        sc_range_parse(turn->directives.range, turn->stored->total, &wanted);
    return as_far_as_read(turn, wanted);
}

bool sc_turn_is_past_end(const ScHttpTurn *turn)
{
    return sc_turn_is_ranged(turn) && sc_turn_wanted_range(turn).start == turn->stored->total;
}

void sc_turn_refresh(const ScHttpTurn *turn)
{
    if (turn->directives.no_store || sc_turn_is_past_end(turn))
        return;
    sc_stored_refresh(turn->stored, turn->browser, turn->exchange, turn->now);
    if (!turn->stored->freshness.storable) {
        sc_turn_say(turn, "dropped: now no-store");
        sc_turn_drop(turn);
    }
}

bool sc_turn_is_unchanged(const ScHttpTurn *turn, ScValidators offered)
{
    return sc_validators_match(offered, sc_response_validators(turn->exchange->response));
}

void sc_turn_take_changed(const ScHttpTurn *turn)
{
    uint16_t status = turn->exchange->status;
    /* An entry made of ranges is validated by a request for a range, whatever the page wants. */
    bool in_part = sc_turn_is_ranged(turn) || turn->stored->held != NULL;
    if (!turn->browser->caches_ranges ||
        (!in_part && status != 206 && status != 416 && !sc_turn_asks_for_credentials(turn))) {
        sc_turn_fetch(turn);
        return;
    }
    sc_turn_download(turn, turn->exchange->size);
    if (in_part &&
        (status == 200 || status == 206 || (status == 416 && !sc_turn_is_past_end(turn)))) {
        sc_turn_say(turn, "dropped");
        sc_turn_drop(turn);
    }
}

ScOutcome sc_turn_validate(const ScHttpTurn *turn)
{
    ScValidators offered = sc_stored_validators(turn->stored, turn->browser, turn->state);
    if (!sc_validators_any(offered)) {
        if (!turn->stored->freshness.storable)
            sc_turn_say(turn, "it was only kept in memory");
        else if (!sc_stored_can_validate(turn->stored, turn->browser))
            sc_turn_say(turn, "a %u is never revalidated", turn->stored->status);
        else
            sc_turn_say(turn, turn->state == SC_STATE_OTHER_VARIANT ? "no ETag" : "no validator");
        if (sc_turn_is_past_end(turn))
            sc_turn_discard(turn);
        else
            sc_turn_fetch(turn);
        return SC_MISS;
    }
    bool unchanged = sc_turn_is_unchanged(turn, offered);
    if (!unchanged || turn->exchange->ignores_validators) {
        sc_turn_say(turn, unchanged ? "the server ignores its %s" : "%s changed",
                    sc_validators_name(offered));
        sc_turn_take_changed(turn);
        return SC_MISS;
    }
    sc_turn_say(turn, "%s unchanged", sc_validators_name(offered));
    sc_turn_download(turn, 0);
    sc_turn_refresh(turn);
    return SC_REVALIDATED;
}
