/* Keeps passwords and tokens out of what is made to be passed on. */
#pragma once

#include "filter/span.h"

/* Numbers the secrets that it has seen, so that different ones stay different when masked. */
typedef struct ScSecrets ScSecrets;

ScSecrets *sc_secrets_new(void);
void sc_secrets_free(ScSecrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSecrets, sc_secrets_free)

/* Appends what stands for @secret: "***" if @secrets is NULL, and otherwise "***1", "***2"... with
 * the same number for the same bytes. An empty @secret stays empty. */
void sc_secrets_append_mask(ScSecrets *secrets, GString *out, ScSpan secret);

/* @url with such a mask for its user part, and for the value of each secret parameter, such as
 * "access_token". Any other bytes stay as they are, so the result is not yet safe to show. */
GString *sc_secrets_mask_url(ScSecrets *secrets, ScSpan url);

/* @text, such as "exec:python3 /home/ann/mine.py", without the folders of each absolute path in it
 * that is a place on this machine: "exec:python3 mine.py". */
char *sc_secrets_hide_folders(const char *text);
