/* What a lesson acts on: a session of the real engine, and an IBLT. A "cue" is a directive that
 * changes the stage, such as @visit.
 *
 * A lesson file is untrusted input, so a stage keeps its cache and filter small, loads no code,
 * opens no file, and gives up when it has been asked for too much work. */
#pragma once

#include "src/lesson/peeling.h"
#include "src/screen/view.h"

#define SC_STAGE_MAX_REQUESTS 100000
#define SC_STAGE_MAX_CELLS (UINT64_C(1) << 22)

/* The work that a lesson may ask for, counted in requests. It takes a few seconds, and is about
 * twice what any built-in lesson needs. */
#define SC_LESSON_BUDGET 3000000

/* Setting up or reading this many cells is charged as one request. */
#define SC_CELLS_A_REQUEST 64

/* How far the last request is shown: to its end, or only for `count` splay steps or rotations. */
typedef struct {
    enum { SC_NO_PAUSE, SC_PAUSE_AFTER_STEPS, SC_PAUSE_AFTER_ROTATIONS } kind;
    uint64_t count;
} ScPause;

typedef struct {
    ScSession *session;
    uint64_t goal; /* how many of the script's requests are to have been served */
    ScPeelingPlan peeling;
    ScPause pause;
    uint32_t step;       /* that pause as a ScView.step; known once settled */
    const ScUrl *probed; /* whose cells are marked in place of the last request's; or NULL */
    bool settled;
    uint64_t setup_work; /* the part of `work` that the cues themselves took */
    uint64_t work;       /* in units of about one request */
    uint64_t budget;     /* the most work that is allowed */
} ScStage;

ScStage *sc_stage_new(uint32_t version, uint64_t budget);
void sc_stage_free(ScStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStage, sc_stage_free)

/* Has the engine do what the cues so far ask. Call it before looking at the session. */
bool sc_stage_settle(ScStage *stage, GError **error);

/* Counts @work, and fails once there has been too much. */
bool sc_stage_charge(ScStage *stage, uint64_t work, GError **error);

/* The rival of splaying: a tree that lifts each URL to the root with single rotations, and so never
 * makes a zig-zig. It gets the same requests as the lesson's cache, and it never evicts. */
typedef struct {
    ScTree tree;
    ScCounters counters; /* `searches` and `nodes_visited`, counted as the cache counts them */
    uint32_t compared;   /* the nodes that the last request was compared with */
} ScRotated;

/* Runs the requests that @session has served. This tree can be very slow, so it stops early once
 * it has visited more than @most_nodes nodes. */
ScRotated *sc_rotated_new(const ScSession *session, uint64_t most_nodes);
void sc_rotated_free(ScRotated *rotated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRotated, sc_rotated_free)

/* The tree that single rotations make of a settled @stage's requests. Its work is charged. */
ScRotated *sc_stage_rotate(ScStage *stage, GError **error);

/* A row in the table in cues.c. */
typedef struct {
    const char *name;
    const char *usage; /* what follows the name; [] is optional */
    bool (*run)(ScStage *stage, const char *text, GError **error);
} ScCue;

/* Row @index of the table, or NULL past its end. */
const ScCue *sc_cue_at(size_t index);

/* @text is what follows the name, and is empty only where the usage allows. */
bool sc_stage_run(ScStage *stage, const ScCue *cue, const char *text, GError **error);

/* Cues with files of their own. */
bool sc_cue_set(ScStage *stage, const char *text, GError **error);

/* The words of @text, split at spaces. */
GStrv sc_lesson_words(const char *text);

/* Sets @error to a mistake in a lesson, and returns false. */
bool sc_lesson_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
