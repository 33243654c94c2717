#include "src/homework/page.h"

#include "src/homework/document.h"
#include "src/report/html.h"

#include <gio/gio.h>

/* The class page takes about one wrong ID in this many for a right one. A stricter check would let
 * anyone list the class, by trying every ID. */
enum { IDS_A_MATCH = 1000 };

static void print_resource(FILE *file, const char *tag, const char *path)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);

    fprintf(file, "<%s>\n%s</%s>\n", tag, (const char *)g_bytes_get_data(bytes, NULL), tag);
}

static void print_start(FILE *file, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'\">\n",
          file);
    sc_html_element(file, "title", "%s", title);
    print_resource(file, "style", "/splaycache/homework.css");
    fputs("</head>\n<body>\n<main>\n<header>\n", file);
    sc_html_element(file, "h1", "%s", title);
}

static void print_end(FILE *file)
{
    print_resource(file, "script", "/splaycache/homework.js");
    sc_html_end(file);
}

static void print_task(FILE *file, const ScSheet *sheet, const ScTask *task)
{
    g_autofree char *givens = sc_passage_html(task->givens);

    fputs("<section class=\"task\">\n<div class=\"givens\">\n", file);
    sc_html_element(file, "h2", "%s", task->title);
    fprintf(file, "%s</div>\n<ol start=\"%u\">\n", givens, task->first + 1);
    for (uint32_t i = task->first; i < task->end; i++) {
        const ScQuestion *question = sc_sheet_question(sheet, i);

        fputs("<li><label>", file);
        sc_html_element(file, "span", "%s", question->prompt);
        fputs("<input type=\"text\" autocomplete=\"off\" autocapitalize=\"off\" "
              "spellcheck=\"false\">\n",
              file);
        if (i == task->first || question->form != question[-1].form)
            sc_html_element(file, "small", "Write %s.", question->form->hint);
        fputs("</label></li>\n", file);
    }
    fputs("</ol>\n</section>\n", file);
}

/* data/homework.js makes the file to hand in out of the header and these elements' text. */
static void print_form(FILE *file, const ScAssignment *assignment, const ScSheet *sheet,
                       const char *file_name)
{
    g_autofree char *name = g_markup_escape_text(file_name, -1);

    fprintf(file, "<form data-file=\"%s\">\n<p role=\"alert\"></p>\n", name);
    if (assignment->due != NULL)
        sc_html_element(file, "p", "Due %s", assignment->due);
    for (guint i = 0; i < sheet->tasks->len; i++)
        print_task(file, sheet, sc_sheet_task(sheet, i));
    fputs("<footer>\n<button>" SC_SAVE_BUTTON "</button>\n<p role=\"status\">This page sends "
          "nothing. Save your answers, and hand in that file.</p>\n</footer>\n</form>\n",
          file);
}

void sc_page_print(const ScAssignment *assignment, const ScStudent *student, FILE *file)
{
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);
    g_autofree char *name = sc_student_file_name(student->id);

    print_start(file, sheet->title);
    sc_html_element(file, "p", SC_SHEET_MARK " %s", sheet->command);
    sc_html_element(file, "p", "ID: %s", student->id);
    fputs("</header>\n", file);
    print_form(file, assignment, sheet, name);
    fputs("</main>\n", file);
    print_end(file);
}

/* The page for a whole class. Each ID leads, by a short hash, to a slot; and a slot to a sheet. */

typedef struct {
    uint32_t salt;
    uint32_t count;
    GHashTable *students; /* slot -> ScStudent */
} Slots;

/* Students seldom know the ID that a course system has for them, so a login or an address will do.
 * One that several share leads to NULL, unless it is somebody's own ID. */
static GHashTable *list_ids(const GPtrArray *students)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < students->len; i++) {
        for (char **alias = ((ScStudent *)students->pdata[i])->aliases; *alias != NULL; alias++)
            sc_student_index(ids, sc_student_fold_id(*alias), students->pdata[i]);
    }
    for (guint i = 0; i < students->len; i++) {
        ScStudent *student = students->pdata[i];

        g_hash_table_insert(ids, sc_student_fold_id(student->id), student);
    }
    return ids;
}

