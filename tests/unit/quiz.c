#include "src/quiz/marks.h"
#include "tests/unit/harness.h"

#define SEEDS 200

static char *print(const ScSheet *sheet, bool key)
{
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);

    sc_sheet_print(sheet, key, file);
    fclose(file);
    return g_strndup(text, length);
}

static ScMarks *mark(const ScSheet *sheet, const char *text)
{
    return sc_marks_new(sheet, "answers", text, strlen(text), NULL);
}

/* The nearest thing to @answer that is another answer. */
static char *change(const ScQuestion *question, uint32_t seed)
{
    static const char *const swaps[][2] = {
        {"hit", "miss"},
        {"true positive", "false positive"},
        {"false positive", "negative"},
        {"negative", "false positive"},
        {"zig-zig", "zig-zag"},
        {"zig-zag", "zig-zig"},
        {"zig", "zig, zig"},
    };
    GString *changed = g_string_new(question->answer);
    char *last = changed->str + changed->len - 1 - g_str_has_suffix(changed->str, "%");

    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++) {
        if (g_string_replace(changed, swaps[i][0], swaps[i][1], 1) > 0)
            return g_string_free(changed, FALSE);
    }
    if (g_ascii_isdigit(*last))
        *last = (char)('0' + (*last - '0' + (seed % 2 == 0 ? 1 : 9)) % 10);
    else if (g_ascii_isupper(*last))
        *last = (char)(*last == 'A' ? 'B' : *last - 1);
    else
        g_string_append_printf(changed, ", evict %c", 'A' + (int)(seed % 5));
    return g_string_free(changed, FALSE);
}

static uint32_t count_answers(const ScSheet *sheet, const char *part)
{
    uint32_t count = 0;

    for (guint i = 0; i < sheet->questions->len; i++)
        count += strstr(sc_sheet_question(sheet, i)->answer, part) != NULL;
    return count;
}

static bool check_sheet(const ScSheet *sheet, uint32_t seed, const char *const *needed)
{
    const uint32_t count = sheet->questions->len;
    const ScQuestion *question = sc_sheet_question(sheet, seed % count);
    g_autofree char *key = print(sheet, true);
    g_autofree char *blank = print(sheet, false);
    g_autofree char *other = change(question, seed / count);
    g_autofree char *head = g_strdup_printf("%2u. %s: ", seed % count + 1, question->prompt);
    g_autoptr(GString) changed = g_string_new(key);
    const gssize at = g_strrstr(key, head) + strlen(head) - key;

    g_string_insert(g_string_erase(changed, at, (gssize)strlen(question->answer)), at, other);

    g_autoptr(ScMarks) full = mark(sheet, key);
    g_autoptr(ScMarks) none = mark(sheet, blank);
    g_autoptr(ScMarks) short_of_one = mark(sheet, changed->str);
    bool good = EXPECT_EQ(full->score, count) && EXPECT_EQ(none->score, 0) &&
                EXPECT_EQ(none->marks[seed % count].kind, SC_MARK_BLANK) &&
                EXPECT_EQ(short_of_one->score, count - 1) &&
                EXPECT_EQ(short_of_one->marks[seed % count].kind, SC_MARK_WRONG);

    for (; good && *needed != NULL; needed++)
        good = EXPECT_EQ(count_answers(sheet, *needed) > 0, true);
    return good;
}

static void check_topic(const char *topic, const char *policy, const char *const *needed)
{
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (uint32_t i = 0; i < SEEDS; i++) {
        g_autofree char *seed = g_strdup_printf("s%u", 20250000 + i);
        g_autoptr(ScSheet) sheet = sc_sheet_new(topic, policy, seed, NULL);
        g_autofree char *key = print(sheet, true);

        if (!check_sheet(sheet, i, needed)) {
            printf("# %s\n", sheet->command);
            return;
        }
        g_hash_table_add(texts, g_strdup(strstr(key, "\n\n")));
    }
    CU_ASSERT(g_hash_table_size(texts) >= SEEDS - 4);
}

TEST(quiz, eviction_keys_score_and_changes_do_not)
{
    const ScTopic *topic = sc_topic_at(0);

    for (size_t i = 0; topic->policies(i) != NULL; i++)
        check_topic("eviction", topic->policies(i), (const char *const[]){"hit", "evict", NULL});
}

