/* Filling figures into text, and checking what a lesson claims of them. */
#include "src/lesson/quote.h"

/* Without a limit, each line "@let a = {a}{a}" would double the memory that is needed. */
#define MAX_FILLED 4096

typedef struct {
    const char *sign;
    bool less;
    bool equal;
    bool greater;
} Relation;

static const Relation relations[] = {
    {" = ", .equal = true},   {" != ", .less = true, .greater = true},
    {" < ", .less = true},    {" <= ", .less = true, .equal = true},
    {" > ", .greater = true}, {" >= ", .greater = true, .equal = true},
};

static bool fill_one(GString *out, const char *inside, size_t length, ScStage *stage,
                     GHashTable *saved, GError **error)
{
    g_autofree char *text = g_strndup(inside, length);
    g_auto(GStrv) words = sc_lesson_words(text);
    const guint count = g_strv_length(words);

    if (count < 1 || count > 2)
        return sc_lesson_fail(error, "{%s} is not a figure; for a plain brace write {{", text);
    if (count == 1 && g_hash_table_contains(saved, words[0])) {
        g_string_append(out, g_hash_table_lookup(saved, words[0]));
        return true;
    }
    return sc_reading_append(out, stage, words[0], words[1], error);
}

char *sc_lesson_fill(const char *text, ScStage *stage, GHashTable *saved, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (const char *at = text; *at != '\0' && out->len <= MAX_FILLED; at++) {
        if (at[0] != '{' || at[1] == '{') {
            g_string_append_c(out, *at);
            at += at[0] == '{';
            continue;
        }

        const char *end = strchr(at, '}');

        if (end == NULL) {
            sc_lesson_fail(error, "a { has no } on its line; for a plain brace write {{");
            return NULL;
        }
        if (!fill_one(out, at + 1, (size_t)(end - at - 1), stage, saved, error))
            return NULL;
        at = end;
    }
    if (out->len > MAX_FILLED) {
        sc_lesson_fail(error, "with its figures, the line is over the limit of %d bytes",
                       MAX_FILLED);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&out), FALSE);
}

bool sc_lesson_number(const char *text, double *value)
{
    g_auto(GStrv) factors = g_strsplit(text, " * ", -1);

    *value = 1;
    for (char **factor = factors; *factor != NULL; factor++) {
        g_autoptr(GString) plain = g_string_new(g_strstrip(*factor));
        double number = 0;
        uint64_t bytes = 0;

        if (g_regex_match_simple("^[1-9]\\d{0,2}(,\\d{3})+$", plain->str, 0, 0))
            g_string_replace(plain, ",", "", 0);
        if (sc_parse_share(plain->str, &number, NULL))
            *value *= number;
        else if (sc_parse_bytes(plain->str, &bytes, NULL))
            *value *= (double)bytes;
        else
            return false;
    }
    return factors[0] != NULL;
}

static bool compare(const char *left, const Relation *relation, const char *right, GError **error)
{
    double a = 0;
    double b = 0;
    bool holds = false;

    if (sc_lesson_number(left, &a) && sc_lesson_number(right, &b))
        holds = (relation->less && a < b) || (relation->equal && a == b) ||
                (relation->greater && a > b);
    else if (relation->less == relation->greater)
        holds = g_str_equal(left, right) == relation->equal;
    else
        return sc_lesson_fail(error, "\"%s%s%s\" needs a number on each side", left, relation->sign,
                              right);

    return holds || sc_lesson_fail(error, "this is not so: the engine makes it \"%s%s%s\"", left,
                                   relation->sign, right);
}

bool sc_lesson_expect(const char *claim, ScStage *stage, GHashTable *saved, GError **error)
{
    if (strchr(claim, '{') == NULL)
        return sc_lesson_fail(error, "this checks no figure; write one in braces, as in {hits}");
    for (size_t i = 0; i < G_N_ELEMENTS(relations); i++) {
        g_auto(GStrv) sides = g_strsplit(claim, relations[i].sign, 2);

        if (g_strv_length(sides) < 2)
            continue;

        g_autofree char *left = sc_lesson_fill(sides[0], stage, saved, error);
        g_autofree char *right =
            left != NULL ? sc_lesson_fill(sides[1], stage, saved, error) : NULL;

        return right != NULL && compare(g_strstrip(left), &relations[i], g_strstrip(right), error);
    }
    return sc_lesson_fail(error, "compare two things with =, !=, <, <=, > or >=, and a space on "
                                 "each side, as in \"@expect {hits} = 2\"");
}
