/* The policies made of lists, against their papers' steps done on plain lists. A list's head is its
 * oldest key. */
#include "tests/unit/policy-rig.h"

typedef struct {
    uint32_t capacity;
    GQueue lists[4];
    uint32_t marks[RIG_KEYS];
    double target;
    uint32_t hand;
} Model;

/* Returns whether @key was a hit. */
typedef bool (*Visit)(Model *model, uint32_t key);

static bool has(GQueue *list, uint32_t key)
{
    return g_queue_find(list, GUINT_TO_POINTER(key)) != NULL;
}

static bool take(GQueue *list, uint32_t key)
{
    return g_queue_remove(list, GUINT_TO_POINTER(key));
}

static void push(GQueue *list, uint32_t key)
{
    g_queue_push_tail(list, GUINT_TO_POINTER(key));
}

static uint32_t pop(GQueue *list)
{
    return GPOINTER_TO_UINT(g_queue_pop_head(list));
}

static uint32_t nth(GQueue *list, uint32_t index)
{
    return GPOINTER_TO_UINT(g_queue_peek_nth(list, index));
}

static void push_ghost(GQueue *list, uint32_t key, uint32_t limit)
{
    push(list, key);
    if (list->length > limit)
        pop(list);
}

static bool visit_with_hand(Model *model, uint32_t key, bool replaces_in_place)
{
    GQueue *ring = &model->lists[0];

    model->marks[key] = has(ring, key);
    if (model->marks[key])
        return true;
    if (ring->length == model->capacity) {
        for (; model->marks[nth(ring, model->hand)]; model->hand = (model->hand + 1) % ring->length)
            model->marks[nth(ring, model->hand)] = 0;
        take(ring, nth(ring, model->hand));
        if (replaces_in_place) {
            g_queue_push_nth(ring, GUINT_TO_POINTER(key), (int)model->hand);
            model->hand = (model->hand + 1) % ring->length;
            return false;
        }
        model->hand = model->hand == ring->length ? 0 : model->hand;
    }
    push(ring, key);
    return false;
}

static bool visit_clock(Model *model, uint32_t key)
{
    return visit_with_hand(model, key, true);
}

static bool visit_sieve(Model *model, uint32_t key)
{
    return visit_with_hand(model, key, false);
}

static bool visit_slru(Model *model, uint32_t key)
{
    GQueue *probation = &model->lists[0], *protected = &model->lists[1];

    if (take(probation, key) || take(protected, key)) {
        push(protected, key);
        if (protected->length > model->capacity * 4 / 5)
            push(probation, pop(protected));
        return true;
    }
    if (probation->length + protected->length == model->capacity)
        pop(probation);
    push(probation, key);
    return false;
}

static bool visit_2q(Model *model, uint32_t key)
{
    GQueue *am = &model->lists[0], *a1in = &model->lists[1], *a1out = &model->lists[2];

    if (take(am, key))
        push(am, key);
    if (has(am, key) || has(a1in, key))
        return true;

    const bool remembered = take(a1out, key);

    if (am->length + a1in->length == model->capacity) {
        if (a1in->length > model->capacity / 4)
            push_ghost(a1out, pop(a1in), model->capacity / 2);
        else
            pop(am);
    }
    push(remembered ? am : a1in, key);
    return false;
}

static void replace_arc(Model *model, bool in_b2)
{
    GQueue *t1 = &model->lists[0], *t2 = t1 + 1, *b1 = t1 + 2, *b2 = t1 + 3;

    if (t1->length > 0 && (t1->length > model->target || (in_b2 && t1->length == model->target)))
        push(b1, pop(t1));
    else
        push(b2, pop(t2));
}

