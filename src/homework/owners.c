#include "src/homework/owners.h"

/* "Ann Lee_4711_assignsubmission_file/answers.txt": a name, a participant's number, the file. */
#define MOODLE_PATH "(?:^|/)([^/]*)_(\\d+)_assignsubmission_(?:file|onlinetext)?(.*)"

/* "leeann_LATE_4711_998877_answers.txt": a name, the ID, the upload's number, the file. */
#define CANVAS_PATH "(?:^|/)([^/_]*)_(?:late_)?(\\d+)_(?:\\d+_|text\\.|link\\.)(.*)"

/* The parts of a path that are nobody's ID: extensions, and the "(2)" of a second download. */
#define DECORATION "(?: ?\\(\\d+\\))?(?:\\.(?:txt|docx?|odt|rtf|pdf|zip))+(?=/|$)"

#define SIGNATURE "^\\W*(?:student|name|id|student (?:id|number|name))[ \\t]*[:=](.{1,200})"

enum { MOST_WORDS = 8, LONGEST_PATH = 1000 };

/* Each table leads to a ScStudent, or to NULL from a key that several share. */
struct ScOwnerIndex {
    GHashTable *by_file_name; /* of the sheet, folded */
    GHashTable *by_id;        /* the ID's words, with spaces between */
    GHashTable *by_alias;     /* likewise */
    GHashTable *by_name;      /* the name's words, run together as Canvas does */
    GHashTable *by_code;
};

/* The runs of letters and digits in @text, in lower case and without accents. */
static GStrv split_words(const char *text)
{
    g_autofree char *folded = sc_student_fold_id(text);
    g_autofree char *plain = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    g_autoptr(GString) words = g_string_new(NULL);

    for (const char *at = plain; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);

        if (g_unichar_isalnum(c))
            g_string_append_unichar(words, c);
        else if (!g_unichar_ismark(c) && words->len > 0 && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
    }
    return g_strsplit(g_strchomp(words->str), " ", -1);
}

static char *join_words(const char *text, const char *between)
{
    g_auto(GStrv) words = split_words(text);

    return g_strjoinv(between, words);
}

/* Takes over @key. */
static void add(GHashTable *table, char *key, const ScStudent *student)
{
    void *earlier = NULL;
    const bool shared =
        g_hash_table_lookup_extended(table, key, NULL, &earlier) && earlier != student;

    g_hash_table_insert(table, key, shared || *key == '\0' ? NULL : (void *)student);
}

/* The family name may come first or last, so the name is added starting from each of its words. */
static void add_name(ScOwnerIndex *owners, const ScStudent *student)
{
    g_auto(GStrv) words = split_words(student->name);
    const guint count = g_strv_length(words);

    for (guint first = 0; first < MIN(count, MOST_WORDS); first++) {
        GString *key = g_string_new(NULL);

        for (guint i = 0; i < count; i++)
            g_string_append(key, words[(first + i) % count]);
        add(owners->by_name, g_string_free(key, FALSE), student);
    }
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

ScOwnerIndex *sc_owner_index_new(const ScAssignment *assignment)
{
    ScOwnerIndex *owners = g_new(ScOwnerIndex, 1);

    *owners = (ScOwnerIndex){new_table(), new_table(), new_table(), new_table(), new_table()};
    for (guint i = 0; i < assignment->students->len; i++) {
        const ScStudent *student = assignment->students->pdata[i];
        g_autofree char *file_name = sc_student_file_name(student->id);

        add(owners->by_file_name, sc_student_fold_id(file_name), student);
        add(owners->by_code, sc_assignment_code(assignment, student), student);
        add(owners->by_id, join_words(student->id, " "), student);
        for (char **alias = student->aliases; *alias != NULL; alias++)
            add(owners->by_alias, join_words(*alias, " "), student);
        add_name(owners, student);
    }
    return owners;
}

void sc_owner_index_free(ScOwnerIndex *owners)
{
    g_hash_table_unref(owners->by_file_name);
    g_hash_table_unref(owners->by_id);
    g_hash_table_unref(owners->by_alias);
    g_hash_table_unref(owners->by_name);
    g_hash_table_unref(owners->by_code);
    g_free(owners);
}

/* The groups of the first match of @pattern in @text, from 1; or NULL. */
static GStrv match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;

    return g_regex_match(regex, text, 0, &info) ? g_match_info_fetch_all(info) : NULL;
}

