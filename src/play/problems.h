/* A list of problems: a GArray of HopProblem that owns their messages. */
#pragma once

#include "model/findings.h"

/* Of each kind; a last entry says that there are more. */
#define HOP_MAX_PROBLEMS 100

/* By kind, for programs to read. */
extern const char *const hop_problem_names[HOP_N_PROBLEM_KINDS];

GArray *hop_problems_new(void);
/* Keeps the list in the order of kinds. `problem` has all but its message. */
void hop_problems_add(GArray *problems, HopProblem problem, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline HopProblem hop_problem_at(HopProblemKind kind, HopArea place)
{
    return (HopProblem){kind, .has_place = TRUE, .place = place};
}

/* The cell in the middle of its place. */
HopCoord hop_problem_get_cell(const HopProblem *problem, const HopMap *map);
