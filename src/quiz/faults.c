/* The exercise of operating-systems books: count the page faults of one reference string. */
#include "src/quiz/paging.h"

enum { REQUESTS_A_FRAME = 6, SPARE_PAGES = 3, HIGHEST_PAGE = 15 };

static const ScForm count_form = {
    .kind = SC_FORM_COUNT,
    .phrases = (const ScPhrase[]){{"page|fault|faults|miss|misses|in all|total", ""}, {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "one whole number",
};

static const ScForm pages_form = {
    .kind = SC_FORM_SET,
    .phrases = (const ScPhrase[]){{"page|pages", ""}, {0}},
    .has_numbers = true,
    .hint = "the pages, as in \"2, 7, 10\"",
};

static const ScForm lettered_form = {
    .kind = SC_FORM_SET,
    .letters = SC_ALL_LETTERS,
    .has_numbers = true,
    .hint = "the pages, as in \"A, C, D\"",
};

static ScPager *ask_faults(ScSheet *sheet, const ScReference *reference, const char *policy,
                           uint32_t frames)
{
    ScPager *pager = sc_pager_new(policy, frames);
    g_autofree char *name = g_ascii_strup(policy, -1);

    for (uint32_t i = 0; i < reference->length; i++)
        sc_pager_step(pager, reference);

    const unsigned faults = (unsigned)pager->table->faults;
    ScPassage *working = sc_passage_new(
        g_strdup_printf("There are %u faults. The first request for each page is one of them: a\n"
                        "compulsory miss, which no policy can avoid.",
                        faults));

    sc_pager_show(pager, working);
    sc_sheet_ask(sheet,
                 (ScQuestion){
                     .form = &count_form,
                     .prompt = g_strdup_printf("Faults under %s, with %u frames", name, frames),
                     .answer = g_strdup_printf("%u", faults),
                     .working = working,
                 });
    return pager;
}

static void ask_about(ScSheet *sheet, const ScReference *reference, const char *policy)
{
    g_autoptr(ScPager) pager = ask_faults(sheet, reference, policy, reference->frames);
    g_autofree char *contents = sc_pager_contents(pager, reference);
    g_auto(GStrv) pages = g_strsplit(contents + 1, " ", -1);
    const bool has_letters =
        g_ascii_isalpha(*sc_urls_get(reference->pages, sc_urls_count(reference->pages) - 1)->text);

    sc_sheet_ask(sheet, (ScQuestion){
                            .form = has_letters ? &lettered_form : &pages_form,
                            .prompt = g_strdup("The pages in those frames at the end"),
                            .answer = g_strjoinv(", ", pages),
                            .working = sc_passage_new(g_strdup_printf(
                                "The last column of the frames table holds%s.", contents)),
                        });
}

/* A few of the numbers from 0 to HIGHEST_PAGE, any few as likely as any other. */
static void draw_pages(ScReference *reference, ScRandom *random)
{
    uint32_t wanted = reference->frames + SPARE_PAGES;

    for (uint32_t page = 0; wanted > 0; page++) {
        g_autofree char *name = g_strdup_printf("%u", page);

        if (sc_random_below(random, HIGHEST_PAGE + 1 - page) < wanted) {
            sc_reference_add_page(reference, name);
            wanted--;
        }
    }
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options, ScRandom *random)
{
    g_auto(ScReference) reference = {0};

    sc_reference_plan(&reference, options, REQUESTS_A_FRAME, NULL);
    if (options->sequence == NULL) {
        draw_pages(&reference, random);
        sc_reference_draw(&reference, random);
    }
    sc_passage_say(sheet->givens,
                   "Memory is a cache of pages, and its frames start empty. A request for a page\n"
                   "that is in no frame is a page fault (a miss), and the page is then loaded. If\n"
                   "no frame is free, it replaces another:\n\n"
                   "    FIFO   the one that was loaded longest ago\n"
                   "    LRU    the one that was used longest ago\n"
                   "    OPT    the one whose next request is furthest away; of several that never\n"
                   "           come again, the one that was used longest ago\n\n"
                   "The reference string:\n");
    sc_reference_show(&reference, 0, sheet->givens);
    sc_passage_say(
        sheet->givens,
        "\n\nCount the first loads too. LRU and OPT are stack algorithms: one more frame\n"
        "never adds a fault. Under FIFO it can, which is Belady's anomaly.\n");
    ask_about(sheet, &reference, "fifo");
    ask_about(sheet, &reference, "lru");
    ask_about(sheet, &reference, "opt");
    sc_pager_free(ask_faults(sheet, &reference, "fifo", reference.frames + 1));
    return true;
}

const ScTopic sc_topic_faults = {
    .name = "faults",
    .title = "Counting page faults",
    .summary = "one reference string under FIFO, LRU and OPT",
    .options = "capacity length sequence",
    .check = sc_reference_check,
    .draw = draw,
};
