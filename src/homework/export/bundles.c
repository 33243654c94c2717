/* A file for each student, in one zip. */
#include "filter/error.h"
#include "src/homework/export/export.h"
#include "src/homework/folder.h"
#include "src/homework/new-zip.h"
#include "src/homework/record.h"
#include "src/homework/upload.h"

#define OPEN_XML "http://schemas.openxmlformats.org/"

bool sc_export_sheets(const ScAssignment *assignment, FILE *file, GError **error)
{
    const char *const folders[] = {SC_SHEETS_FOLDER,
                                   sc_folder_has_pages(assignment) ? SC_PAGES_FOLDER : NULL, NULL};
    g_autoptr(ScNewZip) zip = sc_new_zip();

    for (const char *const *folder = folders; *folder != NULL; folder++) {
        for (guint i = 0; i < assignment->students->len; i++) {
            g_autofree char *path =
                sc_folder_page_path(assignment, *folder, assignment->students->pdata[i]);
            g_autofree char *name = g_path_get_basename(path);

            if (!sc_new_zip_add_file(zip, name, path, error))
                return false;
        }
    }
    sc_new_zip_print(zip, file);
    return true;
}

/* The least that Word opens. */
static void add_as_docx(ScNewZip *zip, const char *name, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    g_autoptr(GString) body =
        g_string_new("<w:document xmlns:w=\"" OPEN_XML "wordprocessingml/2006/main\"><w:body>");
    g_autoptr(ScNewZip) document = sc_new_zip();

    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *paragraph = g_markup_printf_escaped(
            "<w:p><w:r><w:rPr><w:rFonts w:ascii=\"Courier New\" w:hAnsi=\"Courier New\"/>"
            "<w:sz w:val=\"18\"/></w:rPr><w:t xml:space=\"preserve\">%s</w:t></w:r></w:p>",
            *line);

        g_string_append(body, paragraph);
    }
    g_string_append(body, "</w:body></w:document>");
    sc_new_zip_add(
        document, "[Content_Types].xml",
        sc_span(
            "<Types xmlns=\"" OPEN_XML "package/2006/content-types\"><Default Extension=\"rels\" "
            "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/><Override "
            "PartName=\"/word/document.xml\" ContentType=\"application/"
            "vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml\"/></Types>"));
    sc_new_zip_add(document, "_rels/.rels",
                   sc_span("<Relationships xmlns=\"" OPEN_XML
                           "package/2006/relationships\"><Relationship Id=\"r1\" "
                           "Type=\"" OPEN_XML "officeDocument/2006/relationships/officeDocument\" "
                           "Target=\"word/document.xml\"/></Relationships>"));
    sc_new_zip_add(document, "word/document.xml", sc_span(body->str));
    sc_new_zip_add(zip, name, sc_new_zip_finish(document));
}

static bool add_feedback(ScNewZip *zip, const ScAssignment *assignment, const ScGrade *grade,
                         GError **error)
{
    g_autofree char *path = sc_folder_page_path(assignment, SC_FEEDBACK_FOLDER, grade->student);
    g_autoptr(ScUpload) upload = sc_upload_parse(grade->best->path);
    g_autofree char *text = NULL;

    /* Canvas shows the file under the name of the one that it answers, so it must be of its kind.
     */
    const bool as_docx =
        upload->system == SC_BY_CANVAS && sc_span_mentions(sc_span(upload->own_path), ".docx");

    /* A file that was settled as this student's may have been uploaded by another. */
    g_autofree char *name =
        *upload->feedback_path != '\0' && grade->best->is_named
            ? g_strconcat(upload->feedback_path, as_docx ? ".docx" : ".txt", NULL)
            : g_path_get_basename(path);

    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    if (g_str_has_suffix(name, ".docx"))
        add_as_docx(zip, name, text);
    else
        sc_new_zip_add(zip, name, sc_span(text));
    return true;
}

bool sc_export_feedback(const ScAssignment *assignment, FILE *file, GError **error)
{
    g_autoptr(ScGradebook) book = sc_record_load(assignment, error);
    g_autoptr(ScNewZip) zip = sc_new_zip();
    bool has_any = false;

    if (book == NULL)
        return false;
    for (const ScGrade *grade = book->grades; grade < book->end; grade++) {
        if (grade->best == NULL || grade->best->is_doubtful)
            continue;
        if (!add_feedback(zip, assignment, grade, error))
            return false;
        has_any = true;
    }
    if (has_any)
        sc_new_zip_print(zip, file);
    else
        g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                    "there is no feedback yet; run `homework mark` first");
    return has_any;
}
