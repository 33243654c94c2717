/* Fill a small Bloom filter, then answer queries with it. */
#include "filter/bloom.h"
#include "src/quiz/sheet.h"

#define CELLS 16
#define HASHES 3
#define ADDED 4
#define STRANGERS 5 /* queried, and never added */
#define QUERIES 7
#define MOST_TRIES 200

static const char *const sites[ADDED + STRANGERS] = {"news", "shop", "wiki", "mail", "maps",
                                                     "blog", "bank", "food", "jobs"};

typedef struct {
    char url[24];
    ScHash hash;
    uint64_t cells[HASHES];
} Item;

typedef enum { NEGATIVE, TRUE_POSITIVE, FALSE_POSITIVE, VERDICTS } Verdict;

static const ScForm cells_form = {
    .kind = SC_FORM_CELLS,
    .phrases = (const ScPhrase[]){{"cell|cells|bit|bits|set", ""}, {0}},
    .cells = CELLS,
    .hint = "the cell numbers, as in \"0, 3, 12\"",
};

static const ScForm collisions_form = {
    .kind = SC_FORM_COUNT,
    .phrases = (const ScPhrase[]){{"collision|collisions|in all|total", ""},
                                  {"one", "1"},
                                  {"two", "2"},
                                  {"three", "3"},
                                  {"four", "4"},
                                  {"five", "5"},
                                  {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "one whole number",
};

static const ScForm verdict_form = {
    .kind = SC_FORM_SET,
    .phrases =
        (const ScPhrase[]){
            {"negative|neg|n|no|true negative|truenegative|tn|definitely not|definitely no",
             "negative"},
            {"true positive|truepositive|true pos|tp|hit", "true maybe"},
            {"false positive|falsepositive|false pos|fp", "false maybe"},
            {"false negative|falsenegative|fn", "false negative"},
            {"maybe|positive", "maybe"},
            {"a|but", ""},
            {0},
        },
    .aside = "(?:\\(| - "
             "|,)(?!.*\\b(?:positive|negative|[tf][pn])\\b)[^(,]*(?:\\d|\\b(?:set|added|zero)\\b)",
    .hint = "\"negative\", \"true positive\" or \"false positive\"",
};

/* False when two of its probes share a cell, which would only muddle the count of collisions. */
static bool draw_item(Item *item, const char *site, const ScShape *shape, ScRandom *random)
{
    uint64_t seen = 0;

    g_snprintf(item->url, sizeof item->url, "%s.example/%u", site,
               (unsigned)sc_random_below(random, 90) + 10);
    item->hash = sc_hash(shape->kind, item->url, strlen(item->url), 0);
    for (uint32_t i = 0; i < HASHES; i++) {
        item->cells[i] = sc_shape_probe(shape, item->hash, i);
        seen |= UINT64_C(1) << item->cells[i];
    }
    return __builtin_popcountll(seen) == HASHES;
}

static void show_items(ScPassage *givens, const char *heading, const Item *items, size_t count)
{
    static const char *const titles[] = {"URL", "h1", "h2", "h3"};
    ScFigure *table = sc_figure_new(&sc_kind_table);
    g_autoptr(GString) text = g_string_new(heading);

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        sc_figure_column(table, (ScTableColumn){.title = titles[i], .right = i > 0});
    for (const Item *item = items; item < items + count; item++) {
        sc_figure_row(table, NULL);
        sc_figure_add(table, SC_ROLE_PLAIN, "%s", item->url);
        for (size_t i = 0; i < HASHES; i++)
            sc_figure_add(table, SC_ROLE_STRONG, "%u", (unsigned)item->cells[i]);
        g_string_append_printf(text, "    %-18s %2u %3u %3u\n", item->url, (unsigned)item->cells[0],
                               (unsigned)item->cells[1], (unsigned)item->cells[2]);
    }
    sc_passage_show(givens, table, text->str);
}

/* With no @filter, the cells are all 0. */
static ScFigure *draw_cells(const ScBloom *filter)
{
    ScFigure *figure = sc_figure_new(&sc_kind_grid);

    figure->title = filter == NULL ? "The cells, before any URL is added" : NULL;
    figure->spacious = true;
    for (unsigned first = 0; first < CELLS; first += CELLS / 2) {
        sc_figure_row(figure, "");
        for (unsigned cell = first; cell < first + CELLS / 2; cell++)
            sc_figure_add(figure, SC_ROLE_FAINT, "%u", cell);
        sc_figure_row(figure, NULL);
        for (unsigned cell = first; cell < first + CELLS / 2; cell++) {
            const bool is_set = filter != NULL && sc_bloom_cell(filter, cell);

            sc_figure_add(figure, is_set ? SC_ROLE_STRONG : SC_ROLE_FAINT, "%d", is_set);
        }
    }
    return figure;
}

static void ask_cells(ScSheet *sheet, const ScBloom *filter)
{
    g_autoptr(GString) numbers = g_string_new("cell");
    ScPassage *working =
        sc_passage_new(g_strdup("A cell is set when any of the added URLs names it.\n"));
    g_autoptr(GString) bits = g_string_new("bit ");
    GString *answer = g_string_new(NULL);

    for (unsigned cell = 0; cell < CELLS; cell++) {
        g_string_append_printf(numbers, "%3u", cell);
        g_string_append_printf(bits, "%3d", sc_bloom_cell(filter, cell));
        if (sc_bloom_cell(filter, cell))
            g_string_append_printf(answer, "%s%u", answer->len > 0 ? ", " : "", cell);
    }
    g_string_append_printf(numbers, "\n%s", bits->str);
    sc_passage_show(working, draw_cells(filter), numbers->str);
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &cells_form,
                            .prompt = g_strdup("Cells that are set"),
                            .answer = g_string_free(answer, FALSE),
                            .working = working,
                        });
}

