/* How long four responses stay fresh (RFC 9111, 4.2), and what a later request for one does. */
#include "src/quiz/sheet.h"

enum { FILES = 4, REQUESTS = 6, MINUTE = 60, LAST_MINUTE = 59 };

typedef enum { FROM_CACHE, NOT_MODIFIED, IN_FULL, OUTCOMES } Outcome;

typedef struct {
    const char *name;
    char headers[2][40];
    uint32_t minutes; /* for which it is fresh, from its arrival */
    bool is_stored;
    char why[160];
} File;

static const ScForm seconds_form = {
    .kind = SC_FORM_COUNT,
    .phrases = (const ScPhrase[]){{"s|sec|secs|second|seconds|for|more", ""}, {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "one whole number of seconds",
};

/* A browser's network panel shows a fresh copy as "200 OK (from disk cache)". */
static char *rewrite_panel_status(const char *text)
{
    g_autoptr(GRegex) status = g_regex_new(
        "200(?: ok)? ?\\((?:from (?:disk |memory )?|disk |memory )cache\\)", 0, 0, NULL);

    return g_regex_replace_literal(status, text, -1, 0, "cache", 0, NULL);
}

/* Two outcomes, as in "304, served from the cache", may be a right answer or a hedge. */
static char *choose_outcome(const ScQuestion *question G_GNUC_UNUSED, const char *words)
{
    return strchr(words, ' ') == NULL ? g_strdup(words) : NULL;
}

static const ScForm outcome_form = {
    .kind = SC_FORM_SET,
    .rewrite = rewrite_panel_status,
    .phrases =
        (const ScPhrase[]){{"cache|cached|a cache hit|hit|a hit|fresh|200 from cache", "cache"},
                           {"304|not modified", "304"},
                           {"200|ok", "200"},
                           {"a|from|served|stale|http|status|response", ""},
                           {0}},
    .hint = "\"cache\", \"304\" or \"200\"",
};

static uint32_t draw_between(ScRandom *random, uint32_t low, uint32_t high)
{
    return low + (uint32_t)sc_random_below(random, high - low + 1);
}

static void draw_files(File *files, ScRandom *random)
{
    const uint32_t age = MINUTE * draw_between(random, 2, 20);
    const uint32_t expires = draw_between(random, 5, 50);
    File *file = files;

    *file = (File){.name = "/logo.png", .minutes = draw_between(random, 5, 45), .is_stored = true};
    g_snprintf(file->headers[0], sizeof file->headers[0], "Cache-Control: max-age=%u",
               MINUTE * file->minutes + age);
    g_snprintf(file->headers[1], sizeof file->headers[1], "Age: %u", age);
    g_snprintf(file->why, sizeof file->why,
               "It was %u seconds old when it came, which leaves %u - %u = %u.", age,
               MINUTE * file->minutes + age, age, MINUTE * file->minutes);

    *++file =
        (File){.name = "/news.html", .minutes = draw_between(random, 5, 45), .is_stored = true};
    g_snprintf(file->headers[0], sizeof file->headers[0], "Expires: 12:%02u", file->minutes);
    g_snprintf(file->why, sizeof file->why, "Its lifetime is Expires minus Date: %u seconds.",
               MINUTE * file->minutes);

    *++file =
        (File){.name = "/style.css", .minutes = draw_between(random, 5, 45), .is_stored = true};
    g_snprintf(file->headers[0], sizeof file->headers[0], "Cache-Control: max-age=%u",
               MINUTE * file->minutes);
    g_snprintf(file->headers[1], sizeof file->headers[1], "Expires: 12:%02u",
               expires + (expires == file->minutes));
    g_snprintf(file->why, sizeof file->why, "max-age outranks Expires, and gives %u seconds.",
               MINUTE * file->minutes);

    *++file = (File){.name = "/inbox.json", .is_stored = sc_random_below(random, 2) == 0};
    g_snprintf(file->headers[0], sizeof file->headers[0], "Cache-Control: %s",
               file->is_stored ? "no-cache" : "no-store");
    g_strlcpy(file->why,
              file->is_stored ? "no-cache lets it be stored, but it is never fresh."
                              : "no-store keeps it out of the cache.",
              sizeof file->why);
}

static void describe(ScPassage *givens, const File *files)
{
    ScFigure *table = sc_figure_new(&sc_kind_table);
    g_autoptr(GString) text = g_string_new("\n");

    sc_passage_say(
        givens, "A browser gets these four responses at 12:00. Each also has an ETag, and the\n"
                "header Date: 12:00. (Real dates are longer; max-age and Age are in seconds.)\n");
    sc_figure_column(table, (ScTableColumn){.title = "URL"});
    sc_figure_column(table, (ScTableColumn){.title = "Headers"});
    for (const File *file = files; file < files + FILES; file++) {
        for (size_t i = 0; i < G_N_ELEMENTS(file->headers) && *file->headers[i] != '\0'; i++) {
            sc_figure_row(table, NULL);
            sc_figure_add(table, i == 0 ? SC_ROLE_STRONG : SC_ROLE_FAINT, "%s",
                          i == 0 ? file->name : "and also");
            sc_figure_add(table, SC_ROLE_PLAIN, "%s", file->headers[i]);
            g_string_append_printf(text, "    %-13s %s\n", i == 0 ? file->name : "",
                                   file->headers[i]);
        }
    }
    sc_passage_show(givens, table, text->str);
    sc_passage_say(givens,
                   "\nTake each request on its own, as the first since 12:00. It says whether the\n"
                   "file has changed on the server by then. Answer with what happens:\n\n"
                   "    cache   The stored copy is fresh, and the server is not asked.\n"
                   "    304     The browser sends If-None-Match, and hears Not Modified.\n"
                   "    200     The server sends the whole file.\n");
}

static const char *explain(const File *file, Outcome outcome)
{
    if (outcome == FROM_CACHE)
        return "It is still fresh, so the browser cannot know of any change.";
    if (!file->is_stored)
        return "There is no copy to ask about, so the whole file comes again.";
    return outcome == NOT_MODIFIED
               ? "It is stale, so the browser sends If-None-Match. The ETag still matches."
               : "It is stale, so the browser sends If-None-Match. The ETag has changed.";
}

/* False, with nothing asked, when the request that it draws has not the outcome that is @wanted. */
static bool ask_request(ScSheet *sheet, const File *files, Outcome wanted, ScRandom *random)
{
    static char *answers[] = {"cache", "304", "200", NULL};
    const File *file = &files[sc_random_below(random, FILES)];
    const uint32_t minute = draw_between(random, 1, LAST_MINUTE);
    const bool has_changed = sc_random_below(random, 2) == 0;
    const Outcome outcome = minute < file->minutes            ? FROM_CACHE
                            : file->is_stored && !has_changed ? NOT_MODIFIED
                                                              : IN_FULL;

    if (outcome != wanted || minute == file->minutes)
        return false;
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &outcome_form,
                            .prompt = g_strdup_printf("GET %s at 12:%02u, %s", file->name, minute,
                                                      has_changed ? "changed" : "unchanged"),
                            .choices = g_strdupv(answers),
                            .choose = choose_outcome,
                            .answer = g_strdup(answers[outcome]),
                            .working = sc_passage_new(
                                g_strconcat(file->why, "\n", explain(file, outcome), NULL)),
                        });
    return true;
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options G_GNUC_UNUSED, ScRandom *random)
{
    File files[FILES];
    char outcomes[REQUESTS];

    draw_files(files, random);
    describe(sheet->givens, files);
    for (const File *file = files; file < files + FILES - 1; file++)
        sc_sheet_ask(sheet,
                     (ScQuestion){
                         .form = &seconds_form,
                         .prompt = g_strdup_printf("Seconds for which %s stays fresh", file->name),
                         .answer = g_strdup_printf("%u", MINUTE * file->minutes),
                         .working = sc_passage_new(g_strdup(file->why)),
                     });
    for (size_t i = 0; i < REQUESTS; i++)
        outcomes[i] = (char)(i % OUTCOMES);
    sc_sheet_shuffle(outcomes, REQUESTS, random);
    for (size_t i = 0; i < REQUESTS; i++) {
        while (!ask_request(sheet, files, (Outcome)outcomes[i], random))
            continue;
    }
    return true;
}

const ScTopic sc_topic_freshness = {
    .name = "freshness",
    .title = "Fresh or stale",
    .summary = "max-age, Age, Expires, and when the browser asks again",
    .draw = draw,
};
