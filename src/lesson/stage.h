/* What a lesson acts on: a session of the real engine, and the props around it.
 *
 * A lesson file is untrusted input, so a stage keeps its cache and filter small, loads no code,
 * opens no file, and gives up when it has been asked for too much work. */
#pragma once

#include "src/lesson/peeling.h"
#include "src/screen/view.h"

#define SC_STAGE_MAX_REQUESTS 100000
#define SC_STAGE_MAX_CELLS (UINT64_C(1) << 22)

/* Setting up or reading this many cells is charged as one request. */
#define SC_CELLS_A_REQUEST 64

typedef struct {
    ScSession *session;
    uint64_t goal;      /* how many of the script's requests are to have been served */
    int64_t clock;      /* seconds since the lesson's first request */
    GHashTable *origin; /* from a ScUrl to the ScExchange that its server answers with */
    ScPeelingPlan peeling;
    int splay_steps;     /* the last request is shown after this many; -1 shows its end */
    uint32_t frame;      /* the same, as ScView.frame; known once settled */
    const ScUrl *probed; /* whose cells are marked in place of the last request's; or NULL */
    bool settled;
    uint64_t setup_work; /* the part of `work` that the cues themselves took */
    uint64_t work;       /* in units of about one request */
} ScStage;

ScStage *sc_stage_new(void);
void sc_stage_free(ScStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScStage, sc_stage_free)

/* Has the engine do what the cues so far ask. Call it before looking at the session. */
bool sc_stage_settle(ScStage *stage, GError **error);

/* Counts @work, and fails once there has been too much. */
bool sc_stage_charge(ScStage *stage, uint64_t work, GError **error);

/* A directive that changes the stage: a row in the table in cues.c. */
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

/* The words of @text, which spaces part. */
GStrv sc_lesson_words(const char *text);

/* The fields of @text, which bars part, each without the spaces around it. */
GStrv sc_lesson_fields(const char *text);

/* Sets @error to a mistake in a lesson, and returns false. */
bool sc_lesson_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