/* FNV-1a, with a shift that mixes high bits into low ones. data/homework.js has the same. */
static uint32_t slot_of(const Slots *slots, const char *id)
{
    uint32_t hash = slots->salt;

    for (; *id != '\0'; id++) {
        hash = (hash ^ (uint8_t)*id) * UINT32_C(16777619);
        hash ^= hash >> 15;
    }
    return hash % slots->count;
}

/* False when two students' IDs meet in one slot. */
static bool fill_slots(Slots *slots, GHashTable *ids)
{
    GHashTableIter each;
    void *id = NULL;
    void *student = NULL;

    g_hash_table_remove_all(slots->students);
    for (g_hash_table_iter_init(&each, ids); g_hash_table_iter_next(&each, &id, &student);) {
        if (student != NULL &&
            !g_hash_table_insert(slots->students, GUINT_TO_POINTER(slot_of(slots, id)), student))
            return false;
    }
    return true;
}

/* Sheets have most of their lines in common, so each line is stored once, and a sheet is a list of
 * line numbers. Its first line is its code. */
static void append_sheet(GString *out, const ScAssignment *assignment, const ScStudent *student,
                         GHashTable *numbers, GString *lines)
{
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);
    g_autofree char *html = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&html, &length);

    fprintf(memory, SC_SHEET_MARK " %s\n", sheet->command);
    print_form(memory, assignment, sheet, "answers.txt");
    fclose(memory);

    g_auto(GStrv) own = g_strsplit(html, "\n", -1);

    for (char **line = own; *line != NULL; line++) {
        if (!g_hash_table_contains(numbers, *line)) {
            g_hash_table_insert(numbers, g_strdup(*line),
                                GUINT_TO_POINTER(g_hash_table_size(numbers)));
            g_string_append_printf(lines, "%s\n", *line);
        }
        g_string_append_printf(out, "%c%u", line == own ? '[' : ',',
                               GPOINTER_TO_UINT(g_hash_table_lookup(numbers, *line)));
    }
    g_string_append_c(out, ']');
}

static int compare_slots(const void *a, const void *b)
{
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) -
           (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

/* In the order of the slots, which says nothing of the roster's. */
static void print_sheets(FILE *file, const ScAssignment *assignment, const Slots *slots)
{
    g_autoptr(GList) order = g_list_sort(g_hash_table_get_keys(slots->students), compare_slots);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) sheets = g_string_new(NULL);
    g_autoptr(GString) lines = g_string_new(NULL);

    fprintf(
        file,
        "<script type=\"application/json\" id=\"class\">\n{\"salt\":%u,\"count\":%u,\"slots\":{",
        slots->salt, slots->count);
    for (const GList *slot = order; slot != NULL; slot = slot->next) {
        void *student = g_hash_table_lookup(slots->students, slot->data);

        if (!g_hash_table_contains(places, student)) {
            g_hash_table_insert(places, student, GUINT_TO_POINTER(g_hash_table_size(places)));
            append_sheet(g_string_append(sheets, sheets->len > 0 ? ",\n" : ""), assignment, student,
                         numbers, lines);
        }
        fprintf(file, "%s\"%u\":%u", slot == order ? "" : ",", GPOINTER_TO_UINT(slot->data),
                GPOINTER_TO_UINT(g_hash_table_lookup(places, student)));
    }
    fprintf(
        file,
        "},\"sheets\":[\n%s]}\n</script>\n<script type=\"text/plain\" id=\"lines\">%s</script>\n",
        sheets->str, lines->str);
}

void sc_class_page_print(const ScAssignment *assignment, FILE *file)
{
    g_autoptr(GHashTable) ids = list_ids(assignment->students);
    g_autoptr(GHashTable) students = g_hash_table_new(NULL, NULL);
    const uint64_t count = g_hash_table_size(ids);
    Slots slots = {.count = (uint32_t)MIN(count * MAX(IDS_A_MATCH, count / 4), UINT32_MAX),
                   .students = students};

    do
        slots.salt++;
    while (!fill_slots(&slots, ids));
    print_start(file, assignment->title);
    fputs("</header>\n<form class=\"entry\">\n<label>Your student ID, login or email address\n"
          "<input type=\"text\" autocapitalize=\"off\" spellcheck=\"false\" required></label>\n"
          "<button>Open my sheet</button>\n<p role=\"status\">This page sends nothing.</p>\n"
          "</form>\n</main>\n",
          file);
    print_sheets(file, assignment, &slots);
    print_end(file);
}
