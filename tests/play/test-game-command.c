#include "play/game-command.h"

static void assert_expands(const char *command, const char *path, const char *const *expected)
{
    g_auto(GStrv) words = hop_game_command_expand(command, path, (HopPoint){40.7, -0.5}, NULL);
    g_assert_cmpstrv(words, expected);
}

static void test_arguments_are_added(void)
{
    assert_expands("love 'my game' 50%%", "/a.level",
                   (const char *[]){"love", "my game", "50%", "/a.level", "40", "-1", NULL});
}

static void test_a_name_stays_one_word(void)
{
    assert_expands("game --level=%f %x,%y %", "/a b; $(c) %x'.level",
                   (const char *[]){"game", "--level=/a b; $(c) %x'.level", "40,-1", "%", NULL});
}

static void test_bad_quoting_is_refused(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(hop_game_command_expand("game 'oops", "/a", (HopPoint){0}, &error));
    g_assert_error(error, G_SHELL_ERROR, G_SHELL_ERROR_BAD_QUOTING);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/game-command/added", test_arguments_are_added);
    g_test_add_func("/game-command/one-word", test_a_name_stays_one_word);
    g_test_add_func("/game-command/bad-quoting", test_bad_quoting_is_refused);
    return g_test_run();
}
