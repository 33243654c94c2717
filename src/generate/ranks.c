/* Rejection-inversion (Hörmann and Derflinger, 1996): draw an area under the curve x^-alpha, find
 * the x that has that area to its left, and round. Each rank's strip is a little larger than its
 * weight, so a draw that falls in the excess is made again. */
#include "src/generate/ranks.h"

#include <glib.h>
#include <math.h>

/* The C library's log() and exp() differ in the last bit between versions and processors, which
 * would now and then change a rank. These use only arithmetic that IEEE 754 fixes. */

static double logarithm(double x)
{
    static const double terms[] = {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                   1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
    int exponent = 0;
    double sum = 0;

    (void)frexp(x * G_SQRT2, &exponent);
    const double near_one = ldexp(x, 1 - exponent);
    const double z = (near_one - 1) / (near_one + 1);

    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        sum = sum * (z * z) + terms[i];
    return 2 * z * sum + (exponent - 1) * G_LN2;
}

static double exponential(double x)
{
    static const double terms[] = {1.0 / 479001600,
                                   1.0 / 39916800,
                                   1.0 / 3628800,
                                   1.0 / 362880,
                                   1.0 / 40320,
                                   1.0 / 5040,
                                   1.0 / 720,
                                   1.0 / 120,
                                   1.0 / 24,
                                   1.0 / 6,
                                   1.0 / 2,
                                   1,
                                   1};
    const double twos = floor(x / G_LN2 + 0.5);
    const double rest = x - twos * G_LN2;
    double sum = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        sum = sum * rest + terms[i];
    return ldexp(sum, (int)twos);
}

static double weight(const ScRanks *ranks, double x)
{
    return exponential(-ranks->alpha * logarithm(x));
}

/* The area under the curve from 1 to @x. */
static double area(const ScRanks *ranks, double x)
{
    const double power = 1 - ranks->alpha;

    return power == 0 ? logarithm(x) : (exponential(power * logarithm(x)) - 1) / power;
}

static double area_inverse(const ScRanks *ranks, double wanted)
{
    const double power = 1 - ranks->alpha;

    if (power == 0)
        return exponential(wanted);
    return exponential(logarithm(fmax(1 + power * wanted, DBL_MIN)) / power);
}

ScRanks sc_ranks_new(uint64_t count, double alpha)
{
    /* Nearer to 1 than this, dividing by 1 - alpha loses more than the difference is worth. */
    ScRanks ranks = {.count = (double)count, .alpha = fabs(alpha - 1) < 1e-6 ? 1 : alpha};

    ranks.low = area(&ranks, 1.5) - 1;
    ranks.high = area(&ranks, ranks.count + 0.5);
    ranks.sure = 2 - area_inverse(&ranks, area(&ranks, 2.5) - weight(&ranks, 2));
    return ranks;
}

uint64_t sc_ranks_draw(const ScRanks *ranks, ScRandom *random)
{
    for (;;) {
        const double drawn = ranks->low + sc_random_unit(random) * (ranks->high - ranks->low);
        const double x = area_inverse(ranks, drawn);
        const double rank = CLAMP(floor(x + 0.5), 1, ranks->count);

        if (rank - x <= ranks->sure || drawn >= area(ranks, rank + 0.5) - weight(ranks, rank))
            return (uint64_t)rank - 1;
    }
}
