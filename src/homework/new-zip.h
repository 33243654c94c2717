/* A zip that is made in memory. src/trace/io/members.h reads one. */
#pragma once

#include "filter/span.h"

#include <stdio.h>

typedef struct ScNewZip ScNewZip;

ScNewZip *sc_new_zip(void);
void sc_new_zip_free(ScNewZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScNewZip, sc_new_zip_free)

void sc_new_zip_add(ScNewZip *zip, const char *name, ScSpan bytes);
bool sc_new_zip_add_file(ScNewZip *zip, const char *name, const char *path, GError **error);

/* Either of these ends it. The bytes last until it is freed. */
ScSpan sc_new_zip_finish(ScNewZip *zip);
void sc_new_zip_print(ScNewZip *zip, FILE *file);
