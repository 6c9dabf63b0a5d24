/* A level's own file, or its project's, has changed on disk. */
#pragma once

#include "edit/editor.h"

/* The project as its file now is, in every state of the history. Unsaved changes to it stay. */
void hop_editor_follow_project(HopEditor *editor, const HopProject *project);

/* Each makes `theirs` the saved map, in a step that can be undone. Merging keeps what is unsaved.
 */
void hop_editor_reload(HopEditor *editor, const HopMap *theirs);
void hop_editor_merge(HopEditor *editor, const HopMap *theirs);

/* A save of `sent` wrote `written`, which has what the project that it left used to say of it. */
void hop_editor_follow_move(HopEditor *editor, const HopMap *sent, const HopMap *written);
