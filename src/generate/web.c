#include "src/generate/web.h"

#include "filter/hash.h"

#define SITES 4096
#define REQUESTS_A_SECOND 100

static const char *const site_names[] = {
    "news",   "shop",   "wiki",   "mail",   "maps",   "blog",   "video", "forum",
    "music",  "bank",   "food",   "jobs",   "docs",   "games",  "sport", "books",
    "photo",  "travel", "films",  "cars",   "homes",  "code",   "learn", "radio",
    "health", "garden", "comics", "trains", "market", "museum", "city",  "weather",
};

static const char *const words[] = {
    "autumn", "bridge",  "city",    "design",  "energy",   "festival", "guide",   "harbour",
    "island", "journey", "kitchen", "library", "mountain", "night",    "ocean",   "planet",
    "quiet",  "river",   "summer",  "theatre", "update",   "village",  "winter",  "young",
    "review", "science", "local",   "history", "morning",  "forest",   "station", "report",
};

typedef struct {
    const char *opening;
    const char *folder;
    const char *ending;
    uint64_t typical_size;
} Kind;

static const Kind kinds[] = {
    {"https://www.", "/articles/", ".html", 16000}, {"https://www.", "/products/", "", 24000},
    {"https://img.", "/photos/", ".jpg", 40000},    {"https://img.", "/thumbs/", ".webp", 5000},
    {"https://img.", "/icons/", ".png", 1500},      {"https://static.", "/js/", ".min.js", 12000},
    {"https://static.", "/css/", ".css", 6000},     {"https://api.", "/v2/items/", ".json", 900},
};

void sc_row_append(ScRow *row, const char *text)
{
    row->url_length = (uint32_t)(stpcpy(row->url + row->url_length, text) - row->url);
}

void sc_row_append_number(ScRow *row, uint64_t number)
{
    row->url_length = (uint32_t)(sc_put_digits(row->url + row->url_length, number) - row->url);
    row->url[row->url_length] = '\0';
}

void sc_row_append_host(ScRow *row, uint64_t site)
{
    sc_row_append(row, site_names[site % G_N_ELEMENTS(site_names)]);
    if (site >= G_N_ELEMENTS(site_names))
        sc_row_append_number(row, site / G_N_ELEMENTS(site_names) + 1);
    sc_row_append(row, ".example");
}

/* Doubles or halves @typical by the toss of eight coins, which is close to log-normal. */
static uint64_t scatter_size(uint64_t typical, uint64_t bits)
{
    const uint64_t within_octave = typical * (683 + (bits >> 8) % 683) / 1024;

    return (within_octave << __builtin_popcountll(bits & 0xff)) >> 4;
}

void sc_row_set_size(ScRow *row, uint64_t typical)
{
    row->size = scatter_size(typical, sc_hash(SC_HASH_MURMUR3, row->url, row->url_length, 0).h1);
}

/* One of @count choices, taken out of @bits. */
static uint64_t take(uint64_t *bits, uint64_t count)
{
    const uint64_t choice = *bits % count;

    *bits /= count;
    return choice;
}

void sc_row_request_object(ScRow *row, uint64_t index, uint64_t object)
{
    /* Different objects mix to different numbers, and the URL spells out all 64 bits, so no two
     * objects have the same URL. */
    const uint64_t name = sc_hash_mix(object + 1);
    uint64_t bits = name;
    const Kind *kind = &kinds[take(&bits, G_N_ELEMENTS(kinds))];

    sc_row_append(row, kind->opening);
    sc_row_append_host(row, take(&bits, SITES));
    sc_row_append(row, kind->folder);
    for (int i = 0; i < 4; i++) {
        sc_row_append(row, words[take(&bits, G_N_ELEMENTS(words))]);
        sc_row_append(row, i == 0 ? "/" : "-");
    }
    sc_row_append_number(row, bits);
    sc_row_append(row, kind->ending);

    row->size = scatter_size(kind->typical_size, sc_hash_mix(name));
    row->time = SC_GENERATED_EPOCH + index / REQUESTS_A_SECOND;
}
