#include "edit/follow.h"

#include "edit/history.h"
#include "edit/merge.h"
#include "model/error.h"
#include "model/merge.h"

typedef struct {
    HopProject *before, *after;
} ProjectChange;

static void change_project(HopMap **map, gconstpointer data)
{
    const ProjectChange *change = data;
    HopProject *project =
        hop_merge(change->before, (*map)->project, change->after, &(gboolean){FALSE});
    hop_edit(&project);
    HOP_SET_STRING(project, path, change->after->path);
    hop_replace(&project->types, hop_ref(change->after->types));
    hop_replace(&((HopMap *)hop_edit(map))->project, project);
}

static void free_change(gpointer data)
{
    ProjectChange *change = data;
    hop_unref(change->before);
    hop_unref(change->after);
    g_free(change);
}

void hop_editor_follow_project(HopEditor *editor, const HopProject *project)
{
    const HopProject *known = editor->saved->project;
    if (hop_equal(known, project) && g_str_equal(known->path, project->path))
        return;
    gboolean was_modified = hop_editor_is_modified(editor);
    ProjectChange change = {hop_ref(known), hop_ref(project)};
    hop_editor_amend(
        editor, (HopAmendment){change_project, g_memdup2(&change, sizeof change), free_change});
    if (!was_modified && hop_editor_is_modified(editor))
        hop_editor_mark_guessed(editor);
}

HopMap *hop_merge_unsaved(const HopMap *base, const HopMap *ours, const HopMap *theirs)
{
    gboolean adds_nothing = hop_equal(ours, base) || hop_equal(ours, theirs);
    HopMap *map = adds_nothing ? hop_node_copy(theirs) : hop_merge_maps(base, ours, theirs);
    hop_replace(&map->project, hop_ref(ours->project));
    return map;
}

void hop_editor_reload(HopEditor *editor, const HopMap *theirs)
{
    hop_editor_replace_map(editor, theirs, _("Reload"));
    hop_editor_mark_saved(editor, theirs);
}

gboolean hop_editor_take_merge(HopEditor *editor, const HopMap *theirs, const HopMap *merged)
{
    gboolean was_modified = hop_editor_is_modified(editor);
    if (!hop_editor_replace_map(editor, merged, was_modified ? _("Merge") : _("Reload")))
        return FALSE;
    hop_editor_mark_saved(editor, theirs);
    if (!was_modified && hop_editor_is_modified(editor))
        hop_editor_mark_guessed(editor);
    return TRUE;
}

void hop_editor_follow_move(HopEditor *editor, const HopMap *sent, const HopMap *written)
{
    g_autoptr(HopMap) saved = hop_node_copy(written);
    hop_replace(&saved->project, hop_ref(sent->project));
    if (!hop_equal(sent, written)) {
        hop_editor_settle(editor);
        g_autoptr(HopMap) merged = hop_merge_unsaved(sent, editor->map, written);
        hop_editor_replace_map(editor, merged, _("Keep the Project's Settings"));
    }
    hop_editor_mark_saved(editor, saved);
}
