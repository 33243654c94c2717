/* Each variant is a question of the type that Moodle calls "cloze" or "embedded answers". */
#include "src/homework/export/export.h"

/* As in {1:MULTICHOICE:hit~=miss}: one mark, a type, and answers, with "=" before the right ones.
 * No answer has any of the characters that would need escaping there. */
static char *spell_blank(const ScQuestion *question, guint index G_GNUC_UNUSED)
{
    if (question->form->kind == SC_FORM_COUNT)
        return g_strdup_printf("{1:NUMERICAL:=%s:0}", question->answer);

    const bool is_menu = question->choices != NULL;
    g_auto(GStrv) answers = is_menu ? g_strdupv(question->choices) : sc_export_spellings(question);
    GString *blank = g_string_new(is_menu ? "{1:MULTICHOICE:" : "{1:SHORTANSWER:");

    for (char **answer = answers; *answer != NULL; answer++)
        g_string_append_printf(blank, "%s%s%s", answer > answers ? "~" : "",
                               !is_menu || g_str_equal(*answer, question->answer) ? "=" : "",
                               *answer);
    return g_string_free(g_string_append_c(blank, '}'), FALSE);
}

/* A slash would start a category inside another; two stand for the character itself. */
static void print_category(FILE *file, const char *title, const ScPool *pool)
{
    g_autoptr(GString) name = g_string_new(title);

    g_string_replace(name, "/", "//", 0);
    sc_xml_print(file,
                 "  <question type=\"category\">\n"
                 "    <category><text>$course$/top/splaycache: %s%s/%s</text></category>\n"
                 "  </question>\n",
                 name->str, g_str_has_suffix(title, "/") ? " " : "", pool->name);
}

static void print_variant(FILE *file, const ScPool *pool, guint index)
{
    g_autofree char *question = sc_export_question(pool->variants->pdata[index], spell_blank);
    g_autofree char *working = sc_export_working(pool->variants->pdata[index]);

    sc_xml_print(file,
                 "  <question type=\"cloze\">\n"
                 "    <name><text>%s, variant %03u</text></name>\n"
                 "    <questiontext format=\"html\"><text>%s</text></questiontext>\n"
                 "    <generalfeedback format=\"html\"><text>%s</text></generalfeedback>\n"
                 "  </question>\n",
                 pool->name, index + 1, question, working);
}

void sc_export_moodle(const char *title, const GPtrArray *pools, FILE *file)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n", file);
    for (guint i = 0; i < pools->len; i++) {
        const ScPool *pool = pools->pdata[i];

        print_category(file, title, pool);
        for (guint variant = 0; variant < pool->variants->len; variant++)
            print_variant(file, pool, variant);
    }
    fputs("</quiz>\n", file);
}
