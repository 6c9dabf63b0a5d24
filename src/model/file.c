#include "model/file.h"

#include "model/bounds.h"
#include "model/error.h"
#include "model/path.h"

#include "art-resources.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define PUMP_SIZE (256 * 1024)
#define MAX_LINKS 40

static gboolean fail_on(const char *path, const char *cause, GError **error)
{
    return hop_fail_in(error, path, HOP_ERROR_FILE, "%s", cause);
}

static GBytes *read_builtin(const char *path, GError **error)
{
    static gsize registered;
    if (g_once_init_enter(&registered)) {
        hop_art_register_resource();
        g_once_init_leave(&registered, TRUE);
    }
    g_autofree char *name =
        g_strconcat("/app/tilehop/Tilehop/art/", path + strlen(HOP_BUILTIN), NULL);
    GBytes *bytes = g_resource_lookup_data(hop_art_get_resource(), name, 0, NULL);
    if (!bytes)
        fail_on(path, _("this version of Tilehop has no such built-in art"), error);
    return bytes;
}

GBytes *hop_file_read(const char *path, GError **error)
{
    if (hop_path_is_builtin(path))
        return read_builtin(path, error);

    GStatBuf status;
    const char *cause = NULL;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
        cause = g_strerror(errno);
    else if (!S_ISREG(status.st_mode)) /* a pipe or a device might never end */
        cause = _("this is a folder, a device or a pipe, not a file");
    else if (status.st_size > HOP_MAX_FILE_SIZE)
        cause = _("the file is past the limit of 1 GiB");
    if (cause) {
        fail_on(path, cause, error);
        return NULL;
    }
    if (status.st_size == 0) /* as the endless files under /proc also claim */
        return g_bytes_new_static("", 0);
    char *data;
    gsize length;
    return g_file_get_contents(path, &data, &length, error) ? g_bytes_new_take(data, length) : NULL;
}

/* Most of a large map is ASCII, which can be passed eight bytes at a time. */
static gsize count_ascii(const char *text, gsize length)
{
    const guint64 ones = 0x0101010101010101, tops = 0x8080808080808080;
    gsize count = 0;
    for (guint64 word; count + sizeof word <= length; count += sizeof word) {
        memcpy(&word, text + count, sizeof word);
        if ((word | (word - ones)) & tops)
            break;
    }
    return count;
}

const char *hop_file_get_text(GBytes *bytes, const char *path, gsize *length, GError **error)
{
    const char *text = g_bytes_get_data(bytes, length), *end;
    if (!*length)
        return "";
    if (*length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3, *length -= 3;
    gsize plain = count_ascii(text, *length);
    if (g_utf8_validate_len(text + plain, *length - plain, &end))
        return text;

    int line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    hop_fail(error, HOP_ERROR_INVALID, _("this is not UTF-8 text; save the file as UTF-8"));
    hop_fail_at(error, path, line, 0);
    return NULL;
}

/* Unlike realpath(), this also finds where a link to a file that does not exist yet leads. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path), *link;
    for (int i = 0; i < MAX_LINKS && (link = g_file_read_link(target, NULL)); i++) {
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
        g_free(link);
    }
    return target;
}

HopOutput *hop_output_new_in_memory(const char *folder)
{
    HopOutput *output = g_new(HopOutput, 1);
    *output = (HopOutput){.text = g_string_new(NULL), .folder = g_strdup(folder), .descriptor = -1};
    return output;
}

static gboolean open_neighbour(HopOutput *output, GError **error)
{
    GStatBuf old;
    gboolean exists = g_stat(output->target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fail_on(output->path, _("this is a folder, a device or a pipe, not a file"), error);
    if (exists ? g_access(output->target, W_OK) != 0 : errno != ENOENT)
        return fail_on(output->path, g_strerror(errno), error);

    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *neighbour = g_build_filename(folder, ".tilehop-XXXXXX", NULL);
    output->descriptor = g_mkstemp_full(neighbour, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
    if (output->descriptor < 0)
        return fail_on(output->path, g_strerror(errno), error);
    output->neighbour = g_steal_pointer(&neighbour);
    if (exists) { /* as far as this user and this file system allow */
        if (fchown(output->descriptor, old.st_uid, old.st_gid) != 0 &&
            fchown(output->descriptor, -1, old.st_gid) != 0)
            g_debug("%s changes its group", output->path);
        fchmod(output->descriptor, old.st_mode & 07777);
    }
    return TRUE;
}

