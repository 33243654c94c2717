#include "src/web/moment.h"

#include "src/session/address.h"

enum { SLICE = 20 * G_TIME_SPAN_MILLISECOND };

/* In the order of ScUntil. */
static const char *until_name(size_t index)
{
    return (const char *const[]){"end", "false-positive", "eviction", "disagreement", NULL}[index];
}

/* The lesson stays, as reading one runs all of it. */
static void close_session(ScLinked *moment)
{
    ScSession *session = moment->view.session;

    if (session != NULL)
        sc_view_destroy(&moment->view);
    if (moment->stage != NULL)
        sc_stage_free(moment->stage);
    else if (session != NULL)
        sc_session_free(session);
    g_clear_pointer(&moment->values, g_string_chunk_free);
    g_strfreev(moment->warnings);
    g_free(moment->trace);
    g_free(moment->setup);
    g_free(moment->moves);
    *moment = (ScLinked){.lesson = moment->lesson, .lesson_name = moment->lesson_name};
}

void sc_linked_clear(ScLinked *moment)
{
    close_session(moment);
    g_clear_pointer(&moment->lesson, sc_lesson_free);
    g_clear_pointer(&moment->lesson_name, g_free);
}

/* A text that is equal for two links when the fields that are @wanted are. */
static char *spell_fields(const ScLink *link, bool (*wanted)(const ScLinkField *))
{
    GString *text = g_string_new(NULL);

    for (const ScLinkField *field = link->fields; field < link->fields + link->count; field++) {
        if (wanted(field))
            g_string_append_printf(text, "%s %zu %s", field->name, strlen(field->value),
                                   field->value);
    }
    return g_string_free(text, FALSE);
}

static bool is_setup(const ScLinkField *field)
{
    static const char *const names[] = {"demo", "file", "lesson", "step", "reveal", NULL};

    return field->kind == SC_FIELD_SETTING || g_strv_contains(names, field->name);
}

static bool is_move(const ScLinkField *field)
{
    return field->kind == SC_FIELD_MOVE || field->kind == SC_FIELD_ACTION;
}

/* The key whose number is the @field's value. */
static const ScUrl *key_of(ScView *view, const ScLinkField *field, GError **error)
{
    uint64_t id = 0;
    const ScUrl *url = sc_parse_count(field->value, 0, UINT32_MAX, &id, NULL)
                           ? sc_view_key(view, (uint32_t)id)
                           : NULL;

    if (url == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "%s: no URL has the number \"%.20s\"",
                    field->name, field->value);
    return url;
}

static bool act(ScView *view, const ScLinkField *field, GError **error)
{
    if (g_str_equal(field->name, "visit"))
        return sc_address_visit(view->session, sc_span(field->value), error);
    if (g_str_equal(field->name, "clear")) {
        sc_session_clear(view->session);
        return true;
    }

    const ScUrl *url = key_of(view, field, error);

    if (url != NULL && g_str_equal(field->name, "remove"))
        sc_session_remove(view->session, url);
    else if (url != NULL)
        sc_session_revisit(view->session, url);
    return url != NULL;
}

static bool move(ScSession *session, const ScLinkField *field, GError **error)
{
    const uint64_t length = sc_script_length(sc_session_script(session));
    uint64_t position = 0;
    size_t until = 0;

    if (g_str_equal(field->name, "until") &&
        sc_names_find(until_name, "event", field->value, &until, error)) {
        sc_session_run(session, (ScUntil)until);
        return true;
    }
    if (g_str_equal(field->name, "at") &&
        sc_parse_count(field->value, 0, length, &position, error)) {
        sc_session_seek(session, position);
        return true;
    }
    g_prefix_error(error, "%s: ", field->name);
    return false;
}

