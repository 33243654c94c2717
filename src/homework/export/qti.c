/* Canvas has questions with many menus and questions with many typed blanks, but none with both.
 * Both kinds are written as lists of choices; for a typed blank, every choice is a right answer. */
#include "src/homework/export/export.h"
#include "src/homework/new-zip.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define QUIZ_FILE "quiz.xml"

/* Canvas wants a number for each choice, and no two alike in a question. */
#define CHOICE_ID(blank, choice) (100 * ((blank) + 1) + (choice))

static char *name_blank(const ScQuestion *question G_GNUC_UNUSED, guint index)
{
    return g_strdup_printf("[q%u]", index + 1);
}

static bool has_only_menus(const ScSheet *sheet)
{
    for (guint i = 0; i < sheet->questions->len; i++) {
        if (sc_sheet_question(sheet, i)->choices == NULL)
            return false;
    }
    return true;
}

static GStrv list_choices(const ScSheet *sheet, guint blank)
{
    const ScQuestion *question = sc_sheet_question(sheet, blank);

    return has_only_menus(sheet) ? g_strdupv(question->choices) : sc_export_spellings(question);
}

static void print_field(FILE *file, const char *label, const char *entry)
{
    sc_xml_print(file,
                 "<qtimetadatafield><fieldlabel>%s</fieldlabel><fieldentry>%s</fieldentry>"
                 "</qtimetadatafield>\n",
                 label, entry);
}

static void print_material(FILE *file, const char *type, const char *text)
{
    sc_xml_print(file, "<material><mattext texttype=\"text/%s\">%s</mattext></material>", type,
                 text);
}

static void print_blank(FILE *file, const ScSheet *sheet, guint blank)
{
    g_auto(GStrv) choices = list_choices(sheet, blank);

    fprintf(file,
            "\n<response_lid ident=\"response_q%u\"><material><mattext>q%u</mattext></material>"
            "<render_choice>\n",
            blank + 1, blank + 1);
    for (guint i = 0; choices[i] != NULL; i++) {
        fprintf(file, "<response_label ident=\"%u\">", CHOICE_ID(blank, i));
        print_material(file, "plain", choices[i]);
        fputs("</response_label>\n", file);
    }
    fputs("</render_choice></response_lid>", file);
}

static void print_scoring(FILE *file, const ScSheet *sheet, guint blank)
{
    g_auto(GStrv) choices = list_choices(sheet, blank);

    for (guint i = 0; choices[i] != NULL; i++) {
        if (has_only_menus(sheet) &&
            !g_str_equal(choices[i], sc_sheet_question(sheet, blank)->answer))
            continue;
        fprintf(file,
                "<respcondition continue=\"Yes\"><conditionvar>"
                "<varequal respident=\"response_q%u\">%u</varequal></conditionvar>"
                "<setvar varname=\"SCORE\" action=\"Add\">%.2f</setvar></respcondition>\n",
                blank + 1, CHOICE_ID(blank, i), 100.0 / sheet->questions->len);
    }
}

static void print_item(FILE *file, const char *group, const ScPool *pool, guint index)
{
    const ScSheet *sheet = pool->variants->pdata[index];
    g_autofree char *question = sc_export_question(sheet, name_blank);
    g_autofree char *working = sc_export_working(sheet);
    g_autofree char *points = g_strdup_printf("%u", sheet->questions->len);

    sc_xml_print(file,
                 "<item ident=\"%s_%u\" title=\"%s, variant %03u\">\n<itemmetadata><qtimetadata>\n",
                 group, index + 1, pool->name, index + 1);
    print_field(file, "question_type",
                has_only_menus(sheet) ? "multiple_dropdowns_question"
                                      : "fill_in_multiple_blanks_question");
    print_field(file, "points_possible", points);
    fputs("</qtimetadata></itemmetadata>\n<presentation>", file);
    print_material(file, "html", question);
    for (guint i = 0; i < sheet->questions->len; i++)
        print_blank(file, sheet, i);
    fputs("</presentation>\n<resprocessing><outcomes>"
          "<decvar varname=\"SCORE\" vartype=\"Decimal\" minvalue=\"0\" maxvalue=\"100\"/>"
          "</outcomes>\n<respcondition continue=\"Yes\"><conditionvar><other/></conditionvar>"
          "<displayfeedback feedbacktype=\"Response\" linkrefid=\"general_fb\"/></respcondition>\n",
          file);
    for (guint i = 0; i < sheet->questions->len; i++)
        print_scoring(file, sheet, i);
    fputs("</resprocessing>\n<itemfeedback ident=\"general_fb\"><flow_mat>", file);
    print_material(file, "html", working);
    fputs("</flow_mat></itemfeedback>\n</item>\n", file);
}

/* Each student is given one variant from the group. */
static void print_group(FILE *file, const char *group, const ScPool *pool)
{
    const ScSheet *first = pool->variants->pdata[0];

    sc_xml_print(file,
                 "<section ident=\"%s\" title=\"%s\">\n<selection_ordering><selection>"
                 "<selection_number>1</selection_number>"
                 "<selection_extension><points_per_item>%u</points_per_item></selection_extension>"
                 "</selection></selection_ordering>\n",
                 group, pool->name, first->questions->len);
    for (guint i = 0; i < pool->variants->len; i++)
        print_item(file, group, pool, i);
    fputs("</section>\n", file);
}

static char *spell_quiz(const char *title, const char *id, const GPtrArray *pools)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);

    if (file == NULL)
        g_error("failed to allocate a quiz");
    sc_xml_print(file,
                 XML_DECLARATION
                 "<questestinterop xmlns=\"http://www.imsglobal.org/xsd/ims_qtiasiv1p2\">\n"
                 "<assessment ident=\"quiz_%s\" title=\"%s\">\n<section ident=\"root_section\">\n",
                 id, title);
    for (guint i = 0; i < pools->len; i++) {
        g_autofree char *group = g_strdup_printf("part_%s_%u", id, i + 1);

        print_group(file, group, pools->pdata[i]);
    }
    fputs("</section>\n</assessment>\n</questestinterop>\n", file);
    if (fclose(file) != 0)
        g_error("failed to allocate a quiz");
    return text;
}

void sc_export_qti(const char *title, const char *id, const GPtrArray *pools, FILE *file)
{
    g_autofree char *quiz = spell_quiz(title, id, pools);
    g_autofree char *manifest = g_strdup_printf(
        XML_DECLARATION
        "<manifest xmlns=\"http://www.imsglobal.org/xsd/imscp_v1p1\" identifier=\"manifest_%s\">\n"
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>\n"
        "<organizations/>\n<resources>\n"
        "<resource identifier=\"quiz_%s\" type=\"imsqti_xmlv1p2\" href=\"" QUIZ_FILE "\">"
        "<file href=\"" QUIZ_FILE "\"/></resource>\n</resources>\n</manifest>\n",
        id, id);
    g_autoptr(ScNewZip) zip = sc_new_zip();

    sc_new_zip_add(zip, "imsmanifest.xml", sc_span(manifest));
    sc_new_zip_add(zip, QUIZ_FILE, sc_span(quiz));
    sc_new_zip_print(zip, file);
}
