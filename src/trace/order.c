#include "src/trace/order.h"

#include "src/trace/collection.h"

enum {
    /* A log is written as requests end, so its times stumble; an export's do so less. */
    FALLS_FOR_EACH_RISE = 10,
    LEAST_FALLS = 2,
    MOST_LEVEL_RECORDS = 1 << 16,
    PATIENCE_MILLISECONDS = 300,
};

static bool runs_backwards(const ScTimeOrder *order)
{
    return order->falls >= LEAST_FALLS && order->rises * FALLS_FOR_EACH_RISE <= order->falls &&
           order->last_time < order->first_time;
}

/* Counts a record's @time, and returns whether the file could still run newest first. */
static bool follow(ScTimeOrder *order, int64_t time)
{
    if (order->records++ == 0) {
        order->first_time = order->last_time = time;
        return time != SC_NO_TIME;
    }
    if (time != SC_NO_TIME) {
        order->rises += time > order->last_time;
        order->falls += time < order->last_time;
        order->last_time = time;
    }
    return order->rises <= 1 + order->falls / FALLS_FOR_EACH_RISE &&
           (order->falls >= LEAST_FALLS || order->records < MOST_LEVEL_RECORDS);
}

/* As `access.log*` gives them, rotated logs come newest first. */
static void check_against_last_file(ScTraceFile *file, int64_t start)
{
    const int64_t last_start = file->findings->last_start;

    if (file->is_in_folder || start == SC_NO_TIME)
        return;
    if (last_start != SC_NO_TIME && start < last_start)
        sc_file_warn(file, "begins earlier than the file before it; files are read in the order "
                           "given, but those of a folder in order of time");
    file->findings->last_start = start;
}

static void settle(ScTraceFile *file, bool is_whole)
{
    ScTimeOrder *order = &file->order;
    const bool reverses = is_whole && runs_backwards(order);
    const uint64_t line = file->line;

    order->is_open = false;
    file->line = 0;
    if (reverses) {
        sc_collection_reverse(order->held);
        sc_file_warn(file, "it runs newest first, so it was read from its end, oldest first");
    }
    check_against_last_file(file, reverses ? order->last_time : order->first_time);
    file->line = line;
}

bool sc_order_hold(ScTraceFile *file)
{
    ScTimeOrder *order = &file->order;
    ScBatch *batch = &file->batch->batch;
    bool may_reverse = true;

    if (batch->count == 0) {
        /* A pipe that falls silent is live, and its lines must not be kept waiting. */
        if (order->held != NULL &&
            (file->at_end ||
             (!runs_backwards(order) && !sc_input_wait(file->input, PATIENCE_MILLISECONDS))))
            settle(file, file->at_end);
        return !order->is_open;
    }
    for (ScRecord *record = batch->records; record < batch->records + batch->count; record++) {
        may_reverse = may_reverse && follow(order, record->time);
        if (file->skips_times)
            record->time = SC_NO_TIME;
    }
    if (!may_reverse)
        settle(file, false);
    if (!may_reverse && order->held == NULL)
        return false;

    if (order->held == NULL)
        order->held = sc_collection_new();
    for (uint32_t i = 0; i < batch->count; i++)
        sc_collection_add(order->held, &batch->records[i]);
    batch->count = 0;
    g_string_chunk_clear(file->batch->copies);
    return true;
}

bool sc_order_deliver(ScTraceFile *file)
{
    if (file->order.is_open || file->order.held == NULL)
        return false;
    sc_collection_deliver(file->order.held, file);
    if (file->batch->batch.count == 0)
        g_clear_pointer(&file->order.held, sc_collection_free);
    return file->order.held != NULL;
}
