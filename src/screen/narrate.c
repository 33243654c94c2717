#include "src/screen/narrate.h"

#include "cache/http/stored.h"

#include <string.h>

ScHeadline sc_receipt_headline(const ScReceipt *receipt)
{
    static const char *const actions[] = {[SC_ACTION_REMOVE] = "REMOVED",
                                          [SC_ACTION_CLEAR] = "CLEARED",
                                          [SC_ACTION_PLANT] = "GIVEN TREE"};
    static const char *const notes[SC_MOVE_SERVE + 1] = {[SC_MOVE_RESTART] = "RESTARTED",
                                                         [SC_MOVE_WAIT] = "WAITED",
                                                         [SC_MOVE_DEPLOY] = "DEPLOYED",
                                                         [SC_MOVE_HEADER] = "NEW HEADER",
                                                         [SC_MOVE_SERVE] = "SERVED"};

    if (receipt->action.kind != SC_ACTION_VISIT) {
        const char *word = receipt->action.kind == SC_ACTION_NOTE
                               ? notes[receipt->action.deed->kind]
                               : actions[receipt->action.kind];

        return (ScHeadline){word != NULL ? word : "SKIPPED", SC_ROLE_PATH, SC_ROLE_CURRENT};
    }
    if (receipt->outcome == SC_BLOCKED)
        return (ScHeadline){"BLOCKED", SC_ROLE_ODD, SC_ROLE_ODD_BADGE};
    if (receipt->expired)
        return (ScHeadline){"EXPIRED", SC_ROLE_BAD, SC_ROLE_BAD_BADGE};
    if (receipt->gate == SC_GATE_FALSE_POSITIVE || receipt->gate == SC_GATE_STALE_POSITIVE)
        return (ScHeadline){"FALSE POSITIVE", SC_ROLE_ODD, SC_ROLE_ODD_BADGE};
    if (receipt->gate == SC_GATE_FALSE_NEGATIVE)
        return (ScHeadline){"FALSE NEGATIVE", SC_ROLE_ODD, SC_ROLE_ODD_BADGE};
    if (receipt->outcome == SC_REVALIDATED)
        return (ScHeadline){"REVALIDATED", SC_ROLE_PATH, SC_ROLE_CURRENT};
    if (receipt->outcome == SC_HIT)
        return (ScHeadline){"HIT", SC_ROLE_GOOD, SC_ROLE_GOOD_BADGE};
    return (ScHeadline){"MISS", SC_ROLE_BAD, SC_ROLE_BAD_BADGE};
}

void sc_narrate_evicted(ScView *view, const ScReceipt *receipt, GString *out)
{
    const uint32_t named = MIN(receipt->evicted_count, SC_RECEIPT_EVICTED);

    for (uint32_t i = 0; i < named; i++) {
        if (i > 0)
            g_string_append(out, i + 1 == receipt->evicted_count ? " and " : ", ");
        g_string_append(out, sc_view_label(view, receipt->evicted[i]).text);
    }
    if (receipt->evicted_count > named)
        g_string_append_printf(out, " and %s more",
                               sc_format_count(receipt->evicted_count - named).text);
}

static void say_definitely_not(const ScView *view, GString *out)
{
    const ScProbe *probe = sc_moments_empty_probe(sc_session_moments(view->session));

    g_string_append(out, "The filter said \"definitely not\"");
    if (probe != NULL)
        g_string_append_printf(out, " (cell %" G_GUINT64_FORMAT " was 0)", probe->cell);
}

static void say_lookup(ScView *view, const ScReceipt *receipt, GString *out)
{
    const bool has_tree = sc_session_config(view->session)->index == SC_INDEX_SPLAY;
    const char *index = has_tree ? "tree" : "hash table";

    if (view->hide_lookup && receipt->gate != SC_GATE_BYPASSED) {
        g_string_append(out, receipt->outcome == SC_MISS ? "It was not in the cache"
                                                         : "It was in the cache");
        return;
    }
    switch (receipt->gate) {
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
        if (receipt->outcome == SC_MISS) {
            g_string_append_printf(out, "The %s did not have it", index);
            return;
        }
        g_string_append_printf(out, "The %s had it", index);
        break;
    }
    if (has_tree && receipt->nodes_visited == 1)
        g_string_append(out, ", right at the root");
    else if (has_tree && receipt->nodes_visited > 1)
        g_string_append_printf(out, " %s down",
                               sc_counted(receipt->nodes_visited - 1, "level").text);
}

/* A browser's reason says more than the lookup does, unless the filter was wrong. */
static void say_reason(ScView *view, const ScReceipt *receipt, GString *out)
{
    if (receipt->gate == SC_GATE_FALSE_POSITIVE || receipt->gate == SC_GATE_STALE_POSITIVE)
        g_string_append(out, "The filter said \"maybe\", wrongly: ");

    const size_t start = out->len;
    sc_text_append_escaped(out, receipt->reason, strlen(receipt->reason), view->ascii);
    if (start == 0 && strcspn(out->str, " :") < strcspn(out->str, "-="))
        out->str[0] = g_ascii_toupper(out->str[0]);
}

static bool has_own_reason(const ScView *view, const ScReceipt *receipt)
{
    return receipt->gate == SC_GATE_BYPASSED || sc_session_obeys_headers(view->session) ||
           (receipt->action.request.http != NULL &&
            sc_session_config(view->session)->browser != NULL);
}

