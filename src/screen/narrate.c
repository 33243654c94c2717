#include "src/screen/narrate.h"

#include <string.h>

enum { NAME_COLUMNS = 28 };

const char *sc_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static ScHeadline good(const char *word)
{
    return (ScHeadline){word, SC_ROLE_GOOD, SC_ROLE_GOOD_BADGE};
}

static ScHeadline bad(const char *word)
{
    return (ScHeadline){word, SC_ROLE_BAD, SC_ROLE_BAD_BADGE};
}

static ScHeadline odd(const char *word)
{
    return (ScHeadline){word, SC_ROLE_ODD, SC_ROLE_ODD_BADGE};
}

ScHeadline sc_turn_headline(const ScTurn *turn)
{
    if (turn->action.kind != SC_ACTION_VISIT)
        return (ScHeadline){turn->action.kind == SC_ACTION_CLEAR ? "CLEARED" : "REMOVED",
                            SC_ROLE_PATH, SC_ROLE_CURRENT};
    if (turn->outcome == SC_BLOCKED)
        return odd("BLOCKED");
    if (turn->expired)
        return bad("EXPIRED");
    if (turn->gate == SC_GATE_FALSE_POSITIVE || turn->gate == SC_GATE_STALE_POSITIVE)
        return odd("FALSE POSITIVE");
    if (turn->gate == SC_GATE_FALSE_NEGATIVE)
        return odd("FALSE NEGATIVE");
    if (turn->outcome == SC_REVALIDATED)
        return (ScHeadline){"REVALIDATED", SC_ROLE_PATH, SC_ROLE_CURRENT};
    return turn->outcome == SC_HIT ? good("HIT") : bad("MISS");
}

void sc_narrate_evicted(ScView *view, const ScTurn *turn, int width, GString *out)
{
    const uint32_t named = MIN(turn->evicted_count, SC_TURN_EVICTED);

    for (uint32_t i = 0; i < named; i++) {
        if (i > 0)
            g_string_append(out, i + 1 == turn->evicted_count ? " and " : ", ");
        g_string_append(out, sc_view_label(view, turn->evicted[i], SC_FROM_HOST, width).text);
    }
    if (turn->evicted_count > named)
        g_string_append_printf(out, " and %s more",
                               sc_format_count(turn->evicted_count - named).text);
}

static void say_definitely_not(const ScView *view, GString *out)
{
    const ScProbe *probe = sc_frames_empty_probe(sc_session_frames(view->session));

    g_string_append(out, "The filter said \"definitely not\"");
    if (probe != NULL)
        g_string_append_printf(out, " (cell %" G_GUINT64_FORMAT " was 0)", probe->cell);
}

static void say_lookup(ScView *view, const ScTurn *turn, GString *out)
{
    const bool has_tree = sc_session_config(view->session)->index == SC_INDEX_SPLAY;
    const char *index = has_tree ? "tree" : "hash table";

    if (view->hide_lookup && turn->gate != SC_GATE_BYPASSED) {
        g_string_append(out, turn->outcome == SC_MISS ? "It was not in the cache"
                                                      : "It was in the cache");
        return;
    }
    switch (turn->gate) {
    case SC_GATE_BYPASSED:
        g_string_append(out, "The cache was not asked");
        return;
    case SC_GATE_NEGATIVE:
        say_definitely_not(view, out);
        return;
    case SC_GATE_FALSE_NEGATIVE:
        say_definitely_not(view, out);
        g_string_append(out, ", yet it is cached: an eviction cleared a cell that it shares");
        return;
    case SC_GATE_FALSE_POSITIVE:
        g_string_append(
            out, "A miss: other URLs had set all its cells, so the filter wrongly said \"maybe\"");
        return;
    case SC_GATE_STALE_POSITIVE:
        g_string_append(out, "It was cached once and the filter cannot forget it, so it said "
                             "\"maybe\": a miss");
        return;
    case SC_GATE_POSITIVE:
        g_string_append_printf(out, "The filter said \"maybe\" and the %s had it", index);
        break;
    case SC_GATE_NONE:
        if (turn->outcome == SC_MISS) {
            g_string_append_printf(out, "The %s did not have it", index);
            return;
        }
        g_string_append_printf(out, "The %s had it", index);
        break;
    }
    if (has_tree && turn->nodes_visited == 1)
        g_string_append(out, ", right at the root");
    else if (has_tree && turn->nodes_visited > 1)
        g_string_append_printf(out, " %s level%s down",
                               sc_format_count(turn->nodes_visited - 1).text,
                               sc_plural(turn->nodes_visited - 1));
}

