/* Opening, saving and closing, with the questions that they raise. */
#pragma once

#include "app/window.h"

void hop_file_actions_install(HopWindow *window);

HopCanvas *hop_window_find_canvas(HopWindow *window, const char *path, int part); /* or NULL */

/* Or goes to its tab, if it is open. `part` is as in HopLoad. */
void hop_window_open(HopWindow *window, const char *path, int part);
void hop_window_open_all(HopWindow *window, GStrv paths); /* their tabs are in this order */
/* Gives it a tab. The level that the window starts with makes way, if nothing was done to it. */
void hop_window_open_document(HopWindow *window, HopDocument *document);
/* For a hop_document_load_async() that the window was told to wait for. */
void hop_window_finish_opening(HopWindow *window, GAsyncResult *result);

/* Saves a level, asking where if it has no file, and then calls `done`, which may be NULL. */
typedef void (*HopSaved)(HopWindow *window, HopCanvas *canvas, gboolean saved);
void hop_window_save(HopWindow *window, HopCanvas *canvas, HopSaved done);
void hop_window_save_as(HopWindow *window, HopCanvas *canvas, HopSaved done);

/* A toast with a button that shows the notes, or NULL if there are none. */
AdwToast *hop_window_offer_notes(HopWindow *window, GPtrArray *notes);
