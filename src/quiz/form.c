#include "src/quiz/form.h"

#include <math.h>

#define LONGEST_PHRASE 4

/* What stands between a word and the one before it. */
typedef enum { JOINT_HYPHEN, JOINT_SPACE, JOINT_STOP } Joint;

typedef struct {
    const char *text;
    size_t length;
    Joint joint;
} Word;

static const ScPhrase small_talk[] = {
    {"the|is|are|it|its|it s|this|that|an|and|then|so|answer|of|gets|will be|was", ""},
    {0},
};

char *sc_form_fold(const char *text)
{
    g_autofree char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *lower = g_utf8_strdown(plain, -1);
    GString *folded = g_string_new(NULL);

    for (const char *at = lower; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const GUnicodeType type = g_unichar_type(c);

        if (type == G_UNICODE_DASH_PUNCTUATION)
            g_string_append_c(folded, '-');
        else if (type == G_UNICODE_CONTROL)
            g_string_append_c(folded, ' ');
        else if (type != G_UNICODE_FORMAT)
            g_string_append_unichar(folded, c);
    }
    return g_string_free(folded, FALSE);
}

/* Moves @at past the next run of letters or of digits. False at the end of the text. */
static bool next_word(const char **at, Word *word)
{
    const char *gap = *at;
    const char *start = gap;

    while (*start != '\0' && !g_unichar_isalnum(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);

    const char *end = start;
    const size_t gap_length = (size_t)(start - gap);

    while (g_unichar_isalnum(g_utf8_get_char(end)) &&
           g_ascii_isdigit(*end) == g_ascii_isdigit(*start))
        end = g_utf8_next_char(end);

    *word = (Word){start, (size_t)(end - start), JOINT_SPACE};
    if (strcspn(gap, ",;./>()") < gap_length)
        word->joint = JOINT_STOP;
    else if (gap_length == 1 && *gap == '-')
        word->joint = JOINT_HYPHEN;
    *at = end;
    return end != start;
}

const char *sc_form_after(const char *text, const char *prefix)
{
    Word wanted;
    Word found;

    while (next_word(&prefix, &wanted)) {
        if (!next_word(&text, &found) || found.length != wanted.length ||
            memcmp(found.text, wanted.text, found.length) != 0)
            return NULL;
    }
    return text;
}

bool sc_form_is_empty(const char *text)
{
    Word word;

    return !next_word(&text, &word);
}

static const char *look_up(const ScPhrase *phrases, const char *said)
{
    g_autofree char *barred = g_strconcat("|", said, "|", NULL);

    for (; phrases != NULL && phrases->said != NULL; phrases++) {
        g_autofree char *all = g_strconcat("|", phrases->said, "|", NULL);

        if (strstr(all, barred) != NULL)
            return phrases->meaning;
    }
    return NULL;
}

/* The meaning of the longest phrase at @at, which moves past it; NULL when there is none. */
static const char *take_phrase(const ScForm *form, const char **at)
{
    g_autoptr(GString) said = g_string_new(NULL);
    const char *scan = *at;
    const char *best = NULL;
    bool spaced = false;
    Word word;

    for (int i = 0; i < LONGEST_PHRASE && next_word(&scan, &word); i++) {
        if (i > 0 && word.joint == JOINT_STOP)
            break;
        spaced |= i > 0 && word.joint == JOINT_SPACE;
        g_string_append_printf(said, "%s%.*s", i > 0 ? " " : "", (int)word.length, word.text);

        /* A hyphen binds tighter than a space: "zig zig-zag" does not begin with "zig zig". */
        if (spaced && scan[0] == '-' && g_ascii_isalpha(scan[1]))
            continue;

        const char *meaning = look_up(form->phrases, said->str);

        if (meaning == NULL)
            meaning = look_up(small_talk, said->str);
        if (meaning != NULL) {
            best = meaning;
            *at = scan;
        }
    }
    return best;
}

/* The meaning of each word, with spaces between; NULL when a word has none. */
static char *translate(const ScForm *form, const char *text)
{
    g_autoptr(GString) items = g_string_new(NULL);
    Word word;

    for (const char *after = text; next_word(&after, &word); after = text) {
        const char *meaning = take_phrase(form, &text);

        if (meaning != NULL) {
            g_string_append_printf(items, "%s%s", *meaning != '\0' ? " " : "", meaning);
            continue;
        }
        if ((form->kind >= SC_FORM_CELLS || form->has_numbers) && g_ascii_isdigit(*word.text)) {
            g_string_append_printf(items, " %.*s", (int)word.length, word.text);
        } else if (form->letters != NULL && strspn(word.text, form->letters) == word.length) {
            for (size_t i = 0; i < word.length; i++)
                g_string_append_printf(items, " %c", g_ascii_toupper(word.text[i]));
        } else {
            return NULL;
        }
        text = after;
    }
    return g_strchug(g_strdup(items->str));
}

static int compare_items(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The words of @list, sorted, and each only once. */
static char *make_set(const char *list)
{
    g_auto(GStrv) items = g_strsplit(list, " ", -1);
    GString *set = g_string_new(NULL);

    qsort(items, g_strv_length(items), sizeof *items, compare_items);
    for (char **item = items; *item != NULL; item++) {
        if (item == items || !g_str_equal(*item, item[-1]))
            g_string_append_printf(set, " %s", *item);
    }
    return g_strchug(g_string_free(set, FALSE));
}

/* The set of cells that @list names, by their numbers ("07" is 7) or as a row of bits. */
static char *read_cells(const ScForm *form, const char *list)
{
    g_autoptr(GString) numbers = g_string_new(list);
    g_autoptr(GString) bits = g_string_new(list);

    g_string_replace(bits, " ", "", 0);
    if (bits->len == form->cells && strspn(bits->str, "01") == form->cells) {
        g_string_truncate(numbers, 0);
        for (uint32_t cell = 0; cell < form->cells; cell++) {
            if (bits->str[cell] == '1')
                g_string_append_printf(numbers, " %u", cell);
        }
    }

    g_autoptr(GRegex) zero = g_regex_new("^ |\\b0(?=\\d)", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(zero, numbers->str, -1, 0, "", 0, NULL);

    return make_set(plain);
}

/* "1,234" has a thousands mark, and "2,16" a decimal one. */
static double parse_number(const char *digits)
{
    g_autoptr(GString) plain = g_string_new(digits);
    const bool grouped = g_regex_match_simple("^-?[1-9]\\d{0,2}(,\\d{3})+(\\.|$)", digits, 0, 0);

    g_string_replace(plain, ",", grouped ? "" : ".", 0);
    return g_ascii_strtod(plain->str, NULL);
}

static char *read_number(const ScForm *form, const char *text)
{
    /* Working may come first, as in "m = 958.5 -> 959 cells". */
    g_autoptr(GRegex) pattern = g_regex_new(
        "^(?:.*(?:[=~\\x{2248}\\x{2192}]|[-=]>|\\b(?:so|up to|round(?:s|ed) to)\\b))?(\\D*?)"
        "(-?(?:\\d+(?:,\\d+)*(?:\\.\\d+)?|\\.\\d+)(?:e[-+]?\\d+)?)(\\D*)$",
        0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(pattern, text, 0, &match)) {
        g_autofree char *spelt_out = translate(form, text);

        return spelt_out != NULL && strchr(spelt_out, ' ') == NULL ? g_strdup(spelt_out) : NULL;
    }

    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autofree char *words = g_strconcat(parts[1], ",", parts[3], NULL);
    double number = parse_number(parts[2]);
    g_autofree char *more = translate(form, words);

    /* ">15" and "892k" are not those numbers. */
    if (strpbrk(parts[1], "<>") != NULL || g_regex_match_simple("^k\\b", parts[3], 0, 0))
        return NULL;
    if (g_strcmp0(more, "") != 0 || !(fabs(number) < 1e15))
        return NULL;
    if (form->kind == SC_FORM_COUNT)
        return strchr(words, '%') == NULL ? g_strdup_printf("%.15g", number) : NULL;

    /* Sheets ask only for rates above 1%, so a bare number below 1 is a fraction. */
    if (number < 1 && strchr(words, '%') == NULL && strstr(words, "cent") == NULL)
        number *= 100;
    return g_strdup_printf("%.2f%%", number);
}

static gboolean spell_range(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *data)
{
    g_auto(GStrv) ends = g_match_info_fetch_all(match);
    const uint64_t last = g_ascii_strtoull(ends[2], NULL, 10);

    g_string_append(out, ends[1]);
    for (uint64_t cell = g_ascii_strtoull(ends[1], NULL, 10) + 1; cell < last; cell++)
        g_string_append_printf(out, " %u", (unsigned)cell);
    g_string_append_printf(out, " %s", ends[2]);
    return FALSE;
}

/* "2-5" and "2 to 5" are ranges, but "2-5-9" is a list. */
static char *spell_ranges(const char *text)
{
    g_autoptr(GRegex) range = g_regex_new(
        "(?<![\\d-])(?<!- )(\\d{1,2}) ?(?:-|to|\\.\\.) ?(\\d{1,2})(?! ?-|\\d)", 0, 0, NULL);

    return g_regex_replace_eval(range, text, -1, 0, 0, spell_range, NULL, NULL);
}

char *sc_form_read(const ScForm *form, const char *text)
{
    if (form->kind == SC_FORM_COUNT || form->kind == SC_FORM_PERCENT)
        return read_number(form, text);

    g_autofree char *spelt = form->kind == SC_FORM_CELLS ? spell_ranges(text)
                             : form->rewrite != NULL     ? form->rewrite(text)
                                                         : g_strdup(text);
    g_autofree char *list = translate(form, spelt);

    if (list == NULL || form->kind == SC_FORM_LIST)
        return g_steal_pointer(&list);
    return form->kind == SC_FORM_CELLS ? read_cells(form, list) : make_set(list);
}
