#include "src/quiz/sheet.h"

#include "filter/error.h"
#include "filter/hash.h"
#include "src/util/text.h"

#define MAX_SEED_LENGTH 200

/* The patterns that read an answer take time in the square of its length. */
#define MAX_ANSWER_LENGTH 200

extern const ScTopic sc_topic_eviction, sc_topic_splay, sc_topic_bloom, sc_topic_sizing,
    sc_topic_faults, sc_topic_deletion, sc_topic_freshness;

static const ScTopic *const topics[] = {
    &sc_topic_eviction, &sc_topic_splay,    &sc_topic_bloom,     &sc_topic_sizing,
    &sc_topic_faults,   &sc_topic_deletion, &sc_topic_freshness,
};

const ScTopic *sc_topic_at(size_t index)
{
    return index < G_N_ELEMENTS(topics) ? topics[index] : NULL;
}

const char *sc_topic_name(size_t index)
{
    return index < G_N_ELEMENTS(topics) ? topics[index]->name : NULL;
}

bool sc_topic_takes(const ScTopic *topic, const char *name)
{
    return topic->options != NULL && sc_span_is_among(sc_span(name), topic->options);
}

static void clear_task(void *task)
{
    sc_passage_free(((ScTask *)task)->givens);
}

static void clear_question(void *data)
{
    ScQuestion *question = data;

    g_free(question->prompt);
    g_free(question->answer);
    sc_passage_free(question->working);
    g_clear_pointer(&question->so_far, sc_passage_free);
    g_free(question->subject);
    g_strfreev(question->choices);
}

static bool choose_policy(ScSheet *sheet, const char *policy, GError **error)
{
    const ScNames policies = sheet->topic->policies;
    size_t index = 0;

    if (policies == NULL && policy != NULL)
        return SC_FAIL(error, SC_ERROR_INVALID, "the %s topic has no policy to choose",
                       sheet->topic->name);
    if (policy != NULL && !sc_names_find(policies, "quiz policy", policy, &index, error))
        return false;
    sheet->policy = policies != NULL ? policies(index) : NULL;
    return true;
}

/* @value may be NULL. */
static void append_option(GString *command, const char *name, const char *value)
{
    if (value == NULL)
        return;

    g_autofree char *shown = sc_text_escape(value, strlen(value), false);
    const bool plain = g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_.@:=-]*$", shown, 0, 0);
    g_autofree char *word = plain ? g_strdup(shown) : g_shell_quote(shown);

    g_string_append_printf(command, " --%s %s", name, word);
}

static char *spell_command(const ScSheet *sheet, const ScSheetOptions *options)
{
    GString *command = g_string_new("splaycache quiz ");
    g_autofree char *capacity =
        options->capacity != 0 ? g_strdup_printf("%u", options->capacity) : NULL;

    g_string_append(command, sheet->topic->name);
    append_option(command, "policy", sheet->policy);
    append_option(command, "capacity", capacity);
    append_option(command, "sequence", options->sequence);
    append_option(command, "tree", options->tree);
    append_option(command, "seed", sheet->seed);
    return g_string_free(command, FALSE);
}

static void draw(ScSheet *sheet, const ScSheetOptions *options)
{
    g_autofree char *seed = g_ascii_strdown(sheet->seed, -1);
    g_autofree char *name = g_strconcat(sheet->topic->name, "\n", seed, NULL);
    ScRandom random = {sc_hash(SC_HASH_MURMUR3, name, strlen(name), 0).h1};

    do {
        g_clear_pointer(&sheet->givens, sc_passage_free);
        sheet->givens = sc_passage_new(NULL);
        g_array_set_size(sheet->questions, 0);
    } while (!sheet->topic->draw(sheet, options, &random));

    const ScTask task = {sheet->topic->title, g_steal_pointer(&sheet->givens), 0,
                         sheet->questions->len};

    g_array_append_val(sheet->tasks, task);
}

static ScSheet *new_empty_sheet(const char *title)
{
    ScSheet *sheet = g_new0(ScSheet, 1);

    sheet->title = g_strdup(title);
    sheet->tasks = g_array_new(FALSE, FALSE, sizeof(ScTask));
    g_array_set_clear_func(sheet->tasks, clear_task);
    sheet->questions = g_array_new(FALSE, FALSE, sizeof(ScQuestion));
    g_array_set_clear_func(sheet->questions, clear_question);
    return sheet;
}

ScSheet *sc_sheet_new(const char *topic, const char *policy, const char *seed, GError **error)
{
    return sc_sheet_draw(topic, &(ScSheetOptions){.policy = policy}, seed, error);
}

ScSheet *sc_sheet_draw(const char *topic, const ScSheetOptions *options, const char *seed,
                       GError **error)
{
    size_t index = 0;

    if (!sc_names_find(sc_topic_name, "topic", topic, &index, error))
        return NULL;

    g_autoptr(ScSheet) sheet = new_empty_sheet(topics[index]->title);

    sheet->topic = topics[index];
    sheet->seed = g_strstrip(g_strdup(seed));
    if (sheet->seed[0] == '\0' || strlen(sheet->seed) > MAX_SEED_LENGTH) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    "a seed is a text of 1 to %d bytes, such as a student's number",
                    MAX_SEED_LENGTH);
        return NULL;
    }
    if (!choose_policy(sheet, options->policy, error) ||
        (sheet->topic->check != NULL && !sheet->topic->check(options, error)))
        return NULL;
    sheet->command = spell_command(sheet, options);
    draw(sheet, options);
    return g_steal_pointer(&sheet);
}

