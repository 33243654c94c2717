/* A lesson on the screen, for any front end to run. */
#pragma once

#include "src/lesson/lesson.h"
#include "src/screen/screen.h"

typedef struct ScPlayer ScPlayer;

/* Opens at the first page. @name is what @lesson was opened by; both must outlive the player. */
ScPlayer *sc_player_new(const ScLesson *lesson, const char *name, GError **error);
void sc_player_free(ScPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlayer, sc_player_free)

/* It belongs to the player. */
ScScreen *sc_player_screen(const ScPlayer *player);
