#include "src/session/checkpoints.h"

#include "filter/memory.h"

#define MOST_BYTES (UINT64_C(256) << 20)

/* Copying this many bytes takes about a tenth of the time of one action. */
enum { BYTES_AN_ACTION = 512, MOST_KEPT = 32 };

struct ScCheckpoints {
    ScLanes *kept[MOST_KEPT]; /* by position */
    uint32_t count;
};

ScCheckpoints *sc_checkpoints_new(void)
{
    return g_new0(ScCheckpoints, 1);
}

void sc_checkpoints_free(ScCheckpoints *checkpoints)
{
    sc_checkpoints_forget(checkpoints, 0);
    g_free(checkpoints);
}

static uint64_t position_before(const ScCheckpoints *checkpoints, uint32_t index)
{
    return index > 0 ? checkpoints->kept[index - 1]->position : 0;
}

/* Drops the checkpoint that will be missed least: recent ones stay dense, and old ones sparse. */
static void thin(ScCheckpoints *checkpoints, uint64_t now)
{
    uint32_t chosen = 0;
    double least = G_MAXDOUBLE;

    for (uint32_t i = 0; i + 1 < checkpoints->count; i++) {
        const uint64_t after = checkpoints->kept[i + 1]->position;
        const double loss =
            (double)(after - position_before(checkpoints, i)) / (double)(now - after);

        chosen = loss < least ? i : chosen;
        least = MIN(least, loss);
    }
    sc_lanes_free(checkpoints->kept[chosen]);
    for (checkpoints->count--; chosen < checkpoints->count; chosen++)
        checkpoints->kept[chosen] = checkpoints->kept[chosen + 1];
}

void sc_checkpoints_offer(ScCheckpoints *checkpoints, const ScLanes *lanes)
{
    if (lanes->position % SC_CHECKPOINT_SPACING != 0)
        return;

    /* A state only grows, so none of those kept is larger than this one. */
    const uint64_t bytes = sc_lanes_copy_bytes(lanes);
    const uint64_t room = MIN(MOST_BYTES / bytes, MOST_KEPT);
    const uint64_t since = lanes->position - position_before(checkpoints, checkpoints->count);
    if (room == 0 || since < bytes / BYTES_AN_ACTION ||
        !sc_memory_check(4 * MOST_BYTES, "checkpoints", NULL))
        return;
    while (checkpoints->count >= room)
        thin(checkpoints, lanes->position);
    checkpoints->kept[checkpoints->count++] = sc_lanes_copy(lanes);
}

void sc_checkpoints_forget(ScCheckpoints *checkpoints, uint64_t position)
{
    while (checkpoints->count > 0 && sc_checkpoints_latest(checkpoints)->position >= position)
        sc_lanes_free(checkpoints->kept[--checkpoints->count]);
}

const ScLanes *sc_checkpoints_latest(const ScCheckpoints *checkpoints)
{
    return checkpoints->count > 0 ? checkpoints->kept[checkpoints->count - 1] : NULL;
}
