#include "src/homework/export/export.h"

static void free_pool(void *data)
{
    ScPool *pool = data;

    g_free(pool->name);
    g_ptr_array_unref(pool->variants);
    g_free(pool);
}

static ScPool *new_pool(const ScAssignment *assignment, size_t part, uint32_t variants)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ScPool *pool = g_new(ScPool, 1);

    pool->variants = g_ptr_array_new_with_free_func((GDestroyNotify)sc_sheet_free);

    /* A short sheet has few variants, and one with the teacher's own sequence has only one. */
    for (uint32_t number = 0; number < 2 * variants && pool->variants->len < variants; number++) {
        g_autoptr(ScSheet) sheet = sc_assignment_variant(assignment, part, number);

        if (g_hash_table_add(seen, sc_sheet_spell(sheet)))
            g_ptr_array_add(pool->variants, g_steal_pointer(&sheet));
    }

    const ScSheet *first = pool->variants->pdata[0];

    pool->name = first->policy != NULL
                     ? g_strdup_printf("%zu. %s (%s)", part + 1, first->title, first->policy)
                     : g_strdup_printf("%zu. %s", part + 1, first->title);
    return pool;
}

GPtrArray *sc_pools_new(const ScAssignment *assignment, uint32_t variants)
{
    GPtrArray *pools = g_ptr_array_new_with_free_func(free_pool);

    for (size_t part = 0; assignment->parts[part] != NULL; part++)
        g_ptr_array_add(pools, new_pool(assignment, part, variants));
    return pools;
}

static void add_spelling(GPtrArray *spellings, char *spelling)
{
    if (g_ptr_array_find_with_equal_func(spellings, spelling, g_str_equal, NULL))
        g_free(spelling);
    else
        g_ptr_array_add(spellings, spelling);
}

/* "5.50%" is also 5.5%, and "5.00%" is also 5.0% and 5%. */
static void add_percentages(GPtrArray *spellings, const char *answer)
{
    g_autoptr(GString) digits = g_string_new_len(answer, (gssize)strcspn(answer, "%"));

    for (bool goes_on = true; goes_on;) {
        for (const char *mark = ".,"; *mark != '\0'; mark++) {
            g_autofree char *number = g_strdelimit(g_strdup(digits->str), ".", *mark);

            add_spelling(spellings, g_strdup(number));
            add_spelling(spellings, g_strconcat(number, "%", NULL));
            add_spelling(spellings, g_strconcat(number, " %", NULL));
        }
        goes_on = strchr(digits->str, '.') != NULL && g_str_has_suffix(digits->str, "0");
        g_string_truncate(digits, digits->len - (g_str_has_suffix(digits->str, ".0") ? 2 : 1));
    }
}

GStrv sc_export_spellings(const ScQuestion *question)
{
    static const char *const separators[] = {", ", ",", " "};
    GPtrArray *spellings = g_ptr_array_new();
    g_auto(GStrv) items = g_regex_split_simple(",? ", question->answer, 0, 0);

    add_spelling(spellings, g_strdup(question->answer));
    for (size_t i = 0; question->choices == NULL && i < G_N_ELEMENTS(separators); i++)
        add_spelling(spellings, g_strjoinv(separators[i], items));
    if (question->choices == NULL && question->form->letters != NULL &&
        !question->form->has_numbers)
        add_spelling(spellings, g_strjoinv("", items));
    if (question->form->kind == SC_FORM_PERCENT)
        add_percentages(spellings, question->answer);
    g_ptr_array_add(spellings, NULL);
    return (GStrv)g_ptr_array_free(spellings, FALSE);
}

/* A course system compares letter for letter, so the student is told what it expects. */
static const char *spelling_hint(const ScQuestion *question)
{
    if (question->form->kind == SC_FORM_SET && question->choices == NULL)
        return " (lowest first, with commas between)";
    if (question->form->kind == SC_FORM_CELLS)
        return " (their numbers, lowest first, with commas between)";
    return question->form->kind == SC_FORM_COUNT ? " (digits only)" : "";
}

char *sc_export_question(const ScSheet *sheet,
                         char *(*blank)(const ScQuestion *question, guint index))
{
    g_autofree char *givens = sc_sheet_text(sheet);
    g_autofree char *text = g_markup_escape_text(givens, -1);
    GString *html = g_string_new(NULL);

    g_string_append_printf(html, "<pre>%s</pre>\n<ol>\n", text);
    for (guint i = 0; i < sheet->questions->len; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);
        g_autofree char *prompt = g_markup_escape_text(question->prompt, -1);
        g_autofree char *markup = blank(question, i);

        g_string_append_printf(html, "<li>%s%s: %s</li>\n", prompt, spelling_hint(question),
                               markup);
    }
    return g_string_free(g_string_append(html, "</ol>"), FALSE);
}

char *sc_export_working(const ScSheet *sheet)
{
    GString *html = g_string_new("<ol>\n");

    for (guint i = 0; i < sheet->questions->len; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);
        g_autofree char *working = sc_passage_text(question->working);
        g_autofree char *item = g_markup_printf_escaped(
            "<li>%s: %s<pre>%s</pre></li>\n", question->prompt, question->answer, working);

        g_string_append(html, item);
    }
    g_string_append(html, "</ol>");

    const ScPassage *whole = sc_sheet_question(sheet, sheet->questions->len - 1)->so_far;

    if (whole != NULL) {
        g_autofree char *text = sc_passage_text(whole);
        g_autofree char *escaped = g_markup_escape_text(text, -1);

        g_string_append_printf(html, "<pre>%s</pre>", escaped);
    }
    return g_string_free(html, FALSE);
}

void sc_xml_print(FILE *file, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    fputs(text, file);
}
