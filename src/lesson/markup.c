/* From a lesson's paragraphs to the words of a figure: **bold**, lists and $formulas$. */
#include "src/lesson/panes.h"

size_t sc_bullet_length(const char *line)
{
    const size_t digits = strspn(line, "0123456789");

    if (g_str_has_prefix(line, "- "))
        return strlen("- ");
    return digits >= 1 && digits <= 2 && g_str_has_prefix(line + digits, ". ")
               ? digits + strlen(". ")
               : 0;
}

/* Where the exponent at @text ends: after its brackets, or else after its letters and digits. */
static const char *end_of_exponent(const char *text, const char *end)
{
    int depth = 0;

    do {
        depth += (*text == '(') - (*text == ')');
        text = g_utf8_next_char(text);
    } while (text < end && (depth > 0 || (text[-1] != ')' && g_ascii_isalnum(*text))));
    return text;
}

static void add_formula(ScFigure *figure, const char *text, const char *end)
{
    while (text < end) {
        const char *caret = memchr(text, '^', (size_t)(end - text));

        if (caret == NULL || caret + 1 == end)
            caret = end;
        sc_figure_add(figure, SC_ROLE_PATH, "%.*s", (int)(caret - text), text);
        if (caret == end)
            return;

        const char *after = end_of_exponent(caret + 1, end);
        const int bracketed = caret[1] == '(' && after[-1] == ')';

        sc_figure_add(figure, SC_ROLE_PATH, "%.*s", (int)(after - caret) - 1 - 2 * bracketed,
                      caret + 1 + bracketed)
            ->raised = true;
        text = after;
    }
}

/* A sign with no partner is plain text. */
static void add_marked_up(ScFigure *figure, const char *text)
{
    const char *plain = text;

    for (const char *at = text; *at != '\0';) {
        const char *sign = g_str_has_prefix(at, "**") ? "**" : "$";
        const char *close = g_str_has_prefix(at, sign) ? strstr(at + strlen(sign), sign) : NULL;

        if (close == NULL || at[strlen(sign)] == ' ' || close[-1] == ' ') {
            at++;
            continue;
        }
        sc_figure_add(figure, SC_ROLE_PLAIN, "%.*s", (int)(at - plain), plain);
        at += strlen(sign);
        if (sign[0] == '$')
            add_formula(figure, at, close);
        else
            sc_figure_add(figure, SC_ROLE_STRONG, "%.*s", (int)(close - at), at);
        plain = at = close + strlen(sign);
    }
    sc_figure_add(figure, SC_ROLE_PLAIN, "%s", plain);
}

static void add_exercise(ScFigure *figure, const char *topic, ScMedium medium)
{
    if (medium == SC_ON_WEB_PAGE)
        sc_figure_add(figure, SC_ROLE_KEY, "Practise this on a worksheet")->action =
            sc_figure_text(figure, "quiz=%s", topic);
    else
        sc_figure_add(figure, SC_ROLE_PLAIN, "To practise on paper: splaycache quiz %s", topic);
}

void sc_page_add_words(const ScPage *page, ScMedium medium, ScFigure *figure)
{
    figure->spacious = true;
    for (guint i = 0; page->paragraphs != NULL && i < page->paragraphs->len; i++) {
        const ScParagraph *paragraph = &g_array_index(page->paragraphs, ScParagraph, i);
        const char *text = paragraph->text->str;
        const size_t bullet = page->has_markup ? sc_bullet_length(text) : 0;
        g_autofree char *name =
            text[0] == '-' ? g_strdup("•") : g_strndup(text, MAX(bullet, 1) - 1);

        if (!(paragraph->media & medium))
            continue;
        sc_figure_row(figure, bullet > 0 ? name : NULL);
        if (paragraph->is_exercise)
            add_exercise(figure, text, medium);
        else if (page->has_markup)
            add_marked_up(figure, text + bullet);
        else
            sc_figure_add(figure, SC_ROLE_PLAIN, "%s", text);
    }
}
