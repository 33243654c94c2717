/* What `grade` found, for a student and for a script. */
#pragma once

#include "src/homework/grade/search.h"

#include <stdio.h>

void sc_finding_print(const ScGradeTask *task, const ScGradeFinding *finding, FILE *file);
void sc_finding_print_json(const ScGradeTask *task, const ScGradeFinding *finding, FILE *file);
