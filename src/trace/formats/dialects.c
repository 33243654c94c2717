#include "src/trace/formats/dialects.h"

#define COMMON_END "[$time_local] \"$request\" $status $body_bytes_sent"
#define COMBINED_END COMMON_END " \"$http_referer\" \"$http_user_agent\""
#define BALANCER                                                                                   \
    "$timestamp $balancer $remote_addr:$remote_port $target $request_time $target_time "           \
    "$response_time $status $target_status $request_length $bytes_sent \"$request\""
#define ENVOY_START "[$time_iso8601] \"$request\" $status "
#define ENVOY_END                                                                                  \
    " $request_length $body_bytes_sent $request_time $upstream_time \"$envoy_forwarded_for\" "     \
    "\"$http_user_agent\" \"$request_id\" \"$host\""
#define S3_START "$owner $site_name [$time_local] $remote_addr $requester $id $operation $key "
#define SQUID_START                                                                                \
    "$timestamp $request_time $remote_addr $cache_result/$status $bytes_sent $request_method "

/* In nginx's notation, whoever writes the log. A line may go on past the end of its string. The
 * first row that fits is taken, so the more a row would accept, the later it comes. */
static const ScDialect dialects[] = {
    {"nginx-ingress", &sc_format_clf,
     .string = "$remote_addr - $remote_user " COMBINED_END
               " $request_length $request_time [$proxy_upstream_name]"},
    {"LanCache", &sc_format_clf,
     .string = "[$service] $remote_addr / $any_text - $remote_user " COMBINED_END
               " \"$upstream_cache_status\" \"$host\""},
    {"Traefik", &sc_format_clf,
     .string = "$remote_addr - $remote_user " COMBINED_END
               " $request_length \"$site_name\" \"$server\" ${request_time}ms"},
    {"HAProxy, as Common", &sc_format_clf, .has_some_hosts = true,
     .string =
         "$remote_addr - - " COMMON_END
         " \"$none\" \"$none\" $remote_port $request_time \"$frontend\" \"$backend\" \"$server\""},
    {"Common or Combined", &sc_format_clf, .string = "$remote_addr - $remote_user " COMMON_END},
    {"Common or Combined, after a virtual host", &sc_format_clf,
     .string = "$host $remote_addr $ident $user " COMMON_END},
    {"Common or Combined, after a virtual host", &sc_format_clf,
     .string = "$host $remote_addr - $remote_user " COMMON_END},
    {"Common or Combined, after a virtual host", &sc_format_clf,
     .string = "$host $http_x_forwarded_for $user " COMMON_END},
    {"Common or Combined, with the host second", &sc_format_clf,
     .string = "$http_x_forwarded_for $host $any_text " COMMON_END},
    {"Common or Combined, after forwarded-for addresses", &sc_format_clf,
     .string = "$http_x_forwarded_for $http_x_real_ip - $remote_user " COMMON_END},
    {"Common or Combined", &sc_format_clf, .string = "$remote_addr $ident $user " COMMON_END},
    {"Common or Combined", &sc_format_clf, .string = "$http_x_forwarded_for " COMMON_END},

    {"Squid", &sc_format_squid, .string = SQUID_START "$request_uri $user $squid_hierarchy/$peer"},
    {"Squid", &sc_format_squid, .string = SQUID_START "$request_uri $any_text"},
    {"AWS Application Load Balancer", &sc_format_log, .string = "$scheme " BALANCER},
    {"AWS Classic Load Balancer", &sc_format_log, .string = BALANCER},
    {"AWS S3", &sc_format_log, .string = S3_START "\"$request\" $status $error $bytes_sent"},
    {"AWS S3", &sc_format_log, .string = S3_START "$request $status $error $bytes_sent $size"},
    {"Istio", &sc_format_log, .string = ENVOY_START "$flags $any_text \"$failure\"" ENVOY_END},
    {"Envoy", &sc_format_log, .string = ENVOY_START "$any_text" ENVOY_END},
    {"bunny.net", &sc_format_log,
     .string = "$cache_result|$status|$msec|$bytes_sent|$zone_id|$remote_addr|$any_text|"
               "$request_uri|$edge|$any_text"},
    {"HAProxy", &sc_format_log, .has_some_hosts = true,
     .string = "$remote_addr:$remote_port [$time_local] $frontend $backend/$server $timers $status "
               "$bytes_sent $any_text \"$request\""},

    {"Common or Combined, after other words", &sc_format_clf, .has_unknown_words = true,
     .string = "$any_text $http_x_forwarded_for - $remote_user " COMMON_END},
    {"Common or Combined, with other words", &sc_format_clf, .has_unknown_words = true,
     .string = "$http_x_forwarded_for $any_text " COMMON_END},
    {"Common or Combined, after other words", &sc_format_clf, .has_unknown_words = true,
     .string = "$any_text " COMMON_END},
};

const ScLogFormat *sc_dialect_compiled(const ScDialect *dialect)
{
    static ScLogFormat *compiled[G_N_ELEMENTS(dialects)];
    ScLogFormat **format = &compiled[dialect - dialects];

    if (g_once_init_enter(format))
        g_once_init_leave(format, sc_log_format_new(dialect->string, true, NULL));
    return *format;
}

const ScDialect *sc_dialect_match(const ScFormat *format, ScSpan line, ScLogLine *result)
{
    line = sc_span_trim(line);
    if (sc_span_starts(line, "{") || sc_is_comment(line))
        return NULL;
    for (const ScDialect *dialect = dialects; dialect < dialects + G_N_ELEMENTS(dialects);
         dialect++)
        if ((format == NULL || dialect->format == format) &&
            sc_log_format_match(sc_dialect_compiled(dialect), line,
                                SC_LOG_OPEN_ENDED | SC_LOG_GUESSING, result))
            return dialect;
    return NULL;
}

const ScDialect *sc_dialect_of_sample(const ScFormat *format, const ScSample *sample, size_t *count)
{
    size_t votes[G_N_ELEMENTS(dialects)] = {0};
    const ScDialect *best = NULL;

    *count = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const ScDialect *dialect = sc_dialect_match(format, sample->lines[i].text, &(ScLogLine){0});

        if (dialect == NULL)
            continue;
        ++*count;
        votes[dialect - dialects]++;
        if (best == NULL || votes[dialect - dialects] > votes[best - dialects])
            best = dialect;
    }
    return best;
}

size_t sc_count_log_lines(const ScSample *sample, bool wholly)
{
    const char *given = sample->options->log_format;
    g_autoptr(ScLogFormat) format = given != NULL ? sc_log_format_new(given, false, NULL) : NULL;
    size_t count = 0;

    if (format == NULL) {
        const ScDialect *dialect = sc_dialect_of_sample(NULL, sample, &count);

        return dialect != NULL && wholly && dialect->has_unknown_words ? 0 : count;
    }
    for (size_t i = 0; i < sample->count; i++)
        count += sc_log_format_match(format, sc_span_trim(sample->lines[i].text),
                                     wholly ? 0 : SC_LOG_OPEN_ENDED, &(ScLogLine){0});
    return count;
}
