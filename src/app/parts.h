/* The parts that the window is made of, listed so that the window itself need not know them. */
#pragma once

#include "app/window.h"

/* A page of the side bar. Its panel is made when it is first shown. */
typedef struct {
    const char *name;
    const char *title; /* to be translated */
    GType (*get_type)(void);
    gboolean is_form; /* and so wants more room than a list */
} HopSidePage;

extern const HopSidePage hop_side_pages[]; /* ended by an empty one */

void hop_parts_register_widgets(void); /* those that the window's template names */
void hop_parts_install(HopWindow *window);
