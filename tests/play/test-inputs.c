#include "play/inputs.h"

static void test_as_people_type_it(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GByteArray) inputs = hop_inputs_parse("# a run\r\n 30\tRight \r\n\r\n12 jump right # "
                                                    "over the gap\r0 left\n5\n1 up down fire left",
                                                    "run", &error);
    g_assert_no_error(error);
    g_assert_cmpuint(inputs->len, ==, 48);
    g_autofree char *text = hop_inputs_to_text(inputs);
    g_assert_cmpstr(text, ==, "30 right\n12 right jump\n5\n1 left up down fire\n");
}

static void test_errors_name_the_place(void)
{
    static const char *const cases[][2] = {
        {"3\n4 rihgt", "run:2:3: “rihgt” is not a key*"},
        {"right 4", "run:1:1: *whole number of ticks*"},
        {"-4", "run:1:1: *whole number of ticks*"},
        {"1.5 left", "run:1:1: *whole number of ticks*"},
        {"99999999999999999999999", "run:1:1: *longer than*"},
        {"5000000\n5000000", "run:2:1: *longer than*"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(hop_inputs_parse(cases[i][0], "run", &error));
        g_assert_true(g_pattern_match_simple(cases[i][1], error->message));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inputs/as-people-type-it", test_as_people_type_it);
    g_test_add_func("/inputs/errors-name-the-place", test_errors_name_the_place);
    return g_test_run();
}
