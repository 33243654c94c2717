/* The No-Vary-Search header: which parts of a query make no difference to the response. */
#pragma once

typedef struct ScSearchRule ScSearchRule;

/* From a value such as `key-order, params=("utm_source" "ref")` or `params, except=("id")`.
 * NULL if @header is NULL, is malformed, or lets every difference count. */
ScSearchRule *sc_search_rule_parse(const char *header);
void sc_search_rule_free(ScSearchRule *rule);

/* What is left of @query (without its "?") once the parts that do not count are gone. Two queries
 * are equivalent if these texts are equal. To be freed. */
char *sc_search_rule_apply(const ScSearchRule *rule, const char *query);
