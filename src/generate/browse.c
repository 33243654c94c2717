/* People browsing. A page view asks for the page, its site's style sheet and script, perhaps a
 * picture of its own, and a file that many sites share. */
#include "filter/hash.h"
#include "src/generate/ranks.h"
#include "src/generate/web.h"

#include <math.h>

#define REMEMBERED 8 /* the pages that a client may go back to */

/* Out of 100 page views; the rest begin a visit to a site. */
#define GO_BACK 20
#define FOLLOW_LINK 55

#define MEAN_READING_SECONDS 30

typedef struct {
    const char *name;
    uint64_t typical_size;
} Asset;

static const Asset site_assets[] = {{"/style.css", 9000}, {"/app.js", 40000}};
static const Asset shared_assets[] = {
    {"https://cdn.example/lib.js", 30000},
    {"https://cdn.example/font.woff2", 20000},
};
static const char *const sections[] = {"/top/", "/new/", "/item/", "/tag/"};

typedef enum { PART_PAGE, PART_STYLE, PART_SCRIPT, PART_PICTURE, PART_SHARED, PART_COUNT } Part;

typedef struct {
    uint32_t site;
    uint32_t number; /* 0 is the home page */
} Page;

typedef struct {
    Page history[REMEMBERED];
    uint64_t views;
} Client;

typedef struct {
    uint64_t site_count;
    ScRanks sites;
    ScRanks pages;
    uint64_t microseconds;

    /* The page view in progress. */
    uint64_t client;
    Page page;
    Part part;

    Client clients[];
} Browsing;

static void *start(const ScRecipe *recipe)
{
    Browsing *browsing = g_malloc0(sizeof(Browsing) + recipe->clients * sizeof(Client));
    const uint64_t sites = (uint64_t)(sqrt((double)recipe->urls) / 2);
    const uint64_t each =
        (recipe->urls - G_N_ELEMENTS(shared_assets)) / sites - G_N_ELEMENTS(site_assets);

    browsing->site_count = sites;
    browsing->sites = sc_ranks_new(sites, recipe->alpha);
    /* Every second page has a picture, so two pages take three URLs. */
    browsing->pages = sc_ranks_new((2 * each + 1) / 3, recipe->alpha);
    return browsing;
}

static Page choose_page(const Browsing *browsing, const Client *client, ScRandom *random)
{
    const uint64_t choice = client->views == 0 ? 100 : sc_random_below(random, 100);

    if (choice < GO_BACK)
        return client->history[sc_random_below(random, MIN(client->views, REMEMBERED))];

    if (choice < GO_BACK + FOLLOW_LINK) {
        const Page last = client->history[(client->views - 1) % REMEMBERED];

        return (Page){last.site, (uint32_t)sc_ranks_draw(&browsing->pages, random)};
    }

    /* Half of the visits follow everyone's taste, and half the client's own. */
    const uint64_t rank = sc_ranks_draw(&browsing->sites, random);
    const uint64_t taste = sc_random_below(random, 2) * sc_hash_mix(browsing->client) >> 32;

    return (Page){(uint32_t)((rank + taste) % browsing->site_count), 0};
}

static void begin_view(const ScRecipe *recipe, Browsing *browsing, ScRandom *random)
{
    const uint64_t mean_gap = MEAN_READING_SECONDS * G_USEC_PER_SEC / recipe->clients;

    browsing->microseconds += sc_random_below(random, 2 * mean_gap + 1);
    browsing->client = sc_random_below(random, recipe->clients);

    Client *client = &browsing->clients[browsing->client];

    browsing->page = choose_page(browsing, client, random);
    client->history[client->views++ % REMEMBERED] = browsing->page;
}

/* Writes the URL of @part of @page, and returns its typical size. */
static uint64_t name_part(Page page, Part part, ScRow *row)
{
    if (part == PART_SHARED) {
        const Asset *asset = &shared_assets[page.site % G_N_ELEMENTS(shared_assets)];

        sc_row_append(row, asset->name);
        return asset->typical_size;
    }

    sc_row_append(row, "https://");
    sc_row_append_host(row, page.site);
    if (part == PART_STYLE || part == PART_SCRIPT) {
        sc_row_append(row, site_assets[part - PART_STYLE].name);
        return site_assets[part - PART_STYLE].typical_size;
    }
    if (part == PART_PICTURE) {
        sc_row_append(row, "/img/");
        sc_row_append_number(row, page.number);
        sc_row_append(row, ".jpg");
        return 60000;
    }
    if (page.number == 0) {
        sc_row_append(row, "/");
        return 25000;
    }
    sc_row_append(row, sections[page.number % G_N_ELEMENTS(sections)]);
    sc_row_append_number(row, page.number);
    return 15000;
}

static void next(const ScRecipe *recipe, void *state, ScRandom *random,
                 G_GNUC_UNUSED uint64_t index, ScRow *row)
{
    Browsing *browsing = state;

    if (browsing->part == PART_PAGE)
        begin_view(recipe, browsing, random);
    if (browsing->part == PART_PICTURE && browsing->page.number % 2 == 0)
        browsing->part++;

    sc_row_set_size(row, name_part(browsing->page, browsing->part, row));
    row->time = SC_GENERATED_EPOCH + browsing->microseconds / G_USEC_PER_SEC;
    row->client = browsing->client + 1;
    browsing->part = (browsing->part + 1) % PART_COUNT;
}

const ScModel sc_model_browse = {
    .name = "browse",
    .has_clients = true,
    .has_alpha = true,
    .min_urls = 5,
    .start = start,
    .next = next,
};