static void say_expiry(const ScView *view, GString *out)
{
    const int64_t ttl = sc_session_config(view->session)->ttl;
    const bool may_be_idle = sc_session_config(view->session)->inactive != 0;

    g_string_append(out, "A miss: it was in the cache, but had ");
    g_string_append(out,
                    may_be_idle ? "grown too old, or gone unused too long" : "outlived its TTL");
    if (sc_is_lifetime(ttl) && !may_be_idle)
        g_string_append_printf(out, " of %s",
                               sc_format_duration((double)ttl / G_USEC_PER_SEC).text);
}

static void say_source(const ScView *view, const ScReceipt *receipt, GString *out)
{
    const uint32_t tiers = sc_session_config(view->session)->then_count + 1;

    if (tiers == 1 || receipt->passed == 0)
        return;
    if (receipt->passed < tiers)
        g_string_append_printf(out, ". Tier %u served it", receipt->passed + 1);
    else
        g_string_append(out, ". It went on to the origin");
}

/* On a line of its own, so that the eye finds it in the same place each time. */
static void say_lifetime(ScView *view, const ScReceipt *receipt, GString *out)
{
    const ScCache *cache = sc_view_cache(view);
    const ScSlot slot = sc_cache_find(cache, receipt->action.request.url);
    const ScStored *stored = slot != SC_NO_SLOT ? sc_cache_detail(cache, slot)->stored : NULL;
    const int64_t left =
        stored != NULL ? stored->freshness.lifetime - stored->freshness.initial_age : 0;

    if (left >= G_USEC_PER_SEC)
        g_string_append_printf(out, ", fresh for %s",
                               sc_format_duration((double)left / G_USEC_PER_SEC).text);
}

static void say_fate(ScView *view, const ScReceipt *receipt, GString *out)
{
    static const char *const fates[] = {
        [SC_KEPT] = "",
        [SC_STORED] = ".\nNow it is stored",
        [SC_TOO_LARGE] = ".\nIt is too large to store",
        [SC_FIRST_VISIT] = ".\nA first visit is noted, not stored",
        [SC_NOT_STORED] = "",
    };
    const size_t start = out->len;

    g_string_append(out, fates[receipt->fate]);
    if (receipt->fate == SC_STORED)
        say_lifetime(view, receipt, out);
    if (receipt->fate == SC_NOT_STORED && !has_own_reason(view, receipt))
        g_string_append_printf(out, ".\nIt is not stored%s%s",
                               receipt->reason[0] != '\0' ? ": " : "", receipt->reason);
    if (receipt->fate == SC_KEPT && receipt->rotations > 0 && !view->hide_lookup &&
        receipt->reason[0] == '\0')
        g_string_append_printf(out, ".\n%s made it the root",
                               sc_counted(receipt->rotations, "rotation").text);
    if (receipt->evicted_count > 0) {
        g_string_append(out, out->len > start ? ", and " : ".\nTo make room, ");
        sc_narrate_evicted(view, receipt, out);
        g_string_append(out, receipt->evicted_count > 1 ? " were evicted" : " was evicted");
    } else if (receipt->fate == SC_STORED) {
        g_string_append(out, ", and nothing was evicted");
    }
}

static void say_removal(ScView *view, const ScReceipt *receipt, GString *out)
{
    const ScGate *gate = sc_view_gate(view);

    if (receipt->action.kind == SC_ACTION_REMOVE && receipt->evicted_count == 0) {
        g_string_append(out, "It was not in the cache, so nothing has changed");
        return;
    }
    g_string_append_printf(out, "You took %s %s out of the cache",
                           sc_format_count(receipt->evicted_count).text,
                           receipt->evicted_count == 1 ? "entry" : "entries");
    if (gate != NULL && receipt->evicted_count > 0)
        g_string_append(out, gate->config->kind == SC_FILTER_BLOOM
                                 ? "; a plain Bloom filter cannot forget, so its bits stay set"
                                 : ", and out of the filter");
    if (receipt->action.kind == SC_ACTION_REMOVE && sc_view_tree(view) != NULL)
        g_string_append(
            out, ".\nIt was splayed to the root and taken out, and its subtrees were joined");
}

void sc_narrate_receipt(ScView *view, GString *out)
{
    const ScReceipt *receipt = sc_session_receipt(view->session);

    if (receipt->action.kind == SC_ACTION_NOTE) {
        sc_text_append_escaped(out, receipt->action.deed->said, strlen(receipt->action.deed->said),
                               view->ascii);
        return;
    }
    if (receipt->action.kind == SC_ACTION_PLANT) {
        g_string_append(out, "The cache now holds this tree. Visit a key, or remove one");
    } else if (receipt->action.kind != SC_ACTION_VISIT) {
        say_removal(view, receipt, out);
    } else {
        if (receipt->expired)
            say_expiry(view, out);
        else if (has_own_reason(view, receipt) && receipt->reason[0] != '\0')
            say_reason(view, receipt, out);
        else
            say_lookup(view, receipt, out);
        say_fate(view, receipt, out);
        say_source(view, receipt, out);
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

const char *sc_view_escape(const ScView *view, ScFigure *figure, const char *text)
{
    g_autofree char *escaped = sc_text_escape(text, strlen(text), view->ascii);

    return sc_figure_text(figure, "%s", escaped);
}

ScLabel sc_format_network(ScNetwork network)
{
    return sc_label("%g Mbit/s, %g ms a round trip", network.bits_a_second / 1e6,
                    (double)network.round_trip / G_TIME_SPAN_MILLISECOND);
}
