/* A link: the part of the page's address after the "#", which holds all that the page shows.
 * docs/web.md lists its fields. Links are kept for years, so a field's meaning never changes. */
#pragma once

#include "src/settings/settings.h"

#define SC_LINK_VERSION 2
#define SC_MAX_LINK_LENGTH (1000 * 1000)
#define SC_MAX_LINK_FIELDS 2000

typedef enum {
    SC_FIELD_PLACE,   /* says what is shown: a trace, a lesson's step, a picked node... */
    SC_FIELD_SETTING, /* a row of the table of settings */
    SC_FIELD_MOVE,    /* moves through the requests */
    SC_FIELD_ACTION,  /* changes them: a visit, a removal... */
} ScLinkFieldKind;

typedef struct {
    ScLinkFieldKind kind;
    char *name;
    char *value; /* UTF-8 */
} ScLinkField;

typedef struct {
    ScLinkField *fields; /* in the link's order */
    size_t count;
    uint64_t version; /* 1 when it does not say */
} ScLink;

/* Reads any @text, such as "v=2&capacity=3&visit=a". It checks the version, the names, and that a
 * link with "begin" has its "end". */
ScLink *sc_link_parse(const char *text, GError **error);
void sc_link_free(ScLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLink, sc_link_free)

/* The (last) value of field @name, or NULL. */
const char *sc_link_value(const ScLink *link, const char *name);

/* The text of the (last) field answer=@number:TEXT, or NULL. */
const char *sc_link_answer(const ScLink *link, uint32_t number);

/* Leaves @count alone when there is no field @name, and names the field in an error. */
bool sc_link_count(const ScLink *link, const char *name, uint64_t min, uint64_t max,
                   uint64_t *count, GError **error);

/* Fails unless the page has been given a file of that @name, by a teacher or by a drop. The script
 * keeps those in the working folder, in memory, where the usual readers can open them. */
bool sc_link_check_file(const char *name, GError **error);

/* Setting @index of those that a link may hold, or NULL past the last. None of them names a file.
 * @about_reading, unless NULL, gets whether it is about how a trace is read. */
const ScOption *sc_link_setting_at(size_t index, bool *about_reading);
const ScOption *sc_link_setting_find(const char *name);
