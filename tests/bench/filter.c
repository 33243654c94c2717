/* A million URLs at 1%, hashing included, beside libbloom. Prints "name, ours, peer" with tabs; the
 * peer's column is empty when this is built without it.
 *
 * Ours is timed both ways: many items a call, as `filter add` and `filter exists` work, and one a
 * call, which is all that libbloom offers. Many a call is timed again with each narrower set of
 * vector instructions that this processor has, as a processor with nothing wider would run it. */
#include "filter/scalable.h"

#include <stdio.h>
#include <time.h>

#ifdef HAVE_LIBBLOOM
#include <bloom.h>
#endif

enum { KEYS = 1000000, ROUNDS = 5, URL_ROOM = 96 };
static const double RATE = 0.01;

typedef struct {
    double add_ns;
    double lookup_ns;
    double bits;
} Figures;

/* Each function takes KEYS items, and sets an answer for each. */
typedef struct {
    void *(*create)(double *bits);
    void (*add)(void *filter, const ScItem *items, bool *answers);
    void (*look_up)(void *filter, const ScItem *items, bool *answers);
    void (*destroy)(void *filter);
    const ScVectorPath *path; /* NULL for the one that a filter chooses itself */
} Subject;

static void *our_create(double *bits)
{
    ScFilter *filter = sc_filter_new(SC_CELLS_BITS, RATE, KEYS, 0, 0, NULL);

    *bits = 8.0 * (double)sc_layer_bytes(SC_CELLS_BITS, &filter->layers[0]->shape);
    return filter;
}

static void add_many(void *filter, const ScItem *items, bool *answers)
{
    sc_filter_add_many(filter, items, KEYS, 1, answers, NULL);
}

static void look_up_many(void *filter, const ScItem *items, bool *answers)
{
    sc_filter_contains_many(filter, items, KEYS, answers);
}

static void add_singly(void *filter, const ScItem *items, bool *answers)
{
    for (size_t i = 0; i < KEYS; i++)
        answers[i] = sc_filter_add(filter, items[i].bytes, items[i].length, NULL) == SC_ADD_NEW;
}

static void look_up_singly(void *filter, const ScItem *items, bool *answers)
{
    for (size_t i = 0; i < KEYS; i++)
        answers[i] = sc_filter_contains(filter, items[i].bytes, items[i].length);
}

static void our_destroy(void *filter)
{
    sc_filter_free(filter);
}

#ifdef HAVE_LIBBLOOM
static void *peer_create(double *bits)
{
    struct bloom *filter = g_new(struct bloom, 1);

    bloom_init(filter, KEYS, RATE);
    *bits = 8.0 * filter->bytes;
    return filter;
}

static void peer_add(void *filter, const ScItem *items, bool *answers)
{
    for (size_t i = 0; i < KEYS; i++)
        answers[i] = bloom_add(filter, items[i].bytes, (int)items[i].length) == 0;
}

static void peer_look_up(void *filter, const ScItem *items, bool *answers)
{
    for (size_t i = 0; i < KEYS; i++)
        answers[i] = bloom_check(filter, items[i].bytes, (int)items[i].length) == 1;
}

static void peer_destroy(void *filter)
{
    bloom_free(filter);
    g_free(filter);
}
#endif

enum { MANY, SINGLY, PEER, SUBJECTS, MOST_SUBJECTS = SUBJECTS + 8 };

static const Subject subjects[SUBJECTS] = {
    [MANY] = {our_create, add_many, look_up_many, our_destroy, NULL},
    [SINGLY] = {our_create, add_singly, look_up_singly, our_destroy, NULL},
#ifdef HAVE_LIBBLOOM
    [PEER] = {peer_create, peer_add, peer_look_up, peer_destroy, NULL},
#endif
};

static ScItem *make_urls(char *text)
{
    ScItem *urls = g_new(ScItem, 2 * KEYS);

    for (unsigned i = 0; i < 2 * KEYS; text += urls[i++].length) {
        const uint64_t chance = sc_hash_mix(i + 1);
        const int length =
            snprintf(text, URL_ROOM, "https://www.site%u.example/articles/%u/page-%u.html?ref=%x",
                     (unsigned)(chance % 5000), (unsigned)(chance >> 20) % 1000, i,
                     (unsigned)(chance >> 32));

        urls[i] = (ScItem){text, (size_t)length};
    }
    return urls;
}

static double processor_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Keeps the best of the rounds. Lookups are of every URL added, then of as many that were not. */
static bool measure(const Subject *subject, const ScItem *urls, bool *answers, Figures *best)
{
    double bits;
    void *filter = subject->create(&bits);
    unsigned found[2] = {0};

    if (subject->path != NULL)
        ((ScFilter *)filter)->path = subject->path;

    const double start = processor_ns();
    subject->add(filter, urls, answers);

    const double added = processor_ns();
    subject->look_up(filter, urls, answers);
    subject->look_up(filter, urls + KEYS, answers + KEYS);

    const double looked = processor_ns();
    best->add_ns = MIN(best->add_ns, (added - start) / KEYS);
    best->lookup_ns = MIN(best->lookup_ns, (looked - added) / (2 * KEYS));
    best->bits = bits / KEYS;
    subject->destroy(filter);
    for (size_t i = 0; i < 2 * KEYS; i++)
        found[i / KEYS] += answers[i];
    return found[0] == KEYS && found[1] < 1.1 * RATE * KEYS;
}

static void print(const char *name, int places, double ours, double peer)
{
    printf("%s\t%.*f\t", name, places, ours);
    if (subjects[PEER].create != NULL)
        printf("%.*f", places, peer);
    putchar('\n');
}

int main(void)
{
    g_autofree char *text = g_malloc_n(2 * KEYS, URL_ROOM);
    g_autofree ScItem *urls = make_urls(text);
    g_autofree bool *answers = g_new(bool, 2 * KEYS);
    Subject all[MOST_SUBJECTS];
    Figures best[MOST_SUBJECTS];
    size_t count = SUBJECTS;

    memcpy(all, subjects, sizeof subjects);
    for (size_t i = 1; sc_vector_path_at(i) != NULL && count < MOST_SUBJECTS; i++) {
        all[count] = subjects[MANY];
        all[count++].path = sc_vector_path_at(i);
    }
    for (size_t i = 0; i < count; i++)
        best[i] = (Figures){.add_ns = G_MAXDOUBLE, .lookup_ns = G_MAXDOUBLE};
    for (size_t turn = 0; turn < ROUNDS * count; turn++) {
        const size_t i = turn % count;

        if (all[i].create != NULL && !measure(&all[i], urls, answers, &best[i])) {
            fputs("a filter gave wrong answers\n", stderr);
            return 1;
        }
    }
    print("ns an add", 1, best[MANY].add_ns, best[PEER].add_ns);
    print("ns a lookup", 1, best[MANY].lookup_ns, best[PEER].lookup_ns);
    for (size_t i = SUBJECTS; i < count; i++) {
        g_autofree char *add = g_strconcat("ns an add, ", all[i].path->name, NULL);
        g_autofree char *lookup = g_strconcat("ns a lookup, ", all[i].path->name, NULL);

        print(add, 1, best[i].add_ns, best[PEER].add_ns);
        print(lookup, 1, best[i].lookup_ns, best[PEER].lookup_ns);
    }
    print("ns an add, one a call", 1, best[SINGLY].add_ns, best[PEER].add_ns);
    print("ns a lookup, one a call", 1, best[SINGLY].lookup_ns, best[PEER].lookup_ns);
    print("bits a key", 3, best[MANY].bits, best[PEER].bits);
    return 0;
}
