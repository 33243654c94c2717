/* A lesson as PDF slides. This is the only part of a lesson that needs cairo. */
#pragma once

#include "src/lesson/lesson.h"

/* Writes a slide for each step. With @answers, a step that asks is followed by a slide with its
 * answer. Warns when the font lacks a letter. */
bool sc_lesson_slides(const ScLesson *lesson, bool answers, FILE *file, GError **error);
