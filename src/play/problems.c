#include "play/problems.h"

#include "model/error.h"

const char *const hop_problem_names[HOP_N_PROBLEM_KINDS] = {
    [HOP_PROBLEM_UNPLAYABLE] = "unplayable",
    [HOP_PROBLEM_NO_START] = "no-start",
    [HOP_PROBLEM_NO_GOAL] = "no-goal",
    [HOP_PROBLEM_START_IN_WALL] = "start-in-wall",
    [HOP_PROBLEM_GAP] = "gap",
    [HOP_PROBLEM_TRAP] = "trap",
    [HOP_PROBLEM_UNREACHABLE_KEY] = "unreachable-key",
    [HOP_PROBLEM_UNREACHABLE_CHECKPOINT] = "unreachable-checkpoint",
    [HOP_PROBLEM_UNREACHABLE_COIN] = "unreachable-coin",
    [HOP_PROBLEM_MISSING_ART] = "missing-art",
    [HOP_PROBLEM_TILE_OUTSIDE_SHEET] = "tile-outside-sheet",
    [HOP_PROBLEM_BROKEN_LINK] = "broken-link",
    [HOP_PROBLEM_BROKEN_EXIT] = "broken-exit",
    [HOP_PROBLEM_OBJECT_OUTSIDE_MAP] = "object-outside-map",
};

static void clear_problem(gpointer problem)
{
    g_free(((HopProblem *)problem)->message);
}

GArray *hop_problems_new(void)
{
    GArray *problems = g_array_new(FALSE, FALSE, sizeof(HopProblem));
    g_array_set_clear_func(problems, clear_problem);
    return problems;
}

void hop_problems_add(GArray *problems, HopProblem problem, const char *format, ...)
{
    guint end = 0, alike = 0;
    for (; end < problems->len && g_array_index(problems, HopProblem, end).kind <= problem.kind;
         end++)
        alike += g_array_index(problems, HopProblem, end).kind == problem.kind;
    if (alike > HOP_MAX_PROBLEMS)
        return;
    va_list arguments;
    va_start(arguments, format);
    problem.message = alike < HOP_MAX_PROBLEMS
                          ? g_strdup_vprintf(format, arguments)
                          : g_strdup(_("More problems of the same kind are not listed"));
    va_end(arguments);
    g_array_insert_val(problems, end, problem);
}

HopCoord hop_problem_get_cell(const HopProblem *problem, const HopMap *map)
{
    HopArea place = problem->place;
    return hop_grid_cell_at(map, (HopPoint){place.x + place.width / 2, place.y + place.height / 2});
}
