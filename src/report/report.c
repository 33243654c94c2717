#include "src/report/blocks.h"

#include "src/util/text.h"

static void free_block(void *data)
{
    ScBlock *block = data;

    g_clear_pointer(&block->table, sc_table_free);
    g_clear_pointer(&block->figure, sc_figure_free);
    g_free(block);
}

ScReport *sc_report_new(const char *title)
{
    ScReport *report = g_new0(ScReport, 1);

    report->texts = g_string_chunk_new(1024);
    report->title = g_string_chunk_insert(report->texts, title);
    report->blocks = g_ptr_array_new_with_free_func(free_block);
    report->media = SC_IN_BOTH;
    report->secrets = sc_secrets_new();
    report->json = sc_json_new(NULL);
    sc_json_begin_object(report->json, NULL);
    sc_json_count(report->json, "schema", 1);
    return report;
}

void sc_report_free(ScReport *report)
{
    g_ptr_array_unref(report->blocks);
    g_string_chunk_free(report->texts);
    sc_secrets_free(report->secrets);
    sc_json_free(report->json);
    g_free(report);
}

void sc_report_show_in(ScReport *report, uint32_t media)
{
    report->media = media;
}

static ScBlock *add(ScReport *report, ScBlockKind kind, const char *label, const char *text)
{
    ScBlock *block = g_new(ScBlock, 1);

    if (kind == SC_BLOCK_SECTION || kind == SC_BLOCK_PARAGRAPH || kind == SC_BLOCK_FINDING)
        report->in_finding = kind == SC_BLOCK_FINDING;
    report->has_findings |= report->in_finding;
    *block = (ScBlock){
        .kind = kind,
        .media = report->media,
        .in_finding = report->in_finding,
        .label = g_string_chunk_insert(report->texts, label),
        .text = g_string_chunk_insert(report->texts, text),
        .remark = "",
    };
    g_ptr_array_add(report->blocks, block);
    return block;
}

void sc_report_add(ScReport *report, ScBlockKind kind, const char *label, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add(report, kind, label, text);
}

void sc_report_item(ScReport *report, const char *text)
{
    add(report, SC_BLOCK_ITEM, "", text);
}

void sc_report_code(ScReport *report, const char *caption, const char *lines)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(lines));

    add(report, SC_BLOCK_CODE, caption != NULL ? caption : "", trimmed);
}

void sc_report_field(ScReport *report, const char *label, const char *value)
{
    add(report, SC_BLOCK_FIELD, label, value);
}

void sc_report_count(ScReport *report, const char *key, const char *label, uint64_t count)
{
    sc_report_field(report, label, sc_format_count(count).text);
    if (key != NULL)
        sc_json_count(report->json, key, count);
}

void sc_report_bytes(ScReport *report, const char *key, const char *label, uint64_t bytes)
{
    sc_report_field(report, label, sc_format_bytes(bytes).text);
    if (key != NULL)
        sc_json_count(report->json, key, bytes);
}

void sc_report_share(ScReport *report, const char *key, const char *label, double share)
{
    sc_report_field(report, label, sc_format_percent(share).text);
    if (key != NULL)
        sc_json_number(report->json, key, share);
}

void sc_report_remark(ScReport *report, const char *format, ...)
{
    ScBlock *field = report->blocks->pdata[report->blocks->len - 1];
    va_list arguments;

    g_assert(field->kind == SC_BLOCK_FIELD);
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    field->remark = g_string_chunk_insert(report->texts, text);
}

void sc_report_table(ScReport *report, ScTable *table)
{
    if (table != NULL)
        add(report, SC_BLOCK_TABLE, "", "")->table = table;
}

void sc_report_chart(ScReport *report, ScChart *chart)
{
    if (chart != NULL)
        add(report, SC_BLOCK_FIGURE, "", "")->figure = sc_figure_of_chart(chart);
}

ScJson *sc_report_json(ScReport *report)
{
    return report->json;
}

void sc_report_records(ScReport *report, ScRecords records)
{
    report->records = records;
}

const char *sc_report_url(ScReport *report, ScSpan url)
{
    g_autoptr(GString) masked = sc_secrets_mask_url(report->secrets, url);
    g_autofree char *escaped = sc_text_escape(masked->str, masked->len, false);

    return g_string_chunk_insert(report->texts, escaped);
}

GPtrArray *sc_report_blocks(const ScReport *report, ScMedia medium)
{
    GPtrArray *shown = g_ptr_array_new();

    for (guint i = 0; i < report->blocks->len; i++) {
        ScBlock *block = report->blocks->pdata[i];

        if ((block->media & medium) != 0 &&
            (block->kind != SC_BLOCK_HEADLINE || medium == SC_IN_PAGE) &&
            (block->kind == SC_BLOCK_FIGURE || medium != SC_IN_PLOT))
            g_ptr_array_add(shown, block);
    }
    return shown;
}

void sc_report_print_json(ScReport *report, FILE *file)
{
    if (report->records.columns != NULL)
        sc_json_records(report->json, "results", &report->records);
    sc_json_end_object(report->json);
    sc_json_print(report->json, file);
}
