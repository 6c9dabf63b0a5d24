#include "cli/cli.h"

#include "edit/conflicts.h"
#include "edit/merge.h"
#include "model/path.h"

#include <stdio.h>

#define MAX_LISTED 20

static char *real_name;

static void print_conflicts(const GArray *conflicts, const char *name)
{
    for (guint i = 0; i < MIN(conflicts->len, MAX_LISTED); i++) {
        const HopConflict *conflict = &g_array_index(conflicts, HopConflict, i);
        for (guint n = 0; n < conflict->details->len; n++) {
            const HopDetail *detail = &g_array_index(conflict->details, HopDetail, n);
            if (detail->before || detail->after)
                printf(_("%s: %s: ours %s, theirs %s\n"), conflict->title, detail->what,
                       detail->before ? detail->before : _("removed"),
                       detail->after ? detail->after : _("removed"));
            else
                printf(_("%s: %s: changed on both sides\n"), conflict->title, detail->what);
        }
    }
    fflush(stdout);
    g_autofree char *shown = g_filename_display_name(name);
    fprintf(stderr,
            ngettext("tilehop: %s has %u conflict; open it in Tilehop to choose a side\n",
                     "tilehop: %s has %u conflicts; open it in Tilehop to choose sides\n",
                     conflicts->len),
            shown, conflicts->len);
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    char **files = arguments->files;
    const char *name = real_name ? real_name : files[HOP_OURS];
    HopSave save = {0};
    g_autoptr(HopMap) base = hop_cli_load_or_empty(arguments, files[HOP_BASE], real_name, error);
    g_autoptr(HopMap) ours =
        base ? hop_cli_load_as(arguments, files[HOP_OURS], real_name, &save.format, error) : NULL;
    g_autoptr(HopMap) theirs =
        ours ? hop_cli_load_as(arguments, files[HOP_THEIRS], real_name, NULL, error) : NULL;
    if (!theirs)
        return HOP_EXIT_ERROR;

    g_autoptr(HopMap) merged = hop_merge_maps(base, ours, theirs);
    g_autoptr(GPtrArray) notes = save.notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = hop_path_absolute(name), *copy = hop_path_absolute(files[HOP_OURS]);
    save.copy = real_name ? copy : NULL;
    gboolean is_saved = hop_save_map(merged, path, &save, error);
    hop_cli_print_notes(notes);
    if (!is_saved)
        return HOP_EXIT_ERROR;
    g_autoptr(GArray) conflicts = hop_conflicts_list(merged);
    if (conflicts->len)
        print_conflicts(conflicts, name);
    return conflicts->len ? HOP_EXIT_NO : HOP_EXIT_FINE;
}

static const GOptionEntry options[] = {
    {"path", 0, 0, G_OPTION_ARG_FILENAME, &real_name,
     N_("The map's real name, when the three files are git's copies"), N_("PATH")},
    {0},
};

const HopCommand hop_merge_command = {
    "merge",
    N_("BASE OURS THEIRS"),
    N_("Merge two versions of a map, and write the result to OURS"),
    3,
    3,
    options,
    run};
