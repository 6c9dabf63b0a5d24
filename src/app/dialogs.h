/* Questions, messages and choosers. Later GTKs replace these widgets, so only this file names them.
 * All are modal to the window of `parent`, take text as text, and answer exactly once. */
#pragma once

#include <adwaita.h>

typedef struct {
    const char *id, *label;
    AdwResponseAppearance look;
} HopAnswer;

/* `answer` is NULL when the user has cancelled. */
typedef void (*HopAnswered)(const char *answer, gpointer data);

/* `answers` ends with an empty one; Cancel is added, and the last is the default. */
void hop_ask(gpointer parent, const char *heading, const char *body, const HopAnswer *answers,
             HopAnswered answered, gpointer data);
void hop_ask_text(gpointer parent, const char *heading, const char *verb, const char *initial,
                  HopAnswered answered, gpointer data);
void hop_ask_explained_text(gpointer parent, const char *heading, const char *body,
                            const char *verb, const char *initial, HopAnswered answered,
                            gpointer data);
/* The answer is the choice's place in the list, in decimal. */
void hop_ask_choice(gpointer parent, const char *heading, const char *verb,
                    const char *const *choices, HopAnswered answered, gpointer data);
void hop_ask_color(gpointer parent, const char *heading, const char *initial, HopAnswered answered,
                   gpointer data); /* as #aarrggbb */
/* Shows the object "form" of a file in ui/. `answered` can still read its controls. */
void hop_ask_form(gpointer parent, const char *heading, const char *verb, GtkBuilder *form,
                  HopAnswered answered, gpointer data);
void hop_tell(gpointer parent, const char *heading, const char *body);
void hop_tell_notes(gpointer parent, const char *heading, GPtrArray *notes);

typedef enum {
    HOP_FILES_ANY,
    HOP_FILES_MAPS,
    HOP_FILES_IMAGES,
    HOP_FILES_ART
} HopFileKind; /* art: images and tilesets */

/* `folder` may be NULL. The answer is a path. */
void hop_choose_file(gpointer parent, const char *title, HopFileKind kind, const char *folder,
                     HopAnswered answered, gpointer data);
void hop_choose_folder(gpointer parent, const char *title, const char *folder, HopAnswered answered,
                       gpointer data);
/* A name that ends in none of `extensions` gets the first, and is asked about again if that exists.
 */
void hop_choose_destination(gpointer parent, const char *title, const char *folder,
                            const char *name, const char *const *extensions, HopAnswered answered,
                            gpointer data);