static const ScStudent *find_id(const ScOwnerIndex *owners, const char *words)
{
    const ScStudent *student = g_hash_table_lookup(owners->by_id, words);

    return student != NULL ? student : g_hash_table_lookup(owners->by_alias, words);
}

static const ScStudent *find_name(const ScOwnerIndex *owners, const char *name)
{
    g_autofree char *key = join_words(name, "");

    return g_hash_table_lookup(owners->by_name, key);
}

/* The student with the longest ID anywhere in @text, or else with the longest name. */
static const ScStudent *find_among_words(const ScOwnerIndex *owners, const char *text)
{
    g_auto(GStrv) words = split_words(text);
    const ScStudent *best = NULL;
    size_t best_weight = 0;

    for (char **first = words; *first != NULL; first++) {
        g_autoptr(GString) id = g_string_new(NULL);
        g_autoptr(GString) name = g_string_new(NULL);

        for (size_t i = 0; i < MOST_WORDS && first[i] != NULL; i++) {
            g_string_append_printf(id, "%s%s", i > 0 ? " " : "", first[i]);
            g_string_append(name, first[i]);

            const ScStudent *by_id = find_id(owners, id->str);
            const ScStudent *found =
                by_id != NULL ? by_id : g_hash_table_lookup(owners->by_name, name->str);
            const size_t weight = name->len + (by_id != NULL ? LONGEST_PATH : 0);

            if (found != NULL && weight >= best_weight) {
                best = weight > best_weight || found == best ? found : NULL;
                best_weight = weight;
            }
        }
    }
    return best;
}

/* For a path, or the end of one, that a person chose. */
static const ScStudent *find_in_own_path(const ScOwnerIndex *owners, const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *folded = sc_student_fold_id(base);
    const ScStudent *student = g_hash_table_lookup(owners->by_file_name, folded);

    if (student != NULL)
        return student;

    g_auto(GStrv) pieces =
        g_regex_split_simple(DECORATION, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_autofree char *bare = g_strjoinv("", pieces);

    return find_among_words(owners, bare);
}

/* A course system knows who handed a file in, so its part of the path outweighs the student's. */
const ScStudent *sc_owner_by_path(const ScOwnerIndex *owners, const char *path)
{
    if (strlen(path) > LONGEST_PATH)
        return NULL;

    g_auto(GStrv) moodle = match(MOODLE_PATH, path);
    g_auto(GStrv) canvas = match(CANVAS_PATH, path);
    char **parts = moodle != NULL ? moodle : canvas;

    if (parts == NULL)
        return find_in_own_path(owners, path);

    g_autofree char *id = g_strconcat(moodle != NULL ? "participant " : "", parts[2], NULL);
    const ScStudent *student = find_id(owners, id);

    if (student == NULL)
        student = find_name(owners, parts[1]);
    if (student == NULL)
        student = find_among_words(owners, parts[1]);
    return student != NULL ? student : find_in_own_path(owners, parts[3] + (parts[3][0] == '_'));
}

const ScStudent *sc_owner_by_code(const ScOwnerIndex *owners, const char *text)
{
    g_auto(GStrv) parts =
        match("splaycache\\W+homework\\W+([0-9a-f]{" G_STRINGIFY(SC_CODE_DIGITS) "})", text);
    g_autofree char *code = g_ascii_strdown(parts != NULL ? parts[1] : "", -1);

    return g_hash_table_lookup(owners->by_code, code);
}

const ScStudent *sc_owner_by_signature(const ScOwnerIndex *owners, const char *text)
{
    g_autofree char *top = g_strndup(text, LONGEST_PATH);
    g_auto(GStrv) parts = match(SIGNATURE, top);

    return parts != NULL ? find_among_words(owners, parts[1]) : NULL;
}

const ScStudent *sc_owner_by_participant(const ScOwnerIndex *owners, const char *path)
{
    g_auto(GStrv) moodle = strlen(path) <= LONGEST_PATH ? match(MOODLE_PATH, path) : NULL;
    const ScStudent *student = moodle != NULL ? find_id(owners, moodle[2]) : NULL;

    if (student == NULL)
        return NULL;

    g_autofree char *on_roster = join_words(student->name, "");
    g_autofree char *in_path = join_words(moodle[1], "");

    return *on_roster == '\0' || g_str_equal(on_roster, in_path) ? student : NULL;
}
