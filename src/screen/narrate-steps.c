/* The steps of one request, in words. */
#include "src/screen/narrate.h"

#include <string.h>

enum { NAME_COLUMNS = 24, SHORT_NAME_COLUMNS = 14, MOST_NAMED = 3 };

static ScName name(ScView *view, const ScUrl *url)
{
    return sc_view_label(view, url, SC_FROM_HOST, NAME_COLUMNS);
}

static const ScProbe *empty_probe(const ScView *view)
{
    return sc_frames_empty_probe(sc_session_frames(view->session));
}

static void say_probes(const ScView *view, GString *out)
{
    enum { MOST_LISTED = 8 };
    uint32_t count = 0;
    const ScProbe *probes = sc_frames_probes(sc_session_frames(view->session), &count);

    g_string_append_printf(out, "The URL hashes to cell%s ", sc_plural(count));
    for (uint32_t i = 0; i < MIN(count, MOST_LISTED); i++)
        g_string_append_printf(out, "%s%" G_GUINT64_FORMAT, i > 0 ? ", " : "", probes[i].cell);
    g_string_append(out, count > MOST_LISTED ? " and more. " : ". ");
    if (empty_probe(view) != NULL)
        g_string_append_printf(out, "Cell %" G_GUINT64_FORMAT " is 0, so: \"definitely not\".",
                               empty_probe(view)->cell);
    else
        g_string_append(out, "None is 0, so: \"maybe\".");
}

static void say_search(ScView *view, const ScFrame *frame, GString *out)
{
    const ScSlot slot = frame->step.slot;

    if (frame->tree == NULL || slot == SC_NO_SLOT)
        g_string_append(out, "There is no node to compare it with.");
    else if (frame->tree->urls[slot] == sc_view_request(view))
        g_string_append(out, "From the root, go left for a smaller URL and right for a larger "
                             "one. The search finds it.");
    else if (empty_probe(view) != NULL)
        g_string_append_printf(out,
                               "The filter spared the lookup, but the URL needs a place in the "
                               "tree: left for smaller, right for larger, down to %s.",
                               name(view, frame->tree->urls[slot]).text);
    else
        g_string_append_printf(out,
                               "From the root, go left for a smaller URL and right for a "
                               "larger one. The search ends at %s: it is not here.",
                               name(view, frame->tree->urls[slot]).text);
}

static void say_escaped(const ScView *view, const char *text, GString *out)
{
    sc_text_append_escaped(out, text, strlen(text), view->ascii);
}

/* A policy that gives no reason has a summary that says it all: "evict the entry used...". */
static void say_remark(const ScView *view, const ScRemark *remark, GString *out)
{
    const char *summary = sc_session_config(view->session)->policy.policy->summary;

    g_string_append(out, ": ");
    if (remark->text != NULL)
        say_escaped(view, remark->text, out);
    else
        g_string_append_printf(out, "it is%s", summary + strcspn(summary, " "));
    g_string_append_c(out, '.');
}

/* The request's own entry also leaves when it expires, is replaced or has grown too large. */
static bool was_chosen(ScView *view, const ScRemark *remark)
{
    return remark->text != NULL || remark->id != sc_view_request(view)->id;
}

/* Says the remarks from @first that have the same text, and returns how many those were. */
static uint32_t say_alike(ScView *view, const ScRemark *first, uint32_t most, GString *out)
{
    uint32_t count = 1;

    while (count < most && !first->evicted && !first[count].evicted &&
           strcmp(first[count].text, first->text) == 0)
        count++;

    const uint64_t all = count + (count < most ? first[count].untold : 0);
    if (!was_chosen(view, first))
        return count;
    g_string_append(out, first->evicted ? "Evicted " : "");
    for (uint32_t i = 0; i < MIN(count, MOST_NAMED); i++)
        g_string_append_printf(
            out, "%s%s", i > 0 ? ", " : "",
            sc_view_label(view, sc_view_key(view, first[i].id), SC_FROM_SITE, SHORT_NAME_COLUMNS)
                .text);
    if (!first->evicted && all > MIN(count, MOST_NAMED))
        g_string_append_printf(out, " and %s more",
                               sc_format_count(all - MIN(count, MOST_NAMED)).text);
    say_remark(view, first, out);
    g_string_append_c(out, '\n');
    return count;
}

