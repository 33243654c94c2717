/* A piece of homework, and the folder that keeps it:
 *
 *     assignment.ini   what was set, and for whom
 *     secret           from which every sheet follows; only its owner may read it
 *     sheets/ID.txt    to hand out
 *     pages/ID.html    optional: the same, to fill in on a browser
 *     feedback/ID.txt  to hand back
 *     marked.ini       what has been marked so far
 */
#pragma once

#include "src/homework/roster.h"
#include "src/quiz/sheet.h"

/* A sheet's line reads "Sheet: splaycache homework CODE". */
#define SC_HOMEWORK_MARK "splaycache homework"
#define SC_CODE_DIGITS 10

typedef struct {
    char *folder;
    char *zip;     /* the file that the folder is kept as; or NULL */
    char *scratch; /* the temporary folder that the zip is unpacked into; or NULL */
    char *due;     /* as "2026-03-02 17:00"; or NULL */
    char *title;
    char *secret;
    GPtrArray *students; /* ScStudent, in the roster's order */
    char *id_column;     /* of that roster, by name or number; NULL if it was a plain list */
    int lock;            /* an open file that keeps other runs from changing the folder; or -1 */

    /* The parts of a sheet: "bloom", or with a policy "eviction:fifo". */
    GStrv parts;

    /* As in ScSheetOptions. */
    uint32_t capacity;
    uint32_t length;
    char *sequence;
    char *tree;
    bool resists_guessing;
} ScAssignment;

/* With no parts, no students and no secret yet. */
ScAssignment *sc_assignment_new(const char *folder);
void sc_assignment_free(ScAssignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAssignment, sc_assignment_free)

/* Fails unless sheets can be drawn from its parts and options. */
bool sc_assignment_check(const ScAssignment *assignment, GError **error);

/* The student of that @id, in any letter case. */
const ScStudent *sc_assignment_find(const ScAssignment *assignment, const char *id, GError **error);

/* The number of questions, which is the same for every student. */
uint32_t sc_assignment_out_of(const ScAssignment *assignment);

/* Hexadecimal digits that follow from the secret, @purpose and @text, and tell nothing about the
 * digits for any other purpose or text. */
char *sc_assignment_derive(const ScAssignment *assignment, const char *purpose, const char *text);

/* Tells this assignment's secret from another's. */
char *sc_assignment_fingerprint(const ScAssignment *assignment);

/* What @student's sheet is known by. It is no help in finding the key. */
char *sc_assignment_code(const ScAssignment *assignment, const ScStudent *student);

/* The whole sheet of @student. A student may see its title, its command, its text, and each
 * question's prompt, choices and hint; the answers and the working are the key. */
ScSheet *sc_assignment_sheet(const ScAssignment *assignment, const ScStudent *student);

/* That sheet as it is handed out. */
void sc_assignment_print_sheet(const ScAssignment *assignment, const ScStudent *student,
                               FILE *file);

/* Draws again for each student from index @first on whose sheet is the same as another's. */
void sc_assignment_tell_apart(ScAssignment *assignment, guint first);

/* Part @index alone, in a version that is no student's. */
ScSheet *sc_assignment_variant(const ScAssignment *assignment, size_t index, uint32_t number);
