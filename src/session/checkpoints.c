/* Copies of a session's past states, so that going back need not start from the first request.
 * They lie closer together the more recent they are, and take a bounded amount of memory. */
#include "src/session/private.h"

#include "filter/memory.h"

#define MOST_BYTES (UINT64_C(256) << 20)

/* Copying this many bytes takes about a tenth of the time of one action. */
enum { BYTES_AN_ACTION = 512, MOST_KEPT = 32 };

static uint64_t position_before(const GPtrArray *checkpoints, guint index)
{
    return index > 0 ? ((const ScLanes *)checkpoints->pdata[index - 1])->position : 0;
}

/* Drops the checkpoint that will be missed least: recent ones stay dense, and old ones sparse. */
static void thin(GPtrArray *checkpoints, uint64_t now)
{
    guint chosen = 0;
    double least = G_MAXDOUBLE;

    for (guint i = 0; i + 1 < checkpoints->len; i++) {
        const uint64_t after = ((const ScLanes *)checkpoints->pdata[i + 1])->position;
        const double loss =
            (double)(after - position_before(checkpoints, i)) / (double)(now - after);

        chosen = loss < least ? i : chosen;
        least = MIN(least, loss);
    }
    g_ptr_array_remove_index(checkpoints, chosen);
}

void sc_checkpoints_offer(GPtrArray *checkpoints, const ScLanes *lanes)
{
    if (lanes->position % SC_CHECKPOINT_SPACING != 0)
        return;

    /* A state only grows, so none of those kept is larger than this one. */
    const uint64_t bytes = sc_lanes_copy_bytes(lanes);
    const uint64_t room = MIN(MOST_BYTES / bytes, MOST_KEPT);
    const uint64_t since = lanes->position - position_before(checkpoints, checkpoints->len);
    if (room == 0 || since < bytes / BYTES_AN_ACTION ||
        !sc_memory_check(4 * MOST_BYTES, "checkpoints", NULL))
        return;
    while (checkpoints->len >= room)
        thin(checkpoints, lanes->position);
    g_ptr_array_add(checkpoints, sc_lanes_copy(lanes));
}

const ScLanes *sc_checkpoints_forget(GPtrArray *checkpoints, uint64_t position)
{
    while (checkpoints->len > 0 && position_before(checkpoints, checkpoints->len) >= position)
        g_ptr_array_remove_index(checkpoints, checkpoints->len - 1);
    return checkpoints->len > 0 ? checkpoints->pdata[checkpoints->len - 1] : NULL;
}
