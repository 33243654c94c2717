#include "src/homework/owners.h"

#include "src/homework/upload.h"

/* What Moodle calls a student, in its many languages, before a participant's number. */
#define PARTICIPANT                                                                                \
    "^(?:part[ie]cip|teilnehm|deelnem|delta[gk]|uczestn|osallist|[^[:ascii:]])\\D*(\\d+)$"

/* The parts of a path that are nobody's ID: extensions, and the "(2)" of a second download. */
#define DECORATION "(?: ?\\(\\d+\\))?(?:\\.(?:txt|docx?|odt|rtf|pdf|zip))+(?=/|$)"

#define SIGNATURE "^\\W*(?:student|name|id|student (?:id|number|name))[ \\t]*[:=](.{1,200})"

#define CODE "splaycache\\W+homework\\W+([0-9a-f]{" G_STRINGIFY(SC_CODE_DIGITS) "})"

enum { MOST_WORDS = 8, LONGEST_PATH = 1000 };

/* A number of up to this many digits may be that of a week, or of a draft. */
enum { SHORT_NUMBER = 3 };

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

/* The family name may come first or last, so the name is added starting from each of its words. */
static void add_name(ScOwnerIndex *owners, const ScStudent *student)
{
    g_auto(GStrv) words = split_words(student->name);
    const guint count = g_strv_length(words);

    for (guint first = 0; first < MIN(count, MOST_WORDS); first++) {
        GString *key = g_string_new(NULL);

        for (guint i = 0; i < count; i++)
            g_string_append(key, words[(first + i) % count]);
        sc_student_index(owners->by_name, g_string_free(key, FALSE), student);
    }
}

/* The groups of the first match of @pattern in @text, from 1; or NULL. */
static GStrv match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;

    return g_regex_match(regex, text, 0, &info) ? g_match_info_fetch_all(info) : NULL;
}

