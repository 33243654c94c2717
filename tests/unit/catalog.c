#include "src/trace/catalog.h"

#include "filter/random.h"
#include "tests/unit/harness.h"

enum { COUNT = 3000 };

/* Simple records and, each @rarity or so, one that is unusual in a way that @seed allows. */
static void make_records(uint64_t seed, uint64_t rarity, ScRecord *records)
{
    static const char keys[] = "abcdefghijklmnopqrstuvwxyz";
    ScRandom random = {seed};

    for (int i = 0; i < COUNT; i++) {
        ScRecord *record = &records[i];

        *record = (ScRecord){.url = keys + sc_random_below(&random, 20),
                             .url_length = 1 + sc_random_below(&random, 6),
                             .size = (int64_t)sc_random_below(&random, 1000),
                             .time = seed % 2 ? 100 + i : SC_NO_TIME,
                             .observed = sc_random_below(&random, 3)};
        switch (sc_random_below(&random, rarity) == 0 ? sc_random_below(&random, 1 + seed / 4)
                                                      : 9) {
        case 0:
            record->size = SC_NO_SIZE;
            break;
        case 1:
            record->status = seed % 2 ? 206 : 404;
            break;
        case 2:
            record->time = seed % 2 ? SC_NO_TIME : i;
            break;
        case 3:
            record->time = (int64_t)sc_random_below(&random, COUNT);
            break;
        case 4:
            record->size = INT64_MAX;
            break;
        case 5:
            record->ttl = seed % 2 ? 5 : 0; /* with no times, a batch would look ahead */
            break;
        case 6:
            record->client = keys, record->client_length = 3;
            break;
        default:
            break;
        }
        /* Only a record with no size shows which size was remembered. */
        if (i > 0 && record[-1].status != SC_NO_STATUS) {
            *record = record[-1];
            record->size = SC_NO_SIZE;
            record->status = SC_NO_STATUS;
        }
    }
}

/* The tuned loop takes no record from a catalog that has yet to see a size, so forgetting that
 * before each record sends all of them the plain way. */
TEST(catalog, simple_records_make_the_same_requests_as_any_others)
{
    g_autofree ScRecord *records = g_new(ScRecord, COUNT);
    g_autofree ScRequest *requests = g_new(ScRequest, COUNT);

    for (uint64_t seed = 0; seed < 32; seed++) {
        const ScTraceOptions options = {.warm_up.requests = seed % 3 * 300};
        g_autoptr(ScCatalog) tuned = sc_catalog_new(&options);
        g_autoptr(ScCatalog) plain = sc_catalog_new(&options);
        bool same = true;

        make_records(seed, 200, records);
        for (int i = 0; i < COUNT; i += 50)
            sc_catalog_add(tuned, &records[i], 50, &requests[i]);
        for (int i = 0; i < COUNT && same; i++) {
            const ScRequest *got = &requests[i];
            ScRequest wanted;

            plain->has_sizes = false;
            sc_catalog_add(plain, &records[i], 1, &wanted);
            same = EXPECT_EQ(got->id, wanted.id) && EXPECT_EQ(got->size, wanted.size) &&
                   EXPECT_EQ(got->time, wanted.time) && EXPECT_EQ(got->ttl, wanted.ttl) &&
                   EXPECT_EQ(got->client, wanted.client) && EXPECT_EQ(got->next, wanted.next) &&
                   EXPECT_EQ(got->observed, wanted.observed) &&
                   EXPECT_EQ(got->warming, wanted.warming);
        }
        EXPECT_EQ(tuned->requests, plain->requests);
        EXPECT_EQ(tuned->bytes, plain->bytes);
        EXPECT_EQ(tuned->bytes_overflowed, plain->bytes_overflowed);
        EXPECT_EQ(tuned->earliest, plain->earliest);
        EXPECT_EQ(tuned->latest, plain->latest);
        for (uint32_t id = 0; id < sc_urls_count(plain->urls); id++)
            EXPECT_EQ(sc_urls_get(tuned->urls, id)->visits, sc_urls_get(plain->urls, id)->visits);
    }
}
