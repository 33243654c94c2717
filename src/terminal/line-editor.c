#include "src/terminal/line-editor.h"

#define NCURSES_WIDECHAR 1
#include <form.h>

typedef struct {
    WINDOW *pad;
    FIELD *fields[2];
    FORM *form;

    /* The form library takes a tenth of a millisecond a character, which is too slow for a long
     * paste that arrives as keys. So text waits here, and enters the form only to be edited. */
    GString *typed;
    bool in_form;
} Line;

static const int requests[] = {
    [SC_EDIT_LEFT] = REQ_PREV_CHAR,        [SC_EDIT_RIGHT] = REQ_NEXT_CHAR,
    [SC_EDIT_HOME] = REQ_BEG_FIELD,        [SC_EDIT_END] = REQ_END_FIELD,
    [SC_EDIT_BACKSPACE] = REQ_DEL_PREV,    [SC_EDIT_DELETE] = REQ_DEL_CHAR,
    [SC_EDIT_DELETE_TO_END] = REQ_CLR_EOL,
};

static char *line_text(void *data)
{
    Line *line = data;

    if (!line->in_form)
        return g_strdup(line->typed->str);
    form_driver_w(line->form, KEY_CODE_YES, REQ_VALIDATION);

    const char *text = field_buffer(line->fields[0], 0);
    return g_strchomp(g_utf8_make_valid(text != NULL ? text : "", -1));
}

static int line_cursor(void *data)
{
    Line *line = data;

    if (!line->in_form)
        return (int)g_utf8_strlen(line->typed->str, -1);
    pos_form_cursor(line->form);
    return getcurx(line->pad);
}

static void line_insert(void *data, gunichar letter)
{
    const Line *line = data;

    if (line->in_form)
        form_driver_w(line->form, OK, (wchar_t)letter);
    else
        g_string_append_unichar(line->typed, letter);
}

static void enter_form(Line *line)
{
    line->in_form = true;
    form_driver_w(line->form, KEY_CODE_YES, REQ_CLR_FIELD);
    for (const char *at = line->typed->str; *at != '\0'; at = g_utf8_next_char(at))
        line_insert(line, g_utf8_get_char(at));
}

static void line_edit(void *data, ScEdit edit)
{
    Line *line = data;

    if (edit == SC_EDIT_CLEAR) {
        line->in_form = false;
        g_string_truncate(line->typed, 0);
        return;
    }
    if (!line->in_form)
        enter_form(line);

    g_autofree char *text = line_text(line);

    /* The form library would let the cursor leave the text. */
    if ((edit == SC_EDIT_LEFT && line_cursor(line) == 0) ||
        (edit == SC_EDIT_RIGHT && line_cursor(line) >= g_utf8_strlen(text, -1)))
        return;
    form_driver_w(line->form, KEY_CODE_YES, (wchar_t)requests[edit]);
}

ScLineEditor sc_line_editor_open(void)
{
    Line *line = g_new0(Line, 1);

    line->typed = g_string_new(NULL);
    line->pad = newpad(1, SC_LINE_COLUMNS);
    line->fields[0] = new_field(1, SC_LINE_COLUMNS, 0, 0, 0, 0);
    field_opts_off(line->fields[0], O_AUTOSKIP | O_BLANK);
    line->form = new_form(line->fields);
    form_opts_off(line->form, O_BS_OVERLOAD);
    set_form_win(line->form, line->pad);
    set_form_sub(line->form, line->pad);
    post_form(line->form);
    return (ScLineEditor){.data = line,
                          .insert = line_insert,
                          .edit = line_edit,
                          .text = line_text,
                          .cursor = line_cursor};
}

void sc_line_editor_close(const ScLineEditor *editor)
{
    Line *line = editor->data;

    unpost_form(line->form);
    free_form(line->form);
    free_field(line->fields[0]);
    delwin(line->pad);
    g_string_free(line->typed, TRUE);
    g_free(line);
}
