#include "cli/cli.h"

#include "model/path.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <stdio.h>

#define USAGE_WIDTH 24

static const HopCommand play_command = {"play", N_("FILE"), N_("Play a level in the window"), 1, 1};

static const HopCommand *const commands[] = {
    &play_command,       &hop_convert_command, &hop_diff_command,
    &hop_info_command,   &hop_merge_command,   &hop_render_command,
    &hop_replay_command, &hop_check_command,   &hop_thumbnail_command,
};

void hop_cli_print_notes(GPtrArray *notes)
{
    for (guint i = 0; i < notes->len; i++)
        fprintf(stderr, "tilehop: %s\n", (char *)notes->pdata[i]);
}

void hop_cli_stop_translating(void)
{
    setlocale(LC_MESSAGES, "C");
    setlocale(LC_NUMERIC, "C");
}

HopMap *hop_cli_load_as(const HopArguments *arguments, const char *file, const char *real_name,
                        const HopFormat **format, GError **error)
{
    g_autofree char *path = hop_path_absolute(real_name ? real_name : file);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    HopLoad load = {.part = arguments->rules.part, .notes = notes, .copy = real_name ? file : NULL};
    g_autoptr(HopMap) map = hop_load_map(path, &load, error);
    gboolean loaded =
        map && hop_rule_options_apply(&arguments->rules, hop_edit(&map), notes, error);
    hop_cli_print_notes(notes);
    if (format)
        *format = load.format;
    return loaded ? g_steal_pointer(&map) : NULL;
}

HopMap *hop_cli_load(const HopArguments *arguments, const char *file, const HopFormat **format,
                     GError **error)
{
    return hop_cli_load_as(arguments, file, NULL, format, error);
}

HopMap *hop_cli_load_or_empty(const HopArguments *arguments, const char *file,
                              const char *real_name, GError **error)
{
    GStatBuf status;
    gboolean is_empty = g_str_equal(file, "/dev/null") ||
                        (g_stat(file, &status) == 0 && S_ISREG(status.st_mode) && !status.st_size);
    return is_empty ? hop_map_new() : hop_cli_load_as(arguments, file, real_name, NULL, error);
}

json_t *hop_cli_json_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

gboolean hop_cli_check_png_name(const char *path, GError **error)
{
    return hop_path_has_extension(path, HOP_CHOICES("png")) ||
           hop_fail(error, HOP_ERROR_INVALID, _("the picture's name, “%s”, has to end in .png"),
                    path);
}

static HopExit report(const GError *error, const char *command)
{
    fprintf(stderr, "tilehop: %s\n", error->message);
    if (error->domain == G_OPTION_ERROR)
        fprintf(stderr, _("See “tilehop %s%s--help”.\n"), command, *command ? " " : "");
    return HOP_EXIT_ERROR;
}

/* Leaves the program's name and the files in `words`. */
static gboolean parse(GOptionContext *context, GStrv *words, GError **error)
{
    if (!g_option_context_parse_strv(context, words, error))
        return FALSE;
    for (char **word = *words; *word; word++) {
        if (g_str_equal(*word, "--")) { /* GLib leaves it in when a dash follows */
            g_free(*word);
            memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
            break;
        }
    }
    return TRUE;
}

static int run_command(const HopCommand *command, char **argv, HopWindowMain window_main)
{
    g_autofree char *usage = g_strdup_printf("%s %s", command->name, _(command->usage));
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_auto(HopRuleOptions) rules = {0};
    g_option_context_set_summary(context, _(command->summary));
    if (command->options)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    hop_rule_options_add_to(&rules, context);

    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    if (!parse(context, &words, &error))
        return report(error, command->name);
    HopArguments arguments = {words + 1, (int)g_strv_length(words + 1), rules};
    if (arguments.n_files < command->min_files || arguments.n_files > command->max_files) {
        g_set_error(&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("usage: tilehop %s"), usage);
        return report(error, command->name);
    }
    if (command == &play_command) {
        g_autoptr(HopMap) map = hop_cli_load(&arguments, arguments.files[0], NULL, &error);
        return map ? window_main(arguments.files, map) : (int)report(error, command->name);
    }
    HopExit status = command->run(&arguments, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        hop_fail(&error, HOP_ERROR_FILE, _("the output could not be written"));
    return (int)(error ? report(error, command->name) : status);
}

static char *describe_commands(void)
{
    GString *text = g_string_new(_("Paint tile levels, play them and export them.\n\nCommands:"));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage = g_strdup_printf("%s %s", commands[i]->name, _(commands[i]->usage));
        int gap = MAX(USAGE_WIDTH - (int)g_utf8_strlen(usage, -1), 0);
        g_string_append_printf(text, "\n  %s%*s  %s", usage, gap, "", _(commands[i]->summary));
    }
    return g_string_free(text, FALSE);
}

int hop_cli_main(char **argv, HopWindowMain window_main)
{
    for (gsize i = 0; argv[1] && i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[1], commands[i]->name))
            return run_command(commands[i], argv + 1, window_main);

    gboolean version = FALSE;
    const GOptionEntry options[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Show the version")},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(_("[FILE…] | COMMAND …"));
    g_autofree char *summary = describe_commands();
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context,
                                     _("“tilehop COMMAND --help” lists the options of a command."));
    g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) error = NULL;
    if (!parse(context, &words, &error))
        return report(error, "");
    if (version)
        return puts("tilehop " HOP_VERSION) < 0 ? HOP_EXIT_ERROR : HOP_EXIT_FINE;
    return window_main(words + 1, NULL);
}