/* Adds the items, and asks about the filter that they make. Returns the collisions. */
static uint32_t fill(ScSheet *sheet, ScBloom *filter, const Item *items)
{
    GString *working = g_string_new(NULL);
    uint32_t collisions = 0;

    for (size_t i = 0; i < ADDED; i++) {
        const uint32_t own = sc_bloom_add(filter, items[i].hash);

        collisions += own;
        g_string_append_printf(working, "%s finds %u of its cells already set.\n", items[i].url,
                               own);
    }
    g_string_append_printf(working, "That makes %u.", collisions);
    ask_cells(sheet, filter);
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &collisions_form,
                            .prompt = g_strdup("Collisions in all"),
                            .answer = g_strdup_printf("%u", collisions),
                            .working = sc_passage_new(g_string_free(working, FALSE)),
                        });
    return collisions;
}

static Verdict ask_query(ScSheet *sheet, const ScBloom *filter, const Item *item, bool added)
{
    static char *answers[] = {"negative", "true positive", "false positive", NULL};
    static const char *const reasons[] = {
        "One 0 is enough: the filter says \"definitely not\".",
        "All are set, so the filter says \"maybe\"; and this URL was added.",
        "Other URLs set them all, so the filter says \"maybe\"; but this URL\nwas never added.",
    };
    const Verdict positive = added ? TRUE_POSITIVE : FALSE_POSITIVE;
    const Verdict verdict = sc_bloom_contains(filter, item->hash) ? positive : NEGATIVE;
    const uint64_t *cells = item->cells;

    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &verdict_form,
                            .prompt = g_strdup_printf("Query %s", item->url),
                            .subject = g_strdup(item->url),
                            .choices = g_strdupv(answers),
                            .answer = g_strdup(answers[verdict]),
                            .working = sc_passage_new(g_strdup_printf(
                                "Cells %u, %u and %u hold %d, %d and %d.\n%s", (unsigned)cells[0],
                                (unsigned)cells[1], (unsigned)cells[2],
                                sc_bloom_cell(filter, cells[0]), sc_bloom_cell(filter, cells[1]),
                                sc_bloom_cell(filter, cells[2]), reasons[verdict])),
                        });
    return verdict;
}

