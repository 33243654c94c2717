#include "src/quiz/paging.h"

#include "cache/describe.h"
#include "filter/error.h"

enum { USUAL_FRAMES = 3, COLUMNS_A_LINE = 60, BOXES_A_ROW = 12 };

#define GAP "[\\s,;]"
#define PAGE "(?:[A-Z]|0|[1-9]\\d{0,2})"

void sc_reference_add_page(ScReference *reference, const char *name)
{
    sc_urls_intern(reference->pages, name, strlen(name));
}

/* Numbers by value, and then letters. */
static int compare_names(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;

    if (g_ascii_isdigit(*left) && g_ascii_isdigit(*right) && strlen(left) != strlen(right))
        return (int)strlen(left) - (int)strlen(right);
    return strcmp(left, right);
}

/* Reads "7, 0, 10", "a b c" or "ABC". */
static bool read_sequence(ScReference *reference, const char *sequence, GError **error)
{
    g_autofree char *upper = g_ascii_strup(sequence, -1);
    const bool is_one_word =
        g_regex_match_simple("^" GAP "*[A-Z0-9]+" GAP "*$", upper, G_REGEX_RAW, 0);

    if (!is_one_word && !g_regex_match_simple("^" GAP "*" PAGE "(?:" GAP "+" PAGE ")+" GAP "*$",
                                              upper, G_REGEX_RAW, 0))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "each request of a sequence is one letter, or a number up to 999, as in "
                       "\"A B C A\" or \"7,0,10,2\"");

    g_auto(GStrv) names = g_regex_split_simple(
        is_one_word ? "" : " +", g_strstrip(g_strdelimit(upper, ",;\t\n\r\f\v", ' ')), 0, 0);
    g_auto(GStrv) sorted = g_strdupv(names);

    reference->length = g_strv_length(names);
    qsort(sorted, reference->length, sizeof *sorted, compare_names);
    for (char **name = sorted; *name != NULL; name++)
        sc_reference_add_page(reference, *name);
    for (uint32_t i = 0; i < MIN(reference->length, SC_PAGING_MAX_ASKED); i++)
        reference->requests[i] = sc_urls_intern(reference->pages, names[i], strlen(names[i]));
    return true;
}

bool sc_reference_plan(ScReference *reference, const ScSheetOptions *options,
                       uint32_t requests_a_frame, GError **error)
{
    const uint32_t frames = options->capacity != 0 ? options->capacity : USUAL_FRAMES;
    const uint32_t fewest = frames + (options->sequence != NULL ? 1 : 3);

    *reference = (ScReference){
        .frames = frames,
        .length = options->length != 0 ? options->length : requests_a_frame * frames,
        .pages = sc_urls_new(),
    };
    if (frames < 2 || frames > SC_PAGING_MAX_FRAMES)
        return SC_FAIL(error, SC_ERROR_INVALID, "a sheet's cache holds 2 to %d entries",
                       SC_PAGING_MAX_FRAMES);
    if (options->sequence != NULL && !read_sequence(reference, options->sequence, error))
        return false;
    if (reference->length < fewest || reference->length > SC_PAGING_MAX_ASKED)
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "a sheet for %u entries has %u to %d requests, not %u", frames, fewest,
                       SC_PAGING_MAX_ASKED, reference->length);
    return true;
}

void sc_reference_clear(ScReference *reference)
{
    g_clear_pointer(&reference->pages, sc_urls_free);
}

bool sc_reference_check(const ScSheetOptions *options, GError **error)
{
    g_auto(ScReference) reference = {0};

    return sc_reference_plan(&reference, options, 4, error);
}

void sc_reference_draw(ScReference *reference, ScRandom *random)
{
    const uint64_t pages = sc_urls_count(reference->pages);

    for (uint64_t i = 0, page = sc_random_below(random, pages); i < reference->length; i++) {
        page = (page + 1 + sc_random_below(random, pages - 1)) % pages;
        reference->requests[i] = sc_urls_get(reference->pages, (uint32_t)page);
    }
}

void sc_reference_show(const ScReference *reference, uint32_t first, ScPassage *passage)
{
    ScFigure *figure = sc_figure_new(&sc_kind_grid);
    g_autoptr(GString) text = g_string_new(NULL);
    uint32_t columns = COLUMNS_A_LINE;

    figure->spacious = true;
    for (uint32_t i = first; i < reference->length; i++) {
        const ScUrl *page = reference->requests[i];

        if (columns >= COLUMNS_A_LINE) {
            g_string_append(text, "\n   ");
            columns = 0;
        }
        g_string_append_printf(text, " %s", page->text);
        columns += 1 + page->length;
        if ((i - first) % BOXES_A_ROW == 0)
            sc_figure_row(figure, NULL);
        sc_figure_add(figure, SC_ROLE_STRONG, "%s", page->text);
    }
    sc_passage_show(passage, figure, text->str);
}

ScPager *sc_pager_new(const char *policy, uint32_t frames)
{
    ScPager *pager = g_new0(ScPager, 1);

    pager->config =
        (ScCacheConfig){.capacity = {.amount = frames}, .gate = {.kind = SC_FILTER_NONE}};
    if (!sc_policy_choose(policy, &pager->config.policy, NULL))
        g_error("the quiz has a rule for %s, which is no policy", policy);
    pager->cache = sc_cache_new(&pager->config, &pager->counters, NULL);
    pager->table = sc_frame_table_new(SC_PAGING_MAX_LENGTH);
    return pager;
}

void sc_pager_free(ScPager *pager)
{
    sc_frame_table_free(pager->table);
    sc_cache_free(pager->cache);
    g_free(pager);
}

ScEvent sc_pager_step(ScPager *pager, const ScReference *reference)
{
    const uint64_t now = pager->table->requests;
    const ScUrl *page = reference->requests[now];
    uint64_t next = now + 1;
    ScEvent event;

    while (next < reference->length && reference->requests[next] != page)
        next++;

    /* Of two pages that never come again, the one used earlier counts as further away. */
    if (next == reference->length)
        next = 2 * (uint64_t)reference->length - now;
    pager->request = (ScRequest){.url = page, .id = page->id, .next = next};
    sc_cache_listen(pager->cache, pager->listener);
    sc_cache_request(pager->cache, &pager->request, &event);
    sc_cache_listen(pager->cache, NULL);
    sc_frame_table_add(pager->table, pager->cache, &event);
    return event;
}

char *sc_pager_contents(const ScPager *pager, const ScReference *reference)
{
    GString *contents = g_string_new(NULL);

    for (uint32_t id = 0; id < sc_urls_count(reference->pages); id++) {
        const ScUrl *page = sc_urls_get(reference->pages, id);

        if (sc_cache_find(pager->cache, page) != SC_NO_SLOT)
            g_string_append_printf(contents, " %s", page->text);
    }
    return g_string_free(contents, FALSE);
}

static const char *name_page(ScFigure *figure G_GNUC_UNUSED, const ScUrl *page,
                             void *data G_GNUC_UNUSED)
{
    return page->text;
}

void sc_pager_show(const ScPager *pager, ScPassage *passage)
{
    ScFigure *figure = sc_figure_new(&sc_kind_grid);

    sc_frame_table_show(pager->table, (uint32_t)pager->config.capacity.amount, name_page, NULL,
                        figure);
    sc_passage_show(passage, figure, NULL);
}
