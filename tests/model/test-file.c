#include "model/error.h"
#include "model/file.h"
#include "model/path.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static char *folder;

static void remove_path(gpointer path)
{
    g_remove(path);
}

static char *make_path(const char *name)
{
    char *path = g_build_filename(folder, name, NULL);
    g_test_queue_free(path);
    g_test_queue_destroy(remove_path, path);
    return g_strdup(path);
}

static void assert_text(const char *path, const char *expected)
{
    g_autoptr(GBytes) bytes = hop_file_read(path, NULL);
    g_assert_cmpstr(g_bytes_get_data(bytes, NULL), ==, expected);
}

static void test_a_save_keeps_links_and_mode(void)
{
    g_autofree char *real = make_path("real"), *link = make_path("link");
    g_assert_true(hop_file_write(real, "old", 3, NULL));
    g_assert_cmpint(g_chmod(real, 0640) | symlink("real", link), ==, 0);
    g_assert_true(hop_file_write(link, "new", 3, NULL));
    assert_text(real, "new");
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    g_stat(real, &status);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
}

static void test_a_full_disk_leaves_the_old_file(void)
{
    g_autofree char *path = make_path("map"), *large = g_strnfill(1 << 21, 'x');
    g_assert_true(hop_file_write(path, "old", 3, NULL));
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, before.rlim_max});
    g_autoptr(GError) error = NULL;
    gboolean written = hop_file_write(path, large, strlen(large), &error);
    setrlimit(RLIMIT_FSIZE, &before);

    g_assert_false(written);
    g_assert_error(error, HOP_ERROR, HOP_ERROR_FILE);
    assert_text(path, "old");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_cmpstr(g_dir_read_name(dir), ==, "map");
    g_assert_null(g_dir_read_name(dir));
}

static void test_a_pipe_is_refused(void)
{
    g_autofree char *path = make_path("pipe");
    g_assert_cmpint(mkfifo(path, 0600), ==, 0);
    g_assert_null(hop_file_read(path, NULL));
    g_assert_false(hop_file_write(path, "x", 1, NULL));
}

static void test_text_is_utf8(void)
{
    gsize length;
    g_autoptr(GBytes) marked = g_bytes_new_static("\xef\xbb\xbfhé", 6);
    g_assert_cmpstr(hop_file_get_text(marked, "a", &length, NULL), ==, "hé");
    g_autoptr(GBytes) latin = g_bytes_new_static("one long line\nh\xe9!", 17);
    g_autoptr(GError) error = NULL;
    g_assert_null(hop_file_get_text(latin, "a", &length, &error));
    g_assert_true(g_str_has_prefix(error->message, "a:2: "));
}

static void test_paths_go_there_and_back(void)
{
    static const char *const cases[][3] = {
        {"/a/b", "/a/art/x.png", "../art/x.png"},
        {"/a/b", "/a/bc/x.png", "../bc/x.png"},
        {"/", "/x.png", "x.png"},
        {"/a", "/a", "."},
        {"/a", "/a/builtin:x", "./builtin:x"},
        {"/a", "builtin:x.png", "builtin:x.png"},
        {"/a", "C:/art/x.png", "C:/art/x.png"},
        {"/a", "", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *relative = hop_path_relative(cases[i][0], cases[i][1]);
        g_autofree char *resolved = hop_path_resolve(cases[i][0], relative);
        g_assert_cmpstr(relative, ==, cases[i][2]);
        g_assert_cmpstr(resolved, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_dir_make_tmp("tilehop-XXXXXX", NULL);
    g_test_add_func("/file/links-and-mode", test_a_save_keeps_links_and_mode);
    g_test_add_func("/file/full-disk", test_a_full_disk_leaves_the_old_file);
    g_test_add_func("/file/pipe", test_a_pipe_is_refused);
    g_test_add_func("/file/text", test_text_is_utf8);
    g_test_add_func("/file/paths", test_paths_go_there_and_back);
    int status = g_test_run();
    g_rmdir(folder);
    return status;
}
