#include "src/report/trace.h"

char *sc_format_and_dialect(const ScReaderInfo *info)
{
    return g_strconcat(info->format, info->dialect != NULL ? " (" : NULL, info->dialect, ")", NULL);
}

/* A count on the left, and what it counts on the right. */
static ScTable *new_tally(void)
{
    ScTable *table = sc_table_new();

    sc_table_column(table, "", SC_ALIGN_RIGHT);
    sc_table_column(table, "", SC_ALIGN_URL);
    return table;
}

void sc_report_skipped(ScReport *report, const ScReaderInfo *info)
{
    const ScSkipped *const end = info->skipped + info->skipped_kinds;
    ScJson *json = sc_report_json(report);
    g_autoptr(ScTable) table = new_tally();
    uint64_t total = 0;

    for (const ScSkipped *kind = info->skipped; kind < end; kind++)
        total += kind->count;
    sc_json_begin_object(json, "skipped");
    sc_json_count(json, "total", total);
    for (const ScSkipped *kind = info->skipped; kind < end; kind++) {
        sc_json_count(json, kind->name, kind->count);
        if (kind->count > 0) {
            sc_table_cell(table, sc_format_count(kind->count).text);
            sc_table_cell(table, kind->why);
        }
    }
    sc_json_end_object(json);
    if (total > 0) {
        sc_report_section(report, "Skipped");
        sc_report_table(report, g_steal_pointer(&table));
    }
}

void sc_report_ranking(ScReport *report, const char *title, const ScUrls *keys, uint32_t count)
{
    g_autoptr(GPtrArray) top = sc_urls_top(keys, count);

    if (top->len == 0)
        return;

    ScTable *table = new_tally();
    for (guint i = 0; i < top->len; i++) {
        const ScUrl *key = top->pdata[i];

        sc_table_cell(table, sc_format_count(key->visits).text);
        sc_table_cell(table, sc_report_url(report, (ScSpan){key->text, key->url_length}));
    }
    sc_report_section(report, "%s", title);
    sc_report_table(report, table);
}

void sc_report_ranking_json(ScReport *report, const char *name, const char *member,
                            const ScUrls *keys, uint32_t count)
{
    g_autoptr(GPtrArray) top = sc_urls_top(keys, count);
    ScJson *json = sc_report_json(report);

    sc_json_begin_array(json, name);
    for (guint i = 0; i < top->len; i++) {
        const ScUrl *key = top->pdata[i];

        sc_json_begin_object(json, NULL);
        sc_json_string(json, member, sc_report_url(report, (ScSpan){key->text, key->url_length}));
        sc_json_count(json, "visits", key->visits);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
}
