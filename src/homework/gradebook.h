/* The marks of a whole class. */
#pragma once

#include "src/homework/inbox.h"
#include "src/homework/owners.h"
#include "src/quiz/marks.h"

typedef enum {
    SC_STATUS_MARKED,
    SC_STATUS_REVIEW, /* a person should look: the score may be too low, or the work another's */
    SC_STATUS_MISSING,
    SC_STATUS_UNREADABLE,
    SC_STATUSES,
} ScStatus;

/* One file that a student handed in. */
typedef struct {
    char *path;
    bool is_named;    /* its path says whose it is, and not just its text */
    bool is_doubtful; /* it may be someone else's */
    bool is_late;
    bool is_settled; /* the score is the teacher's decision */
    char *digests;   /* of the file; once settled, of all that the teacher saw; or NULL */
    char *text;      /* or NULL */
    ScStatus status; /* had it been the only one */
    double score;    /* whole, unless the teacher gave part marks */
    char *verdicts;  /* on each answer, for the student; NULL when the file could not be marked */
    char *note;      /* why the status is not "marked"; or "" */
} ScAttempt;

typedef struct {
    const ScStudent *student;
    GPtrArray *attempts; /* ScAttempt */

    /* Set by sc_gradebook_close(). */
    ScStatus status;
    const ScAttempt *best; /* the one that counts; NULL when there is none */
    char *note;            /* "" when there is nothing to say */
} ScGrade;

typedef struct {
    const ScAssignment *assignment;
    ScOwnerIndex *owners;
    ScGrade *grades;      /* in the roster's order... */
    ScGrade *end;         /* ...up to here */
    GHashTable *grade_of; /* ScStudent -> ScGrade */
} ScGradebook;

/* @assignment must outlive it. */
ScGradebook *sc_gradebook_new(const ScAssignment *assignment);
void sc_gradebook_free(ScGradebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGradebook, sc_gradebook_free)

/* Finds whose @file is, and marks it. False when it is nobody's on the roster. It is late
 * if @is_late says so, or its path or its text does. */
bool sc_gradebook_add(ScGradebook *book, const ScHandedIn *file, bool is_late);

typedef struct {
    bool is_right[SC_MAX_QUESTIONS]; /* whatever the answer was taken for */
    bool has_score;
    double score;
} ScDecision;

/* Whether it lets the mark stand as it is. */
bool sc_decision_is_empty(const ScDecision *decision);

/* Enters a final mark, to take the place of all in @earlier, a grade from the gradebook before. */
void sc_gradebook_decide(ScGradebook *book, const ScGrade *earlier, const ScDecision *decision);

/* Adds a zeroed attempt of @student, for the caller to fill in. */
ScAttempt *sc_gradebook_enter(ScGradebook *book, const ScStudent *student);

/* Settles each student's grade, once all the files are in. The attempts in @earlier (which may be
 * NULL) count too, unless a new file takes their place. */
void sc_gradebook_close(ScGradebook *book, const ScGradebook *earlier);

/* The grade of @student; NULL for NULL. */
const ScGrade *sc_gradebook_grade_of(const ScGradebook *book, const ScStudent *student);

double sc_grade_score(const ScGrade *grade);

/* "marked", "review", "missing" or "unreadable". */
const char *sc_status_name(ScStatus status);
