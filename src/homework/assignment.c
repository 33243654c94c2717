#include "src/homework/assignment.h"

#include "filter/error.h"
#include "src/homework/packed.h"
#include "src/util/text.h"

#include <unistd.h>

/* A very short sheet may have fewer forms than the class has students. */
enum { MOST_REDRAWS = 20 };

ScAssignment *sc_assignment_new(const char *folder)
{
    ScAssignment *assignment = g_new0(ScAssignment, 1);

    assignment->folder = g_strdup(folder);
    assignment->students = sc_students_new();
    assignment->lock = -1;
    return assignment;
}

void sc_assignment_free(ScAssignment *assignment)
{
    if (assignment->lock >= 0)
        close(assignment->lock);
    if (assignment->scratch != NULL)
        sc_packed_remove(assignment->scratch);
    g_free(assignment->scratch);
    g_free(assignment->zip);
    g_free(assignment->due);
    g_free(assignment->tree);
    g_free(assignment->id_column);
    g_free(assignment->folder);
    g_free(assignment->title);
    g_free(assignment->secret);
    g_ptr_array_unref(assignment->students);
    g_strfreev(assignment->parts);
    g_free(assignment->sequence);
    g_free(assignment);
}

static ScSheet *draw_part(const ScAssignment *assignment, size_t index, const char *seed,
                          GError **error)
{
    g_auto(GStrv) words = g_strsplit(assignment->parts[index], ":", 2);
    const ScSheetOptions options = {
        .policy = words[0] != NULL ? words[1] : NULL,
        .capacity = assignment->capacity,
        .length = assignment->length,
        .sequence = assignment->sequence,
        .tree = assignment->tree,
        .resists_guessing = assignment->resists_guessing,
    };

    return sc_sheet_draw(words[0] != NULL ? words[0] : "", &options, seed, error);
}

bool sc_assignment_check(const ScAssignment *assignment, GError **error)
{
    guint questions = 0;

    for (size_t i = 0; assignment->parts[i] != NULL && questions <= SC_MAX_QUESTIONS; i++) {
        g_autoptr(ScSheet) part = draw_part(assignment, i, "1", error);

        if (part == NULL)
            return false;
        questions += part->questions->len;
    }
    if (questions > 0 && questions <= SC_MAX_QUESTIONS)
        return true;
    return SC_FAIL(error, SC_ERROR_INVALID,
                   "a sheet has 1 to %d questions; choose other topics or fewer requests",
                   SC_MAX_QUESTIONS);
}

const ScStudent *sc_assignment_find(const ScAssignment *assignment, const char *id, GError **error)
{
    g_autofree char *wanted = sc_student_fold_id(id);

    for (guint i = 0; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autofree char *folded = sc_student_fold_id(student->id);

        if (g_str_equal(folded, wanted))
            return student;
    }
    g_set_error(error, SC_ERROR, SC_ERROR_INPUT,
                "no student in %s has the ID \"%s\"; the IDs are like \"%s\"",
                assignment->zip != NULL ? assignment->zip : assignment->folder, id,
                ((const ScStudent *)assignment->students->pdata[0])->id);
    return NULL;
}

uint32_t sc_assignment_out_of(const ScAssignment *assignment)
{
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, assignment->students->pdata[0]);

    return sheet->questions->len;
}

/* Homework is marked long after it is set, so what follows from a secret must never change. */
char *sc_assignment_derive(const ScAssignment *assignment, const char *purpose, const char *text)
{
    g_autofree char *message = g_strconcat(purpose, "\n", text, NULL);

    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)assignment->secret,
                                     strlen(assignment->secret), message, -1);
}

char *sc_assignment_fingerprint(const ScAssignment *assignment)
{
    return sc_assignment_derive(assignment, "fingerprint", "");
}

char *sc_assignment_code(const ScAssignment *assignment, const ScStudent *student)
{
    char *code = sc_assignment_derive(assignment, "code", student->id);

    code[SC_CODE_DIGITS] = '\0';
    return code;
}

static ScSheet *draw_secretly(const ScAssignment *assignment, size_t index, const char *purpose,
                              const char *whose)
{
    g_autofree char *text = g_strdup_printf("%zu\n%s", index, whose);
    g_autofree char *seed = sc_assignment_derive(assignment, purpose, text);

    return draw_part(assignment, index, seed, NULL);
}

ScSheet *sc_assignment_sheet(const ScAssignment *assignment, const ScStudent *student)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)sc_sheet_free);
    g_autofree char *code = sc_assignment_code(assignment, student);
    g_autofree char *command = g_strconcat(SC_HOMEWORK_MARK " ", code, NULL);
    g_autofree char *title =
        *student->name != '\0'
            ? g_strdup_printf("%s, for %s (%s)", assignment->title, student->name, student->id)
            : g_strdup_printf("%s, for %s", assignment->title, student->id);
    g_autofree char *shown = sc_text_escape(title, strlen(title), false);
    g_autofree char *whose = student->redraws > 0
                                 ? g_strdup_printf("%s\n%u", student->id, student->redraws)
                                 : g_strdup(student->id);

    for (size_t i = 0; assignment->parts[i] != NULL; i++)
        g_ptr_array_add(parts, draw_secretly(assignment, i, "sheet", whose));
    return sc_sheet_join(shown, command, parts);
}

void sc_assignment_print_sheet(const ScAssignment *assignment, const ScStudent *student, FILE *file)
{
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);

    sc_sheet_print(sheet, false, file);
}

static char *digest_sheet(const ScAssignment *assignment, const ScStudent *student)
{
    g_autoptr(ScSheet) sheet = sc_assignment_sheet(assignment, student);
    g_autofree char *asked = sc_sheet_spell(sheet);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, asked, -1);
}

void sc_assignment_tell_apart(ScAssignment *assignment, guint first)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; assignment->resists_guessing && i < assignment->students->len; i++) {
        ScStudent *student = assignment->students->pdata[i];

        while (!g_hash_table_add(seen, digest_sheet(assignment, student)) && i >= first) {
            if (++student->redraws == MOST_REDRAWS)
                return;
        }
    }
}

ScSheet *sc_assignment_variant(const ScAssignment *assignment, size_t index, uint32_t number)
{
    g_autofree char *whose = g_strdup_printf("%u", number);

    return draw_secretly(assignment, index, "variant", whose);
}
