#include "src/trace/format.h"

/* In the order in which they are tried: the more a format would accept, the later it comes. */
static const ScFormat *const formats[] = {
    &sc_format_oracle_general,
    &sc_format_history,
    &sc_format_har,
    &sc_format_json,
    &sc_format_w3c,
    &sc_format_squid,
    &sc_format_clf,
    &sc_format_log,
    &sc_format_jsonl,
    &sc_format_twitter,
    &sc_format_webcachesim,
    &sc_format_lirs,
    &sc_format_arc,
    &sc_format_csv,
    &sc_format_urls,
};

const ScFormat *sc_format_at(size_t index)
{
    return index < G_N_ELEMENTS(formats) ? formats[index] : NULL;
}

const char *sc_format_name(size_t index)
{
    return sc_format_at(index) != NULL ? sc_format_at(index)->name : NULL;
}

const char *sc_format_summary(size_t index)
{
    return sc_format_at(index) != NULL ? sc_format_at(index)->summary : NULL;
}

bool sc_is_http_url(ScSpan url)
{
    return sc_span_skip(&url, "http://") || sc_span_skip(&url, "https://");
}

bool sc_columns_are_chosen(const ScReaderOptions *options)
{
    for (size_t column = 0; column < SC_COLUMN_COUNT; column++)
        if (options->columns[column] != NULL)
            return true;
    return false;
}

const ScLine *sc_sample_first(const ScSample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        if (!sc_is_comment(sample->lines[i].text))
            return &sample->lines[i];
    return NULL;
}

bool sc_sample_is_enough(const ScSample *sample, size_t matched)
{
    size_t lines = 0;

    for (size_t i = 0; i < sample->count; i++)
        lines += !sc_is_comment(sample->lines[i].text) &&
                 !sc_is_server_message(sample->lines[i].text, sample->was_wrapped);
    return matched > 0 && matched * 4 >= lines;
}

bool sc_sample_matches(const ScSample *sample, bool (*matches)(ScSpan line))
{
    size_t matched = 0;

    for (size_t i = 0; i < sample->count; i++)
        matched += !sc_is_comment(sample->lines[i].text) && matches(sample->lines[i].text);
    return sc_sample_is_enough(sample, matched);
}
