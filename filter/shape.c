#include "filter/shape.h"

#include "filter/error.h"

#include <math.h>

/* With the best k, which is -log2 p, m/n = -ln p / (ln 2)^2. With k given, or the best one out of
 * reach, solve p = (1 - e^(-kn/m))^k for m/n. */
static double cells_per_item(double rate, uint32_t hashes)
{
    const double best = -log2(rate);

    if (hashes == 0 && best >= 1 && best <= SC_MAX_HASHES)
        return best / G_LN2;

    const double k = hashes != 0 ? hashes : CLAMP(best, 1, SC_MAX_HASHES);
    return -k / log1p(-pow(rate, 1 / k));
}

bool sc_shape_check_rate(double rate, GError **error)
{
    if (rate > 0 && rate < 1)
        return true;
    return SC_FAIL(error, SC_ERROR_INVALID, "a false-positive rate must be above 0 and below 1");
}

uint64_t sc_shape_capacity(const ScShape *shape, double rate)
{
    return (uint64_t)((double)shape->cells / cells_per_item(rate, shape->hashes));
}

bool sc_shape_complete(ScShape *shape, uint64_t items, double rate, GError **error)
{
    const double n = (double)MAX(items, 1);

    if (shape->hashes > SC_MAX_HASHES)
        return SC_FAIL(error, SC_ERROR_INVALID, "a filter has at most %d hashes", SC_MAX_HASHES);
    if (shape->cells == 0 && !sc_shape_check_rate(rate, error))
        return false;

    const double cells = shape->cells != 0
                             ? (double)shape->cells
                             : fmax(ceil(n * cells_per_item(rate, shape->hashes)), SC_MIN_CELLS);
    if (cells < SC_MIN_CELLS || cells > SC_MAX_CELLS)
        return SC_FAIL(error, SC_ERROR_LIMIT,
                       "a filter of %.15g cells is outside the limit of 8 to 2^40 cells", cells);

    shape->cells = (uint64_t)cells;
    if (shape->hashes == 0)
        shape->hashes = (uint32_t)CLAMP(round(cells / n * G_LN2), 1, SC_MAX_HASHES);
    return true;
}

double sc_shape_predict(const ScShape *shape, uint64_t items)
{
    const double k = shape->hashes;

    return pow(-expm1(-k * (double)items / (double)shape->cells), k);
}
