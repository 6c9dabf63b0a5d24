/* A popover with the problems of a report. A click on one goes to its place. */
#pragma once

#include "app/checker.h"

#define HOP_TYPE_PROBLEM_LIST hop_problem_list_get_type()
G_DECLARE_FINAL_TYPE(HopProblemList, hop_problem_list, HOP, PROBLEM_LIST, GtkPopover)

GtkWidget *hop_problem_list_new(HopChecker *checker, HopReport *report);
