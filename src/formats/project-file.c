#include "formats/project-file.h"

#include "formats/level.h"
#include "model/error.h"
#include "model/merge.h"
#include "model/path.h"

char *hop_find_project(const char *folder)
{
    g_autofree char *above = g_strdup(folder);
    for (char *end = *above == '/' ? above + strlen(above) : NULL; end; end = strrchr(above, '/')) {
        *end = '\0';
        g_autofree char *path = g_build_filename("/", above, HOP_PROJECT_FILE, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static HopProject *read_project(const char *path, GPtrArray *notes, GError **error)
{
    g_autoptr(HopLinks) links = hop_links_new(notes);
    g_autofree char *folder = hop_path_dup_folder(path);
    g_autoptr(GBytes) bytes = hop_file_read(path, error);
    HopInput input = {path, folder, bytes, .notes = notes, .links = links};
    input.text = bytes ? hop_file_get_text(bytes, path, &input.length, error) : NULL;
    if (!input.text)
        return NULL;
    /* An empty file is how a user marks the top of a game. */
    HopProject *project = input.text[strspn(input.text, " \t\r\n")]
                              ? hop_level_read_project(&input, error)
                              : hop_project_new();
    if (project)
        HOP_SET_STRING(project, path, path);
    return project;
}

HopProject *hop_load_project(const char *folder, GPtrArray *notes, GError **error)
{
    g_autofree char *path = hop_find_project(folder);
    g_autoptr(GError) failure = NULL;
    HopProject *project =
        path ? read_project(path, notes, notes ? &failure : error) : hop_project_new();
    if (!failure)
        return project;
    hop_note(notes, _("%s; its settings, roles and legends are left out until it is mended"),
             failure->message);
    project = hop_project_new();
    HOP_SET_STRING(project, path, path);
    return project;
}

HopOutput *hop_prepare_project(const HopProject *project, const HopProject *before,
                               const char *folder, GError **error)
{
    g_autofree char *path = *project->path ? g_strdup(project->path) : hop_find_project(folder);
    if (!path)
        path = g_build_filename(folder, HOP_PROJECT_FILE, NULL);
    g_autoptr(HopProject) on_disk =
        g_file_test(path, G_FILE_TEST_EXISTS) ? read_project(path, NULL, error) : hop_ref(before);
    HopOutput *output = on_disk ? hop_output_open(path, error) : NULL;
    if (output) {
        g_autoptr(HopProject) merged = hop_merge(before, project, on_disk, &(gboolean){FALSE});
        hop_level_write_project(merged, output);
    }
    return output;
}

gboolean hop_save_project(const HopProject *project, const HopProject *before, const char *folder,
                          GError **error)
{
    g_autoptr(HopOutput) output = hop_prepare_project(project, before, folder, error);
    return output && hop_output_commit(output, error);
}
