#include "src/report/revisit.h"
#include "src/util/json.h"
#include "src/util/text.h"
#include "src/util/units.h"

enum { URL_WIDTH = 96 };

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_visit(FILE *file, const char *name, const ScCounters *counters)
{
    fprintf(file, "%-18s %8s %12s %8s %12s %10s\n", name, sc_format_count(counters->hits).text,
            sc_format_count(counters->revalidated).text, sc_format_count(counters->misses).text,
            sc_format_count(counters->network_requests).text,
            sc_format_bytes(counters->network_bytes).text);
}

/* For each URL its dearest visit's ScCost, with the requests and bytes of all visits. */
static GPtrArray *total_costs(const GPtrArray *revisits)
{
    GPtrArray *totals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_url = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < revisits->len; i++) {
        const GPtrArray *costs = ((const ScRevisit *)revisits->pdata[i])->costs;
        for (guint j = 0; j < costs->len; j++) {
            const ScCost *cost = costs->pdata[j];
            ScCost *total = g_hash_table_lookup(by_url, cost->url);
            if (total == NULL) {
                total = g_memdup2(cost, sizeof *cost);
                g_ptr_array_add(totals, total);
                g_hash_table_insert(by_url, cost->url, total);
                continue;
            }
            if (cost->most_bytes > total->most_bytes) {
                total->most_bytes = cost->most_bytes;
                total->advice = cost->advice;
            }
            total->requests += cost->requests;
            total->bytes += cost->bytes;
        }
    }
    sc_costs_sort(totals);
    return totals;
}

/* "2 requests, 80 KB, after 1d, 7d": neighbours that cost the same are named together. */
static void print_when(FILE *file, const GPtrArray *revisits, const char *url)
{
    const char *separator = "";
    const ScCost *last = NULL;
    for (guint i = 0; i < revisits->len; i++) {
        const ScRevisit *revisit = revisits->pdata[i];
        const char *label = revisit->label;
        const ScCost *cost = g_hash_table_lookup(revisit->by_url, url);
        if (cost == NULL)
            continue;
        if (last != NULL && last->requests == cost->requests && last->bytes == cost->bytes)
            fprintf(file, ", %s", label);
        else
            fprintf(file, "%s%s request%s, %s, after %s", separator,
                    sc_format_count(cost->requests).text, plural(cost->requests),
                    cost->bytes > 0 ? sc_format_bytes(cost->bytes).text : "no body", label);
        separator = "; ";
        last = cost;
    }
}

static void print_cost(FILE *file, const GPtrArray *revisits, const ScCost *total)
{
    bool ascii = sc_text_is_ascii_locale();
    g_autofree char *escaped = sc_text_escape(total->url, strlen(total->url), ascii);
    g_autofree char *url = sc_text_shorten(escaped, URL_WIDTH);
    g_autofree char *blame =
        sc_text_escape(total->advice.blame, strlen(total->advice.blame), ascii);
    fprintf(file, "\n%s\n  costs    ", url);
    print_when(file, revisits, total->url);
    fprintf(file, "\n  because  %s\n  to do    %s\n", blame, total->advice.remedy);
}

void sc_revisits_print(const GPtrArray *revisits, const ScBrowser *browser, uint64_t top,
                       FILE *file)
{
    const ScRevisit *any = revisits->pdata[0];
    fprintf(file, "The same %s request%s again, with nothing changed, by the rules of %s\n\n",
            sc_format_count(any->first.requests).text, plural(any->first.requests),
            sc_browser_name(browser));
    fprintf(file, "%-18s %8s %12s %8s %12s %10s\n", "", "hits", "revalidated", "misses",
            "to network", "bytes");
    print_visit(file, "first visit", &any->first);
    for (guint i = 0; i < revisits->len; i++) {
        const ScRevisit *revisit = revisits->pdata[i];
        g_autofree char *name = g_strconcat("back after ", revisit->label, NULL);
        print_visit(file, name, &revisit->again);
    }
    if (any->unknown > 0)
        fprintf(file,
                "\nThe HAR has no headers for %s cached response%s, taken here never to expire.\n"
                "Record again with the cache disabled for the whole picture.\n",
                sc_format_count(any->unknown).text, plural(any->unknown));

    g_autoptr(GPtrArray) totals = total_costs(revisits);
    if (totals->len == 0)
        fputs("\nNothing would go to the network.\n", file);
    else if (top > 0)
        fputs("\nWhat costs the most on return\n", file);
    for (guint i = 0; i < MIN(top, totals->len); i++)
        print_cost(file, revisits, totals->pdata[i]);
    if (totals->len > top)
        fprintf(file, "\n%s more; --top %u lists them all.\n",
                sc_format_count(totals->len - top).text, totals->len);
}

static void write_visit(ScJson *json, const ScCounters *counters)
{
    sc_json_count(json, "requests", counters->requests);
    sc_json_count(json, "hits", counters->hits);
    sc_json_count(json, "revalidated", counters->revalidated);
    sc_json_count(json, "misses", counters->misses);
    sc_json_count(json, "network_requests", counters->network_requests);
    sc_json_count(json, "network_bytes", counters->network_bytes);
}

static void write_cost(ScJson *json, const ScCost *cost)
{
    sc_json_begin_object(json, NULL);
    sc_json_string(json, "url", cost->url);
    sc_json_count(json, "network_requests", cost->requests);
    sc_json_count(json, "network_bytes", cost->bytes);
    sc_json_string(json, "outcome", sc_outcome_name(cost->outcome));
    sc_json_string(json, "reason", cost->reason);
    sc_json_string(json, "blame", cost->advice.blame);
    sc_json_string(json, "advice", cost->advice.remedy);
    sc_json_end_object(json);
}

void sc_revisits_print_json(const GPtrArray *revisits, const ScBrowser *browser, FILE *file)
{
    const ScRevisit *any = revisits->pdata[0];
    g_autoptr(ScJson) json = sc_json_new(file);
    sc_json_begin_object(json, NULL);
    sc_json_count(json, "schema", 1);
    sc_json_string(json, "browser", sc_browser_name(browser));
    sc_json_count(json, "requests_without_headers", any->unknown);
    sc_json_begin_object(json, "first_visit");
    write_visit(json, &any->first);
    sc_json_end_object(json);
    sc_json_begin_array(json, "revisits");
    for (guint i = 0; i < revisits->len; i++) {
        const ScRevisit *revisit = revisits->pdata[i];
        sc_json_begin_object(json, NULL);
        sc_json_string(json, "after", revisit->label);
        sc_json_count(json, "after_seconds", (uint64_t)(revisit->after / G_USEC_PER_SEC));
        write_visit(json, &revisit->again);
        sc_json_begin_array(json, "resources");
        for (guint j = 0; j < revisit->costs->len; j++)
            write_cost(json, revisit->costs->pdata[j]);
        sc_json_end_array(json);
        sc_json_end_object(json);
    }
    sc_json_end_array(json);
    sc_json_end_object(json);
}
