/* Where two studies differ: two releases, two browsers, or a site before and after a change. */
#pragma once

#include "src/revisit/study.h"

typedef struct {
    const ScResource *resources[2]; /* one is NULL where that side lacks the URL */
    char *blames[2];                /* the headers that decide on each side */
    ScTraffic gap;                  /* between the sides, over all the return visits */
    const char *change; /* static: "added", "removed", "renamed", "headers", "content", "cost" */
} ScDifference;

typedef struct {
    const ScStudy *sides[2];
    const char *names[2];
    GArray *differences; /* of ScDifference, the widest gap first */
} ScContrast;

/* The studies have the same absences. They and their names must outlive the contrast. */
ScContrast *sc_contrast_new(const char *first_name, const ScStudy *first, const char *second_name,
                            const ScStudy *second);
void sc_contrast_free(ScContrast *contrast);
