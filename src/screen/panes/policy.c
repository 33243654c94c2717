/* Any policy's insides, as it describes them: a row or more for each list, and below them how the
 * last victim was chosen. */
#include "src/screen/narrate.h"
#include "src/screen/pane.h"
#include "src/screen/queries.h"

enum {
    MOST_LISTS = 12,
    MOST_MEASURED = 64, /* entries of a list whose widths count */
    LONG_LABEL = 22,
    SHORT_LABEL = 10,
    NAME_COLUMNS = 16,
    STORY_ROWS = 2,
    USUAL_ROWS = 4,
    ROOMY_ROWS = 8,
};

/* The entries stand in columns of one width, so that they stay put when a mark changes. */
typedef struct {
    const ScPolicyState *state;
    uint32_t lists;
    int left;  /* the column of the first entry */
    int signs; /* columns for the hand and the victim's cross */
    int label; /* columns at most */
    int pitch;
    uint32_t per_row;
    int rows[MOST_LISTS];
    int total_rows;
    bool whole; /* every entry has a place */
} Grid;

ScLabel sc_listed_mark_text(double mark)
{
    if (isnan(mark))
        return (ScLabel){""};
    return mark == floor(mark) || fabs(mark) >= 100 ? sc_label(":%.0f", mark)
                                                    : sc_label(":%.3g", mark);
}

static ScName label_of(ScView *view, const ScListedEntry *entry, int width)
{
    const ScUrl *url = sc_view_key(view, entry->id);

    return url != NULL ? sc_view_label(view, url, SC_FROM_SITE, width) : (ScName){"?"};
}

static char *name_of(const ScView *view, const ScPolicyList *list)
{
    g_autofree char *name = sc_text_escape(list->name, strlen(list->name), view->ascii);

    return sc_text_shorten(name, NAME_COLUMNS);
}

static void measure(ScView *view, Grid *grid, int width)
{
    const ScStore *store = sc_cache_store(sc_session_cache(view->session));
    const int digits =
        (int)strlen(sc_format_count(store->in_bytes ? store->next_unused : store->capacity).text);

    for (uint32_t i = 0; i < grid->lists; i++) {
        const ScPolicyList *list = sc_state_list(grid->state, i);
        g_autofree char *name = name_of(view, list);

        grid->left = MAX(grid->left, (int)sc_text_width(name) + digits + 4);
        for (uint32_t j = 0; j < MIN(list->entries->len, MOST_MEASURED); j++) {
            const ScListedEntry *entry = sc_list_entry(list, j);
            const size_t columns = sc_text_width(label_of(view, entry, grid->label).text) +
                                   strlen(sc_listed_mark_text(entry->mark).text);

            grid->pitch = MAX(grid->pitch, grid->signs + (int)columns + 1);
        }
    }
    grid->per_row = (uint32_t)MAX((width - grid->left + 1) / MAX(grid->pitch, 1), 1);
}

static bool overflows(const Grid *grid, uint32_t index)
{
    return sc_state_list(grid->state, index)->entries->len >
           (uint32_t)grid->rows[index] * grid->per_row;
}

/* Every list gets a row. The rest go round the lists of cached entries, and then the ghosts. */
static void share_rows(Grid *grid, int most_rows)
{
    for (uint32_t i = 0; i < grid->lists; i++)
        grid->total_rows += grid->rows[i] = 1;
    for (int ghosts = 0; ghosts < 2; ghosts++) {
        for (int before = 0; before != grid->total_rows;) {
            before = grid->total_rows;
            for (uint32_t i = 0; i < grid->lists && grid->total_rows < most_rows; i++) {
                const bool wants =
                    sc_state_list(grid->state, i)->ghosts == ghosts && overflows(grid, i);

                grid->rows[i] += wants;
                grid->total_rows += wants;
            }
        }
    }
    grid->whole = true;
    for (uint32_t i = 0; i < grid->lists; i++)
        grid->whole &= !overflows(grid, i);
}

static Grid plan(ScView *view, int label, int width, int most_rows)
{
    const ScPolicyState *state = sc_query_policy(view);
    Grid grid = {
        .state = state,
        .lists = MIN(state->lists->len, MOST_LISTS),
        .signs = 1 + (state->hand != SC_NO_SLOT),
        .label = label,
    };

    measure(view, &grid, width);
    share_rows(&grid, most_rows);
    return grid;
}

static int story_rows(ScView *view)
{
    return sc_session_counters(view->session)->evictions > 0 || sc_view_is_full(view) ? STORY_ROWS
                                                                                      : 0;
}

static int rows(ScView *view, int width)
{
    const int lists = (int)sc_query_policy(view)->lists->len;
    const int most_rows = MAX(view->roomy ? ROOMY_ROWS : USUAL_ROWS, lists + 1);

    return MAX(plan(view, SHORT_LABEL, width, most_rows).total_rows, 1) + story_rows(view);
}