static void add_participant(ScOwnerIndex *owners, const char *id, const ScStudent *student)
{
    g_auto(GStrv) parts = match(PARTICIPANT, id);

    if (parts != NULL)
        sc_student_index(owners->by_alias, g_strconcat("participant ", parts[1], NULL), student);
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

        sc_student_index(owners->by_file_name, sc_student_fold_id(file_name), student);
        sc_student_index(owners->by_code, sc_assignment_code(assignment, student), student);
        sc_student_index(owners->by_id, join_words(student->id, " "), student);
        for (char **alias = student->aliases; *alias != NULL; alias++)
            sc_student_index(owners->by_alias, join_words(*alias, " "), student);
        add_participant(owners, student->id, student);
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

/* A student's ID or name among other words. */
typedef struct {
    const ScStudent *student; /* or NULL */
    bool is_id;
    bool is_whole; /* there are no other words */
    size_t digits; /* if the ID is a number; or else 0 */
} Mention;

static bool is_short_number(Mention mention)
{
    return mention.digits > 0 && mention.digits <= SHORT_NUMBER;
}

/* The longest ID anywhere in @text, or else the longest name. A short number comes last. */
static Mention find_among_words(const ScOwnerIndex *owners, const char *text)
{
    g_auto(GStrv) words = split_words(text);
    Mention best = {0};
    size_t best_weight = 0;

    for (char **first = words; *first != NULL; first++) {
        g_autoptr(GString) id = g_string_new(NULL);
        g_autoptr(GString) name = g_string_new(NULL);

        for (size_t i = 0; i < MOST_WORDS && first[i] != NULL; i++) {
            g_string_append_printf(id, "%s%s", i > 0 ? " " : "", first[i]);
            g_string_append(name, first[i]);

            const ScStudent *by_id = find_id(owners, id->str);
            const Mention found = {
                .student = by_id != NULL ? by_id : g_hash_table_lookup(owners->by_name, name->str),
                .is_id = by_id != NULL,
                .is_whole = first == words && first[i + 1] == NULL,
                .digits = sc_span_is_digits(sc_span(id->str)) ? id->len : 0,
            };
            const size_t weight =
                is_short_number(found) ? 1 : 1 + name->len + (found.is_id ? LONGEST_PATH : 0);

            if (found.student != NULL && weight > best_weight) {
                best = found;
                best_weight = weight;
            } else if (found.student != NULL && weight == best_weight &&
                       found.student != best.student) {
                best.student = NULL;
            }
        }
    }
    return best;
}

/* The signs of one file, weighed in the order of how far they can be trusted. */
typedef struct {
    const ScOwnerIndex *owners;
    ScOwner owner;
    const char *first_sign; /* the one that gave owner.student */
    const ScStudent *guess; /* from a sign that may be chance; it counts if there is no other */
} Signs;

/* @sign, such as "the file's name", points to @student, who may be NULL. */
static void weigh(Signs *signs, const char *sign, const ScStudent *student)
{
    ScOwner *owner = &signs->owner;

    if (owner->student == NULL) {
        owner->student = student;
        signs->first_sign = sign;
    } else if (student != NULL && student != owner->student && owner->doubt == NULL) {
        owner->doubt = g_strdup_printf("%s points to %s, but %s to %s", signs->first_sign,
                                       owner->student->id, sign, student->id);
    }
}

/* One part of a path that a person chose. A folder is often named after the course or the week, so
 * an ID among its other words says little. */
static void weigh_own_name(Signs *signs, const char *name, bool is_last)
{
    g_autofree char *folded = sc_student_fold_id(name);
    g_auto(GStrv) pieces =
        g_regex_split_simple(DECORATION, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_autofree char *bare = g_strjoinv("", pieces);
    const ScStudent *exact = g_hash_table_lookup(signs->owners->by_file_name, folded);
    const Mention found = find_among_words(signs->owners, bare);
    const bool is_file = is_last || g_str_has_suffix(folded, ".zip");
    const char *sign = is_last ? "the file's name" : "a folder's name";

    if (exact != NULL)
        weigh(signs, sign, exact);
    else if (found.is_whole || !found.is_id || (is_file && !is_short_number(found)))
        weigh(signs, sign, found.student);
    else if (signs->guess == NULL && (is_last || found.digits == 0))
        signs->guess = found.student;
}

static void weigh_own_path(Signs *signs, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);

    for (guint i = g_strv_length(names); i-- > 0;)
        weigh_own_name(signs, names[i], names[i + 1] == NULL);
}

/* Whether @name, as a course system writes it, has two words of the name of @student, or all. It is
 * false only if there are two names to compare: Moodle hides one as "Participant". */
static bool could_be_called(const ScStudent *student, const char *name)
{
    g_auto(GStrv) words = split_words(student->name);
    g_autofree char *letters = join_words(name, "");
    uint32_t found = 0;
    uint32_t missed = 0;

    for (char **word = words; *word != NULL; word++) {
        if (strstr(letters, *word) == NULL)
            missed++;
        else if (strlen(*word) > 1)
            found++;
    }
    return found >= 2 || missed == 0 || *letters == '\0' ||
           g_regex_match_simple("^(participante?|partecipante|teilnehmer(in)?|deelnemer)$", letters,
                                0, 0);
}

/* Returns the name of whoever handed the file in, unless that is the name or the ID of one student
 * on the roster. */
static const char *weigh_upload(Signs *signs, const ScUpload *upload)
{
    const ScOwnerIndex *owners = signs->owners;
    const bool is_moodle = upload->system == SC_BY_MOODLE;
    g_autofree char *words = join_words(upload->id, " ");
    g_autofree char *id = g_strconcat(is_moodle ? "participant " : "", words, NULL);
    const ScStudent *named = find_name(owners, upload->name);
    const ScStudent *known = find_id(owners, id);

    if (named == NULL)
        named = find_among_words(owners, upload->name).student;

    /* Before Blackboard's login comes a title, which may have underscores of its own. */
    if (known == NULL && upload->system == SC_BY_BLACKBOARD && strchr(upload->id, '_') != NULL) {
        g_autofree char *last = join_words(strrchr(upload->id, '_'), " ");

        known = find_id(owners, last);
    }
    weigh(signs, "the uploader's name", named);
    weigh(signs, "the uploader's number", known);

    /* A course system knows who handed a file in, so what the student called it does not count. */
    if (signs->owner.student == NULL)
        weigh_own_path(signs, upload->own_path);

    /* Moodle's number is usually one of its own, and no student's ID. */
    const ScStudent *numbered = is_moodle ? find_id(owners, words) : NULL;

    if (signs->guess == NULL && numbered != NULL && could_be_called(numbered, upload->name))
        signs->guess = numbered;
    return named == NULL ? upload->name : NULL;
}

static void weigh_text(Signs *signs, const char *text)
{
    g_autofree char *top = g_strndup(text, LONGEST_PATH);
    g_auto(GStrv) signature = match(SIGNATURE, top);
    g_auto(GStrv) code = match(CODE, text);
    g_autofree char *digits = g_ascii_strdown(code != NULL ? code[1] : "", -1);
    const ScStudent *coded = g_hash_table_lookup(signs->owners->by_code, digits);
    const Mention signer = find_among_words(signs->owners, signature != NULL ? signature[1] : "");
    ScOwner *owner = &signs->owner;

    owner->has_other_sheet = coded != NULL && owner->student != NULL && coded != owner->student;
    if (owner->has_other_sheet && owner->doubt == NULL)
        owner->doubt = g_strdup_printf("this is the sheet that was set for %s", coded->id);
    weigh(signs, "the sheet's code", coded);
    if (signer.is_whole || !is_short_number(signer))
        weigh(signs, "the name or ID written in it", signer.student);
}

ScOwner sc_owner_find(const ScOwnerIndex *owners, const char *path, const char *text)
{
    g_autoptr(ScUpload) upload = sc_upload_parse(path);
    Signs signs = {.owners = owners};
    ScOwner *owner = &signs.owner;
    const char *uploader = NULL;

    if (upload->system != SC_BY_HAND)
        uploader = weigh_upload(&signs, upload);
    else
        weigh_own_path(&signs, upload->own_path);
    owner->is_named = owner->student != NULL;
    weigh_text(&signs, text);

    if (owner->student == NULL && signs.guess != NULL) {
        owner->student = signs.guess;
        owner->doubt = g_strdup_printf("its path may hold the ID %s by chance; if it is that "
                                       "student's, name the file by the ID alone",
                                       signs.guess->id);
    } else if (owner->student != NULL && owner->doubt == NULL && uploader != NULL &&
               !could_be_called(owner->student, uploader)) {
        owner->is_named = false;
        owner->doubt = g_strdup_printf("it was handed in by \"%s\", but the roster has \"%s\"",
                                       uploader, owner->student->name);
    }
    return *owner;
}

const ScStudent *sc_owner_of_row(const ScOwnerIndex *owners, const ScStudent *listed,
                                 bool trusts_name)
{
    const guint aliases = g_strv_length(listed->aliases);
    const ScStudent *named = find_name(owners, listed->name);
    const ScStudent *found = NULL;

    for (guint i = 0; i <= aliases; i++) {
        g_autofree char *words = join_words(i < aliases ? listed->aliases[i] : listed->id, " ");
        const ScStudent *student = find_id(owners, words);

        /* One system's number for a student may be another's number for someone else. */
        if (student == NULL || (named != NULL ? named != student
                                              : sc_span_is_digits(sc_span(words)) &&
                                                    !could_be_called(student, listed->name)))
            continue;
        if (found != NULL && found != student)
            return NULL;
        found = student;
    }
    return found != NULL ? found : trusts_name ? named : NULL;
}
