#include "src/homework/page.h"

#include "src/homework/folder.h"
#include "src/report/html.h"

#include <gio/gio.h>

typedef struct {
    const ScStudent *student;
    const ScSheet *sheet;
} Page;

static void print_resource(FILE *file, const char *tag, const char *path)
{
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);

    fprintf(file, "<%s>\n%s</%s>\n", tag, (const char *)g_bytes_get_data(bytes, NULL), tag);
}

static void print_question(FILE *file, const ScQuestion *question)
{
    fputs("<li><label>", file);
    sc_html_element(file, "span", "%s", question->prompt);
    fputs(
        "<input type=\"text\" autocomplete=\"off\" autocapitalize=\"off\" spellcheck=\"false\">\n",
        file);
    sc_html_element(file, "small", "Write %s.", question->form->hint);
    fputs("</label></li>\n", file);
}

/* data/homework.js makes the file to hand in out of these elements' text. */
static void print_page(FILE *file, const void *data)
{
    const Page *page = data;
    const ScSheet *sheet = page->sheet;
    g_autofree char *name = sc_student_file_name(page->student->id);
    g_autofree char *givens = g_markup_printf_escaped(
        "<pre tabindex=\"0\">%s</pre>\n<form data-file=\"%s\">\n", sheet->text->str, name);

    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'\">\n",
          file);
    sc_html_element(file, "title", "%s", sheet->title);
    print_resource(file, "style", "/splaycache/homework.css");
    fputs("</head>\n<body>\n<main>\n<header>\n", file);
    sc_html_element(file, "h1", "%s", sheet->title);
    sc_html_element(file, "p", SC_SHEET_MARK " %s", sheet->command);
    sc_html_element(file, "p", "ID: %s", page->student->id);
    fprintf(file, "</header>\n%s<h2>" SC_ANSWERS_HEADING "</h2>\n", givens);
    fputs("<p role=\"alert\"></p>\n<ol>\n", file);
    for (size_t i = 0; i < sheet->questions->len; i++)
        print_question(file, sc_sheet_question(sheet, i));
    fputs("</ol>\n<button>Save my answers</button>\n"
          "<p role=\"status\">This page sends nothing. Save your answers, and hand in that "
          "file.</p>\n</form>\n</main>\n",
          file);
    print_resource(file, "script", "/splaycache/homework.js");
    sc_html_end(file);
}

bool sc_pages_write(const ScAssignment *assignment, GError **error)
{
    for (guint i = 0; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);

        if (!sc_folder_write_page(assignment, SC_PAGES_FOLDER, student, print_page,
                                  &(Page){student, sheet}, error))
            return false;
    }
    return true;
}

bool sc_pages_exist(const ScAssignment *assignment)
{
    g_autofree char *folder = g_build_filename(assignment->folder, SC_PAGES_FOLDER, NULL);

    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}