HopOutput *hop_output_open(const char *path, GError **error)
{
    g_autoptr(HopOutput) output = hop_output_new_in_memory(NULL);
    output->path = g_canonicalize_filename(path, NULL);
    output->folder = g_path_get_dirname(output->path);
    output->target = follow_links(output->path);
    return open_neighbour(output, error) ? g_steal_pointer(&output) : NULL;
}

static void flush(HopOutput *output)
{
    for (gsize done = 0; done < output->text->len && !output->failure;) {
        gssize count =
            write(output->descriptor, output->text->str + done, output->text->len - done);
        if (count >= 0)
            done += count;
        else if (errno != EINTR)
            output->failure = errno;
    }
    g_string_truncate(output->text, 0);
}

/* An export makes its cancellable the thread's. A writer may stop once there is a failure. */
void hop_output_pump(HopOutput *output)
{
    if (!output->path || output->text->len < PUMP_SIZE)
        return;
    if (!output->failure && g_cancellable_is_cancelled(g_cancellable_get_current()))
        output->failure = ECANCELED;
    flush(output);
}

static void sync_folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* An export may have thousands of outputs waiting, more than a process may keep open. */
static void close_neighbour(HopOutput *output)
{
    flush(output);
    if (!output->failure && fsync(output->descriptor) != 0)
        output->failure = errno;
    close(output->descriptor);
    output->descriptor = -1;
    g_string_free(output->text, TRUE);
    output->text = g_string_new(NULL);
}

gboolean hop_output_finish(HopOutput *output, GError **error)
{
    if (output->descriptor >= 0)
        close_neighbour(output);
    if (output->failure == ECANCELED &&
        g_cancellable_set_error_if_cancelled(g_cancellable_get_current(), error))
        return FALSE;
    return !output->failure || fail_on(output->path, g_strerror(output->failure), error);
}

gboolean hop_output_commit(HopOutput *output, GError **error)
{
    if (!hop_output_finish(output, error))
        return FALSE;
    if (g_rename(output->neighbour, output->target) != 0)
        return fail_on(output->path, g_strerror(errno), error);
    g_clear_pointer(&output->neighbour, g_free);
    sync_folder_of(output->target);
    return TRUE;
}

gboolean hop_outputs_finish(const GPtrArray *outputs, GError **error)
{
    for (guint i = 0; i < outputs->len; i++)
        if (!hop_output_finish(outputs->pdata[i], error))
            return FALSE;
    return TRUE;
}

gboolean hop_outputs_commit(const GPtrArray *outputs, GError **error)
{
    if (!hop_outputs_finish(outputs, error))
        return FALSE;
    for (guint i = 0; i < outputs->len; i++)
        if (!hop_output_commit(outputs->pdata[i], error))
            return FALSE;
    return TRUE;
}

void hop_output_free(HopOutput *output)
{
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (output->neighbour)
        g_unlink(output->neighbour);
    g_string_free(output->text, TRUE);
    g_free(output->path);
    g_free(output->folder);
    g_free(output->target);
    g_free(output->neighbour);
    g_free(output);
}

gboolean hop_file_write(const char *path, gconstpointer data, gsize length, GError **error)
{
    g_autoptr(HopOutput) output = hop_output_open(path, error);
    if (!output)
        return FALSE;
    g_string_append_len(output->text, data, (gssize)length);
    return hop_output_commit(output, error);
}

gboolean hop_make_folder(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 || fail_on(folder, g_strerror(errno), error);
}
