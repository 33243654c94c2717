#include "src/homework/upload.h"

#include <string.h>

enum { LONGEST_PATH = 1000 };

static const char *const patterns[] = {
    /* "Ann Lee_4711_assignsubmission_file/answers.txt". The number is for this assignment only. */
    [SC_BY_MOODLE] =
        "(?:^|/)(?<name>[^/]*)_(?<id>\\d+)_assignsubmission_(?:file|onlinetext)?_?(?<own>.*)",

    /* "leeann_LATE_4711_998877_answers.txt". The second number is the upload's. */
    [SC_BY_CANVAS] =
        "(?:^|/)(?<name>[^/"
        "_]*)_(?<late>late_)?(?<id>\\d+)_(?:(?<upload>\\d+)_|text\\.|link\\.)(?<own>.*)",

    /* "Week 3_alee_attempt_2026-03-02-10-00-00_answers.txt" */
    [SC_BY_BLACKBOARD] =
        "(?:^|/)[^/_]*_(?<id>[^/]+)_attempt_(?<time>\\d{4}(?:-\\d\\d){4})-\\d\\d(?<own>.*)",
};

static char *fetch(const GMatchInfo *match, const char *group)
{
    char *text = match != NULL ? g_match_info_fetch_named(match, group) : NULL;

    return text != NULL ? text : g_strdup("");
}

/* Both systems cut a name at its underscores. Moodle wants the participant's number second; Canvas
 * takes the first two numbers for the student's and the upload's. */
static char *name_feedback(const ScUpload *upload, const GMatchInfo *match)
{
    g_autofree char *name = g_strdelimit(g_strdup(upload->name), "_", ' ');
    g_autofree char *number = fetch(match, "upload");

    if (upload->system == SC_BY_MOODLE)
        return g_strdup_printf("%s_%s_assignsubmission_file_/feedback", name, upload->id);
    if (*number != '\0')
        return g_strdup_printf("%s_%s_%s_feedback", name, upload->id, number);
    return g_strdup("");
}

ScUpload *sc_upload_parse(const char *path)
{
    ScUpload *upload = g_new0(ScUpload, 1);
    g_autoptr(GMatchInfo) match = NULL;

    if (strlen(path) > LONGEST_PATH)
        path = "";
    for (ScUploadSystem system = SC_BY_MOODLE; match == NULL && system <= SC_BY_CANVAS; system++) {
        g_autoptr(GRegex) regex =
            g_regex_new(patterns[system], G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);

        if (g_regex_match(regex, path, 0, &match))
            upload->system = system;
        else
            g_clear_pointer(&match, g_match_info_unref);
    }

    g_autofree char *late = fetch(match, "late");

    upload->name = fetch(match, "name");
    upload->id = fetch(match, "id");
    upload->own_path = match != NULL ? fetch(match, "own") : g_strdup(path);
    upload->time = fetch(match, "time");
    if (*upload->time != '\0') {
        upload->time[strlen("2026-03-02")] = ' ';
        upload->time[strlen("2026-03-02 17")] = ':';
    }
    upload->is_late = *late != '\0';
    upload->is_receipt =
        upload->system == SC_BY_BLACKBOARD && g_str_equal(upload->own_path, ".txt");
    upload->feedback_path = name_feedback(upload, match);
    return upload;
}

void sc_upload_free(ScUpload *upload)
{
    g_free(upload->name);
    g_free(upload->id);
    g_free(upload->own_path);
    g_free(upload->time);
    g_free(upload->feedback_path);
    g_free(upload);
}
