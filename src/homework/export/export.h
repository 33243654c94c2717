/* An assignment as questions for a course system, which then does the marking. Each part of the
 * sheet becomes one question with many blanks, in many variants for the system to draw from. */
#pragma once

#include "src/homework/assignment.h"

/* One part of the sheet. */
typedef struct {
    char *name;
    GPtrArray *variants; /* ScSheet, each different, at least one */
} ScPool;

/* The ScPools of @assignment, with up to @variants in each. */
GPtrArray *sc_pools_new(const ScAssignment *assignment, uint32_t variants);

/* Moodle XML, with a category for each pool. */
void sc_export_moodle(const char *title, const GPtrArray *pools, FILE *file);

/* A zip of QTI 1.2 as Canvas writes it: one quiz, with a group for each pool. @id tells this quiz
 * from others, and has only letters and digits. */
void sc_export_qti(const char *title, const char *id, const GPtrArray *pools, FILE *file);

/* For those two. */

/* The ways to type the answer that a course system is to accept, the key's first. */
GStrv sc_export_spellings(const ScQuestion *question);

/* @sheet as HTML. @blank gives the markup for the blank of question @index. */
char *sc_export_question(const ScSheet *sheet,
                         char *(*blank)(const ScQuestion *question, guint index));

/* The worked key of @sheet as HTML. */
char *sc_export_working(const ScSheet *sheet);

/* fprintf(), with each argument escaped for XML. */
void sc_xml_print(FILE *file, const char *format, ...) G_GNUC_PRINTF(2, 3);
