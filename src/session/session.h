/* What the screen shows, with no terminal: a script of actions, a position in it, and one
 * simulation for each racing policy. Changing a setting runs the script again, and so does going
 * back, from the nearest checkpoint.
 *
 * Moves only set a goal. sc_session_work() approaches it a time slice at a time, so that keys
 * stay live; sc_session_settle() goes all the way. */
#pragma once

#include "src/session/lanes.h"
#include "src/settings/settings.h"

#define SC_SCREEN_ENTRIES 16

typedef struct ScSession ScSession;

/* Copies @settings, and starts with an empty script. */
ScSession *sc_session_new(const ScSettings *settings, GError **error);
void sc_session_free(ScSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSession, sc_session_free)

/* Settings. A change that fails changes nothing; one that succeeds reruns the same actions. */

const ScSettings *sc_session_settings(const ScSession *session);

/* Takes any @settings that read a trace as the first ones did. The race, if any, goes on. */
bool sc_session_configure(ScSession *session, const ScSettings *settings, GError **error);

/* One setting by name, as sc_settings_set(). For "policy", "lru,fifo,opt" is a race. */
bool sc_session_set(ScSession *session, const char *name, const char *value, GError **error);

/* Says that the user chose this one of the first settings. A file of moves that is read then leaves
 * it alone, and one that is written has it. sc_session_set() does this by itself. */
void sc_session_note(ScSession *session, const char *name, const char *value);

/* The script. To queue actions without running them, add them to it (see script.h). */

ScScript *sc_session_script(const ScSession *session);

/* Each puts an action in at the position, or after the page that is loading, and runs it. @size may
 * be SC_NO_SIZE. src/session/moves.h has the same as text. */
void sc_session_visit(ScSession *session, const char *url, size_t length, int64_t size);
void sc_session_revisit(ScSession *session, const ScUrl *key);
void sc_session_remove(ScSession *session, const ScUrl *url);
void sc_session_clear(ScSession *session);

/* Takes over @keys, which are as in ScAction. */
void sc_session_plant(ScSession *session, GArray *keys);

/* Put many actions between a call with true and one with false, and look at nothing meanwhile. What
 * follows them in the script is then worked out again once, and not for each. */
void sc_session_batch(ScSession *session, bool on);

/* Browsing, which a session with no trace can do. At first it has the built-in sites. */

const ScSites *sc_session_sites(ScSession *session);

/* A move in the browser. */
bool sc_session_browse(ScSession *session, ScBrowserMove kind, const char *argument,
                       GError **error);

/* The same for one that asks for nothing. It is not a step of its own, but comes with the next. */
bool sc_session_arrange(ScSession *session, ScBrowserMove kind, const char *argument,
                        GError **error);

/* Whether the sites have a page or a file for what was @typed. */
bool sc_session_has_url(ScSession *session, const char *typed);

/* Whether a browser's rules apply to every request, and not just to those for the sites' files. */
bool sc_session_obeys_headers(const ScSession *session);

/* The line that the sites' files come over. Change it as the setting "network". */
typedef struct {
    double bits_a_second;
    int64_t round_trip; /* microseconds */
} ScNetwork;
ScNetwork sc_session_network(const ScSession *session);

/* Moving. */

typedef enum {
    SC_UNTIL_END,
    SC_UNTIL_FALSE_POSITIVE,
    SC_UNTIL_EVICTION,
    SC_UNTIL_DISAGREEMENT, /* the lanes' outcomes differ */
} ScUntil;

/* The actions that have been run, and how many will have been when the present move ends. */
uint64_t sc_session_position(const ScSession *session);
uint64_t sc_session_goal(const ScSession *session);

/* To just after action number @position, or as far as the script goes. */
void sc_session_seek(ScSession *session, uint64_t position);

/* Forward to the next such request, or the end. While the script is open, that means waiting. */
void sc_session_run(ScSession *session, ScUntil until);

/* Whether a run is under way, and whether the last one ended at what it looked for. */
bool sc_session_is_running(const ScSession *session);
bool sc_session_found(const ScSession *session);

/* Ends a run. */
void sc_session_stop(ScSession *session);

/* Works until about @deadline, on the monotonic clock. True when there is more to do at once. */
bool sc_session_work(ScSession *session, int64_t deadline);
void sc_session_settle(ScSession *session);

/* Whether a policy reads the future, as `opt` does. */
bool sc_session_looks_ahead(const ScSession *session);

/* Whether nothing can run until the script is closed, as under `opt` or a capacity in %. */
bool sc_session_is_waiting(const ScSession *session);

/* Why the figures cannot be trusted or the settings do not suit the trace, or NULL. */
const GError *sc_session_error(const ScSession *session);

/* Looking. A lane is one policy of the race; without a race there is one. */

uint32_t sc_session_lanes(const ScSession *session);
const ScSimulation *sc_session_simulation(const ScSession *session, uint32_t lane);
const ScJournal *sc_session_journal(const ScSession *session, uint32_t lane);

/* Whether the lanes' outcomes differed in the turn of @age, which the journals must have. */
bool sc_session_lanes_differ(const ScSession *session, uint64_t age);

/* The lane that the panes show. */
uint32_t sc_session_lane(const ScSession *session);
void sc_session_show_lane(ScSession *session, uint32_t lane);

/* Of the lane shown: its configuration, its counters, the cache of the last action's client, and
 * what the last action did (NULL at the start). */
const ScCacheConfig *sc_session_config(const ScSession *session);
const ScCounters *sc_session_counters(const ScSession *session);
const ScCache *sc_session_cache(const ScSession *session);
const ScReceipt *sc_session_receipt(const ScSession *session);

/* The last request in detail. */
ScMoments *sc_session_moments(const ScSession *session);

/* Makes sure that, once the work is done, sc_session_moments() has the last request's steps. */
void sc_session_explain(ScSession *session);

/* Changes whenever anything above may have. */
uint64_t sc_session_version(const ScSession *session);
