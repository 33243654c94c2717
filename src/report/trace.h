/* The parts of a report that are about the trace, whatever the command. */
#pragma once

#include "src/report/report.h"
#include "src/trace/catalog.h"

/* Such as "clf (nginx-ingress, inside Kubernetes CRI)". */
char *sc_format_and_dialect(const ScReaderInfo *info);

/* The lines and entries that gave no request: "skipped", and a section if there are any. */
void sc_report_skipped(ScReport *report, const ScReaderInfo *info);

/* The @count most visited of @keys, as a section. */
void sc_report_ranking(ScReport *report, const char *title, const ScUrls *keys, uint32_t count);

/* The same as the array @name, of objects with @member and "visits". */
void sc_report_ranking_json(ScReport *report, const char *name, const char *member,
                            const ScUrls *keys, uint32_t count);

/* Which @count query parameters split the most requests for one thing among several of @urls. */
void sc_report_query_parameters(ScReport *report, const ScUrls *urls, uint32_t count);
