#include "edit/entry.h"

#include "model/error.h"

void hop_entry_free(HopEntry *entry)
{
    g_free(entry->label);
    g_free(entry->value);
    g_strfreev(entry->choices);
    g_clear_pointer(&entry->path, g_array_unref);
    g_free(entry);
}

char *hop_dup_typed_number(const char *text)
{
    /* Before three digits it might part the thousands, and stays to be refused. */
    gboolean has_decimal_comma =
        g_regex_match_simple("^\\s*-?\\d*,(\\d{1,2}|\\d{4,})\\s*$", text, 0, 0);
    return g_strdelimit(g_strdup(text), has_decimal_comma ? "," : "", '.');
}

gboolean hop_entry_set(const HopEntry *entry, HopEditor *editor, const char *text, const char *run,
                       GError **error)
{
    g_autofree char *plain =
        entry->kind == HOP_ENTRY_NUMBER ? hop_dup_typed_number(text) : g_strdup(text);
    hop_editor_begin(editor);
    if (!(entry->field ? hop_field_entry_set : hop_property_entry_set)(entry, editor, plain,
                                                                       error)) {
        hop_editor_cancel(editor);
        return FALSE;
    }
    g_autofree char *label = g_strdup_printf(_("Change %s"), entry->label);
    hop_editor_commit(editor, label, run);
    return TRUE;
}

void hop_entry_remove(const HopEntry *entry, HopEditor *editor)
{
    hop_editor_begin(editor);
    hop_subject_change(editor, entry->subject,
                       entry->field ? hop_field_entry_reset : hop_property_entry_remove,
                       (gpointer)entry);
    hop_editor_commit(editor, entry->field ? _("Follow the Template") : _("Remove Property"), NULL);
}