ScSheet *sc_sheet_join(const char *title, const char *command, GPtrArray *parts)
{
    ScSheet *sheet = new_empty_sheet(title);

    sheet->command = g_strdup(command);
    for (guint i = 0; i < parts->len; i++) {
        const ScSheet *part = parts->pdata[i];
        const guint before = sheet->questions->len;
        gsize count = 0;
        g_autofree ScQuestion *questions = g_array_steal(part->questions, &count);
        g_autofree ScTask *task = g_array_steal(part->tasks, NULL);

        g_array_append_vals(sheet->questions, questions, (guint)count);
        task->first = before;
        task->end = sheet->questions->len;
        g_array_append_vals(sheet->tasks, task, 1);
    }
    return sheet;
}

void sc_sheet_free(ScSheet *sheet)
{
    g_free(sheet->seed);
    g_free(sheet->title);
    g_free(sheet->command);
    g_array_unref(sheet->tasks);
    g_array_unref(sheet->questions);
    g_free(sheet);
}

void sc_sheet_ask(ScSheet *sheet, ScQuestion question)
{
    g_array_append_val(sheet->questions, question);
}

void sc_sheet_shuffle(char *items, size_t count, ScRandom *random)
{
    for (; count > 1; count--) {
        const uint64_t other = sc_random_below(random, count);
        const char last = items[count - 1];

        items[count - 1] = items[other];
        items[other] = last;
    }
}

const ScQuestion *sc_sheet_question(const ScSheet *sheet, size_t index)
{
    return &g_array_index(sheet->questions, ScQuestion, index);
}

const ScTask *sc_sheet_task(const ScSheet *sheet, size_t index)
{
    return &g_array_index(sheet->tasks, ScTask, index);
}

char *sc_sheet_text(const ScSheet *sheet)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < sheet->tasks->len; i++) {
        const ScTask *task = sc_sheet_task(sheet, i);
        g_autofree char *givens = sc_passage_text(task->givens);

        if (sheet->topic == NULL)
            g_string_append_printf(text, "%s== %s (questions %u to %u) ==\n\n", i > 0 ? "\n" : "",
                                   task->title, task->first + 1, task->end);
        g_string_append(text, givens);
    }
    return g_string_free(text, FALSE);
}

char *sc_sheet_spell(const ScSheet *sheet)
{
    g_autofree char *text = sc_sheet_text(sheet);
    GString *all = g_string_new(text);

    for (guint i = 0; i < sheet->questions->len; i++)
        g_string_append(all, sc_sheet_question(sheet, i)->prompt);
    return g_string_free(all, FALSE);
}

char *sc_question_read(const ScQuestion *question, const char *answer)
{
    if (strlen(answer) > MAX_ANSWER_LENGTH)
        return NULL;

    const bool skips_subject = question->subject != NULL && question->choose == NULL;
    const char *rest = skips_subject ? sc_form_after(answer, question->subject) : NULL;
    g_autofree char *text = g_strdup(rest != NULL ? rest : answer);

    if (question->form->aside != NULL) {
        g_autoptr(GRegex) aside = g_regex_new(question->form->aside, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0;

        if (g_regex_match(aside, text, 0, &match) && g_match_info_fetch_pos(match, 0, &start, NULL))
            text[start] = '\0';
    }

    g_autofree char *meant = sc_form_read(question->form, text);

    if (meant == NULL || *meant == '\0')
        return NULL;
    return question->choose != NULL ? question->choose(question, meant) : g_steal_pointer(&meant);
}

void sc_sheet_print_working(const ScPassage *working, FILE *file)
{
    g_autofree char *text = working != NULL ? sc_passage_text(working) : g_strdup("");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line != NULL; line++)
        fprintf(file, "%s%s\n", **line != '\0' ? "    " : "", *line);
}

static void print_task_working(const ScSheet *sheet, const ScTask *task, FILE *file)
{
    for (uint32_t i = task->first; i < task->end; i++) {
        fprintf(file, "%2u. %s\n", i + 1, sc_sheet_question(sheet, i)->prompt);
        sc_sheet_print_working(sc_sheet_question(sheet, i)->working, file);
    }
    sc_sheet_print_working(sc_sheet_question(sheet, task->end - 1)->so_far, file);
}

void sc_sheet_print(const ScSheet *sheet, bool key, FILE *file)
{
    g_autofree char *text = sc_sheet_text(sheet);

    fprintf(file, "%s%s\n" SC_SHEET_MARK " %s\n\n%s\n", sheet->title, key ? ": key" : "",
            sheet->command, text);
    if (key) {
        fputs("Working\n", file);
        for (guint i = 0; i < sheet->tasks->len; i++)
            print_task_working(sheet, sc_sheet_task(sheet, i), file);
        fputc('\n', file);
    } else {
        fputs("Write on this sheet, or in a file of your own with one numbered answer a line.\n",
              file);
        if (sheet->topic == NULL)
            fputs("Hand in plain text or a Word file, with the \"" SC_SHEET_MARK
                  "\" line above in it.\n",
                  file);
        fputc('\n', file);
    }

    fputs(SC_ANSWERS_HEADING "\n", file);
    for (size_t i = 0; i < sheet->questions->len; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);

        fprintf(file, "%2zu. %s: %s\n", i + 1, question->prompt,
                key ? question->answer : "________");
    }
}
