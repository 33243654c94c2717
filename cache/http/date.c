#include "cache/http/date.h"

#include <string.h>
#include <time.h>

enum { UNKNOWN = -1, LAST_YEAR = 32767, MAX_DATE_LENGTH = 255 };

typedef struct {
    int year, month, day; /* the month counts from 1 */
    int clock[3];
    bool has_clock;
    bool zone_settled; /* only "GMT" may be followed by an offset */
    int zone;          /* minutes east */
} Date;

static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                     "jul", "aug", "sep", "oct", "nov", "dec"};

static const struct {
    const char *name;
    int minutes;
} zones[] = {
    {"pst", -480}, {"pdt", -420}, {"mst", -420}, {"mdt", -360}, {"cst", -360},
    {"cdt", -300}, {"est", -300}, {"edt", -240}, {"ast", -240}, {"nst", -210},
    {"bst", 60},   {"met", 60},   {"eet", 120},  {"jst", 540},
};

/* In a shape, 0 is a digit, _ a digit or a blank, ? a letter and * some letters. */
static bool has_shape(const char *text, const char *shape)
{
    for (; *shape != '\0'; shape++, text++) {
        bool fits = g_ascii_tolower(*text) == *shape;
        if (*shape == '0' || *shape == '_')
            fits = g_ascii_isdigit(*text) || (*shape == '_' && *text == ' ');
        else if (*shape == '?' || *shape == '*')
            fits = g_ascii_isalpha(*text);
        if (!fits)
            return false;
        while (*shape == '*' && g_ascii_isalpha(text[1]))
            text++;
    }
    return *text == '\0';
}

static bool is_standard(const char *text, const Date *date)
{
    bool shaped = has_shape(text, "???, 00 ??? 0000 00:00:00 gmt") ||
                  has_shape(text, "*, 00-??"
                                  "?-00 00:00:00 gmt") ||
                  has_shape(text, "??? ??? _0 00:00:00 0000");
    return shaped && date->clock[0] < 24 && date->clock[1] < 60 && date->clock[2] <= 60 &&
           g_date_valid_dmy((GDateDay)date->day, (GDateMonth)date->month, (GDateYear)date->year);
}

/* Reads the digits at @text, and returns how many there were. */
static size_t read_digits(const char **text, int *value)
{
    size_t count = strspn(*text, "0123456789");
    uint64_t number = 0;
    sc_value_number((ScSpan){*text, count}, G_MAXINT, &number);
    *value = (int)number;
    *text += count;
    return count;
}

/* Reads up to three numbers joined by one of @joints, and returns how many. */
static size_t read_joined(const char **text, const char *joints, int numbers[3])
{
    size_t count = 0;
    for (;;) {
        read_digits(text, &numbers[count++]);
        if (count == 3 || strspn(*text, joints) != 1 || !g_ascii_isdigit((*text)[1]))
            return count;
        (*text)++;
    }
}

static int full_year(int year)
{
    if (year >= 100)
        return year;
    return year + (year < 70 ? 2000 : 1900);
}

static void read_clock(const char **text, Date *date)
{
    int clock[3] = {0};
    size_t count = read_joined(text, ":", clock);
    if (date->has_clock || count < 2 || MAX(clock[0], MAX(clock[1], clock[2])) > 99)
        return;
    const char *after = *text + strspn(*text, " \t");
    bool is_afternoon = g_ascii_strncasecmp(after, "pm", 2) == 0;
    if (clock[0] <= 12 && (is_afternoon || g_ascii_strncasecmp(after, "am", 2) == 0))
        clock[0] = clock[0] % 12 + (is_afternoon ? 12 : 0);
    memcpy(date->clock, clock, sizeof clock);
    date->has_clock = true;
}