static bool visit_arc(Model *model, uint32_t key)
{
    GQueue *t1 = &model->lists[0], *t2 = t1 + 1, *b1 = t1 + 2, *b2 = t1 + 3;
    const uint32_t c = model->capacity;
    const uint32_t total = t1->length + t2->length + b1->length + b2->length;

    if (take(t1, key) || take(t2, key)) {
        push(t2, key);
        return true;
    }
    if (has(b1, key) || has(b2, key)) {
        if (has(b1, key))
            model->target = MIN(c, model->target + MAX(1, (double)b2->length / b1->length));
        else
            model->target = MAX(0, model->target - MAX(1, (double)b1->length / b2->length));
        replace_arc(model, has(b2, key));
        take(has(b1, key) ? b1 : b2, key);
        push(t2, key);
        return false;
    }
    if (t1->length == c) {
        pop(t1);
    } else if (total >= c) {
        if (t1->length + b1->length == c)
            pop(b1);
        else if (total == 2 * c)
            pop(b2);
        replace_arc(model, false);
    }
    push(t1, key);
    return false;
}

static void evict_s3fifo(Model *model)
{
    GQueue *small = &model->lists[0], *large = &model->lists[1], *ghosts = &model->lists[2];

    if (large->length <= model->capacity - MAX(1, model->capacity / 10)) {
        while (small->length > 0) {
            const uint32_t key = pop(small);

            if (model->marks[key] < 2) {
                push_ghost(ghosts, key, model->capacity * 9 / 10);
                return;
            }
            model->marks[key] = 0;
            push(large, key);
        }
    }
    for (uint32_t key = pop(large); model->marks[key] > 0; key = pop(large)) {
        model->marks[key]--;
        push(large, key);
    }
}

static bool visit_s3fifo(Model *model, uint32_t key)
{
    GQueue *small = &model->lists[0], *large = &model->lists[1], *ghosts = &model->lists[2];

    if (has(small, key) || has(large, key)) {
        model->marks[key] = MIN(3, model->marks[key] + 1);
        return true;
    }

    const bool remembered = take(ghosts, key);

    if (small->length + large->length == model->capacity)
        evict_s3fifo(model);
    model->marks[key] = 0;
    push(remembered ? large : small, key);
    return false;
}

/* With the stack as the paper keeps it, of any length, and a tenth of the cache for HIR entries. */
static bool visit_lirs(Model *model, uint32_t key)
{
    GQueue *stack = &model->lists[0], *hir = &model->lists[1], *lir = &model->lists[2];
    const uint32_t lir_limit = model->capacity - MAX(1, model->capacity / 10);
    const bool is_hit = take(lir, key) || take(hir, key);
    const bool was_in_stack = take(stack, key);

    if (!is_hit && lir->length + hir->length == model->capacity)
        pop(hir);
    push(stack, key);
    push(was_in_stack || lir->length < lir_limit ? lir : hir, key);
    if (lir->length > lir_limit) {
        take(lir, nth(stack, 0));
        push(hir, pop(stack));
    }
    while (stack->length > 0 && !has(lir, nth(stack, 0)))
        pop(stack);
    return is_hit;
}

static void expect_model(const char *policy, Visit visit, uint32_t smallest)
{
    for (uint32_t capacity = smallest; capacity < 70; capacity += 1 + capacity / 4) {
        g_autoptr(RigTrace) trace = rig_trace_new(capacity, 3000, SIZES_FIXED, 0);
        g_autoptr(Rig) rig = rig_new(rig_config(policy, (ScCapacity){capacity, false}));
        Model model = {.capacity = capacity};

        for (size_t i = 0; i < trace->count; i++) {
            if (!EXPECT_EQ(rig_request(rig, &trace->requests[i]).outcome == SC_HIT,
                           visit(&model, trace->requests[i].id)))
                break;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(model.lists); i++)
            g_queue_clear(&model.lists[i]);
    }
}

TEST(policy_lists, hands)
{
    expect_model("clock", visit_clock, 1);
    expect_model("sieve", visit_sieve, 1);
}

TEST(policy_lists, segments)
{
    expect_model("slru", visit_slru, 1);
    expect_model("2q", visit_2q, 1);
    expect_model("s3fifo", visit_s3fifo, 1);
}

TEST(policy_lists, arc)
{
    expect_model("arc", visit_arc, 1);
}

/* From here up, ten capacities of ghosts are more than there are keys. */
TEST(policy_lists, lirs)
{
    expect_model("lirs:hir=0.1:ghost=10", visit_lirs, 10);
}
