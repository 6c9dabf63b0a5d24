/* A window's live check of its current level: it runs the check, draws the route and the reach on
 * the canvas, and has their actions. It emits "changed" when there is a new report. */
#pragma once

#include "app/window.h"
#include "play/watch.h"

#define HOP_TYPE_CHECKER hop_checker_get_type()
G_DECLARE_FINAL_TYPE(HopChecker, hop_checker, HOP, CHECKER, GObject)

void hop_checker_install(HopWindow *window);
HopChecker *hop_checker_of(HopWindow *window);

const HopWatch *hop_checker_get_watch(HopChecker *self); /* NULL while no level is open */
/* Brings a problem's place into view, rings it, and selects its object. */
void hop_checker_go_to(HopChecker *self, const HopProblem *problem);