/* 2026-12-25, 25/12/2026 or, where that is possible, 12/25/2026. */
static void read_numeric_date(const char **text, Date *date)
{
    int parts[3];
    if (date->month != UNKNOWN || read_joined(text, "-/", parts) < 3)
        return;
    bool year_first = parts[0] > 31 || parts[0] == 0;
    bool month_first = !year_first && parts[0] <= 12;
    int month = parts[month_first ? 0 : 1];
    int day = year_first ? parts[2] : parts[month_first ? 1 : 0];
    if (month > 12 || day > (year_first ? 31 : 99))
        return;
    date->year = full_year(parts[year_first ? 0 : 2]);
    date->month = month;
    date->day = day;
}

static void read_number(const char **text, Date *date)
{
    const char *end = *text;
    int value;
    size_t digits = read_digits(&end, &value);
    if (*end == ':')
        read_clock(text, date);
    else if ((*end == '-' || *end == '/') && g_ascii_isdigit(end[1]))
        read_numeric_date(text, date);
    else if (g_ascii_isalpha(*end))
        return;
    else if (digits <= 2 && value < 32 && date->day == UNKNOWN)
        date->day = value;
    else if ((digits == 2 || digits == 4 || digits == 5) && date->year == UNKNOWN)
        date->year = digits == 2 ? full_year(value) : value;
}

static void read_offset(const char **text, Date *date)
{
    int sign = *(*text)++ == '-' ? -1 : 1;
    int value;
    size_t digits = read_digits(text, &value);
    if (date->zone_settled || (digits != 1 && digits != 2 && digits != 4))
        return;
    date->zone = sign * (digits == 4 ? value / 100 * 60 + value % 100 : value * 60);
    date->zone_settled = true;
}

/* A word counts by its first three letters, and one that means nothing is passed over. */
static void read_word(const char *text, Date *date)
{
    for (size_t i = 0; i < G_N_ELEMENTS(months) && date->month == UNKNOWN; i++)
        if (g_ascii_strncasecmp(text, months[i], 3) == 0)
            date->month = (int)i + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(zones) && !date->zone_settled; i++) {
        if (g_ascii_strncasecmp(text, zones[i].name, 3) == 0) {
            date->zone = zones[i].minutes;
            date->zone_settled = true;
        }
    }
}

#define BLANKS " \t,;/()[]"

static bool at_iso_clock(const char *text)
{
    return text[0] == 'T' && g_ascii_isdigit(text[1]);
}

static void read_date(const char *start, Date *date)
{
    for (const char *text = start; *text != '\0';) {
        /* Until the year is known, the dash in "25-Dec-26" is no minus sign. */
        bool is_dash =
            *text == '-' && (!g_ascii_isdigit(text[1]) ||
                             (text > start && g_ascii_isalpha(text[-1]) && date->year == UNKNOWN));
        if (is_dash || at_iso_clock(text) || strchr(BLANKS, *text) != NULL) {
            text++;
            continue;
        }
        if (*text == '+' || *text == '-')
            read_offset(&text, date);
        else if (g_ascii_isdigit(*text))
            read_number(&text, date);
        else
            read_word(text, date);
        while (*text != '\0' && strchr(BLANKS "+-", *text) == NULL && !at_iso_clock(text))
            text++;
    }
}

bool sc_http_date_parse(ScSpan text, bool lenient, int64_t *time)
{
    char copy[MAX_DATE_LENGTH + 1] = "";
    memcpy(copy, text.bytes, MIN(text.length, (size_t)MAX_DATE_LENGTH));
    Date date = {.year = UNKNOWN, .month = UNKNOWN, .day = UNKNOWN};
    read_date(copy, &date);
    if (date.year == UNKNOWN || date.month == UNKNOWN || date.day == UNKNOWN ||
        date.year > LAST_YEAR || (!lenient && !is_standard(copy, &date)))
        return false;

    /* timegm() carries over, so that 32 December is 1 January. */
    struct tm parts = {
        .tm_year = date.year - 1900,
        .tm_mon = date.month - 1,
        .tm_mday = date.day,
        .tm_hour = date.clock[0],
        .tm_min = date.clock[1] - date.zone,
        .tm_sec = date.clock[2],
    };
    *time = (int64_t)timegm(&parts) * G_USEC_PER_SEC;
    return true;
}
