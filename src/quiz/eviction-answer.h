/* What a student's words about one request mean: a hit, a miss, or a miss that evicts some URL. */
#pragma once

#include "cache/urls.h"
#include "src/quiz/sheet.h"

extern const ScForm sc_eviction_form;

/* ScQuestion.choices, for a sheet whose URLs are the characters of @urls. */
GStrv sc_eviction_choices(const ScUrls *urls);

/* ScQuestion.choose, for a question whose subject is the URL that is requested. */
char *sc_eviction_choose(const ScQuestion *question, const char *words);
