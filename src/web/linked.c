#include "src/web/linked.h"

#include "src/session/moves.h"

enum { SLICE = 20 * G_TIME_SPAN_MILLISECOND };

/* In the order of ScUntil. */
static const char *until_name(size_t index)
{
    return (const char *const[]){"end", "false-positive", "eviction", "disagreement", NULL}[index];
}

/* The lesson stays, as reading one runs all of it. */
static void close_session(ScLinked *linked)
{
    ScSession *session = linked->view.session;

    if (session != NULL)
        sc_view_destroy(&linked->view);
    if (linked->stage != NULL)
        sc_stage_free(linked->stage);
    else if (session != NULL)
        sc_session_free(session);
    g_clear_pointer(&linked->warnings, g_ptr_array_unref);
    g_free(linked->source);
    g_free(linked->settings);
    g_free(linked->moves);
    *linked = (ScLinked){.lesson = linked->lesson, .lesson_name = linked->lesson_name};
}

void sc_linked_clear(ScLinked *linked)
{
    close_session(linked);
    g_clear_pointer(&linked->lesson, sc_lesson_free);
    g_clear_pointer(&linked->lesson_name, g_free);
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

static bool is_setting(const ScLinkField *field)
{
    return field->kind == SC_FIELD_SETTING;
}

/* Whether @field says what is played, or how its file is read. */
static bool is_source(const ScLinkField *field)
{
    for (const ScOption *option = sc_trace_options; option->name != NULL; option++)
        if (g_str_equal(option->name, field->name))
            return true;
    return sc_span_is_among(sc_span(field->name), "v demo file browse lesson step reveal");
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

static bool act(ScView *view, const ScLinkField *field, uint64_t version, GError **error)
{
    const ScSpan text = sc_span(field->value);

    /* In version 1 a comma is part of a key. */
    if (g_str_equal(field->name, "visit") && version == 1 && strchr(field->value, ',') != NULL)
        return sc_address_visit_one(view->session, text, error);
    if (g_str_equal(field->name, "visit"))
        return sc_address_visit(view->session, text, error);
    if (g_str_equal(field->name, "type"))
        return sc_address_enter(view->session, text, error);
    if (g_str_equal(field->name, "do"))
        return sc_moves_make(view->session, field->value, error);
    if (g_str_equal(field->name, "tree")) {
        g_autofree char *move = g_strconcat("tree ", field->value, NULL);

        return sc_moves_make(view->session, move, error);
    }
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
static bool make_moves(ScLinked *linked, const ScLink *link, GError **error)
{
    ScSession *session = linked->view.session;
    size_t spelt = 0;
    bool placed = false;

    for (size_t i = 0; i < link->count; i++) {
        const ScLinkField *field = &link->fields[i];
        g_autofree char *text =
            spell_fields(&(ScLink){.fields = link->fields + i, .count = 1}, is_move);

        spelt += strlen(text);
        if (!is_move(field) || spelt <= linked->acted)
            continue;
        if (placed && sc_session_is_running(session)) {
            g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, "until must be the last move");
            return false;
        }
        if (!placed && !g_str_equal(field->name, "at"))
            sc_session_seek(session, linked->acted_at);
        placed = true;
        if (!(field->kind == SC_FIELD_ACTION ? act(&linked->view, field, link->version, error)
                                             : move(session, field, error)))
            return false;
        if (field->kind == SC_FIELD_ACTION) {
            linked->acted = spelt;
            linked->acted_at = sc_session_goal(session);
        }
    }
    if (!placed)
        sc_session_seek(session, linked->acted_at);
    return true;
}

static bool set_up(ScLinked *linked, const ScLink *link, GError **error)
{
    const bool in_lesson = sc_link_value(link, "lesson") != NULL;
    g_autofree char *source = spell_fields(link, is_source);
    g_autofree char *settings = spell_fields(link, is_setting);
    g_autofree char *moves = spell_fields(link, is_move);
    const bool adjusted = g_strcmp0(settings, linked->settings) != 0;
    bool stale = g_strcmp0(source, linked->source) != 0 || (in_lesson && adjusted) ||
                 strncmp(moves, linked->moves, linked->acted) != 0;

    if (!stale && adjusted && !sc_linked_adjust_play(linked, link, &stale, error))
        return false;
    if (stale) {
        close_session(linked);
        if (!(in_lesson ? sc_linked_open_lesson : sc_linked_open_play)(linked, link, error))
            return false;
        linked->source = g_steal_pointer(&source);
        linked->acted_at = sc_session_goal(linked->view.session);
        linked->view.roomy = true;
    }
    g_free(linked->settings);
    linked->settings = g_steal_pointer(&settings);
    if (g_strcmp0(moves, linked->moves) == 0)
        return true;
    g_free(linked->moves);
    linked->moves = g_steal_pointer(&moves);
    return make_moves(linked, link, error);
}

/* Points the view at the link's frame, node and cell. */
static bool look(ScLinked *linked, const ScLink *link, GError **error)
{
    ScView *view = &linked->view;
    uint64_t frame = linked->stage != NULL && linked->acted == 0 ? linked->stage->step : 0;
    uint64_t node = UINT32_MAX;

    view->cell = SC_NO_CELL;
    if (linked->acted > 0)
        sc_view_return(view);
    if (!sc_link_count(link, "frame", 0, UINT32_MAX, &frame, error) ||
        !sc_link_count(link, "node", 0, UINT32_MAX, &node, error) ||
        !sc_link_count(link, "cell", 0, SC_MAX_CELLS, &view->cell, error))
        return false;
    view->step = (uint32_t)frame;
    view->picked = sc_view_key(view, (uint32_t)node);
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

bool sc_linked_reach(ScLinked *linked, const ScLink *link, bool *busy, GError **error)
{
    if (!set_up(linked, link, error) || !show_lane(linked->view.session, link, error) ||
        !look(linked, link, error)) {
        close_session(linked);
        return false;
    }

    ScSession *session = linked->view.session;
    const int64_t deadline = g_get_monotonic_time() + SLICE;

    *busy = sc_session_work(session, deadline);
    if (!*busy) {
        sc_session_explain(session);
        *busy = sc_session_work(session, deadline);
    }
    if (*busy || sc_session_error(session) == NULL)
        return true;
    g_propagate_error(error, g_error_copy(sc_session_error(session)));
    close_session(linked);
    return false;
}
