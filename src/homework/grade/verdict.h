/* What `grade` found, for a student, for a script and for Gradescope. */
#pragma once

#include "cache/policy/exec-pipe.h"
#include "cache/policy/policy.h"
#include "src/homework/grade/child.h"

#include <stdio.h>

#define SC_GRADE_MAX_CAPACITY 1000

typedef struct {
    const char *work;    /* the student's, by name: only a child process may load it */
    const char *name;    /* of the task, or of the policy that it should be like */
    ScPolicyChoice like; /* for a policy... */
    uint32_t capacity;   /* ...with 0 to try many */
    uint64_t seed;
    ScChildLimits limits;
} ScGradeTask;

typedef struct {
    ScChildResult result; /* of the first part that went wrong */
    GString *headline;    /* follows the verdict's name */
    GString *story;       /* what shows it, safe to print */
    uint32_t capacity;    /* of the cache in that story; or 0 */
    GPtrArray *parts;
    GPtrArray *facts;
} ScGrading;

ScGrading *sc_grading_new(void);
void sc_grading_free(ScGrading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGrading, sc_grading_free)

/* Each part is worth the same. @name must outlive @grading. */
void sc_grading_add_part(ScGrading *grading, const char *name, bool passed);

/* Adds a member to the JSON, and takes over its @words. */
void sc_grading_add_fact(ScGrading *grading, const char *name, GStrv words);

/* The verdict, the story and the score, safe to print. */
char *sc_grading_text(const ScGrading *grading);
void sc_grading_print_json(const ScGrading *grading, const ScGradeTask *task, FILE *file);

/* Gradescope's results.json, with @points in all; with 0, a point a part. */
void sc_grading_print_gradescope(const ScGrading *grading, double points, FILE *file);

/* Starts the student's program, and tells it the name of its @task. */
ScPipe *sc_grade_start(const ScGradeTask *task, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPipe, sc_pipe_close)

/* The kinds of work. Each fails as sc_child_run() does. */
bool sc_grade_policy(const ScGradeTask *task, ScGrading *grading, GError **error);
bool sc_grade_splay_tree(const ScGradeTask *task, ScGrading *grading, GError **error);
bool sc_grade_bloom_filter(const ScGradeTask *task, ScGrading *grading, GError **error);
