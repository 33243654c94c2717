#include "src/util/secrets.h"

#include "cache/key.h"

/* A parameter's name is compared by its letters alone, so "X-Api-Key" ends in "apikey". */
static const char secret_endings[] =
    "token password passwd passphrase pwd secret signature credential credentials apikey accesskey "
    "accesskeyid authkey privatekey secretkey sessionkey subscriptionkey licensekey session "
    "sessionid sessid authorization assertion samlrequest samlresponse authcode verifier jwt hmac";

/* These are also the ends of harmless names, so they count only as the whole name. */
static const char secret_names[] = "auth bearer code csrf hdnts key otp pass pin pw sid sig ticket";

/* A parameter may hold another URL, with secrets of its own. This many levels are searched. */
enum { MAX_NESTING = 3 };

struct ScSecrets {
    GHashTable *numbers; /* by the secret, as GBytes */
};

ScSecrets *sc_secrets_new(void)
{
    ScSecrets *secrets = g_new(ScSecrets, 1);

    secrets->numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return secrets;
}

void sc_secrets_free(ScSecrets *secrets)
{
    g_hash_table_unref(secrets->numbers);
    g_free(secrets);
}

void sc_secrets_append_mask(ScSecrets *secrets, GString *out, ScSpan secret)
{
    if (secret.length == 0)
        return;
    g_string_append(out, "***");
    if (secrets == NULL)
        return;

    g_autoptr(GBytes) bytes = g_bytes_new(secret.bytes, secret.length);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(secrets->numbers, bytes));

    if (number == 0) {
        number = g_hash_table_size(secrets->numbers) + 1;
        g_hash_table_insert(secrets->numbers, g_steal_pointer(&bytes), GUINT_TO_POINTER(number));
    }
    g_string_append_printf(out, "%u", number);
}

static void append(GString *out, ScSpan text)
{
    g_string_append_len(out, text.bytes, (gssize)text.length);
}

/* Turns each %XX into its byte. GLib's decoders refuse all of a text that has one stray "%". */
static GString *decode(ScSpan text)
{
    GString *decoded = g_string_sized_new(text.length);

    for (size_t i = 0; i < text.length; i++) {
        const char *at = text.bytes + i;

        if (*at == '%' && i + 2 < text.length && g_ascii_isxdigit(at[1]) &&
            g_ascii_isxdigit(at[2])) {
            const int byte = 16 * g_ascii_xdigit_value(at[1]) + g_ascii_xdigit_value(at[2]);

            g_string_append_c(decoded, (char)byte);
            i += 2;
        } else {
            g_string_append_c(decoded, *at);
        }
    }
    return decoded;
}

static bool is_secret_name(ScSpan name)
{
    g_autoptr(GString) decoded = decode(name);
    g_autoptr(GString) letters = g_string_new(NULL);

    for (size_t i = 0; i < decoded->len; i++) {
        if (g_ascii_isalpha(decoded->str[i]))
            g_string_append_c(letters, g_ascii_tolower(decoded->str[i]));
    }
    for (ScSpan endings = sc_span(secret_endings); endings.length > 0;) {
        const ScSpan ending = sc_span_next_word(&endings);

        if (letters->len >= ending.length &&
            sc_span_equal(ending, sc_span(letters->str + letters->len - ending.length)))
            return true;
    }
    return letters->len > 0 && sc_span_is_among(sc_span(letters->str), secret_names);
}

static GString *mask(ScSecrets *secrets, ScSpan url, int nesting);

/* Whether @value is a secret under any name: a JSON Web Token, or a URL that has a secret. */
static bool is_secret_value(ScSpan value, int nesting)
{
    if (sc_span_starts(value, "eyJ") && sc_span_has(value, '.'))
        return true;
    if (nesting == MAX_NESTING)
        return false;

    g_autoptr(GString) decoded = decode(value);
    g_autoptr(GString) masked = mask(NULL, (ScSpan){decoded->str, decoded->len}, nesting + 1);

    return !g_string_equal(decoded, masked);
}

/* Takes from @text all that comes before the first of the bytes in @stops. */
static ScSpan take_until(ScSpan *text, const char *stops)
{
    ScSpan taken = {text->bytes, 0};

    while (taken.length < text->length && !sc_span_has(sc_span(stops), text->bytes[taken.length]))
        taken.length++;
    *text = sc_span_after(*text, taken.length);
    return taken;
}

static GString *mask(ScSecrets *secrets, ScSpan url, int nesting)
{
    GString *out = g_string_sized_new(url.length);
    ScSpan rest = url;
    ScUrlParts parts;

    if (sc_key_split(url.bytes, url.length, &parts) && parts.host > parts.authority) {
        const char *at_sign = url.bytes + parts.host - 1;

        append(out, (ScSpan){url.bytes, parts.authority});
        sc_secrets_append_mask(secrets, out, sc_span_between(url.bytes + parts.authority, at_sign));
        rest = sc_span_between(at_sign, sc_span_end(url));
    }

    /* Parameters are in the query, in the fragment, and after a ";" in the path. */
    append(out, take_until(&rest, "?&#;"));
    while (rest.length > 0) {
        const char separator = rest.bytes[0];

        g_string_append_c(out, separator);
        rest = sc_span_after(rest, 1);

        const ScSpan name = take_until(&rest, "=?&#;");

        append(out, name);
        if (!sc_span_skip(&rest, "="))
            continue;

        const ScSpan value = take_until(&rest, separator == ';' ? "?&#;" : "&#");

        g_string_append_c(out, '=');
        if (is_secret_name(name) || is_secret_value(value, nesting))
            sc_secrets_append_mask(secrets, out, value);
        else
            append(out, value);
    }
    return out;
}

GString *sc_secrets_mask_url(ScSecrets *secrets, ScSpan url)
{
    return mask(secrets, url, 0);
}

/* The length of the longest start of @path that is a folder and has more of the path after it. */
static size_t folder_length(const char *path)
{
    size_t length = 0;

    for (const char *slash = path; (slash = strchr(slash + 1, '/')) != NULL && slash[1] != '\0';) {
        g_autofree char *folder = g_strndup(path, (size_t)(slash - path));

        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            break;
        length = (size_t)(slash + 1 - path);
    }
    return length;
}

char *sc_secrets_hide_folders(const char *text)
{
    GString *out = g_string_new(NULL);

    for (const char *at = text; *at != '\0'; at++) {
        /* Two slashes begin a URL's host. */
        if (at[0] == '/' && at[1] != '/' && (at == text || strchr(" =:,'\"", at[-1]) != NULL))
            at += folder_length(at);
        g_string_append_c(out, *at);
    }
    return g_string_free(out, false);
}