void sc_narrate_choice(ScView *view, int width, int rows, GString *out)
{
    uint32_t count = 0;
    const ScRemark *remarks = sc_frames_remarks(sc_session_frames(view->session), &count);
    g_autoptr(GString) lines = g_string_new(NULL);

    for (uint32_t i = 0; i < count;)
        i += say_alike(view, &remarks[i], count - i, lines);

    for (const char *start = g_strchomp(lines->str);; start = strchr(start, '\n') + 1) {
        g_autofree char *text = g_strconcat(start > lines->str ? "… " : "", start, NULL);

        if (sc_wrapped_rows(text, width) > rows)
            g_strdelimit(text, "\n", ' ');
        if (sc_wrapped_rows(text, width) <= rows || strchr(start, '\n') == NULL) {
            g_string_append(out, text);
            return;
        }
    }
}

static const char *say_policy_step(ScView *view, const ScRemark *remark, GString *out)
{
    if (!was_chosen(view, remark)) {
        const bool expired = sc_session_turn(view->session)->expired;

        g_string_append_printf(out, "The stored copy %s, and is taken out.",
                               expired ? "has outlived its TTL" : "can no longer be used");
        return expired ? "EXPIRE" : "REMOVE";
    }
    if (remark->untold > 0)
        g_string_append_printf(out, "After %s more steps, ", sc_format_count(remark->untold).text);
    else if (remark->evicted)
        g_string_append(out, "To make room, ");
    say_escaped(view, sc_session_config(view->session)->policy.label, out);
    g_string_append_printf(out, remark->evicted ? " evicts %s" : " looks at %s",
                           name(view, sc_view_key(view, remark->id)).text);
    say_remark(view, remark, out);
    return remark->evicted ? "EVICT" : "POLICY";
}

static const char *say_rotation(ScView *view, const ScFrame *frame, GString *out)
{
    const ScName node = name(view, frame->tree->urls[frame->step.slot]);
    const ScName parent = name(view, frame->passed[0]);

    if (frame->step.splay == SC_ZIG) {
        g_string_append_printf(out, "The parent, %s, was the root: one rotation lifts %s there.",
                               parent.text, node.text);
        return "ZIG";
    }

    const ScName grandparent = name(view, frame->passed[1]);
    const bool straight = frame->step.splay == SC_ZIG_ZIG;
    if (frame->rotation == 2)
        g_string_append_printf(out,
                               "Rotation 2 of 2: %s rises above %s, and is now two levels higher.",
                               node.text, straight ? parent.text : grandparent.text);
    else if (straight)
        g_string_append_printf(
            out, "Rotation 1 of 2, on a straight path: the parent, %s, rises above %s.",
            parent.text, grandparent.text);
    else
        g_string_append_printf(
            out, "Rotation 1 of 2, on a bent path: the node itself, %s, rises above %s.", node.text,
            parent.text);
    return straight ? "ZIG-ZIG" : "ZIG-ZAG";
}

const char *sc_narrate_frame(ScView *view, const ScFrame *frame, GString *out)
{
    switch (frame->step.kind) {
    case SC_STEP_PROBED:
        say_probes(view, out);
        return "PROBE";
    case SC_STEP_SEARCHED:
        say_search(view, frame, out);
        return "SEARCH";
    case SC_STEP_EVICTED:
        return say_policy_step(view, frame->remark, out);
    case SC_STEP_ATTACHED:
        g_string_append(out, frame->tree != NULL ? "It joins the tree as a leaf" : "It is stored");
        g_string_append(out, sc_view_gate(view) != NULL ? ", and is added to its cells." : ".");
        return "INSERT";
    default:
        break;
    }
    return say_rotation(view, frame, out);
}
