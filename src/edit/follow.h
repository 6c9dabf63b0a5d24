/* A level's own file, or its project's, has changed on disk. */
#pragma once

#include "edit/editor.h"

/* The project as its file now is, in every state of the history. Unsaved changes to it stay. */
void hop_editor_follow_project(HopEditor *editor, const HopProject *project);

/* `ours` with the changes from `base` to `theirs`. It may take long, and run on any thread. */
HopMap *hop_merge_unsaved(const HopMap *base, const HopMap *ours, const HopMap *theirs);

/* Each makes `theirs` the saved map, in a step that can be undone. `merged` is from the function
 * above; FALSE if it is past a limit, and then nothing changes. */
void hop_editor_reload(HopEditor *editor, const HopMap *theirs);
gboolean hop_editor_take_merge(HopEditor *editor, const HopMap *theirs, const HopMap *merged);

/* A save of `sent` wrote `written`, which has what the project that it left used to say of it. */
void hop_editor_follow_move(HopEditor *editor, const HopMap *sent, const HopMap *written);
