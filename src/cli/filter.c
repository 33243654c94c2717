/* `filter reserve`, `add`, `exists` and `remove`, with the meanings of RedisBloom's commands. */
#include "cache/blocklist-line.h"
#include "filter/scalable.h"
#include "src/cli/datafile.h"
#include "src/cli/items.h"
#include "src/settings/command.h"
#include "src/util/units.h"

extern const ScCommand sc_command_filter_info, sc_command_filter_size;

enum { DEFAULT_CAPACITY = 100, DEFAULT_EXPANSION = 2 };
static const double DEFAULT_RATE = 0.01;

static bool run_reserve(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    const bool nonscaling = sc_args_has(args, "nonscaling");
    uint64_t expansion = nonscaling ? 0 : DEFAULT_EXPANSION;
    uint64_t capacity;
    uint64_t seed = 0;
    double rate;

    if (!sc_parse_share(operands[1], &rate, error) || !sc_shape_check_rate(rate, error))
        return SC_FAIL_AT(error, "ERROR_RATE: ");
    if (!sc_parse_count(operands[2], 1, SC_MAX_FILTER_CAPACITY, &capacity, error))
        return SC_FAIL_AT(error, "CAPACITY: ");
    if (nonscaling && sc_args_has(args, "expansion"))
        return SC_FAIL(error, SC_ERROR_INVALID,
                       "a --nonscaling filter has no --expansion; give one of the two");
    if (!sc_args_count(args, "expansion", 1, SC_MAX_EXPANSION, &expansion, error) ||
        !sc_args_count(args, "seed", 0, UINT32_MAX, &seed, error))
        return false;

    g_autoptr(ScFilter) filter =
        sc_filter_new(sc_args_has(args, "counting") ? SC_CELLS_COUNTERS : SC_CELLS_BITS, rate,
                      capacity, (uint32_t)expansion, (uint32_t)seed, error);
    return filter != NULL && sc_datafile_create(&sc_filter_codec, filter, operands[0], error);
}

static bool open_items(ScItems *items, const ScArgs *args, bool prompt, GError **error)
{
    const ScItemOptions options = {.operands = sc_args_operands(args) + 1,
                                   .longest = SC_MAX_ITEM_LENGTH,
                                   .prompt = prompt,
                                   .as_blocklist = sc_args_has(args, "as-blocklist")};

    return sc_items_open(items, &options, error);
}

/* Answers that wait, a bit each, until what they tell of is saved. */
typedef struct {
    GByteArray *bits;
    uint64_t count;
    uint64_t ones;
} Answers;

static void answers_clear(Answers *answers)
{
    g_byte_array_unref(answers->bits);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answers, answers_clear)

static void answers_append(Answers *answers, bool answer)
{
    const uint64_t bit = answers->count++ % 8;

    if (bit == 0)
        g_byte_array_append(answers->bits, &(guint8){0}, 1);
    answers->bits->data[answers->bits->len - 1] |= (guint8)(answer << bit);
    answers->ones += answer;
}

static void print_answer(bool answer)
{
    putchar_unlocked(answer ? '1' : '0');
    putchar_unlocked('\n');
}

/* The lock goes first: whoever reads the answers may be slow, or a writer of the same file. */
static bool save_and_answer(const ScFilter *filter, const char *path, bool changed, ScLock *lock,
                            const Answers *answers, GError **error)
{
    if (changed && !sc_datafile_update(&sc_filter_codec, filter, path, lock, error))
        return false;
    sc_lock_release(lock);
    for (uint64_t i = 0; i < answers->count; i++)
        print_answer(answers->bits->data[i / 8] >> (i % 8) & 1);
    return true;
}

static void warn_of_hosts_file(const ScItems *items)
{
    for (size_t i = 0; i < items->count; i++) {
        if (sc_blocklist_is_hosts_line(items->items[i])) {
            sc_warn("this looks like a hosts file, and each whole line is one item; to make a "
                    "filter for --blocklist, add it with --as-blocklist");
            return;
        }
    }
}

/* A filter that takes no more is not a failure here, but sets @refusal. */
static bool add_all(ScFilter *filter, ScItems *items, uint32_t threads, Answers *answers,
                    GError **refusal, GError **error)
{
    while (items->count > 0) {
        g_autofree bool *is_new = g_new(bool, items->count);
        const size_t added =
            sc_filter_add_many(filter, items->items, items->count, threads, is_new, refusal);

        for (size_t i = 0; i < added; i++)
            answers_append(answers, is_new[i]);
        if (added < items->count)
            return true;
        if (!sc_items_next(items, error))
            return false;
    }
    return true;
}

static bool run_add(ScArgs *args, GError **error)
{
    const char *path = sc_args_operands(args)[0];
    g_auto(ScItems) items = {0};
    g_auto(ScLock) lock = {0};
    g_auto(Answers) answers = {.bits = g_byte_array_new()};
    g_autoptr(GError) refusal = NULL;
    uint64_t threads = 1;

    if (!sc_args_count(args, "threads", 1, SC_MAX_FILTER_THREADS, &threads, error) ||
        !open_items(&items, args, false, error) || !sc_lock_take(&lock, path, error))
        return false;
    warn_of_hosts_file(&items);

    g_autoptr(ScFilter) filter = lock.exists
                                     ? sc_filter_load(path, error)
                                     : sc_filter_new(SC_CELLS_BITS, DEFAULT_RATE, DEFAULT_CAPACITY,
                                                     DEFAULT_EXPANSION, 0, error);
    if (filter == NULL || !add_all(filter, &items, (uint32_t)threads, &answers, &refusal, error))
        return false;

    const bool changed =
        !lock.exists || (filter->cells == SC_CELLS_BITS ? answers.ones : answers.count) > 0;
    if (!save_and_answer(filter, path, changed, &lock, &answers, error))
        return false;
    if (refusal != NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_LIMIT,
                    "%s: %s; item %s and those after it were not added (reserve a larger filter)",
                    path, refusal->message, sc_format_count(answers.count + 1).text);
    return refusal == NULL;
}