TEST(quiz, splay_keys_score_and_changes_do_not)
{
    check_topic("splay", NULL, (const char *const[]){"zig-zig", "zig-zag", NULL});
}

TEST(quiz, bloom_keys_score_and_changes_do_not)
{
    check_topic("bloom", NULL, (const char *const[]){"false positive", "true", "negative", NULL});
}

TEST(quiz, sizing_keys_score_and_changes_do_not)
{
    check_topic("sizing", NULL, (const char *const[]){"%", NULL});
}

typedef struct {
    const char *topic; /* its sheet of seed 1 */
    uint32_t number;
    ScMarkKind kind;
    const char *lines; /* tried one at a time; bars part them */
} Case;

static const Case cases[] = {
    {"eviction", 4, SC_MARK_RIGHT,
     "4. miss, evict A|4) MISS evicts a|Q4: Miss (A evicted)|  4\tm a|(4) miss - A goes|4.miss,A|"
     "4 - E: miss, evict A|Question 4. evict a|#4 miss -> A|- 4. **miss**, evict `A`|4,miss,A|"
     "4. Request E: __miss, evict A__|4. miss, evict A because B is newer|4. miss A # sure|"
     "4.\n   miss, evict A|3. miss 4. miss, evict A 5. hit|4. It's a miss, A is evicted.|"
     "\xef\xbb\xbf\x34.\xc2\xa0miss \xe2\x80\x93 evict A\r\n|\"4\",\"miss, evict A\"|04. miss/A|"
     "Name: Zo\xeb\n4. miss A|4. \xef\xbd\x8d\xef\xbd\x89ss A|4. miss A\n4. miss A|"
     "4. miss A\n4. Evict a.|4 May 2026\n4. miss A|4. miss A\n4/5/2026|4. miss, evict A [B, C, E]"},
    {"eviction", 4, SC_MARK_WRONG,
     "4. miss|4. a miss|4. hit|4. miss, evict B|4. miss, evict E|4. miss, E replaces B|"
     "4. miss, evict C, add E|4. a cold miss|4. hit because E is cached|4. miss, add E"},
    {"eviction", 4, SC_MARK_RIGHT,
     "4. miss, E replaces A|4. miss, evict A, add E|4. E evicts A|4. A is replaced by E|"
     "4. miss: replace A with E|4. E in, A out|4. A out, E in|4. miss, insert E and remove A|"
     "4. miss, A evicted, E stored|4. miss; evict A to make room for E|4. E takes the place of A|"
     "4. miss, cache full, evict A (LRU)|4. miss, evict A, cache: B C E|4. miss,\n   evict A|4. "
     "mA"},
    {"eviction", 4, SC_MARK_UNCLEAR,
     "4. miss A B|4. hit miss A|4. miss, A replaces E|4. miss, evict E, add A|4. A in, E out|"
     "4. E out, A in|4. miss, B C E|4. miss, A E|4. miss, evict|4. miss, add A|"
     "4. miss because it is full, so evict A|4. miss since A is the oldest"},
    {"eviction", 4, SC_MARK_UNCLEAR,
     "4. not a miss, evict A|4. miss, evict Z|4. E|4. hit or miss A"},
    {"eviction", 4, SC_MARK_TWICE, "4. hit\n4. miss A|4. miss A\n4. hit"},
    {"eviction", 4, SC_MARK_BLANK, "4.|4. Request E: ____|4. ?|3. miss\n5. hit|4.\n5. hit"},
    {"eviction", 1, SC_MARK_RIGHT,
     "1. miss|1. A miss|1. M|1. miss, no eviction|1. miss, evict: none|1. A: miss (room)|"
     "1. miss, add A|1. miss [A]|1. miss (cache not full)|1. a compulsory miss|1. miss, A is "
     "stored, nothing evicted"},
    {"eviction", 5, SC_MARK_RIGHT,
     "5. hit|5. H|5. a hit!|5. hit, nothing evicted|5 C hit|5. hit C|5. hit, C is in the cache"},
    {"splay", 5, SC_MARK_RIGHT,
     "5. zig-zig, zig-zig|5. zigzig zigzig|5. Zig Zig then zig zig|5. zag-zag; zig-zig|"
     "5. zig\xe2\x80\x91zig \xe2\x86\x92 zig\xe2\x80\x91zig"},
    {"splay", 5, SC_MARK_WRONG, "5. zig zig-zig zig|5. zig, zig, zig, zig|5. zig-zig"},
    {"splay", 2, SC_MARK_RIGHT,
     "2. HFCGBDE|2. h / f / c, g / b d / e|2. [H] [F] [C G] [B D] [E]|"
     "2. H\n   F\n   C G\n   B D\n   E\n\nAbe|2.\nH\nF\nC G\nB D\nE\n3. zig"},
    {"splay", 2, SC_MARK_RIGHT, "2. H(F(C(B,D(,E)),G),)"},
    {"deletion", 2, SC_MARK_RIGHT,
     "2. 57 31 87 30 54 19 52 27|2. 57 / 31, 87 / 30, 54 / 19, 52 / 27|"
     "2. 57\n31 87\n30 54\n19 52\n27\n3. zig|2. 57(31(30(19(,27),),54(52,)),87)"},
    {"deletion", 2, SC_MARK_WRONG, "2. 57 31 87 30 54 19 27 52|2. 5 7 31 87 30 54 19 52 27"},
    {"faults", 1, SC_MARK_RIGHT, "1. 10|1. 10 page faults|1 10"},
    {"faults", 2, SC_MARK_RIGHT, "2. 13, 12, 11|2. pages 11 12 and 13|2. {12,11,13}"},
    {"faults", 2, SC_MARK_WRONG, "2. 11 12|2. 1 1 12 13"},
    {"freshness", 1, SC_MARK_RIGHT, "1. 600|1. 600 s|1. 1740 - 1140 = 600 seconds"},
    {"freshness", 1, SC_MARK_UNCLEAR, "1. 10 minutes|1. 600 ms|1. 600 (minutes)"},
    {"freshness", 5, SC_MARK_RIGHT, "5. 304|5. 304 Not Modified|5. stale, so a 304"},
    {"freshness", 7, SC_MARK_RIGHT, "7. cache|7. fresh|7. served from the cache|7. hit"},
    {"freshness", 5, SC_MARK_UNCLEAR, "5. 304, served from the cache|5. 304 (cache)|5. 200/304"},
    {"freshness", 7, SC_MARK_RIGHT,
     "7. 200 (from cache)|7. 200 OK (from disk cache)|7. 200 (memory cache)"},
    {"freshness", 7, SC_MARK_UNCLEAR, "7. 200, cache|7. 200 (cache)"},
    {"faults", 1, SC_MARK_UNCLEAR, "1. 10 (or 11)|1. 11 (maybe 10)"},
    {"freshness", 7, SC_MARK_WRONG, "7. 200|7. 200 OK"},
    {"splay", 2, SC_MARK_WRONG, "2. HFGCBDE|2. HFCGBD|2. HFCGBDEE"},
    {"bloom", 1, SC_MARK_RIGHT,
     "1. {13,12,11,10,7,6,5,4,3,2,0}|1. cells 0 2 3 4 5 6 07 10 11 12 and 13|1. 1011111100111100|"
     "1) 1 0 1 1 1 1 1 1 0 0 1 1 1 1 0 0|1.\n0, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13|"
     "1. 0, 2-7, 10-13|1. 0, 2 to 7, 10 \xe2\x80\x93 13|1. 0-2-3-4-5-6-7-10-11-12-13"},
    {"bloom", 1, SC_MARK_WRONG, "1. 0 2 3 4 5 6 7 10 11 12|1. 1011111100111101|1. 0-7, 10-13"},
    {"bloom", 2, SC_MARK_RIGHT, "2. 1|2 1|2.1|2. one collision|2. 0+0+0+1 = 1|2. 1 (cell 4)"},
    {"bloom", 5, SC_MARK_RIGHT,
     "5. FP|5. False-Positive|5. maybe, but a false positive|5. blog.example/73: false positive"},
    {"bloom", 5, SC_MARK_WRONG, "5. maybe|5. positive|5. true positive|5. no"},
    {"bloom", 5, SC_MARK_UNCLEAR, "5. maybe (all set), so a false positive"},
    {"bloom", 3, SC_MARK_RIGHT,
     "3. no|3. \xe2\x80\x9c\x44\x65\x66initely not\xe2\x80\x9d|3. TN|3. no (13 is 0)|3. negative - "
     "cell 1 is not set"},
    {"bloom", 3, SC_MARK_WRONG, "3. false negative|3. true positive (all set)"},
    {"sizing", 1, SC_MARK_RIGHT,
     "1. 892|1.892|1. m=892 bits|1. 891.4 -> 892|1. about 892 cells.|1. 892.0|1.\n892|1 - 892|"
     "1. 891.4 so 892|1. 891.4 ~ 892|1. 892 (891.4)"},
    {"sizing", 1, SC_MARK_WRONG, "1. 891|1. 891.4|1. 893|1. -892|1. 8,920|1. 891 (892)"},
    {"sizing", 1, SC_MARK_UNCLEAR, "1. 891 or 892|1. 892 kB|1. not 892"},
    {"sizing", 1, SC_MARK_UNCLEAR, "1. 892 bytes|1. 892 hashes|1. 892%"},
    {"sizing", 3, SC_MARK_RIGHT, "3. 112 bytes|3. 112 B|3. 892 bits -> 112 bytes|3. 112 (bytes)"},
    {"sizing", 3, SC_MARK_UNCLEAR, "3. 112 bits|3. 112 (bits)|3. 112 cells|3. 112 (in kB)"},
    {"sizing", 4, SC_MARK_UNCLEAR, "4. 21.89 bits"},
    {"sizing", 4, SC_MARK_RIGHT,
     "4. 21.89%|4. 21,89 %|4. 21.89|4. 0.2189|4. p \xe2\x89\x88 21.888 percent|4. .21888|"
     "4. Rate p of Y with k = 1: 21.89%|4. 2.189e-1|4.\n21.89%"},
    {"sizing", 4, SC_MARK_WRONG, "4. 21.9%|4. 21.88%|4. 0.2189%|4. 2.189"},
};

