#include "edit/history.h"

#include "edit/gesture.h"

typedef struct {
    HopMap *map;
    int layer;
    HopCells *selection;
    HopIds *objects;
    guint amended; /* how many of the amendments its map has had */
} State;

typedef struct {
    State before, after;
    char *label;
} Step;

struct HopSteps {
    HopMap *guessed; /* or NULL */
    GArray *steps;
    guint done; /* the steps from here on have been undone */
    State open; /* from which the change in progress started; no map if there is none */
    gboolean is_preview;
    char *run; /* of the last step, while it may still grow */
    GArray *amendments;
};

static State take_state(const HopEditor *editor)
{
    return (State){hop_ref(editor->map), editor->layer, hop_ref(editor->selection),
                   hop_ref(editor->objects), editor->history->amendments->len};
}

static void restore_state(HopEditor *editor, const State *state)
{
    hop_replace(&editor->map, hop_ref(state->map));
    editor->layer = state->layer;
    hop_replace(&editor->selection, hop_ref(state->selection));
    hop_replace(&editor->objects, hop_ref(state->objects));
}

static void clear_state(State *state)
{
    hop_unref(state->map);
    hop_unref(state->selection);
    hop_unref(state->objects);
    *state = (State){0};
}

static void clear_step(gpointer data)
{
    Step *step = data;
    clear_state(&step->before);
    clear_state(&step->after);
    g_free(step->label);
}

static void clear_amendment(gpointer data)
{
    HopAmendment *amendment = data;
    amendment->free(amendment->data);
}

static Step *step_at(const HopSteps *history, guint index)
{
    return index < history->steps->len ? &g_array_index(history->steps, Step, index) : NULL;
}

HopSteps *hop_steps_new(void)
{
    HopSteps *history = g_new0(HopSteps, 1);
    history->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(history->steps, clear_step);
    history->amendments = g_array_new(FALSE, FALSE, sizeof(HopAmendment));
    g_array_set_clear_func(history->amendments, clear_amendment);
    return history;
}

void hop_steps_free(HopSteps *history)
{
    hop_unref(history->guessed);
    g_array_unref(history->steps);
    g_array_unref(history->amendments);
    clear_state(&history->open);
    g_free(history->run);
    g_free(history);
}

void hop_editor_settle(HopEditor *editor)
{
    hop_gesture_finish(editor);
    if (editor->history->is_preview)
        hop_editor_cancel(editor);
}

HopMap *hop_editor_begin(HopEditor *editor)
{
    hop_editor_settle(editor);
    g_return_val_if_fail(!editor->history->open.map, hop_edit(&editor->map));
    editor->history->open = take_state(editor);
    return hop_edit(&editor->map);
}

HopMap *hop_editor_begin_preview(HopEditor *editor)
{
    HopMap *map = hop_editor_begin(editor);
    editor->history->is_preview = TRUE;
    return map;
}

const HopMap *hop_editor_get_before(const HopEditor *editor)
{
    return editor->history->open.map ? editor->history->open.map : editor->map;
}

HopMap *hop_editor_rewind(HopEditor *editor)
{
    restore_state(editor, &editor->history->open);
    return hop_edit(&editor->map);
}

void hop_editor_cancel(HopEditor *editor)
{
    editor->gesture->drag = NULL;
    editor->history->is_preview = FALSE;
    if (editor->history->open.map)
        restore_state(editor, &editor->history->open);
    clear_state(&editor->history->open);
    hop_editor_repair(editor);
    hop_editor_notify(editor, HOP_CHANGED_POINTER);
}

static gboolean are_same(const HopMap *a, const HopMap *b)
{
    return hop_equal(a, b) && hop_equal(a->project, b->project);
}

gboolean hop_editor_check_room(HopEditor *editor, gint64 cells)
{
    return cells <= HOP_MAX_CELLS ||
           hop_editor_refuse(editor, _("That would pass the limit of %d million cells"),
                             HOP_MAX_CELLS / 1000000);
}

static gboolean check_limits(HopEditor *editor)
{
    gint64 cells = 0, objects = 0;
    int depth = 0;
    HOP_FOREACH_LAYER (placed, editor->map) {
        cells += hop_cells_count_room(placed->layer->cells);
        objects += hop_list_length(placed->layer->objects);
        depth = MAX(depth, placed->depth + (placed->layer->kind == HOP_LAYER_GROUP));
    }
    if (objects > HOP_MAX_OBJECTS || editor->map->next_object_id > HOP_MAX_REAL)
        return hop_editor_refuse(editor, _("That would pass the limit of a million objects"));
    if (depth >= HOP_MAX_NESTING)
        return hop_editor_refuse(editor, _("That would pass the limit of %d levels of groups"),
                                 HOP_MAX_NESTING);
    if (hop_map_gid_limit(editor->map) > HOP_MAX_GID + 1)
        return hop_editor_refuse(editor, _("That would pass the limit of %d tiles in one map"),
                                 HOP_MAX_GID);
    return hop_editor_check_room(editor, cells);
}