static void describe(ScSheet *sheet, const Item *items)
{
    sc_passage_say(
        sheet->givens,
        "A Bloom filter has m = %d cells, numbered 0 to %d and all 0 at first, and\n"
        "k = %d hash functions. Adding a URL sets its cells to 1; each of them that was\n"
        "1 already is a collision. These URLs are added, in this order:\n\n",
        CELLS, CELLS - 1, HASHES);
    show_items(sheet->givens, "    URL                h1  h2  h3\n", items, ADDED);
    sc_passage_show(sheet->givens, draw_cells(NULL), "");
    sc_passage_say(sheet->givens, "\nThese are never added:\n\n");
    show_items(sheet->givens, "", items + ADDED, STRANGERS);
    sc_passage_say(
        sheet->givens,
        "\nThe queries come after the additions, and change nothing. Answer each with\n"
        "\"negative\" (the filter says \"definitely not\"), \"true positive\" (it says\n"
        "\"maybe\" and the URL was added) or \"false positive\" (\"maybe\", and it was not).\n");
}

static bool is_covered(const Item *item, const Item *added)
{
    uint64_t unset = 0;

    for (size_t i = 0; i < HASHES; i++)
        unset |= UINT64_C(1) << item->cells[i];
    for (size_t i = 0; i < (size_t)ADDED * HASHES; i++)
        unset &= ~(UINT64_C(1) << added[i / HASHES].cells[i % HASHES]);
    return unset == 0;
}

/* Draws the strangers again, until each verdict is that of two queries and one, by chance, is that
 * of three. The strangers are the last of @queries. */
static bool even_out(Item *items, char *queries, const ScShape *shape, ScRandom *random)
{
    char wanted[STRANGERS] = {NEGATIVE, NEGATIVE, FALSE_POSITIVE, FALSE_POSITIVE,
                              (char)sc_random_below(random, VERDICTS)};

    sc_sheet_shuffle(wanted, STRANGERS, random);
    for (size_t i = 0; i < STRANGERS; i++) {
        Item *item = &items[ADDED + i];

        if (wanted[i] == TRUE_POSITIVE)
            queries[QUERIES - STRANGERS + i] = ADDED - 1;
        for (int tries = 0; !draw_item(item, sites[ADDED + i], shape, random) ||
                            is_covered(item, items) != (wanted[i] == FALSE_POSITIVE);
             tries++) {
            if (tries == MOST_TRIES)
                return false;
        }
    }
    return true;
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random)
{
    const ScShape shape = {.cells = CELLS, .hashes = HASHES, .kind = SC_HASH_MURMUR3};
    char queries[QUERIES] = {0, 2, 4, 5, 6, 7, 8};
    uint32_t verdicts[VERDICTS] = {0};
    Item items[ADDED + STRANGERS];
    ScBloom filter;

    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        while (!draw_item(&items[i], sites[i], &shape, random))
            continue;
    }
    if (options->resists_guessing && !even_out(items, queries, &shape, random))
        return false;
    sc_sheet_shuffle(queries, QUERIES, random);
    describe(sheet, items);
    if (!sc_bloom_init(&filter, &shape, NULL))
        g_error("no memory for a filter of %d cells", CELLS);

    const uint32_t collisions = fill(sheet, &filter, items);

    for (size_t i = 0; i < QUERIES; i++)
        verdicts[ask_query(sheet, &filter, &items[(size_t)queries[i]], queries[i] < ADDED)]++;
    sc_bloom_destroy(&filter);
    return collisions >= 1 && collisions <= 5 && verdicts[FALSE_POSITIVE] >= 1 &&
           verdicts[NEGATIVE] >= 2;
}

const ScTopic sc_topic_bloom = {
    .name = "bloom",
    .title = "Bloom filter queries",
    .summary = "set the bits, count collisions, find the false positives",
    .draw = draw,
};