TEST(quiz, answers_are_read_as_students_type_them)
{
    for (const Case *each = cases; each < cases + G_N_ELEMENTS(cases); each++) {
        g_autoptr(ScSheet) sheet = sc_sheet_new(each->topic, NULL, "1", NULL);
        g_auto(GStrv) lines = g_strsplit(each->lines, "|", -1);

        for (char **line = lines; *line != NULL; line++) {
            g_autoptr(ScMarks) marks = mark(sheet, *line);

            if (!EXPECT_STR(marks != NULL ? sc_mark_name(marks->marks[each->number - 1].kind) : "",
                            sc_mark_name(each->kind))) {
                g_autofree char *shown = g_strescape(*line, NULL);

                printf("# %s: %s\n", each->topic, shown);
            }
        }
    }
}

TEST(quiz, a_key_is_not_taken_for_the_next_questions_number)
{
    static const char *const files[] = {
        "1. Request 2: miss\n2. Request 4: miss\n3. Request 1: miss, evict 2",
        "1. 2: miss\n2. 4: miss\n3. 1: miss, evict 2",
        "1. Request 2: miss 2. Request 4: miss 3. Request 1: miss, evict 2",
        "1. miss\n2. miss\n3. miss, evict 2",
    };
    const ScSheetOptions options = {.capacity = 2, .sequence = "2 4 1"};
    const ScSheetOptions other = {.capacity = 2, .sequence = "4 2 1 7"};
    g_autoptr(ScSheet) sheet = sc_sheet_draw("eviction", &options, "1", NULL);
    g_autoptr(ScSheet) evicts_4 = sc_sheet_draw("eviction", &other, "1", NULL);
    g_autoptr(ScMarks) remarked = mark(evicts_4, "3. miss, evict 4. # the oldest");

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(ScMarks) marks = mark(sheet, files[i]);

        EXPECT_EQ(marks->score, 3);
    }
    EXPECT_EQ(remarked->marks[2].kind, SC_MARK_RIGHT);
}