/* A browser's reason says more than the lookup does, unless the filter was wrong. */
static void say_reason(ScView *view, const ScTurn *turn, GString *out)
{
    if (turn->gate == SC_GATE_FALSE_POSITIVE || turn->gate == SC_GATE_STALE_POSITIVE)
        g_string_append(out, "The filter said \"maybe\", wrongly: ");

    const size_t start = out->len;
    sc_text_append_escaped(out, turn->reason, strlen(turn->reason), view->ascii);
    if (start == 0 && strcspn(out->str, " :") < strcspn(out->str, "-="))
        out->str[0] = g_ascii_toupper(out->str[0]);
}

static bool has_own_reason(const ScView *view, const ScTurn *turn)
{
    return turn->outcome == SC_BLOCKED || sc_session_config(view->session)->browser != NULL;
}

static void say_expiry(const ScView *view, GString *out)
{
    const int64_t ttl = sc_session_config(view->session)->ttl;

    g_string_append(out, "A miss: it was in the cache, but had outlived its TTL");
    if (sc_is_lifetime(ttl))
        g_string_append_printf(out, " of %s",
                               sc_format_duration((double)ttl / G_USEC_PER_SEC).text);
}

static void say_source(const ScView *view, const ScTurn *turn, GString *out)
{
    const uint32_t tiers = sc_session_config(view->session)->then_count + 1;

    if (tiers == 1 || turn->passed == 0)
        return;
    if (turn->passed < tiers)
        g_string_append_printf(out, ". Tier %u served it", turn->passed + 1);
    else
        g_string_append(out, ". It went on to the origin");
}

/* On a line of its own, so that the eye finds it in the same place each time. */
static void say_fate(ScView *view, const ScTurn *turn, GString *out)
{
    static const char *const fates[] = {
        [SC_KEPT] = "",
        [SC_STORED] = ".\nNow it is stored",
        [SC_TOO_LARGE] = ".\nIt is too large to store",
        [SC_FIRST_VISIT] = ".\nA first visit is noted, not stored",
        [SC_NOT_STORED] = "",
    };
    const size_t start = out->len;

    g_string_append(out, fates[turn->fate]);
    if (turn->fate == SC_NOT_STORED && !has_own_reason(view, turn))
        g_string_append(out, ".\nThe admission rule keeps it out");
    if (turn->fate == SC_KEPT && turn->rotations > 0 && !view->hide_lookup &&
        turn->reason[0] == '\0')
        g_string_append_printf(out, ".\n%s rotation%s made it the root",
                               sc_format_count(turn->rotations).text, sc_plural(turn->rotations));
    if (turn->evicted_count > 0) {
        g_string_append(out, out->len > start ? ", and " : ".\nTo make room, ");
        sc_narrate_evicted(view, turn,
                           turn->evicted_count > 2 ? NAME_COLUMNS / 3 + 1
                                                   : NAME_COLUMNS / (int)turn->evicted_count,
                           out);
        g_string_append(out, turn->evicted_count > 1 ? " were evicted" : " was evicted");
    } else if (turn->fate == SC_STORED) {
        g_string_append(out, ", and nothing was evicted");
    }
}

static void say_removal(ScView *view, const ScTurn *turn, GString *out)
{
    const ScGate *gate = sc_view_gate(view);

    g_string_append_printf(out, "You took %s %s out of the cache",
                           sc_format_count(turn->evicted_count).text,
                           turn->evicted_count == 1 ? "entry" : "entries");
    if (gate != NULL && turn->evicted_count > 0)
        g_string_append(out, gate->config->kind == SC_FILTER_BLOOM
                                 ? "; a plain Bloom filter cannot forget, so its bits stay set"
                                 : ", and out of the filter");
}

void sc_narrate_turn(ScView *view, GString *out)
{
    const ScTurn *turn = sc_session_turn(view->session);

    if (turn->action.kind != SC_ACTION_VISIT) {
        say_removal(view, turn, out);
    } else {
        if (turn->expired)
            say_expiry(view, out);
        else if (has_own_reason(view, turn) && turn->reason[0] != '\0')
            say_reason(view, turn, out);
        else
            say_lookup(view, turn, out);
        say_fate(view, turn, out);
        say_source(view, turn, out);
    }
    g_string_append_c(out, '.');
}

void sc_narrate_config(const ScCacheConfig *config, bool ascii, GString *out)
{
    sc_text_append_escaped(out, config->policy.label, strlen(config->policy.label), ascii);
    g_string_append_printf(out, ", %s", sc_format_capacity(config->capacity).text);
    if (config->per_client)
        g_string_append(out, " each");
    if (config->admit != SC_ADMIT_ALL)
        g_string_append_printf(out, ", %s", sc_admit_label(config).text);
    if (sc_is_lifetime(config->ttl))
        g_string_append_printf(out, ", TTL %s",
                               sc_format_duration((double)config->ttl / G_USEC_PER_SEC).text);
}
