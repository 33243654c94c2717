/* One message of the Chrome DevTools Protocol: an event, or the reply to a command. */
#pragma once

#include "filter/span.h"

typedef struct ScMessage ScMessage;

/* NULL if @json is not JSON. */
ScMessage *sc_message_parse(ScSpan json);
void sc_message_free(ScMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMessage, sc_message_free)

/* The value at the path @prefix and @name, such as "params." and "request.url", as it was written;
 * "" if there is none. An object called "headers" gives lines of "Name:value". */
const char *sc_message_in(const ScMessage *message, const char *prefix, const char *name);

static inline const char *sc_message_text(const ScMessage *message, const char *path)
{
    return sc_message_in(message, "", path);
}

static inline bool sc_message_is(const ScMessage *message, const char *path, const char *value)
{
    return strcmp(sc_message_text(message, path), value) == 0;
}
