#include "src/web/output.h"

#include "filter/hash.h"
#include "src/session/label.h"

void sc_write_lines(ScJson *json, const char *key, const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);

    sc_json_begin_array(json, key);
    for (char **line = lines; *line != NULL; line++)
        sc_json_string(json, NULL, *line);
    sc_json_end_array(json);
}

void sc_write_url(const ScSketch *sketch, const ScUrl *url, int columns)
{
    ScJson *json = sketch->json;

    sc_json_count(json, "id", url->id);
    /* Unlike the id, this stays the same from one page of a lesson to the next. */
    sc_json_count(json, "key", sc_hash(SC_HASH_MURMUR3, url->text, url->length, 0).h1 >> 12);
    sc_json_string(json, "url", sc_url_in_full(url, SC_LABEL_COLUMNS, false).text);
    if (columns > 0)
        sc_json_string(json, "label", sc_view_label(sketch->view, url, SC_FROM_SITE, columns).text);
}

void sc_write_tone(ScJson *json, ScRole role)
{
    static const char *const tones[SC_ROLE_COUNT] = {
        [SC_ROLE_GOOD] = "good",       [SC_ROLE_GOOD_BADGE] = "good", [SC_ROLE_BAD] = "bad",
        [SC_ROLE_BAD_BADGE] = "bad",   [SC_ROLE_ODD] = "odd",         [SC_ROLE_ODD_BADGE] = "odd",
        [SC_ROLE_CURRENT] = "current", [SC_ROLE_PATH] = "path",
    };

    sc_json_string(json, "tone", tones[role] != NULL ? tones[role] : "plain");
}
