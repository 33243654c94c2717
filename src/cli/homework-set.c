#include "src/homework/folder.h"
#include "src/homework/page.h"
#include "src/settings/command.h"
#include "src/util/units.h"

#define MAX_TITLE 200

static const ScOption options[] = {
    {.name = "roster", .value = "FILE", .help = "a CSV with an ID column, or an ID a line"},
    {.name = "id-column", .value = "NAME", .help = "the roster's column of IDs, by name or number"},
    {.name = "topic",
     .value = "A,B",
     .help = "what to ask about (eviction)",
     .choices = sc_topic_name},
    {.name = "policy",
     .value = "A,B",
     .help = "eviction: a part for each (lru)",
     .choices = sc_quiz_policy_name},
    {.name = "capacity", .value = "N", .help = "eviction, faults: entries in the cache (3)"},
    {.name = "length",
     .value = "N",
     .help = "eviction, faults: requests (4, and 6, for each entry)"},
    {.name = "sequence",
     .value = "TEXT",
     .help = "eviction, faults: your own requests: '7, 0, 10, 2'"},
    {.name = "tree", .value = "TREE", .help = "splay, deletion: your own tree: '50(30(20,40),70)'"},
    {.name = "due", .value = "TIME", .help = "after which work is late, as '2026-03-02 17:00'"},
    {.name = "title", .value = "TEXT", .help = "the heading of each sheet (Homework)"},
    {.name = "pages", .help = "also write DIR/pages/ID.html, to fill in on a browser"},
    {.name = "add", .help = "give new students on the roster a sheet in DIR"},
    {0},
};

/* The first of the space-separated options @names that was given, or NULL. */
static const char *find_given(const ScArgs *args, const char *names)
{
    for (const ScOption *option = options; option->name != NULL; option++) {
        if (sc_args_has(args, option->name) && sc_span_is_among(sc_span(option->name), names))
            return option->name;
    }
    return NULL;
}

/* All that was given for option @name, with commas or by repeating it, in lower case. */
static GStrv read_list(const ScArgs *args, const char *name, const char *usual)
{
    const char *const *values = sc_args_values(args, name);
    g_autofree char *joined = values != NULL ? g_strjoinv(",", (char **)values) : g_strdup(usual);
    g_autofree char *lower = g_ascii_strdown(*joined != '\0' ? joined : " ", -1);
    GStrv list = g_strsplit(lower, ",", -1);

    for (char **item = list; *item != NULL; item++)
        g_strstrip(*item);
    return list;
}

/* Refuses an option that some topic takes, but none of the @topics. */
static bool check_options(const ScArgs *args, GStrv topics, GError **error)
{
    for (const ScOption *option = options; option->name != NULL; option++) {
        const ScTopic *topic = NULL;
        const char *home = NULL;
        bool is_taken = false;

        for (size_t i = 0; (topic = sc_topic_at(i)) != NULL; i++) {
            if (sc_topic_takes(topic, option->name)) {
                home = home != NULL ? home : topic->name;
                is_taken |= g_strv_contains((const char *const *)topics, topic->name);
            }
        }
        if (sc_args_has(args, option->name) && home != NULL && !is_taken)
            return SC_FAIL(error, SC_ERROR_INVALID, "--%s is for the %s topic; add that to --topic",
                           option->name, home);
    }
    return true;
}

/* A day with no time is due at its end. */
static bool read_due(ScAssignment *assignment, const char *text, GError **error)
{
    if (text == NULL)
        return true;

    const bool is_day = strlen(text) == strlen("2026-03-02");
    g_autofree char *full = g_strconcat(text, is_day ? " 23:59:00Z" : ":00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(full, NULL);

    if (time == NULL)
        return sc_parse_refuse(text, "a --due date, such as 2026-03-02 or '2026-03-02 17:00'",
                               error);
    assignment->due = g_date_time_format(time, "%Y-%m-%d %H:%M");
    return true;
}

static bool read_parts(ScAssignment *assignment, const ScArgs *args, GError **error)
{
    g_auto(GStrv) topics = read_list(args, "topic", "eviction");
    g_auto(GStrv) policies = read_list(args, "policy", sc_quiz_policy_name(0));
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();

    for (char **topic = topics; *topic != NULL; topic++) {
        if (!sc_names_find(sc_topic_name, "topic", *topic, &(size_t){0}, error))
            return false;
        if (!g_str_equal(*topic, "eviction")) {
            g_strv_builder_add(parts, *topic);
            continue;
        }
        for (char **policy = policies; *policy != NULL; policy++) {
            g_autofree char *part = g_strconcat(*topic, ":", *policy, NULL);

            g_strv_builder_add(parts, part);
        }
    }
    assignment->parts = g_strv_builder_end(parts);
    return check_options(args, topics, error);
}

static ScAssignment *read_assignment(const ScArgs *args, GError **error)
{
    g_autoptr(ScAssignment) assignment = sc_assignment_new(sc_args_operands(args)[0]);
    const char *title = sc_args_has(args, "title") ? sc_args_value(args, "title") : "Homework";
    uint64_t capacity = 0;
    uint64_t length = 0;

    if (!sc_args_count(args, "capacity", 1, UINT32_MAX, &capacity, error) ||
        !sc_args_count(args, "length", 1, UINT32_MAX, &length, error) ||
        !read_parts(assignment, args, error) ||
        !read_due(assignment, sc_args_value(args, "due"), error))
        return NULL;
    assignment->title = g_utf8_make_valid(title, (gssize)MIN(strlen(title), MAX_TITLE));
    assignment->capacity = (uint32_t)capacity;
    assignment->length = (uint32_t)length;
    assignment->sequence = g_strdup(sc_args_value(args, "sequence"));
    assignment->tree = g_strdup(sc_args_value(args, "tree"));
    assignment->resists_guessing = true;
    return sc_assignment_check(assignment, error) ? g_steal_pointer(&assignment) : NULL;
}

/* Whether one of the aliases of @student is the ID of a namesake in @known. That happens when two
 * rosters have their IDs in different columns. */
static bool has_known_alias(GHashTable *known, const ScStudent *student)
{
    for (char **alias = student->aliases; *alias != NULL; alias++) {
        g_autofree char *folded = sc_student_fold_id(*alias);
        const ScStudent *other = g_hash_table_lookup(known, folded);

        if (other != NULL && (*other->name == '\0' || g_str_equal(other->name, student->name)))
            return true;
    }
    return false;
}

/* Moves over those of @roster whom @assignment does not have yet. */
static void enrol(ScAssignment *assignment, GPtrArray *roster)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < assignment->students->len; i++) {
        ScStudent *student = assignment->students->pdata[i];

        g_hash_table_insert(known, sc_student_fold_id(student->id), student);
    }
    for (guint i = 0; i < roster->len; i++) {
        const ScStudent *student = roster->pdata[i];
        g_autofree char *id = sc_student_fold_id(student->id);

        if (!g_hash_table_contains(known, id) && !has_known_alias(known, student))
            g_ptr_array_add(assignment->students, g_steal_pointer(&roster->pdata[i]));
    }
}

