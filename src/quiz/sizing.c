/* From n and p to m and k, and back to p. */
#include "filter/shape.h"
#include "src/quiz/sheet.h"

#include <math.h>

/* Each form adds its own unit to these words, so an answer in another unit does not score. */
#define ANY_NUMBER "about|approx|approximately|roughly|rounded|up|at least|m|k|p|n|"

static const ScForm cells_form = {
    .kind = SC_FORM_COUNT,
    .phrases = (const ScPhrase[]){{ANY_NUMBER "cell|cells|bit|bits|b", ""}, {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "one whole number of cells",
};

static const ScForm bytes_form = {
    .kind = SC_FORM_COUNT,
    .phrases = (const ScPhrase[]){{ANY_NUMBER "byte|bytes|b", ""}, {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "one whole number of bytes",
};

static const ScForm hashes_form = {
    .kind = SC_FORM_COUNT,
    .phrases = (const ScPhrase[]){{ANY_NUMBER "hash|hashes|function|functions", ""}, {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "one whole number",
};

static const ScForm rate_form = {
    .kind = SC_FORM_PERCENT,
    .phrases = (const ScPhrase[]){{ANY_NUMBER "percent|per cent", ""}, {0}},
    .aside = SC_LAST_BRACKET,
    .hint = "a percentage with two decimal places, as in \"12.34%\"",
};

/* Whether @x is far enough from where rounding to a whole number turns, at @turn past one, that a
 * student's calculator and any machine's libm round it alike. */
static bool is_clear_of(double x, double turn)
{
    return fabs(remainder(x - turn, 1)) > 0.2;
}

static void ask_count(ScSheet *sheet, const ScForm *form, const char *prompt, uint64_t answer,
                      char *working)
{
    sc_sheet_ask(sheet, (ScQuestion){
                            .form = form,
                            .prompt = g_strdup(prompt),
                            .answer = g_strdup_printf("%u", (unsigned)answer),
                            .working = sc_passage_new(working),
                        });
}

/* Completes @shape as the engine does. */
static bool ask_hashes(ScSheet *sheet, const char *prompt, ScShape *shape, unsigned items)
{
    const double exact = (double)shape->cells / items * G_LN2;

    shape->hashes = 0;
    sc_shape_complete(shape, items, 0, NULL);
    ask_count(sheet, &hashes_form, prompt, shape->hashes,
              g_strdup_printf("k = (%u / %u) ln 2 = %.1f, and the nearest whole number is %u.",
                              (unsigned)shape->cells, items, exact, shape->hashes));
    return is_clear_of(exact, 0.5) && is_clear_of(exact * 10, 0.5);
}

static bool ask_rate(ScSheet *sheet, char *prompt, const ScShape *shape, unsigned items)
{
    const double percent = 100 * sc_shape_predict(shape, items);

    sc_sheet_ask(sheet, (ScQuestion){
                            .form = &rate_form,
                            .prompt = prompt,
                            .answer = g_strdup_printf("%.2f%%", percent),
                            .working = sc_passage_new(g_strdup_printf(
                                "p = (1 - e^(-%u * %u / %u))^%u = %.2f%%.", shape->hashes, items,
                                (unsigned)shape->cells, shape->hashes, percent)),
                        });
    return percent > 1.1 && is_clear_of(percent * 100, 0.5);
}

static bool ask_to_design(ScSheet *sheet, ScRandom *random)
{
    static const char *const percents[] = {"0.1", "0.2", "0.5", "1", "2", "3", "5"};
    const unsigned items = 20 + (unsigned)sc_random_below(random, 281);
    const char *percent = percents[sc_random_below(random, G_N_ELEMENTS(percents))];
    const double rate = g_ascii_strtod(percent, NULL) / 100;
    const double exact = -(double)items * log(rate) / (G_LN2 * G_LN2);
    ScShape shape = {0};

    sc_shape_complete(&shape, items, rate, NULL);
    sc_passage_say(sheet->givens, "Filter X is to hold n = %u URLs at a rate of p = %s%%.\n", items,
                   percent);
    ask_count(sheet, &cells_form, "Cells m that X needs", shape.cells,
              g_strdup_printf("m = -%u ln %g / (ln 2)^2 = %.1f, which rounds up to %u.", items,
                              rate, exact, (unsigned)shape.cells));

    const bool clear = ask_hashes(sheet, "Best k for X", &shape, items);
    const unsigned bytes = (unsigned)(shape.cells + 7) / 8;

    ask_count(sheet, &bytes_form, "Bytes that X takes, at one bit a cell", bytes,
              g_strdup_printf("%u bits / 8 = %g, so %u bytes.", (unsigned)shape.cells,
                              (double)shape.cells / 8, bytes));
    return clear && is_clear_of(exact, 0) && is_clear_of(exact * 10, 0.5);
}

static bool ask_to_judge(ScSheet *sheet, ScRandom *random)
{
    const unsigned items = 5 * (6 + (unsigned)sc_random_below(random, 45));
    const unsigned cells = 50 * (4 + (unsigned)sc_random_below(random, 37));
    const ScShape given = {.cells = cells, .hashes = 1 + (uint32_t)sc_random_below(random, 3)};
    ScShape best = given;

    sc_passage_say(sheet->givens, "Filter Y has m = %u cells and holds n = %u URLs.\n", cells,
                   items);
    return ask_rate(sheet, g_strdup_printf("Rate p of Y with k = %u", given.hashes), &given,
                    items) &&
           ask_hashes(sheet, "Best k for Y", &best, items) && best.hashes > given.hashes &&
           ask_rate(sheet, g_strdup("Rate p of Y with that best k"), &best, items) &&
           ask_rate(sheet, g_strdup("The same, once Y holds twice the URLs"), &best, 2 * items);
}

static bool draw(ScSheet *sheet, const ScSheetOptions *options G_GNUC_UNUSED, ScRandom *random)
{
    sc_passage_say(
        sheet->givens,
        "A Bloom filter of m cells and k hash functions holds n URLs, and gives false\n"
        "positives at the rate p. You will need a calculator, and these:\n\n"
        "    m = -n ln p / (ln 2)^2    the cells needed; round up\n"
        "    k = (m / n) ln 2          the best k; round to the nearest whole number\n"
        "    p = (1 - e^(-kn/m))^k     give it as a percentage, to two decimal places\n\n"
        "In the formulas p is a fraction: 4%% is 0.04. Take ln 2 = 0.693147 and\n"
        "(ln 2)^2 = 0.480453, round only at the end, and round bytes up.\n\n");
    return ask_to_design(sheet, random) && ask_to_judge(sheet, random);
}

const ScTopic sc_topic_sizing = {
    .name = "sizing",
    .title = "Sizing a Bloom filter",
    .summary = "work out cells, hashes, bytes and false-positive rates",
    .draw = draw,
};
