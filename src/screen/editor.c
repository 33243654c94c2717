#include "src/screen/editor.h"

#include "src/session/label.h"
#include "src/trace/text/words.h"
#include "src/util/text.h"
#include "src/util/units.h"

#include <wchar.h>

enum { HISTORY_LENGTH = 500 };

struct ScEditor {
    ScLineEditor line;
    bool ascii;
    GString *held;
    GPtrArray *history; /* of GBytes */
    guint recalled;
};

static const struct {
    const char *key;
    ScEdit edit;
} edits[] = {
    {"Left", SC_EDIT_LEFT},     {"^B", SC_EDIT_LEFT},   {"Right", SC_EDIT_RIGHT},
    {"^F", SC_EDIT_RIGHT},      {"Home", SC_EDIT_HOME}, {"^A", SC_EDIT_HOME},
    {"End", SC_EDIT_END},       {"^E", SC_EDIT_END},    {"Backspace", SC_EDIT_BACKSPACE},
    {"Delete", SC_EDIT_DELETE}, {"^D", SC_EDIT_DELETE}, {"^K", SC_EDIT_DELETE_TO_END},
    {"^U", SC_EDIT_CLEAR},
};

ScEditor *sc_editor_new(const ScLineEditor *line, bool ascii)
{
    ScEditor *editor = g_new0(ScEditor, 1);

    editor->line = *line;
    editor->ascii = ascii;
    editor->held = g_string_new(NULL);
    editor->history = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return editor;
}

void sc_editor_free(ScEditor *editor)
{
    g_string_free(editor->held, TRUE);
    g_ptr_array_unref(editor->history);
    g_free(editor);
}

static char *line_text(const ScEditor *editor)
{
    return editor->line.text(editor->line.data);
}

static int cursor_column(const ScEditor *editor)
{
    return editor->line.cursor(editor->line.data);
}

void sc_editor_clear(ScEditor *editor)
{
    g_string_truncate(editor->held, 0);
    editor->line.edit(editor->line.data, SC_EDIT_CLEAR);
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

void sc_editor_press(ScEditor *editor, const char *key)
{
    if (strcmp(key, "Space") == 0 || strlen(key) == 1 || !g_ascii_isprint(key[0])) {
        const char *letter = strcmp(key, "Space") == 0 ? " " : key;

        sc_editor_insert(editor, letter, strlen(letter));
        return;
    }
    if (strcmp(key, "Backspace") == 0 && editor->held->len > 0) {
        delete_held_letter(editor);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        if (strcmp(edits[i].key, key) != 0)
            continue;
        if (edits[i].edit == SC_EDIT_DELETE || edits[i].edit == SC_EDIT_CLEAR)
            g_string_truncate(editor->held, 0);
        editor->line.edit(editor->line.data, edits[i].edit);
    }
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

    g_autofree char *text = line_text(editor);
    const glong letters = g_utf8_strlen(text, -1);
    const int cursor = cursor_column(editor);
    if (is_editable(editor, bytes, length,
                    (size_t)MAX(SC_LINE_COLUMNS - 2 - MAX(letters, cursor), 0))) {
        for (const char *at = bytes; at < bytes + length; at = g_utf8_next_char(at))
            editor->line.insert(editor->line.data, g_utf8_get_char(at));
        return;
    }

    const char *rest = g_utf8_offset_to_pointer(text, MIN(cursor, letters));
    sc_editor_clear(editor);
    g_string_printf(editor->held, "%.*s%*s", (int)(rest - text), text,
                    (int)MAX(cursor - letters, 0), "");
    g_string_append_len(editor->held, bytes, (gssize)length);
    g_string_append(editor->held, rest);
}

GString *sc_editor_text(ScEditor *editor)
{
    g_autofree char *typed = line_text(editor);
    const ScSpan held = {editor->held->str, editor->held->len};
    const ScSpan text = sc_span_trim(held.length > 0 ? held : sc_span(typed));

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

    g_autofree char *text = line_text(editor);
    const int cursor = cursor_column(editor);
    const int hidden = MAX(cursor - line.width + 2, 0);
    if (text[0] == '\0' && cursor == 0)
        sc_area_write(line, 0, 0, SC_ROLE_FAINT, hint);
    sc_area_write(line, -hidden, 0, SC_ROLE_STRONG, text);
    return cursor - hidden;
}
