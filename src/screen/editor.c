#include "src/screen/editor.h"

#include "src/session/label.h"
#include "src/util/text.h"
#include "src/util/units.h"

#include <wchar.h>

enum { HISTORY_LENGTH = 500, LONGEST_LINE = 4096 };

struct ScEditor {
    bool ascii;
    GString *line; /* characters that are one column wide */
    size_t cursor; /* in bytes */
    GString *held;
    GPtrArray *history; /* of GBytes */
    guint recalled;
};

ScEditor *sc_editor_new(bool ascii)
{
    ScEditor *editor = g_new0(ScEditor, 1);

    editor->ascii = ascii;
    editor->line = g_string_new(NULL);
    editor->held = g_string_new(NULL);
    editor->history = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return editor;
}

void sc_editor_free(ScEditor *editor)
{
    g_string_free(editor->line, TRUE);
    g_string_free(editor->held, TRUE);
    g_ptr_array_unref(editor->history);
    g_free(editor);
}

void sc_editor_clear(ScEditor *editor)
{
    g_string_truncate(editor->held, 0);
    g_string_truncate(editor->line, 0);
    editor->cursor = 0;
}

/* Takes the last character off the held text; or all of it, where that could reveal a password. */
static void delete_held_letter(ScEditor *editor)
{
    g_autoptr(GString) text = g_string_new_len(editor->held->str, (gssize)editor->held->len);
    const char *last = g_utf8_find_prev_char(text->str, text->str + text->len);

    sc_editor_clear(editor);
    if (last != NULL && memchr(text->str, '@', text->len) == NULL)
        sc_editor_insert(editor, text->str, (size_t)(last - text->str));
}

static void erase(ScEditor *editor, size_t from, size_t to)
{
    g_string_erase(editor->line, (gssize)from, (gssize)(to - from));
    editor->cursor = from;
}

static void edit(ScEditor *editor, ScSpan key)
{
    const char *text = editor->line->str;
    const char *at = text + editor->cursor;
    const size_t before = at > text ? (size_t)(g_utf8_prev_char(at) - text) : 0;
    const size_t after = *at != '\0' ? (size_t)(g_utf8_next_char(at) - text) : editor->cursor;

    if (sc_span_is_among(key, "Left ^B"))
        editor->cursor = before;
    else if (sc_span_is_among(key, "Right ^F"))
        editor->cursor = after;
    else if (sc_span_is_among(key, "Home ^A"))
        editor->cursor = 0;
    else if (sc_span_is_among(key, "End ^E"))
        editor->cursor = editor->line->len;
    else if (sc_span_is(key, "Backspace"))
        erase(editor, before, editor->cursor);
    else if (sc_span_is(key, "^K"))
        erase(editor, editor->cursor, editor->line->len);
    else if (sc_span_is(key, "^U") || (sc_span_is_among(key, "Delete ^D") && editor->held->len > 0))
        sc_editor_clear(editor);
    else if (sc_span_is_among(key, "Delete ^D"))
        erase(editor, editor->cursor, after);
}

void sc_editor_press(ScEditor *editor, const char *key)
{
    if (strcmp(key, "Space") == 0 || strlen(key) == 1 || !g_ascii_isprint(key[0])) {
        const char *letter = strcmp(key, "Space") == 0 ? " " : key;

        sc_editor_insert(editor, letter, strlen(letter));
        return;
    }
    if (strcmp(key, "Backspace") == 0 && editor->held->len > 0)
        delete_held_letter(editor);
    else
        edit(editor, sc_span(key));
}

/* A line takes only characters that show as themselves, each in one column. */
static bool is_editable(const ScEditor *editor, const char *bytes, size_t length, size_t room)
{
    if (length > room)
        return false;

    g_autoptr(GString) shown = g_string_new(NULL);
    sc_text_append_masked(shown, bytes, length, editor->ascii);
    if (shown->len != length || memcmp(shown->str, bytes, length) != 0)
        return false;
    for (const char *at = shown->str; *at != '\0'; at = g_utf8_next_char(at))
        if (wcwidth((wchar_t)g_utf8_get_char(at)) != 1)
            return false;
    return true;
}

void sc_editor_insert(ScEditor *editor, const char *bytes, size_t length)
{
    if (editor->held->len > 0) {
        g_string_append_len(editor->held, bytes, (gssize)length);
        return;
    }

    const bool fits = is_editable(editor, bytes, length, LONGEST_LINE - editor->line->len);

    g_string_insert_len(editor->line, (gssize)editor->cursor, bytes, (gssize)length);
    editor->cursor += length;
    if (!fits) {
        g_string_append_len(editor->held, editor->line->str, (gssize)editor->line->len);
        erase(editor, 0, editor->line->len);
    }
}

GString *sc_editor_text(ScEditor *editor)
{
    const ScSpan held = {editor->held->str, editor->held->len};
    const ScSpan text = sc_span_trim(held.length > 0 ? held : sc_span(editor->line->str));

    return g_string_new_len(text.bytes, (gssize)text.length);
}

void sc_editor_remember(ScEditor *editor)
{
    g_autoptr(GBytes) text = g_string_free_to_bytes(sc_editor_text(editor));
    GPtrArray *history = editor->history;

    if (history->len == HISTORY_LENGTH)
        g_ptr_array_remove_index(history, 0);
    if (history->len == 0 || !g_bytes_equal(text, history->pdata[history->len - 1]))
        g_ptr_array_add(history, g_steal_pointer(&text));
    editor->recalled = history->len;
    sc_editor_clear(editor);
}

void sc_editor_recall(ScEditor *editor, bool older)
{
    if (editor->recalled == (older ? 0 : editor->history->len))
        return;
    editor->recalled = older ? editor->recalled - 1 : editor->recalled + 1;
    sc_editor_clear(editor);
    if (editor->recalled < editor->history->len) {
        gsize length = 0;
        const char *bytes = g_bytes_get_data(editor->history->pdata[editor->recalled], &length);

        sc_editor_insert(editor, bytes, length);
    }
}

static int draw_held(const GString *held, ScArea line)
{
    const size_t first_length = MIN(strcspn(held->str, "\r\n"), held->len);
    g_autofree ScUrl *first = sc_loose_url(held->str, first_length);
    g_autofree char *note = g_strdup_printf(" (%s%s)", first_length < held->len ? "and more: " : "",
                                            sc_format_bytes(held->len).text);
    const int room = line.width - (int)strlen(note) - 1;
    const int x = sc_area_write(line, 0, 0, SC_ROLE_STRONG,
                                sc_url_in_full(first, room, line.canvas->ascii).text);

    sc_area_write(line, x, 0, SC_ROLE_FAINT, note);
    return x;
}

int sc_editor_draw(ScEditor *editor, ScArea line, const char *hint)
{
    if (editor->held->len > 0)
        return draw_held(editor->held, line);

    const char *text = editor->line->str;
    const int cursor = (int)g_utf8_pointer_to_offset(text, text + editor->cursor);
    const int hidden = MAX(cursor - line.width + 2, 0);
    if (text[0] == '\0' && cursor == 0)
        sc_area_write(line, 0, 0, SC_ROLE_FAINT, hint);
    sc_area_write(line, -hidden, 0, SC_ROLE_STRONG, text);
    return cursor - hidden;
}