static bool run_exists(ScArgs *args, GError **error)
{
    const char *const *operands = sc_args_operands(args);
    g_auto(ScItems) items = {0};

    if (!sc_items_check_apart(operands[0], operands + 1, error))
        return false;

    g_autoptr(ScFilter) filter = sc_datafile_read(&sc_filter_codec, operands[0], error);
    if (filter == NULL || !open_items(&items, args, true, error))
        return false;
    while (items.count > 0) {
        g_autofree bool *found = g_new(bool, items.count);

        sc_filter_contains_many(filter, items.items, items.count, found);
        for (size_t i = 0; i < items.count; i++)
            print_answer(found[i]);
        if (!sc_items_flush_and_next(&items, error))
            return false;
    }
    return true;
}

static bool remove_all(ScFilter *filter, ScItems *items, Answers *answers, uint64_t *kept,
                       GError **error)
{
    while (items->count > 0) {
        for (const ScSpan *item = items->items; item < items->items + items->count; item++) {
            const ScRemoveResult result = sc_filter_remove(filter, item->bytes, item->length, NULL);

            answers_append(answers, result == SC_REMOVE_DONE);
            *kept += result == SC_REMOVE_KEPT;
        }
        if (!sc_items_next(items, error))
            return false;
    }
    return true;
}

static bool run_remove(ScArgs *args, GError **error)
{
    const char *path = sc_args_operands(args)[0];
    g_auto(ScItems) items = {0};
    g_auto(ScLock) lock = {0};
    g_auto(Answers) answers = {.bits = g_byte_array_new()};
    g_autoptr(GError) refusal = NULL;
    uint64_t kept = 0;

    if (!open_items(&items, args, false, error) || !sc_lock_take(&lock, path, error))
        return false;

    g_autoptr(ScFilter) filter = sc_filter_load(path, error);
    if (filter == NULL)
        return false;
    if (!sc_filter_can_remove(filter, &refusal))
        return SC_FAIL(error, SC_ERROR_INPUT, "%s: %s; make one with `filter reserve --counting`",
                       path, refusal->message);
    if (!remove_all(filter, &items, &answers, &kept, error) ||
        !save_and_answer(filter, path, answers.ones > 0, &lock, &answers, error))
        return false;
    if (kept > 0)
        sc_warn("%s: kept %s of the items, as each matches two layers and removing it from the "
                "wrong one would lose others; reserve enough for one layer to avoid this",
                path, sc_format_count(kept).text);
    return true;
}

static const ScOption reserve_options[] = {
    {.name = "expansion", .value = "N", .help = "each new layer holds N times the last (2)"},
    {.name = "nonscaling", .help = "refuse new items when full, and never grow"},
    {.name = "counting", .help = "allow `filter remove`, at eight times the size"},
    {.name = "seed", .value = "N", .help = "the seed of the hash (0)"},
    {0},
};

static const ScOption add_options[] = {
    {.name = "threads", .value = "N", .help = "hash and add on N threads (1)"},
    {0},
};

static const ScOption item_options[] = {
    {.name = "as-blocklist", .help = "read URLs, hosts and comments as --blocklist does"},
    {0},
};

static const ScCommand reserve_command = {
    .name = "reserve",
    .summary = "make an empty filter",
    .operands = "FILE ERROR_RATE CAPACITY",
    .example = "filter reserve names.bf 0.001 1000000",
    .details = "Past CAPACITY items the filter adds a layer, and its false positives stay under "
               "ERROR_RATE (0.001 or 0.1%). FILE must not exist.",
    .options = {reserve_options},
    .run = run_reserve,
};

static const ScCommand add_command = {
    .name = "add",
    .summary = "add items: 1 for each new one, 0 for probably present",
    .operands = "FILE [ITEM...]",
    .example = "filter add names.bf ada grace",
    .details = "With no ITEM, each line of standard input is one. A missing FILE is made with an "
               "error rate of 0.01 and a capacity of 100, and grows from there.",
    .options = {add_options, item_options},
    .run = run_add,
};

static const ScCommand exists_command = {
    .name = "exists",
    .summary = "look items up: 1 for probably present, 0 for absent",
    .operands = "FILE [ITEM...]",
    .example = "filter exists names.bf ada linus",
    .details = "With no ITEM, each line of standard input is one.",
    .options = {item_options},
    .run = run_exists,
};

static const ScCommand remove_command = {
    .name = "remove",
    .summary = "remove items from a counting filter: 1 for each removed",
    .operands = "FILE [ITEM...]",
    .example = "filter remove sessions.bf ada",
    .details = "With no ITEM, each line of standard input is one. Each remove undoes one add. "
               "Remove only what was added: a false positive takes its counts from other items.",
    .options = {item_options},
    .run = run_remove,
};

const ScCommand sc_command_filter = {
    .name = "filter",
    .summary = "Bloom filters in files, and a calculator for their size",
    .example = "filter add names.bf ada grace",
    .subcommands =
        (const ScCommand *const[]){&reserve_command, &add_command, &exists_command, &remove_command,
                                   &sc_command_filter_info, &sc_command_filter_size, NULL},
};