static bool is_victim(ScView *view, const Grid *grid, const ScListedEntry *entry)
{
    return entry->slot != SC_NO_SLOT && entry->slot == grid->state->victim && view->frame == 0 &&
           !view->hide_victim && sc_view_is_full(view);
}

static bool is_under_hand(const Grid *grid, const ScListedEntry *entry)
{
    return entry->slot != SC_NO_SLOT && entry->slot == grid->state->hand;
}

static void draw_entry(ScView *view, const Grid *grid, ScArea place, const ScListedEntry *entry,
                       bool ghost)
{
    const ScFrame *frame = sc_view_frame(view);
    const ScUrl *request = sc_view_request(view);
    const bool told = frame != NULL && frame->remark != NULL && frame->remark->id == entry->id;
    const ScRole role = told                                          ? SC_ROLE_CURRENT
                        : is_victim(view, grid, entry)                ? SC_ROLE_BAD
                        : request != NULL && request->id == entry->id ? SC_ROLE_PATH
                        : ghost                                       ? SC_ROLE_FAINT
                                                                      : SC_ROLE_PLAIN;
    const int x =
        sc_area_write(place, grid->signs, 0, role, label_of(view, entry, grid->label).text);
    int sign = grid->signs;

    sc_area_write(place, x, 0, entry->mark != 0 ? SC_ROLE_STRONG : SC_ROLE_FAINT,
                  sc_listed_mark_text(entry->mark).text);
    if (is_victim(view, grid, entry))
        sc_area_put(place, --sign, 0, SC_ROLE_BAD, U'×');
    if (is_under_hand(grid, entry))
        sc_area_put(place, --sign, 0, SC_ROLE_SELECTED, U'▸');
}

/* Where the list is longer than there is room for, the places at the ends count what is left out.
 * The part that is shown has the hand, or else starts the list. */
static void draw_list(ScView *view, const Grid *grid, ScArea area, const ScPolicyList *list)
{
    const uint32_t count = list->entries->len;
    const uint32_t places = (uint32_t)area.height * grid->per_row;
    uint32_t first = 0;

    for (uint32_t i = places - 1; count > places && places > 3 && i < count; i++)
        if (is_under_hand(grid, sc_list_entry(list, i)))
            first = MIN(i - 2, count - places);
    for (uint32_t i = 0; i < MIN(places, count); i++) {
        const ScArea place = sc_area_part(area, (int)(i % grid->per_row) * grid->pitch,
                                          (int)(i / grid->per_row), area.width, 1);
        const uint32_t hidden = i == 0 && first > 0 ? first + 1
                                : i > 0 && i + 1 == places && first + places < count
                                    ? count - first - i
                                    : 0;

        if (hidden > 0)
            sc_area_printf(place, 0, 0, SC_ROLE_WARM, "+%s", sc_format_count(hidden).text);
        else
            draw_entry(view, grid, place, sc_list_entry(list, first + i), list->ghosts);
    }
}

static void draw(ScView *view, ScArea area)
{
    const int most_rows = area.height - story_rows(view);
    Grid grid = plan(view, LONG_LABEL, area.width, most_rows);
    int y = 0;

    if (!grid.whole)
        grid = plan(view, SHORT_LABEL, area.width, most_rows);
    for (uint32_t i = 0; i < grid.lists && y < area.height; y += grid.rows[i++]) {
        const ScPolicyList *list = sc_state_list(grid.state, i);
        g_autofree char *name = name_of(view, list);

        sc_area_write(area, 1, y, list->ghosts ? SC_ROLE_FAINT : SC_ROLE_STRONG, name);
        sc_area_write_before(area, grid.left - 1, y, SC_ROLE_FAINT,
                             sc_format_count(list->entries->len).text);
        draw_list(view, &grid, sc_area_part(area, grid.left, y, area.width, grid.rows[i]), list);
    }
    if (view->frame == 0 && y < area.height) {
        const ScArea below = sc_area_part(area, 1, y, area.width - 1, area.height);
        g_autoptr(GString) story = g_string_new(NULL);

        sc_narrate_choice(view, MAX(below.width, 1), below.height, story);
        sc_area_wrap(below, 0, SC_ROLE_PLAIN, story->str);
    }
}

static void caption(ScView *view, GString *out)
{
    const ScPolicyState *state = sc_query_policy(view);
    const char *name = sc_session_config(view->session)->policy.policy->name;

    sc_text_append_escaped(out, name, strlen(name), view->ascii);
    if (state->hand != SC_NO_SLOT)
        g_string_append(out, ", ▸ is the hand");
    if (state->note[0] != '\0')
        g_string_append(out, ", ");
    sc_text_append_escaped(out, state->note, strlen(state->note), view->ascii);
    g_string_append_c(out, '\t');
    sc_text_append_escaped(out, state->legend, strlen(state->legend), view->ascii);
}

const ScPane sc_pane_policy = {
    .name = "policy",
    .title = "Policy",
    .placement = SC_PLACE_ABOVE,
    .rows = rows,
    .caption = caption,
    .draw = draw,
};