gboolean hop_editor_commit(HopEditor *editor, const char *label, const char *run)
{
    HopSteps *history = editor->history;
    if (!history->open.map)
        return FALSE;
    gboolean is_same = are_same(editor->map, history->open.map) &&
                       editor->map->origin == history->open.map->origin;
    if (is_same) { /* what the change selected stays selected */
        hop_replace(&editor->map, hop_ref(history->open.map));
        clear_state(&history->open);
    }
    if (is_same || !check_limits(editor)) {
        hop_editor_cancel(editor);
        return FALSE;
    }
    hop_editor_repair(editor);
    g_array_set_size(history->steps, history->done);
    gboolean goes_on = run && g_strcmp0(run, history->run) == 0;
    if (goes_on) {
        clear_state(&history->open);
    } else {
        Step step = {history->open, .label = g_strdup(label)};
        g_array_append_val(history->steps, step);
        history->open = (State){0};
        history->done++;
    }
    Step *step = step_at(history, history->done - 1);
    clear_state(&step->after);
    step->after = take_state(editor);
    history->is_preview = FALSE;
    hop_editor_end_run(editor);
    if (goes_on && are_same(step->before.map, editor->map))
        g_array_set_size(history->steps, --history->done);
    else
        history->run = g_strdup(run);
    hop_editor_notify(editor, HOP_CHANGED_HISTORY);
    return TRUE;
}

gboolean hop_editor_replace_map(HopEditor *editor, const HopMap *map, const char *label)
{
    hop_editor_begin(editor);
    hop_replace(&editor->map, hop_ref(map));
    return hop_editor_commit(editor, label, NULL) || hop_equal(editor->map, map);
}

void hop_editor_end_run(HopEditor *editor)
{
    g_clear_pointer(&editor->history->run, g_free);
}

const char *hop_editor_get_undo_label(const HopEditor *editor)
{
    if (editor->gesture->drag && editor->gesture->label)
        return _(editor->gesture->label);
    const Step *step = step_at(editor->history, editor->history->done - 1);
    return step ? step->label : NULL;
}

const char *hop_editor_get_redo_label(const HopEditor *editor)
{
    const Step *step = step_at(editor->history, editor->history->done);
    return step ? step->label : NULL;
}

void hop_editor_amend(HopEditor *editor, HopAmendment amendment)
{
    hop_editor_settle(editor);
    hop_editor_end_run(editor);
    g_array_append_val(editor->history->amendments, amendment);
    amendment.apply(&editor->map, amendment.data);
    amendment.apply(&editor->saved, amendment.data);
    hop_editor_repair(editor);
    hop_editor_notify(editor, HOP_CHANGED_HISTORY);
}

static void travel(HopEditor *editor, gboolean back)
{
    hop_editor_settle(editor);
    HopSteps *history = editor->history;
    const Step *step = step_at(history, history->done - back);
    if (!step)
        return;
    history->done += back ? -1 : 1;
    const State *state = back ? &step->before : &step->after;
    restore_state(editor, state);
    for (guint i = state->amended; i < history->amendments->len; i++) {
        const HopAmendment *amendment = &g_array_index(history->amendments, HopAmendment, i);
        amendment->apply(&editor->map, amendment->data);
    }
    hop_editor_end_run(editor);
    hop_editor_repair(editor);
    hop_editor_notify(editor, HOP_CHANGED_HISTORY);
}

void hop_editor_undo(HopEditor *editor)
{
    travel(editor, TRUE);
}

void hop_editor_redo(HopEditor *editor)
{
    travel(editor, FALSE);
}

gboolean hop_editor_is_modified(const HopEditor *editor)
{
    const HopMap *guessed = editor->history->guessed;
    const HopMap *map = editor->history->is_preview ? editor->history->open.map : editor->map;
    return !are_same(map, editor->saved) && !(guessed && are_same(map, guessed));
}

void hop_editor_mark_guessed(HopEditor *editor)
{
    hop_replace(&editor->history->guessed, hop_ref(editor->map));
    hop_editor_notify(editor, HOP_CHANGED_HISTORY);
}

void hop_editor_mark_saved(HopEditor *editor, const HopMap *saved)
{
    hop_replace(&editor->saved, hop_ref(saved));
    g_clear_pointer(&editor->history->guessed, hop_unref);
    hop_editor_end_run(editor);
    hop_editor_notify(editor, HOP_CHANGED_HISTORY);
}