/* Makes the moves that come after the actions already taken. */
static bool make_moves(ScLinked *moment, const ScLink *link, GError **error)
{
    ScSession *session = moment->view.session;
    size_t spelt = 0;
    bool placed = false;

    for (size_t i = 0; i < link->count; i++) {
        const ScLinkField *field = &link->fields[i];
        g_autofree char *text = spell_fields(&(ScLink){link->fields + i, 1}, is_move);

        spelt += strlen(text);
        if (!is_move(field) || spelt <= moment->acted)
            continue;
        if (placed && sc_session_is_running(session)) {
            g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, "until must be the last move");
            return false;
        }
        if (!placed && !g_str_equal(field->name, "at"))
            sc_session_seek(session, moment->acted_at);
        placed = true;
        if (!(field->kind == SC_FIELD_ACTION ? act(&moment->view, field, error)
                                             : move(session, field, error)))
            return false;
        if (field->kind == SC_FIELD_ACTION) {
            moment->acted = spelt;
            moment->acted_at = sc_session_goal(session);
        }
    }
    if (!placed)
        sc_session_seek(session, moment->acted_at);
    return true;
}

static bool set_up(ScLinked *moment, const ScLink *link, GError **error)
{
    g_autofree char *setup = spell_fields(link, is_setup);
    g_autofree char *moves = spell_fields(link, is_move);

    if (g_strcmp0(setup, moment->setup) != 0 || strncmp(moves, moment->moves, moment->acted) != 0) {
        close_session(moment);
        if (!(sc_link_value(link, "lesson") != NULL ? sc_linked_open_lesson(moment, link, error)
                                                    : sc_linked_open_play(moment, link, error)))
            return false;
        moment->setup = g_steal_pointer(&setup);
        moment->acted_at = sc_session_goal(moment->view.session);
    }
    if (g_strcmp0(moves, moment->moves) == 0)
        return true;
    g_free(moment->moves);
    moment->moves = g_steal_pointer(&moves);
    return make_moves(moment, link, error);
}

/* Points the view at the link's frame, node and cell. */
static bool look(ScLinked *moment, const ScLink *link, GError **error)
{
    ScView *view = &moment->view;
    uint64_t frame = moment->stage != NULL && moment->acted == 0 ? moment->stage->step : 0;
    uint64_t node = UINT32_MAX;

    sc_labels_trim(view->labels);
    view->cell = SC_NO_CELL;
    if (moment->acted > 0)
        sc_view_return(view);
    if (!sc_link_count(link, "frame", 0, UINT32_MAX, &frame, error) ||
        !sc_link_count(link, "node", 0, UINT32_MAX, &node, error) ||
        !sc_link_count(link, "cell", 0, SC_MAX_CELLS, &view->cell, error))
        return false;
    view->step = (uint32_t)frame;
    view->node = sc_view_key(view, (uint32_t)node);
    view->focus = view->node != NULL ? &sc_pane_tree : NULL;
    return true;
}

static bool show_lane(ScSession *session, const ScLink *link, GError **error)
{
    uint64_t lane = 1;

    if (!sc_link_count(link, "lane", 1, sc_session_lanes(session), &lane, error))
        return false;
    if (lane - 1 != sc_session_lane(session))
        sc_session_show_lane(session, (uint32_t)lane - 1);
    return true;
}

bool sc_linked_reach(ScLinked *moment, const ScLink *link, bool *busy, GError **error)
{
    if (!set_up(moment, link, error) || !show_lane(moment->view.session, link, error) ||
        !look(moment, link, error)) {
        close_session(moment);
        return false;
    }

    ScSession *session = moment->view.session;
    const int64_t deadline = g_get_monotonic_time() + SLICE;

    *busy = sc_session_work(session, deadline);
    if (!*busy && sc_view_request(&moment->view) != NULL) {
        sc_session_explain(session);
        *busy = sc_session_work(session, deadline);
    }
    if (*busy || sc_session_error(session) == NULL)
        return true;
    g_propagate_error(error, g_error_copy(sc_session_error(session)));
    close_session(moment);
    return false;
}
