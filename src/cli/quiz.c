#include "src/homework/document.h"
#include "src/quiz/marks.h"
#include "src/settings/command.h"
#include "src/util/json.h"

static const ScOption options[] = {
    {.name = "seed",
     .value = "TEXT",
     .help = "which sheet: any text, such as a student's number (1)"},
    {.name = "policy", .value = "NAME", .help = "for eviction", .choices = sc_quiz_policy_name},
    {.name = "capacity", .value = "N", .help = "eviction, faults: entries in the cache (3)"},
    {.name = "sequence",
     .value = "TEXT",
     .help = "eviction, faults: your own requests: '7, 0, 10, 2'"},
    {.name = "tree", .value = "TREE", .help = "splay, deletion: your own tree: '50(30(20,40),70)'"},
    {.name = "answers", .help = "print the worked key"},
    {.name = "check", .value = "FILE", .help = "mark the answers in FILE"},
    {.name = "json", .help = "with --check: the marks as JSON"},
    {0},
};

static void list_topics(void)
{
    g_autofree char *policies = sc_names_join(sc_quiz_policy_name);
    const ScTopic *topic = NULL;

    puts("Topics:");
    for (size_t i = 0; (topic = sc_topic_at(i)) != NULL; i++)
        printf("  %-10s %s\n", topic->name, topic->summary);
    printf("\nPolicies for eviction: %s\n\n"
           "  splaycache quiz eviction --policy fifo --seed 1042   a worksheet\n"
           "  ... --answers                                        its worked key\n"
           "  ... --check answers.txt                              marks for a student\n",
           policies);
}

static void print_marks(const ScSheet *sheet, const ScMarks *marks)
{
    uint32_t first = marks->count;

    /* Bare answers cannot show that the seed was wrong or left out, so say which it was. */
    printf(SC_SHEET_MARK " %s\n\n", sheet->command);
    for (uint32_t i = 0; i < marks->count; i++) {
        g_autofree char *text = sc_marks_describe(marks, sheet, i);

        printf("%2u. %s\n", i + 1, text);
        if (marks->marks[i].kind != SC_MARK_RIGHT)
            first = MIN(first, i);
    }
    if (first < marks->count) {
        const ScQuestion *question = sc_sheet_question(sheet, first);

        printf("\nThe first mistake is in question %u.\n    %s: %s\n", first + 1, question->prompt,
               question->answer);
        sc_sheet_print_working(question->working, stdout);
        sc_sheet_print_working(question->so_far, stdout);
    }
    printf("\nScore: %u/%u\n", marks->score, marks->count);
}

static void print_marks_json(const ScSheet *sheet, const ScMarks *marks)
{
    g_autoptr(ScJson) json = sc_json_new(stdout);

    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "topic", sheet->topic->name);
    sc_json_string(json, "policy", sheet->policy);
    sc_json_string(json, "seed", sheet->seed);
    sc_json_count(json, "score", marks->score);
    sc_json_count(json, "out_of", marks->count);
    sc_json_begin_array(json, "questions");
    for (uint32_t i = 0; i < marks->count; i++) {
        sc_json_begin_object(json, NULL);
        sc_json_count(json, "number", i + 1);
        sc_json_string(json, "mark", sc_mark_name(marks->marks[i].kind));
        sc_json_string(json, "given", marks->marks[i].given);
        sc_json_string(json, "answer", sc_sheet_question(sheet, i)->answer);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}

static bool check(const ScSheet *sheet, const char *path, bool as_json, GError **error)
{
    g_autoptr(GString) text = sc_document_read(path, error);
    if (text == NULL)
        return false;

    g_autoptr(ScMarks) marks = sc_marks_new(sheet, path, text->str, text->len, error);
    if (marks == NULL)
        return false;

    if (marks->stray_line != 0)
        sc_warn("%s:%u: not marked, as the questions are numbered 1 to %u", path, marks->stray_line,
                marks->count);
    else if (marks->unread_line != 0)
        sc_warn("%s:%u: not marked, as it does not begin with a question's number", path,
                marks->unread_line);
    if (as_json)
        print_marks_json(sheet, marks);
    else
        print_marks(sheet, marks);
    return true;
}

/* What is wrong with this mix of options, or NULL. */
static const char *find_misuse(const ScArgs *args)
{
    if (sc_args_has(args, "check") && sc_args_has(args, "answers"))
        return "--answers prints the key and --check marks a file; choose one";
    if (sc_args_has(args, "json") && !sc_args_has(args, "check"))
        return "--json is for the marks; add --check FILE";
    for (const ScOption *option = options; option->name != NULL; option++) {
        if (sc_args_operands(args)[0] == NULL && sc_args_has(args, option->name))
            return "name a topic first; `splaycache quiz` lists them";
    }
    return NULL;
}

static ScSheet *draw(const ScArgs *args, const char *topic, GError **error)
{
    const char *seed = sc_args_value(args, "seed");
    uint64_t capacity = 0;

    if (!sc_args_count(args, "capacity", 1, UINT32_MAX, &capacity, error))
        return NULL;

    const ScSheetOptions chosen = {.policy = sc_args_value(args, "policy"),
                                   .capacity = (uint32_t)capacity,
                                   .sequence = sc_args_value(args, "sequence"),
                                   .tree = sc_args_value(args, "tree")};
    g_autoptr(ScSheet) sheet = sc_sheet_draw(topic, &chosen, seed != NULL ? seed : "1", error);

    for (const ScOption *option = options; sheet != NULL && option->name != NULL; option++) {
        if (sc_span_is_among(sc_span(option->name), "capacity sequence tree") &&
            sc_args_has(args, option->name) && !sc_topic_takes(sheet->topic, option->name)) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID, "the %s topic takes no --%s",
                        sheet->topic->name, option->name);
            return NULL;
        }
    }
    return g_steal_pointer(&sheet);
}

static bool run(ScArgs *args, GError **error)
{
    const char *topic = sc_args_operands(args)[0];
    const char *misuse = find_misuse(args);

    if (misuse != NULL)
        return SC_FAIL(error, SC_ERROR_INVALID, "%s", misuse);
    if (topic == NULL) {
        list_topics();
        return true;
    }

    g_autoptr(ScSheet) sheet = draw(args, topic, error);
    if (sheet == NULL)
        return false;
    if (sc_args_has(args, "check"))
        return check(sheet, sc_args_value(args, "check"), sc_args_has(args, "json"), error);
    sc_sheet_print(sheet, sc_args_has(args, "answers"), stdout);
    return true;
}

const ScCommand sc_command_quiz = {
    .name = "quiz",
    .summary = "print a worksheet or its key, or mark a student's answers",
    .operands = "[TOPIC]",
    .example = "quiz eviction --policy fifo --seed 1042",
    .details = "With no TOPIC, lists the topics. A topic and a seed give the same sheet on every "
               "machine and in every release.",
    .options = {options},
    .operand_choices = sc_topic_name,
    .run = run,
};