static bool check_usage(const ScArgs *args, GError **error)
{
    const char *choice = find_given(args, "topic policy capacity length sequence tree title due");

    if (*sc_args_operands(args)[0] == '\0')
        return SC_FAIL(error, SC_ERROR_INVALID, "the folder's name is empty");
    if (!sc_args_has(args, "roster"))
        return SC_FAIL(
            error, SC_ERROR_INVALID,
            "name the class with --roster FILE: a CSV with an ID column, or an ID a line");
    if (sc_args_has(args, "add") && choice != NULL)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "--add keeps the assignment as it was set; leave out --%s", choice);
    if (sc_args_has(args, "sequence") && sc_args_has(args, "length"))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "a --sequence has its own length; leave out --length");
    return true;
}

static void report(const ScAssignment *assignment, guint count, const char *heading)
{
    g_autofree char *sheets = assignment->zip != NULL
                                  ? g_strdup(assignment->zip)
                                  : g_build_filename(assignment->folder, SC_SHEETS_FOLDER, NULL);
    g_autofree char *shown = sc_text_escape(sheets, strlen(sheets), false);
    g_autofree char *column =
        heading != NULL ? sc_text_escape(heading, strlen(heading), false) : NULL;

    printf("%s sheet%s written to %s", sc_format_count(count).text, count == 1 ? "" : "s", shown);
    if (column != NULL)
        printf(", named by the column \"%s\"", column);
    if (assignment->zip == NULL && sc_folder_has_pages(assignment))
        fputs(", and as web pages to the folder " SC_PAGES_FOLDER " beside it", stdout);
    puts(assignment->zip != NULL
             ? ".\nKeep that file: its secret gives the keys. Hand out what `homework export` "
               "writes\n"
               "with --page or --sheets."
             : ".\nHand out only those, or the one page that `homework export --page` writes.\n"
               "Keep the rest of the folder: its secret gives the keys.");
    puts("Students can still run a sheet's requests through the simulator.");
}

static bool run(ScArgs *args, GError **error)
{
    if (!check_usage(args, error))
        return false;

    const bool adds = sc_args_has(args, "add");
    g_autoptr(ScAssignment) assignment =
        adds ? sc_folder_load_locked(sc_args_operands(args)[0], error)
             : read_assignment(args, error);
    if (assignment == NULL)
        return false;

    const char *column =
        sc_args_has(args, "id-column") ? sc_args_value(args, "id-column") : assignment->id_column;
    g_autofree char *heading = NULL;
    g_autoptr(GPtrArray) roster =
        sc_roster_read(sc_args_value(args, "roster"), column, &heading, error);
    if (roster == NULL)
        return false;

    const guint first = assignment->students->len;
    const bool has_pages = sc_args_has(args, "pages") || sc_folder_has_pages(assignment);

    enrol(assignment, roster);
    if (adds)
        sc_assignment_tell_apart(assignment, first);
    else
        assignment->id_column = g_strdup(heading != NULL && *heading != '\0' ? heading : column);
    if ((!adds && !sc_folder_create(assignment, error)) ||
        !sc_folder_write_pages(assignment, SC_SHEETS_FOLDER, first, sc_assignment_print_sheet,
                               error) ||
        (has_pages &&
         !sc_folder_write_pages(assignment, SC_PAGES_FOLDER, 0, sc_page_print, error)) ||
        !sc_folder_write_manifest(assignment, error) || !sc_folder_commit(assignment, error))
        return false;
    report(assignment, assignment->students->len - first, heading);
    return true;
}

const ScCommand sc_command_homework_set = {
    .name = "set",
    .summary = "make a secret, and a different sheet for each student",
    .operands = "DIR",
    .example = "homework set week3 --roster class.csv --topic eviction,bloom",
    .details = "Writes DIR/sheets/ID.txt for each student, and never overwrites an assignment. No "
               "command prints a key without DIR/secret, but the simulator can still be used to "
               "solve a sheet.",
    .options = {options},
    .run = run,
};
