/* The open tabs and their views, written down as they change. With several copies of the program
 * running, the list belongs to the first. */
#pragma once

#include "app/window.h"

typedef struct {
    char *path;  /* "" for a level that has no file */
    char *draft; /* the folder that its draft would be in */
    int part, layer;
    gboolean is_selected, fits;
    HopCamera camera;
} HopTab;

/* Of HopTab: the last ones, or none if the list is another's. */
GArray *hop_tab_list_claim(void);
void hop_tab_list_keep(HopWindow *window); /* from now on, if it was claimed */

void hop_tab_restore_view(const HopTab *tab, HopCanvas *canvas);
