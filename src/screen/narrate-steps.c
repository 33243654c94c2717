/* The steps of one request, in words. */
#include "src/screen/narrate.h"

#include <string.h>

enum { MOST_NAMED = 3 };

static ScName name(ScView *view, const ScUrl *url)
{
    return sc_view_label(view, url);
}

static const ScProbe *empty_probe(const ScView *view)
{
    return sc_moments_empty_probe(sc_session_moments(view->session));
}

static void say_probes(const ScView *view, GString *out)
{
    enum { MOST_LISTED = 8 };
    uint32_t count = 0;
    const ScProbe *probes = sc_moments_probes(sc_session_moments(view->session), &count);

    g_string_append_printf(out, "The URL hashes to cell%s ", count == 1 ? "" : "s");
    for (uint32_t i = 0; i < MIN(count, MOST_LISTED); i++)
        g_string_append_printf(out, "%s%" G_GUINT64_FORMAT, i > 0 ? ", " : "", probes[i].cell);
    g_string_append(out, count > MOST_LISTED ? " and more. " : ". ");
    if (empty_probe(view) != NULL)
        g_string_append_printf(out, "Cell %" G_GUINT64_FORMAT " is 0, so: \"definitely not\".",
                               empty_probe(view)->cell);
    else
        g_string_append(out, "None is 0, so: \"maybe\".");
}

static void say_search(ScView *view, const ScMoment *moment, GString *out)
{
    const ScSlot slot = moment->step.slot;

    if (sc_view_request(view) == NULL)
        g_string_append(out,
                        "To delete a key, first find it. It will then be splayed to the root.");
    else if (moment->tree == NULL || slot == SC_NO_SLOT)
        g_string_append(out, "There is no node to compare it with.");
    else if (moment->tree->urls[slot] == sc_view_request(view))
        g_string_append(out, "From the root, go left for a smaller URL and right for a larger "
                             "one. The search finds it.");
    else if (empty_probe(view) != NULL)
        g_string_append_printf(out,
                               "The filter spared the lookup, but the URL needs a place in the "
                               "tree: left for smaller, right for larger, down to %s.",
                               name(view, moment->tree->urls[slot]).text);
    else
        g_string_append_printf(out,
                               "From the root, go left for a smaller URL and right for a "
                               "larger one. The search ends at %s: it is not here.",
                               name(view, moment->tree->urls[slot]).text);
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

/* How many of the @most remarks from @first have the same text. */
static uint32_t count_alike(const ScRemark *first, uint32_t most)
{
    uint32_t count = 1;

    while (count < most && !first->evicted && !first[count].evicted &&
           strcmp(first[count].text, first->text) == 0)
        count++;
    return count;
}

/* @all is @count, and those after them that were too many to keep. */
static void add_alike(ScView *view, const ScRemark *first, uint32_t count, uint64_t all,
                      ScFigure *figure)
{
    g_autoptr(GString) text = g_string_new(NULL);

    sc_figure_row(figure, NULL);
    if (first->evicted) {
        sc_figure_add(figure, SC_ROLE_PLAIN, "Evicted ");
        sc_view_add_key(view, figure, sc_view_key(view, first->id));
    }
    for (uint32_t i = 0; !first->evicted && i < MIN(count, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "",
                               name(view, sc_view_key(view, first[i].id)).text);
    if (!first->evicted && all > MIN(count, MOST_NAMED))
        g_string_append_printf(text, " and %s more",
                               sc_format_count(all - MIN(count, MOST_NAMED)).text);
    say_remark(view, first, text);
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", text->str);
}

void sc_narrate_choice(ScView *view, uint32_t most, ScFigure *figure)
{
    uint32_t count = 0;
    const ScRemark *remarks = sc_moments_remarks(sc_session_moments(view->session), &count);

    if (sc_view_moment(view) != NULL)
        count = sc_view_moment(view)->remarks;
    for (uint32_t i = 0, alike = 0; sc_view_request(view) != NULL && i < count; i += alike) {
        alike = count_alike(&remarks[i], count - i);
        if (was_chosen(view, &remarks[i]))
            add_alike(view, &remarks[i], alike,
                      alike + (i + alike < count ? remarks[i + alike].untold : 0), figure);
    }
    if (figure->rows->len > most)
        g_ptr_array_remove_range(figure->rows, 0, figure->rows->len - most);
}

static const char *say_policy_step(ScView *view, const ScRemark *remark, GString *out)
{
    if (!was_chosen(view, remark)) {
        const bool expired = sc_session_receipt(view->session)->expired;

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

static const char *say_rotation(ScView *view, const ScMoment *moment, GString *out)
{
    const ScName node = name(view, moment->tree->urls[moment->step.slot]);
    const ScName parent = name(view, moment->passed[0]);

    if (moment->step.splay == SC_ZIG) {
        g_string_append_printf(out, "The parent, %s, was the %s: one rotation lifts %s there.",
                               parent.text, moment->is_split ? "top of the left tree" : "root",
                               node.text);
        return "ZIG";
    }

    const ScName grandparent = name(view, moment->passed[1]);
    const bool straight = moment->step.splay == SC_ZIG_ZIG;
    if (moment->rotation == 2)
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

const char *sc_narrate_step(ScView *view, const ScMoment *moment, GString *out)
{
    switch (moment->step.kind) {
    case SC_STEP_PROBED:
        say_probes(view, out);
        return "PROBE";
    case SC_STEP_SEARCHED:
        say_search(view, moment, out);
        return "SEARCH";
    case SC_STEP_EVICTED:
        return say_policy_step(view, moment->remark, out);
    case SC_STEP_ATTACHED:
        g_string_append(out, moment->tree != NULL && !view->hide_lookup
                                 ? "It joins the tree as a leaf"
                                 : "It is stored");
        g_string_append(out, sc_view_gate(view) != NULL ? ", and is added to its cells." : ".");
        return "INSERT";
    case SC_STEP_SPLIT:
        g_string_append(
            out,
            "It is the root. Taking it out leaves two trees: the smaller keys, and the larger.");
        if (moment->tree->nodes[moment->step.slot].child[SC_LEFT] != SC_NO_SLOT)
            g_string_append(out, " Next, the largest key of the left tree is splayed to its top.");
        return "TAKE OUT";
    case SC_STEP_JOINED:
        if (moment->step.slot == SC_NO_SLOT)
            g_string_append(out, "There is no left tree, so the right tree is the whole tree.");
        else
            g_string_append_printf(out,
                                   "%s is the largest of the left tree, so it had no right child. "
                                   "The right tree hangs there.",
                                   name(view, moment->tree->urls[moment->step.slot]).text);
        return "JOIN";
    case SC_STEP_SPLAYED:
        break;
    }
    return say_rotation(view, moment, out);
}
